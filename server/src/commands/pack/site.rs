//! Exporting and importing on a data folder, which a server may be using.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use turnstone_shared::api::{CollectionId, PackImport};

use super::{Source, Target, invalid};
use crate::platform::error::Error;
use crate::services::catalog::shipped;
use crate::services::levels::PackFiles;
use crate::store::{PlayerKey, Store};

#[derive(clap::Args)]
pub struct ExportOptions {
    /// The id of the collection, as in its address
    #[arg(value_name = "ID")]
    collection: CollectionId,
    /// The name or the id of the player who exports it; its owner if left out
    #[arg(long = "as", value_name = "PLAYER")]
    player: Option<String>,
    /// Go on even if its proofs take that player off some leaderboards
    #[arg(long)]
    spoil: bool,
    #[command(flatten)]
    target: Target,
    /// The server's data folder
    #[arg(long, env = "TURNSTONE_DATA", value_name = "DIR", default_value = "data")]
    data: PathBuf,
}

#[derive(clap::Args)]
pub struct ImportOptions {
    #[command(flatten)]
    source: Source,
    /// The name or the id of the player whose levels they become
    #[arg(long = "as", value_name = "PLAYER")]
    player: String,
    /// Replace drafts that have unpublished edits, which stay in their levels' history
    #[arg(long)]
    replace: bool,
    /// The server's data folder
    #[arg(long, env = "TURNSTONE_DATA", value_name = "DIR", default_value = "data")]
    data: PathBuf,
}

#[tokio::main]
pub async fn export(options: &ExportOptions) -> Result<()> {
    options.target.require_free()?;
    let file = on_site(&options.data, async |store, pack_files| {
        let collection = pack_files.access().view_collection(&options.collection).await?;
        let exporter = match &options.player {
            Some(player) => find_player(store, player).await?,
            None => collection.record().owner.key,
        };
        match pack_files.export(collection, exporter, options.spoil).await {
            Err(error @ Error::PackSpoiler(_)) => bail!("{error} Add --spoil to go on."),
            file => Ok(file?),
        }
    });
    options.target.write_file(&file.await?)
}

#[tokio::main]
pub async fn import(options: &ImportOptions) -> Result<()> {
    let file = options.source.read()?.write();
    on_site(&options.data, async |store, pack_files| {
        let importer = find_player(store, &options.player).await?;
        match pack_files.import(importer, file.into(), options.replace).await {
            Err(Error::InvalidPack(problems)) => Err(invalid(&options.source.pack, &problems)),
            Err(error @ Error::PackConflict(_)) => bail!("{error} Add --replace to go on."),
            import => {
                report(&import?)?;
                pack_files.finish_rating().await
            }
        }
    })
    .await
}

/// The collection's id is the result, and the rest is for people.
fn report(import: &PackImport) -> io::Result<()> {
    for level in &import.levels {
        let draft = if level.draft { " (draft)" } else { "" };
        writeln!(io::stderr(), "{}: {}{draft}", level.outcome, level.name)?;
    }
    writeln!(io::stdout(), "{}", import.id)
}

async fn on_site<T>(
    data: &Path,
    work: impl AsyncFnOnce(&Store, &PackFiles) -> Result<T>,
) -> Result<T> {
    let store = Store::open_existing(data).await?;
    let outcome = match PackFiles::standalone(&store, shipped::campaigns()?).await {
        Ok(pack_files) => work(&store, &pack_files).await,
        Err(error) => Err(error),
    };
    store.close().await;
    outcome
}

async fn find_player(store: &Store, typed: &str) -> Result<PlayerKey> {
    match &store.read.players_known_as(typed).await?[..] {
        [] => bail!("there is no player `{typed}`, or they are suspended"),
        [player] => Ok(player.key),
        several => {
            let ids: Vec<_> = several.iter().map(|player| player.id.as_str()).collect();
            bail!("several players are called `{typed}`; give an id: {}", ids.join(", "))
        }
    }
}
