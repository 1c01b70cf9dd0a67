//! Finding the move at which a missed try lost its win.

use std::time::Duration;

use anyhow::Context;
use serde::Deserialize;
use turnstone_shared::api::{HintStep, Miss, Mistake, Outlook, SessionId};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::{ActionPlace, Seat, Setup};
use turnstone_shared::core::json::{Json, parse};
use turnstone_shared::engine::erased::{AnyLevel, AnyRun};
use turnstone_shared::engine::replay::Entry;
use turnstone_shared::engine::search::Budget;

use super::Training;
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{LARGE_JOB_BYTES, Priority, Work};
use crate::services::access::{NO_SESSION, Place};
use crate::store::PlayerKey;

const BUDGET: Budget = Budget { bytes: LARGE_JOB_BYTES, ..Budget::HINT };
const SEARCH_TIME: Duration = Duration::from_secs(5);
const NO_MISS: Error = Error::NotFound("missed try");

impl Training {
    /// It is as good as a hint, so it waits until the try is decided.
    pub async fn miss(&self, id: &SessionId, player: PlayerKey) -> Result<Miss> {
        let read = &self.store.read;
        let session = read.session(id).await?.ok_or(NO_SESSION)?;
        Place::of(&session, player)?;
        let record = read.training_try(player, session.key).await?.ok_or(NO_MISS)?;
        let entries = match record.won.zip(record.entries) {
            None => return Err(Error::FirstTryRunning),
            Some((true, _)) => return Err(NO_MISS),
            Some((false, entries)) => entries,
        };
        let mut moves = read.log(session.key).await?;
        moves.truncate(entries as usize);
        // Only the last can be an undo, a restart or a resignation, since that ended the try.
        moves.pop_if(|last| parse::<ShellAction>(&last.action).is_ok());
        let revision = self.levels.of_session(&session.setup).await?;
        let setup = Setup { seed: session.setup.seed };
        let search = move |work: &mut Work| {
            work.limit_time(SEARCH_TIME);
            find(&*revision.level, &setup, &moves, work)
        };
        self.scheduler.run(Priority::Interactive, search).await
    }
}

fn find(level: &dyn AnyLevel, setup: &Setup, moves: &[Entry], work: &mut Work) -> Result<Miss> {
    let solver = level.solver().ok_or(Error::NoSolver)?;
    let ended = after(level, setup, moves, work)?;
    let history = ended.as_puzzle().context("training is for puzzles")?.history();
    let hint = solver.hint(&history, &[], HintStep::Outlook, BUDGET, &mut work.watcher())?;
    let sound = match (hint.outlook, hint.undo) {
        (Outlook::Winnable, _) => moves.len(),
        (_, Some(undos)) => moves.len() - undos,
        (_, None) => 0,
    };
    let mut miss = Miss { outlook: hint.outlook, sound_moves: sound as u32, mistake: None };
    let Some(suspect) = moves.get(sound) else { return Ok(miss) };

    // The hint goes back to a position that is known to be winnable, past any it could not settle.
    let line: Vec<&Json> = moves[..=sound].iter().map(|entry| &entry.action).collect();
    let outlook = solver.outlook(&line, BUDGET, &mut work.watcher());
    if outlook == Outlook::Lost {
        let played = after(level, setup, &moves[..=sound], work)?;
        miss.mistake = Some(Mistake {
            action: suspect.action.clone(),
            cell: place(level, &suspect.action, &*played),
            before: after(level, setup, &moves[..sound], work)?.view(Seat::FIRST),
            after: played.view(Seat::FIRST),
        });
    }
    Ok(miss)
}

/// Where the latest action of a run took place.
fn place(level: &dyn AnyLevel, action: &Json, run: &dyn AnyRun) -> Option<Cell> {
    #[derive(Deserialize)]
    struct Event {
        x: i32,
        y: i32,
    }
    match level.place_of(action) {
        ActionPlace::Cell(cell) => Some(cell),
        ActionPlace::Nowhere => None,
        ActionPlace::FirstEvent => {
            let Event { x, y } = run.events(Seat::FIRST).iter().find_map(|it| parse(it).ok())?;
            Some(Cell::new(x, y))
        }
    }
}

fn after(
    level: &dyn AnyLevel,
    setup: &Setup,
    moves: &[Entry],
    work: &mut Work,
) -> Result<Box<dyn AnyRun>> {
    let mut run = level.start(setup);
    for entry in moves {
        work.check()?;
        entry.repeat(&mut *run).map_err(anyhow::Error::from)?;
    }
    Ok(run)
}
