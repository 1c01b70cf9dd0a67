//! The live database: all of its SQL, and a struct for each kind of row.
//!
//! Nothing here decides who may see what, or shapes a reply. That is for the services.
//!
//! A `CROSS JOIN` is never a mistake for `JOIN`: it makes SQLite visit the tables in the order
//! written, from one player's or one session's few rows outwards. Left to itself, with no
//! statistics, it may start from a table that grows with the whole site.
//!
//! In a query of several statements, sqlx spends one argument on each number that a statement
//! skips, such as `?2` between `?1` and `?3`. Once they are all spent it binds nulls, with no error.

mod accounts;
mod backup;
mod checkpoints;
mod collections;
mod community;
mod dailies;
mod dashboards;
mod descriptions;
mod draft_snapshots;
mod drafts;
mod erasure;
mod error;
mod feed;
mod folding;
mod groups;
mod hints;
mod leaderboards;
mod level_feed;
mod levels;
mod litestream;
mod log;
mod notes;
mod online;
mod open;
mod pack_import;
mod pack_list;
mod pack_origins;
mod pack_playtests;
mod paging;
mod pictures;
mod player_data;
mod player_ratings;
mod players;
mod playtests;
mod population;
mod profiles;
mod progress;
mod publishing;
mod quota;
mod ratings;
mod records;
mod replays;
mod reports;
mod restore;
mod saved_queries;
mod search;
mod session_list;
mod sessions;
mod site;
mod training;
mod unranked;
mod writer;

use sqlx::SqlitePool;

pub use self::accounts::{AccountRecord, NewAccount, NewDevice};
pub use self::backup::Snapshot;
pub use self::checkpoints::CheckpointRecord;
pub use self::collections::CollectionRecord;
pub use self::community::{CreditRecord, ListedLevelRecord, Selection};
pub use self::dailies::{DailyRecord, DayRecord, NewDaily};
pub use self::dashboards::DashboardRecord;
pub use self::descriptions::AboutRecord;
pub use self::draft_snapshots::DraftSnapshotRecord;
pub use self::drafts::{Authorship, DraftContent, DraftRecord, NewLevel, OwnLevelRecord};
pub use self::error::StoreError;
pub use self::feed::{
    Feed, FeedCursor, FeedSeat, FeedSession, KeyedSession, SessionActivity, Stretch,
};
pub use self::groups::{GroupSessionRecord, MembershipRecord, NewGroupMember};
pub use self::leaderboards::{BestWin, LeaderboardRecord, RankedRevision};
pub use self::level_feed::{PackedLevel, RatedPuzzle};
pub use self::levels::{ListedRevision, NewRevision, RevisionKey, RevisionRecord};
pub use self::litestream::Litestream;
pub use self::log::Append;
pub use self::notes::{FlaggedNoteRecord, NoteContent, NoteRecord, NoteRefusal};
pub use self::online::{OnlinePlayer, OnlineRecord, SeatTerms};
pub use self::pack_import::{DraftImport, LevelImport, NewPack, PackRefusal};
pub use self::pack_list::{ListedPackRecord, PackSelection};
pub use self::pack_origins::{Counterpart, LevelOrigin};
pub use self::paging::{Paged, Window};
pub use self::player_data::PlayerList;
pub use self::player_ratings::StoredRating;
pub use self::players::{MemberRecord, PlayerKey, PlayerRecord, Privileges};
pub use self::playtests::{PlaytestLink, PlaytestRecord, PlaytestSessionRecord};
pub use self::population::SimulatedSession;
pub use self::profiles::{ProfileOwner, TallyRecord};
pub use self::progress::ProgressRecord;
pub use self::publishing::{Listing, Tenure};
pub use self::records::RankedFile;
pub use self::reports::{FlaggedLevelRecord, ReportRecord};
pub use self::restore::restore;
pub use self::saved_queries::QueryRecord;
pub use self::session_list::{ListedSession, SessionCursor, SessionSelection};
pub use self::sessions::{Occupant, SeatRecord, SessionKey, SessionRecord, SessionSetup};
pub use self::training::{
    Acquaintance, MissedPuzzle, NewPuzzle, PuzzleRecord, RatedTry, TryRecord,
};
pub use self::unranked::{LevelHistory, Mark};
pub use self::writer::Writer;

type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Clone)]
pub struct Store {
    pub read: Reader,
    pub write: Writer,
}

/// Read-only connections, which see every write that has been acknowledged.
#[derive(Clone)]
pub struct Reader {
    pool: SqlitePool,
}
