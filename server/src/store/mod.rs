//! The database. All of its SQL is in this module, a file for each group of tables.

mod accounts;
mod collections;
mod columns;
mod community;
mod dailies;
mod direct;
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

use std::error::Error;
use std::sync::Arc;

use rusqlite::ffi::{SQLITE_BUSY, SQLITE_CANTOPEN, SQLITE_FULL, SQLITE_IOERR, SQLITE_READONLY};
use sqlx::SqlitePool;

pub use self::accounts::{AccountRecord, Arrival, NewAccount};
pub use self::collections::CollectionRecord;
pub use self::community::Selection;
pub use self::dailies::{DailyRecord, DailyRun, NewDaily};
pub use self::drafts::{Authorship, DraftContent, DraftRecord, NewLevel};
pub use self::feed::{Feed, FeedCursor, FeedSeat, FeedSession, Touch};
pub use self::leaderboards::{BestWin, Standings};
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
    #[error("{cause}")]
    Database {
        /// SQLite's primary result code.
        code: Option<i32>,
        /// Shared, because a commit that fails does so for every write in it.
        cause: Arc<dyn Error + Send + Sync>,
    },
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        if matches!(error, sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed) {
            return Self::Busy;
        }
        Self::new(error.as_database_error().and_then(|error| error.code()?.parse().ok()), error)
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self::new(error.sqlite_error().map(|error| error.extended_code), error)
    }
}

impl StoreError {
    fn new(extended_code: Option<i32>, cause: impl Error + Send + Sync + 'static) -> Self {
        match extended_code.map(|code| code & 0xff) {
            // Another process has held the database for too long.
            Some(SQLITE_BUSY) => Self::Busy,
            code => Self::Database { code, cause: Arc::new(cause) },
        }
    }

    /// Whether the fault is for an operator to mend, rather than a programmer.
    pub fn is_about_the_disk(&self) -> bool {
        let Self::Database { code, .. } = self else { return false };
        matches!(code, Some(SQLITE_READONLY | SQLITE_IOERR | SQLITE_FULL | SQLITE_CANTOPEN))
    }
}
