//! The database. All of its SQL is in this module, a file for each group of tables.

mod accounts;
mod collections;
mod columns;
mod community;
mod dailies;
mod drafts;
mod feed;
mod hints;
mod leaderboards;
mod levels;
mod log;
mod open;
mod ownership;
mod players;
mod playtests;
mod progress;
mod publishing;
mod reports;
mod saved_queries;
mod sessions;
mod sharing;
mod snapshot;
mod unranked;
mod window;
mod writer;

use std::sync::Arc;

use sqlx::SqlitePool;

pub use self::accounts::{AccountRecord, Arrival, NewAccount};
pub use self::collections::CollectionRecord;
pub use self::community::Selection;
pub use self::dailies::{DailyRecord, DailyRun, NewDaily};
pub use self::drafts::{Authorship, DraftContent, DraftRecord, NewLevel};
pub use self::feed::{FeedCursor, FeedSeat, FeedSession};
pub use self::leaderboards::BestWin;
pub use self::levels::{NewRevision, RevisionKey, RevisionRecord};
pub use self::log::Append;
pub use self::ownership::Belongings;
pub use self::players::{PlayerKey, PlayerRecord, TokenHash};
pub use self::progress::SessionCursor;
pub use self::publishing::Listing;
pub use self::sessions::{Occupant, SeatRecord, SessionKey, SessionRecord, SessionTerms};
pub use self::snapshot::Snapshot;
pub use self::unranked::Unranked;
pub use self::window::Window;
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

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database cannot take more work now")]
    Busy,
    /// Shared, because a commit that fails does so for every write in it.
    #[error(transparent)]
    Database(Arc<sqlx::Error>),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        match error {
            sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed => Self::Busy,
            error => Self::Database(Arc::new(error)),
        }
    }
}

impl StoreError {
    /// Whether the fault is for an operator to mend, rather than a programmer.
    pub fn is_about_the_disk(&self) -> bool {
        const SQLITE_READONLY: u32 = 8;
        const SQLITE_IOERR: u32 = 10;
        const SQLITE_FULL: u32 = 13;
        const SQLITE_CANTOPEN: u32 = 14;

        let Self::Database(error) = self else { return false };
        let extended = error.as_database_error().and_then(|error| error.code()?.parse().ok());
        let primary = extended.map(|code: u32| code & 0xff);
        matches!(primary, Some(SQLITE_READONLY | SQLITE_IOERR | SQLITE_FULL | SQLITE_CANTOPEN))
    }
}
