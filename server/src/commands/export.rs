//! `turnstone export` and `turnstone reindex`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};

use crate::platform::data_folder;
use crate::platform::scheduler::Scheduler;
use crate::services::analytics::export::Format;
use crate::services::analytics::{Analytics, Loaded};
use crate::services::catalog::LevelCache;
use crate::store::Reader;

/// For levels, and as much again for sessions that are partly read.
const CACHE_BYTES: usize = 12 << 20;

#[derive(clap::Args)]
#[group(id = "export")]
pub struct Options {
    /// The data folder; a server may be using it
    #[arg(long, env = "TURNSTONE_DATA", value_name = "DIR", default_value = "data")]
    data: PathBuf,
    #[arg(long, default_value = "parquet")]
    format: Format,
    /// Begin each CSV file with a byte-order mark, which Excel needs to read accents
    #[arg(long)]
    bom: bool,
    /// Keep the folder as Parquet partitioned by day, and write only what has changed since the
    /// last run into it
    #[arg(long)]
    incremental: bool,
    /// The folder for the files; made if missing
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

#[derive(clap::Args)]
pub struct ReindexOptions {
    /// The data folder; a server may be using it
    #[arg(long, env = "TURNSTONE_DATA", value_name = "DIR", default_value = "data")]
    data: PathBuf,
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(options: &Options) -> Result<()> {
    if options.incremental && options.format != Format::Parquet {
        Err(clap::Error::raw(ErrorKind::ArgumentConflict, "--incremental writes only Parquet\n"))?;
    }
    let analytics = open(&options.data).await?;
    catch_up(&analytics).await?;
    if options.incremental {
        return report(&options.out, analytics.export_changes(&options.out)?);
    }
    for (name, rows) in analytics.export_all(options.format, options.bom, &options.out)? {
        writeln!(io::stdout(), "{}: {rows} rows", options.out.join(name).display())?;
    }
    Ok(())
}

fn report(folder: &Path, Loaded { written, removed, unchanged }: Loaded) -> Result<()> {
    let mut out = io::stdout().lock();
    for (path, rows) in &written {
        writeln!(out, "{}: {rows} rows", folder.join(path).display())?;
    }
    for path in &removed {
        writeln!(out, "{}: removed", folder.join(path).display())?;
    }
    eprintln!("files: {} written, {} removed, {unchanged} unchanged", written.len(), removed.len());
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
pub async fn reindex(options: &ReindexOptions) -> Result<()> {
    let analytics = open(&options.data).await?;
    analytics.clear().await?;
    catch_up(&analytics).await
}

async fn open(data: &Path) -> Result<Analytics> {
    let live = Reader::open(data).await?;
    // Opening would build them afresh, in a form that such a server could not follow.
    ensure!(
        !Analytics::is_of_another_release(data) || data_folder::lock_if_free(data)?.is_some(),
        "a server of another release is using the analytics in {}; use its binary, or stop it",
        data.display()
    );
    let levels = Arc::new(LevelCache::new(CACHE_BYTES));
    Analytics::open(data, live, &levels, &Scheduler::default(), CACHE_BYTES).await
}

async fn catch_up(analytics: &Analytics) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} actions")?;
    let bar = ProgressBar::no_length().with_style(style);
    let show = |done: i64, all: i64| {
        bar.set_length(all.unsigned_abs());
        bar.set_position(done.unsigned_abs());
    };
    analytics.catch_up(show).await?;
    bar.finish_and_clear();
    Ok(())
}
