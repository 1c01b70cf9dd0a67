//! `turnstone rerate`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::platform::data_folder;
use crate::store::{Reader, Store};

#[derive(clap::Args)]
pub struct Options {
    /// The data folder; no server may be using it
    #[arg(long, env = "TURNSTONE_DATA", value_name = "DIR", default_value = "data")]
    data: PathBuf,
}

#[tokio::main]
pub async fn run(Options { data }: Options) -> Result<()> {
    // A mistyped folder must not become an empty site.
    Reader::open(&data).await?.close().await;
    // It is one long transaction, behind which a server's moves would fail.
    let _lock = data_folder::lock(&data)?;
    let store = Store::open_without_upgrade(&data).await?;
    let rebuilt = store.write.rebuild_player_ratings().await;
    store.close().await;
    let (games, tries) = rebuilt?;
    let data = data.display();
    Ok(writeln!(io::stdout(), "{data}: ok: {games} rated games, {tries} tries at training")?)
}
