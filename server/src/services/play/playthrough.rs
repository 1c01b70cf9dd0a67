//! A session as it stands after some of its log, and how that looks to a player.

use std::collections::VecDeque;

use anyhow::Context;
use turnstone_shared::api::{Ending, Step};
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::{Seat, Setup};
use turnstone_shared::core::json::Json;
use turnstone_shared::engine::contest::Mode;
use turnstone_shared::engine::erased::{AnyLevel, AnyRun};
use turnstone_shared::engine::replay::Entry;

use crate::platform::error::Result;
use crate::platform::scheduler::Work;
use crate::services::access::{self, Place};
use crate::store::SessionRecord;

/// The most that the steps which wait for one client may hold, beside the latest.
pub const BACKLOG_BYTES: usize = 2 << 20;

pub struct Playthrough {
    pub run: Box<dyn AnyRun>,
    /// The entries so far.
    pub length: u32,
    /// Whether a seat has resigned.
    pub resigned: bool,
    seqs: [u32; 2],
    latest_at: i64,
    /// When the latest entry that ended a turn was made. The first of a simultaneous turn does not.
    turn_ended_at: i64,
    awaits_both: bool,
}

impl Playthrough {
    pub fn start(session: &SessionRecord, level: &dyn AnyLevel) -> Self {
        let run = level.start(&Setup { seed: session.setup.seed.clone() });
        Self {
            awaits_both: run.awaited().len() > 1,
            run,
            length: 0,
            resigned: false,
            seqs: [0; 2],
            latest_at: session.setup.created_at,
            turn_ended_at: session.setup.created_at,
        }
    }

    /// Plays the next stored entry again.
    pub fn repeat(&mut self, session: &SessionRecord, entry: &Entry) -> Result<()> {
        entry.repeat(&mut *self.run).with_context(|| {
            format!("action {} of session {} differs", self.length + 1, session.setup.id)
        })?;
        self.count(entry);
        Ok(())
    }

    pub fn repeat_all(
        &mut self,
        session: &SessionRecord,
        log: &[Entry],
        work: &mut Work,
    ) -> Result<()> {
        for entry in log {
            work.check()?;
            self.repeat(session, entry)?;
        }
        Ok(())
    }

    /// Takes note of an entry that the run has just accepted.
    pub fn count(&mut self, entry: &Entry) {
        self.length += 1;
        self.latest_at = entry.at;
        if !self.awaits_both {
            self.turn_ended_at = entry.at;
        }
        self.awaits_both = self.run.awaited().len() > 1;
        self.seqs[usize::from(entry.seat != Seat::FIRST)] += u32::from(entry.actor.raises_seq());
        self.resigned = self.run.to_move().is_none()
            && matches!(serde_json::from_str(entry.action.get()), Ok(ShellAction::Resign));
    }

    pub fn seq(&self, place: Place) -> u32 {
        let seats = [Seat::FIRST, Seat::SECOND].into_iter().zip(self.seqs);
        seats.filter(|&(seat, _)| place.holds(seat)).map(|(_, seq)| seq).sum()
    }

    /// Whose move it is as a player sees it: their own, whenever they may move.
    pub fn to_move(&self, place: Place) -> Option<Seat> {
        self.run.awaited().into_iter().find(|&seat| place.holds(seat)).or(self.run.to_move())
    }

    /// The first seat that may move and is no bot's.
    pub fn awaited_person(&self, session: &SessionRecord) -> Option<Seat> {
        self.run.awaited().into_iter().find(|&seat| session.bot_in(seat).is_none())
    }

    /// Whether a simultaneous turn has had no move yet.
    pub fn awaits_both(&self) -> bool {
        self.awaits_both
    }

    /// When the latest entry was made, or the last seat taken.
    pub fn idle_since(&self, session: &SessionRecord) -> i64 {
        self.latest_at.max(seated_at(session))
    }

    /// When the person to move runs out of time. No clock runs until both seats are taken. Online,
    /// the two sides of a simultaneous turn think at once, and so have one deadline.
    pub fn deadline(&self, session: &SessionRecord) -> Option<i64> {
        let seconds = session.setup.turn_seconds?;
        let mover = self.awaited_person(session)?;
        session.occupant(mover).and(session.occupant(mover.opponent()))?;
        let is_online = session.setup.mode == Some(Mode::Online);
        let began = if is_online { self.turn_ended_at } else { self.latest_at };
        Some(began.max(seated_at(session)) + i64::from(seconds) * 1000)
    }

    pub fn view(&self, session: &SessionRecord, seat: Seat, time: i64) -> Json {
        if access::keeps_secrets(&session.setup, time) {
            self.run.guarded_view(seat)
        } else {
            self.run.view(seat)
        }
    }

    /// The points are as secret as the seed.
    pub fn ending(&self, session: &SessionRecord, time: i64) -> Option<Ending> {
        let result = self.run.as_contest()?.result();
        let result = result.filter(|_| !access::keeps_secrets(&session.setup, time))?;
        let seed = session.setup.seed.clone();
        Some(Ending { cause: result.cause, points: result.points, seed })
    }

    /// What a player may know of the latest entry. It depends on nothing but the log, so it can
    /// always be rebuilt.
    pub fn step(&self, session: &SessionRecord, latest: &Entry, place: Place) -> Step {
        let viewer = place.viewer(latest.seat);
        Step {
            number: self.length,
            mover: latest.seat,
            actor: latest.actor,
            seq: self.seq(place),
            status: self.run.status(viewer),
            turns: self.run.turns(),
            view: self.view(session, viewer, latest.at),
            events: self.run.events(viewer),
            to_move: self.to_move(place),
            deadline: self.deadline(session),
            ending: self.ending(session, latest.at),
        }
    }
}

fn seated_at(session: &SessionRecord) -> i64 {
    session.seats.iter().map(|seat| seat.taken_at).fold(session.setup.created_at, i64::max)
}

/// Replays a log, and returns the steps that follow the first `after` entries. Each has the whole
/// view, so where they are too large, leaving out the earliest loses only animation.
pub fn rebuild_steps(
    session: &SessionRecord,
    level: &dyn AnyLevel,
    log: &[Entry],
    after: u32,
    place: Place,
    work: &mut Work,
) -> Result<Vec<Step>> {
    let mut play = Playthrough::start(session, level);
    let mut steps = VecDeque::new();
    let mut bytes = 0;
    for entry in log {
        work.check()?;
        play.repeat(session, entry)?;
        if play.length > after {
            while bytes > BACKLOG_BYTES {
                bytes -= steps.pop_front().as_ref().map_or(bytes, Step::bytes);
            }
            let step = play.step(session, entry, place);
            bytes += step.bytes();
            steps.push_back(step);
        }
    }
    Ok(steps.into())
}
