//! Putting a backup in the place of a data folder's database.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Snapshot;
use crate::platform::data_folder::{self, ANALYTICS, BACKUPS, DATABASE, if_present};

/// The endings of the files that make up an SQLite database.
const PARTS: [&str; 3] = ["-shm", "-wal", ""];

/// Makes a backup the folder's database. If it replaces one, returns where that is now kept.
pub async fn restore(backup: &Path, data: &Path, may_replace: bool) -> Result<Option<PathBuf>> {
    let _lock = data_folder::lock(data)?;
    let is_occupied = PARTS.iter().any(|part| data.join(format!("{DATABASE}{part}")).exists());
    ensure!(
        may_replace || !is_occupied,
        "{} has a database already; add --replace to set it aside",
        data.display()
    );
    let snapshot = Snapshot::take(backup, &data.join(DATABASE)).await?;
    snapshot.check().await?;

    // Analytics has followed a log that is about to take another course.
    for part in PARTS {
        let file = data.join(format!("{ANALYTICS}{part}"));
        if_present(fs::remove_file(&file))
            .with_context(|| format!("cannot remove {}", file.display()))?;
    }
    let replaced = is_occupied.then(|| set_aside(data)).transpose();
    let replaced = replaced.context("cannot set the present database aside")?;
    snapshot.keep()?;
    Ok(replaced)
}

/// Moves the files as they are, since a database that is being replaced may be too damaged to open.
fn set_aside(data: &Path) -> Result<PathBuf> {
    let mut folders = (1..u32::MAX).map(|n| data.join(BACKUPS).join(format!("replaced-{n}")));
    let folder = folders.find(|folder| !folder.exists()).context("no name is free")?;
    fs::create_dir_all(&folder)?;
    for name in PARTS.map(|part| format!("{DATABASE}{part}")) {
        if_present(fs::rename(data.join(&name), folder.join(&name)))?;
    }
    Ok(folder.join(DATABASE))
}
