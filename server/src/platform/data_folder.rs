//! The data folder: the names of its files, and its lock.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

pub const DATABASE: &str = "turnstone.db";
pub const ANALYTICS: &str = "analytics.db";
/// The last analytics database that could not be read.
pub const DAMAGED_ANALYTICS: &str = "analytics.db.damaged";
/// Where Litestream listens, if the site is replicated.
pub const LITESTREAM_SOCKET: &str = "litestream.sock";
/// Holds the database as it was before an upgrade or a restore.
pub const BACKUPS: &str = "backups";
/// How long emptying a write-ahead log waits for its readers. Every write waits meanwhile.
pub const CHECKPOINT_WAIT: Duration = Duration::from_millis(10);
/// A write-ahead log that a burst or a long reader has made larger is cut back to this.
pub const WAL_BYTES: u32 = 16 << 20;

/// Makes the folder if it is missing.
pub fn create(data: &Path) -> Result<()> {
    fs::create_dir_all(data).with_context(|| unusable(data))
}

/// The operating system drops the lock when the process ends, however it ends.
pub fn lock(data: &Path) -> Result<File> {
    lock_if_free(data)?.with_context(|| {
        format!("another Turnstone server is using the data folder {}", data.display())
    })
}

/// `None` while a server is using the folder.
pub fn lock_if_free(data: &Path) -> Result<Option<File>> {
    create(data)?;
    let file = File::create(data.join("turnstone.lock")).with_context(|| unusable(data))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error).with_context(|| unusable(data)),
    }
}

fn unusable(data: &Path) -> String {
    format!("cannot use {} as the data folder", data.display())
}

/// Takes it for a success that there was no such file.
pub fn if_present(outcome: io::Result<()>) -> io::Result<()> {
    outcome
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
