//! `turnstone verify`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use turnstone_shared::api::SessionId;
use turnstone_shared::core::limits;
use turnstone_shared::engine::replay::Replay;
use turnstone_shared::games;

use super::files;
use crate::store::{Reader, SessionKey};

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Options {
    /// Replay files
    #[arg(value_name = "REPLAY")]
    replays: Vec<PathBuf>,
    /// Check every session in this data folder instead; a server may be using it
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    match &options.data {
        Some(data) => verify_data(data),
        None => verify_files(&options.replays),
    }
}

fn verify_files(paths: &[PathBuf]) -> Result<()> {
    let mut failed = 0;
    for path in paths {
        let finding = match verify_file(path) {
            Ok(actions) => format!("ok: {actions} actions"),
            Err(error) => {
                failed += 1;
                format!("error: {error:#}")
            }
        };
        writeln!(io::stdout(), "{}: {finding}", path.display())?;
    }
    ensure!(failed == 0, "{failed} of {} replays did not pass", paths.len());
    Ok(())
}

/// Returns how many actions the replay has.
fn verify_file(path: &Path) -> Result<usize> {
    let bytes = files::read_up_to(path, limits::REPLAY_FILE_BYTES);
    let replay = Replay::read(&bytes.context("the file cannot be read")?)?;
    games::verify_replay(&replay)?;
    Ok(replay.actions.len())
}

#[tokio::main(flavor = "current_thread")]
async fn verify_data(data: &Path) -> Result<()> {
    let store = Reader::open(data).await?;
    store.require_undamaged().await?;

    let style = ProgressStyle::with_template("{spinner} {human_pos} sessions")?;
    let progress = ProgressBar::no_length().with_style(style);
    let mut after = SessionKey::default();
    let mut actions = 0;
    let mut failed = 0;
    while let page @ [.., (last, _)] = store.sessions_after(after).await?.as_slice() {
        for (_, id) in page {
            match verify_session(&store, id).await {
                Ok(count) => actions += count,
                Err(error) => {
                    failed += 1;
                    progress
                        .suspend(|| writeln!(io::stdout(), "session {id}: error: {error:#}"))?;
                }
            }
            progress.inc(1);
        }
        after = *last;
    }
    let sessions = progress.position();
    progress.finish_and_clear();
    store.close().await;
    ensure!(failed == 0, "{failed} of {sessions} sessions did not pass");
    Ok(writeln!(io::stdout(), "{}: ok: {sessions} sessions, {actions} actions", data.display())?)
}

/// Returns how many actions the session has.
async fn verify_session(store: &Reader, id: &SessionId) -> Result<usize> {
    let session = store.session(id).await?.context("it has vanished")?;
    let revision = store.revision(session.setup.revision).await?;
    let replay = session.replay(&revision, store.log(session.key).await?);
    games::verify_replay(&replay)?;
    Ok(replay.actions.len())
}
