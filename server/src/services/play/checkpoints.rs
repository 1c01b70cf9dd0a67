//! Naming a position of a puzzle, and going back to it.
//!
//! Going back is logged as the undos and moves that the player could have made by hand, so
//! replays, results and ranks need to know nothing of checkpoints.

use std::iter;

use serde_json::Value;
use turnstone_shared::api::{
    Checkpoint, CheckpointId, KeptMoves, MarkKind, NewCheckpoint, Session, SessionId,
};
use turnstone_shared::core::command::{Refusal, ShellAction, ShellRefusal};
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::engine::replay::{Actor, Entry};

use super::Sessions;
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{Priority, Work};
use crate::platform::{names, random};
use crate::store::{CheckpointRecord, PlayerKey};

const MOST_IN_A_SESSION: u32 = 20;
const MOST_STEPS_BACK: u32 = 1000;
const NO_CHECKPOINT: Error = Error::NotFound("checkpoint");

impl Sessions {
    pub async fn checkpoints(&self, id: &SessionId, player: PlayerKey) -> Result<Vec<Checkpoint>> {
        let key = self.hold_for(id, player).await?.0.record.key;
        Ok(self.store.read.checkpoints(key).await?.into_iter().map(checkpoint).collect())
    }

    pub async fn set_checkpoint(
        &self,
        id: &SessionId,
        player: PlayerKey,
        NewCheckpoint { seq, name }: NewCheckpoint,
    ) -> Result<Checkpoint> {
        let (live, place) = self.hold_for(id, player).await?;
        let name = names::tidy(&name)?;
        live.require_seq(place, seq)?;
        if !self.history(&live).await?.is_some_and(|history| history.allows_undo) {
            return Err(Refusal::from(ShellRefusal::UndoDisabled).into());
        }
        if live.play.run.status(Seat::FIRST) != Status::Playing {
            return Err(Refusal::from(ShellRefusal::GameOver).into());
        }
        let (namesakes, others): (Vec<_>, Vec<_>) =
            (self.store.read.checkpoints(live.record.key).await?.into_iter())
                .partition(|stored| stored.name == name);
        if others.len() >= MOST_IN_A_SESSION as usize {
            return Err(Error::TooMany { what: "checkpoints in a game", most: MOST_IN_A_SESSION });
        }
        let id = namesakes.into_iter().next().map_or_else(random::id, |stored| stored.id);
        let (after_entry, turns) = (live.play.length, live.play.run.turns());
        let record = CheckpointRecord { id, name, after_entry, turns };
        self.store.write.set_checkpoint(player, live.record.key, &record).await?;
        Ok(checkpoint(record))
    }

    pub async fn delete_checkpoint(&self, id: &CheckpointId, player: PlayerKey) -> Result<()> {
        self.store.write.delete_checkpoint(player, id).await?.then_some(()).ok_or(NO_CHECKPOINT)
    }

    /// Safe to repeat, since the way from a checkpoint to itself is empty.
    pub async fn return_to(&self, id: &CheckpointId, player: PlayerKey) -> Result<Session> {
        let target = self.store.read.checkpoint(player, id).await?.ok_or(NO_CHECKPOINT)?;
        let (mut live, place) = self.hold_for(&target.session, player).await?;
        if live.is_closed() {
            return Err(Refusal::from(ShellRefusal::GameOver).into());
        }
        let log = self.store.read.log(live.record.key).await?;
        let now = self.clock.now();
        let walk = move |work: &mut Work| {
            work.outlast_client();
            for action in way_back(&log, target.after_entry as usize)? {
                work.check()?;
                let action = live.play.run.apply(Seat::FIRST, &action)?;
                live.log(Seat::FIRST, Actor::Player, now, action);
            }
            Ok(live)
        };
        let mut live = self.scheduler.run(Priority::Interactive, walk).await?;
        if let Some(append) = live.unsaved() {
            self.store.write.pay_for_entries(player, &append.entries).await?;
        }
        self.save(&mut live).await?;
        self.describe(&live, player, place).await
    }
}

fn checkpoint(CheckpointRecord { id, name, turns, .. }: CheckpointRecord) -> Checkpoint {
    Checkpoint { id, name, turns }
}

/// Undoes the present line as far as the two agree, then plays the rest of the earlier one.
fn way_back(log: &[Entry], after_entry: usize) -> Result<Vec<Value>> {
    let (present, target) = (line(log), line(&log[..after_entry]));
    let shared = iter::zip(&present, &target).take_while(|(a, b)| a == b).count();
    let (undos, moves) = (present.len() - shared, &target[shared..]);
    if undos + moves.len() > MOST_STEPS_BACK as usize {
        let what = "undos and moves between you and a checkpoint";
        return Err(Error::TooMany { what, most: MOST_STEPS_BACK });
    }
    let undos = iter::repeat_with(|| serde_json::to_value(ShellAction::Undo)).take(undos);
    let way = undos.chain(moves.iter().map(|action| serde_json::from_str(action)));
    Ok(way.collect::<Result<_, _>>().map_err(anyhow::Error::from)?)
}

/// The moves that lead from the start to the end of a log, each in its one canonical spelling.
fn line(log: &[Entry]) -> Vec<&str> {
    let mut kept = KeptMoves::default();
    log.iter().enumerate().for_each(|(index, entry)| kept.follow(index, MarkKind::of(entry)));
    kept.moves().into_iter().map(|index| log[index].action.get()).collect()
}
