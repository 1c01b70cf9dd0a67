//! How the database fails, and what that means for a request.

use std::sync::Arc;

use crate::platform::error::Error;

// SQLite's primary result codes.
const BUSY: i32 = 5;
const READ_ONLY: i32 = 8;
const IO_ERROR: i32 = 10;
const FULL: i32 = 13;
const CANNOT_OPEN: i32 = 14;

/// Causes are shared, because a commit that fails does so for every write in it.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database cannot take more work now")]
    Busy,
    /// Of so many bytes.
    #[error("the write would pass a player's quota")]
    OverQuota(u64),
    /// For an operator to mend.
    #[error("{0}")]
    Disk(Arc<sqlx::Error>),
    /// For a programmer to mend.
    #[error("{0}")]
    Other(Arc<sqlx::Error>),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        if matches!(error, sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed) {
            return Self::Busy;
        }
        let code = error.as_database_error().and_then(|error| error.code()?.parse::<i32>().ok());
        // The low byte of an extended code is the primary one.
        match code.map(|code| code & 0xff) {
            Some(BUSY) => Self::Busy,
            Some(READ_ONLY | IO_ERROR | FULL | CANNOT_OPEN) => Self::Disk(error.into()),
            _ => Self::Other(error.into()),
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Busy => Self::Overloaded,
            StoreError::OverQuota(bytes) => Self::OverQuota(bytes),
            StoreError::Disk(_) => Self::Storage(error.into()),
            StoreError::Other(_) => Self::Internal(error.into()),
        }
    }
}
