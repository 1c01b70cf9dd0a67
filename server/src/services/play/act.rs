//! Playing an action, exactly once however often it is sent.
//!
//! Steps that few turns take are boxed, here and in what this calls. Their room would otherwise be
//! part of every turn's future, which is copied as it is handed on.

use anyhow::Context;
use serde::Deserialize;
use turnstone_shared::api::{ActionReply, ActionRequest, SessionId, Step};
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::{GameKind, Seat};
use turnstone_shared::engine::replay::{Actor, Entry};

use super::{Held, Live, Place, Sessions};
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::Priority;
use crate::store::PlayerKey;

impl Sessions {
    pub async fn act(
        &self,
        id: &SessionId,
        player: PlayerKey,
        request: ActionRequest,
    ) -> Result<ActionReply> {
        let (live, place) = self.hold_for(id, player).await?;
        let kind = live.revision.level.game().kind;
        if request.seq != live.play.seq(place) {
            return reply(kind, Box::pin(self.steps_of_retry(&live, place, &request)).await?);
        }
        let resigns =
            || matches!(ShellAction::deserialize(&request.action), Ok(ShellAction::Resign));
        if live.empty_seat().is_some() && !live.is_closed() && !resigns() {
            return Err(Error::AwaitingOpponent);
        }

        let seat = place.viewer(live.play.to_move(place).unwrap_or(Seat::FIRST));
        let now = self.clock.now();
        let is_light = live.revision.is_shipped;
        let play = move |mut live: Held<Live>| {
            let action = live.play.run.apply(seat, &request.action)?;
            live.reply = Some((place, Vec::new()));
            live.log(seat, Actor::Player, now, action);
            Ok(live)
        };
        // Handing a turn to another thread costs more than a shipped level's rules do.
        let live = if is_light {
            self.scheduler.count_light_turn();
            play(live)
        } else {
            self.scheduler.run(Priority::Turn, move |_| play(live)).await
        };
        let mut live = self.answer_with_bots(live?).await?;
        self.save(&mut live).await?;
        let steps = live.reply.take().map(|(_, steps)| steps).unwrap_or_default();
        if let Some(finished) = live.record.setup.rematch_of.filter(|_| live.is_withdrawn()) {
            drop(live);
            Box::pin(self.call_off_rematch_of(finished)).await?;
        }
        reply(kind, steps)
    }

    /// If the log shows that this very request was carried out, the steps that answered it.
    async fn steps_of_retry(
        &self,
        live: &Live,
        place: Place,
        request: &ActionRequest,
    ) -> Result<Vec<Step>> {
        let sent = request.seq;
        let current = live.play.seq(place);
        let stale = || Error::StaleSeq { sent, current };
        let action = live.revision.level.canonical(&request.action).ok().filter(|_| sent < current);
        let action = action.ok_or_else(stale)?;

        let mut log = self.store.read.log(live.record.key).await?;
        let raises_seq = |entry: &Entry| entry.actor.raises_seq() && place.holds(entry.seat);
        let (index, _) = (log.iter().enumerate())
            .filter(|(_, entry)| raises_seq(entry))
            .nth(sent as usize)
            .filter(|(_, entry)| entry.actor == Actor::Player && entry.action.get() == action.get())
            .ok_or_else(stale)?;
        let answers = log[index + 1..].iter().take_while(|entry| entry.actor == Actor::Bot).count();
        log.truncate(index + 1 + answers);

        self.rebuild_steps(live, log, index as u32, place).await
    }
}

fn reply(kind: GameKind, mut steps: Vec<Step>) -> Result<ActionReply> {
    let events = steps.iter().flat_map(|step| step.events.iter().cloned()).collect();
    let last = match kind {
        GameKind::Puzzle => steps.pop(),
        GameKind::Contest => steps.last().cloned(),
    };
    let Step { seq, status, turns, view, .. } = last.context("an action left no step")?;
    Ok(ActionReply { seq, status, turns, view, events, steps })
}
