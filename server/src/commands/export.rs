//! `turnstone export` and `turnstone reindex`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use crate::services::analytics::Analytics;
use crate::services::analytics::export::Format;
use crate::store::Reader;

#[derive(clap::Args)]
#[group(id = "export")]
pub struct Options {
    /// The data folder; a server may be using it
    #[arg(long, env = "TURNSTONE_DATA", value_name = "DIR", default_value = "data")]
    data: PathBuf,
    #[arg(long, default_value = "parquet")]
    format: Format,
    /// The folder for the files, one for each table; made if missing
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
    let analytics = open(&options.data).await?;
    catch_up(&analytics).await?;
    for (name, rows) in analytics.export_all(options.format, &options.out)? {
        writeln!(io::stdout(), "{}: {rows} rows", options.out.join(name).display())?;
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
pub async fn reindex(options: &ReindexOptions) -> Result<()> {
    let analytics = open(&options.data).await?;
    analytics.clear().await?;
    catch_up(&analytics).await
}

async fn open(data: &Path) -> Result<Analytics> {
    Analytics::open(data, Reader::open(data).await?).await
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
