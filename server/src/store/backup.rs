//! Copying a database while it is in use.

use std::fs::File;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sqlx::{ConnectOptions, Connection};
use tempfile::NamedTempFile;

use super::Reader;
use super::open::{options, schema_version};

/// A database as it was at one moment, in one file that only its owner may read. It has a
/// temporary name until it is kept, so a file of the final name is always whole.
pub struct Snapshot {
    file: NamedTempFile,
    destination: PathBuf,
}

impl Snapshot {
    /// Takes a database of this release or an earlier one. Writers do not wait for it.
    pub async fn take(database: &Path, destination: &Path) -> Result<Self> {
        ensure!(database.is_file(), "there is no file {}", database.display());
        let destination = path::absolute(destination)?;
        let folder = destination.parent().context("a copy needs a file name")?;
        let file = NamedTempFile::with_prefix_in(".unfinished-", folder)
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        copy(database, file.path()).await.with_context(|| {
            format!("cannot copy {} to {}", database.display(), destination.display())
        })?;
        Ok(Self { file, destination })
    }

    pub async fn check(&self) -> Result<()> {
        let reader = Reader::connect(self.file.path());
        let checked = reader.require_undamaged().await;
        reader.close().await;
        checked
    }

    /// Returns once the file is on disk under its name, in place of any other.
    pub fn keep(self) -> Result<()> {
        let cannot = || format!("cannot write {}", self.destination.display());
        self.file.as_file().sync_all().with_context(cannot)?;
        self.file.persist(&self.destination).with_context(cannot)?;
        // Not every system can sync a folder.
        if let Some(Ok(folder)) = self.destination.parent().map(File::open) {
            _ = folder.sync_all();
        }
        Ok(())
    }
}

async fn copy(from: &Path, to: &Path) -> Result<()> {
    let to = to.to_str().context("the path is not UTF-8")?;
    let mut source = options(from).read_only(true).connect().await?;
    ensure!(schema_version(&mut source).await? > 0, "it is empty");
    sqlx::query("VACUUM INTO ?").bind(to).execute(&mut source).await?;
    Ok(source.close().await?)
}
