//! `turnstone backup` and `turnstone restore`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::process;
use crate::platform::data_folder::DATABASE;
use crate::store::{self, Snapshot};

#[derive(clap::Args)]
pub struct BackupOptions {
    /// The data folder; a server may be using it
    #[arg(long, env = "TURNSTONE_DATA", value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write over the file if it exists
    #[arg(long)]
    replace: bool,
}

#[derive(clap::Args)]
pub struct RestoreOptions {
    /// A file that `backup` wrote
    #[arg(value_name = "FILE")]
    backup: PathBuf,
    /// The data folder, which no server may be using; made if missing
    #[arg(long, env = "TURNSTONE_DATA", value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// If the folder has a database, move it into the folder's backups/
    #[arg(long)]
    replace: bool,
}

#[tokio::main(flavor = "current_thread")]
pub async fn backup(options: BackupOptions) -> Result<()> {
    let BackupOptions { data, out, replace } = options;
    process::survive_file_size_limit().context("cannot listen for signals")?;
    let database = data.join(DATABASE);
    ensure!(database.is_file(), "there is no Turnstone database in {}", data.display());
    if let Ok(existing) = out.canonicalize() {
        let is_live = existing.parent() == Some(&data.canonicalize()?);
        ensure!(!is_live, "{} is one of the data folder's own files", out.display());
        ensure!(replace, "{} exists; add --replace to write over it", out.display());
    }
    let snapshot = Snapshot::take(&database, &out).await?;
    snapshot.check().await?;
    snapshot.keep()?;
    Ok(writeln!(io::stdout(), "{}: ok: {} bytes", out.display(), out.metadata()?.len())?)
}

#[tokio::main(flavor = "current_thread")]
pub async fn restore(options: RestoreOptions) -> Result<()> {
    let RestoreOptions { backup, data, replace } = options;
    process::survive_file_size_limit().context("cannot listen for signals")?;
    if let Some(replaced) = store::restore(&backup, &data, replace).await? {
        writeln!(io::stderr(), "The database that was there is now {}", replaced.display())?;
    }
    Ok(writeln!(io::stdout(), "{}: ok: restored from {}", data.display(), backup.display())?)
}
