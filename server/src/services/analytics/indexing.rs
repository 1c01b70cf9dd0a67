//! Plays a session again, and makes its rows. They depend on nothing but the session, so making
//! them twice does no harm.

use anyhow::{Context, Result};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::{ActionPlace, Seat, Setup};
use turnstone_shared::core::json::parse;
use turnstone_shared::engine::contest::Cause;

use super::attempts::{self, Attempt, AttemptOutcome};
use super::schema::{ActionRow, AttemptRow, EventRow, LevelRow, SessionRow};
use crate::platform::day::Day;
use crate::services::catalog::Revision;
use crate::store::{FeedSeat, FeedSession};

/// A longer pause is taken for a player who has looked away.
const LONGEST_THOUGHT_MILLIS: i64 = 60_000;

pub struct SessionRows {
    pub level: LevelRow,
    pub session: SessionRow,
    pub attempts: Vec<AttemptRow>,
    /// For each entry of the log, its action and its events.
    pub entries: Vec<(ActionRow, Vec<EventRow>)>,
}

/// What every game's events have in common.
#[derive(Deserialize)]
struct Event {
    kind: String,
    x: Option<i32>,
    y: Option<i32>,
    cause: Option<Cause>,
}

impl Event {
    fn cell(&self) -> Option<Cell> {
        Some(Cell::new(self.x?, self.y?))
    }
}

/// What every game's actions have in common.
#[derive(Deserialize)]
struct Action {
    r#type: String,
}

struct Replayed<'a> {
    session: &'a FeedSession,
    revision: &'a Revision,
    salt: &'a [u8],
    /// For each entry of the log.
    events: Vec<Vec<Event>>,
    /// Why it ended, if it is a contest.
    cause: Option<Cause>,
}

pub fn rows_of(session: &FeedSession, revision: &Revision, salt: &[u8]) -> Result<SessionRows> {
    let mut run = revision.level.start(&Setup { seed: session.setup.seed.clone() });
    let mut events = Vec::with_capacity(session.log.len());
    for entry in &session.log {
        entry.repeat(&mut *run)?;
        events.push(run.all_events().iter().map(parse).collect::<Result<_, _>>()?);
    }
    let cause = run.as_contest().and_then(|contest| contest.result()).map(|result| result.cause);
    Replayed { session, revision, salt, events, cause }.rows()
}

impl Replayed<'_> {
    fn rows(&self) -> Result<SessionRows> {
        let mut attempts = Vec::new();
        let mut entries = Vec::new();
        for (number, attempt) in (1..).zip(attempts::divide(&self.session.log)) {
            attempts.extend(self.contestants().map(|seat| self.attempt(number, &attempt, seat)));
            for index in attempt.entries {
                entries.push((self.action(number, index)?, self.events(number, index)));
            }
        }
        Ok(SessionRows { level: self.level(), session: self.session(), attempts, entries })
    }

    fn level(&self) -> LevelRow {
        let level = &self.revision.record;
        LevelRow {
            level: level.level.clone(),
            revision: level.number,
            game: level.game.clone(),
            name: level.name.clone(),
            par: level.par,
        }
    }

    fn session(&self) -> SessionRow {
        let FeedSession { key, setup, log, .. } = self.session;
        let level = &self.revision.record;
        SessionRow {
            session: *key,
            level: level.level.clone(),
            revision: level.number,
            game: level.game.clone(),
            purpose: setup.purpose,
            mode: setup.mode,
            is_bot: self.is_simulated(),
            day: Day::at(setup.created_at).to_string(),
            started_at: setup.created_at,
            last_at: log.last().map_or(setup.created_at, |last| last.at),
            actions: log.len() as u32,
        }
    }

    fn is_simulated(&self) -> bool {
        self.session.seats.iter().all(|seat| seat.bot.is_some())
    }

    /// The people, or in a simulation the bots that stand in for people. Nobody, if an invitation
    /// was never taken up.
    fn contestants(&self) -> impl Iterator<Item = &FeedSeat> {
        let level = &self.revision.level;
        let sides = level.contest().map_or(&[Seat::FIRST][..], |contest| contest.info.sides);
        let stands_in = move |seat: &FeedSeat| self.is_simulated() && sides.contains(&seat.seat);
        let is_full = self.session.seats.len() == level.game().kind.seats().len();
        let seats = self.session.seats.iter();
        seats.filter(move |seat| is_full && (seat.bot.is_none() || stands_in(seat)))
    }

    fn attempt(&self, number: u32, attempt: &Attempt, seat: &FeedSeat) -> AttemptRow {
        let FeedSession { key, setup, log, seats, .. } = self.session;
        let level = &self.revision.record;
        // The referee calls a contest that everyone has left a draw.
        let has_expired = self.cause == Some(Cause::Expired);
        let outcome =
            if has_expired { AttemptOutcome::Abandoned } else { attempt.outcome(seat.seat) };
        let first = attempt.entries.start;
        let started_at = if first == 0 { setup.created_at } else { log[first].at };
        let last_events = attempt.line.last().map_or(&[][..], |&index| &self.events[index]);
        let loss = last_events.iter().find(|event| event.cause.is_some());
        let own_moves = attempt.line.iter().rev().filter(|&&index| log[index].seat == seat.seat);
        let place = (loss.and_then(Event::cell))
            .or_else(|| own_moves.copied().find_map(|index| self.place_of(index)));
        let why_lost = || loss.and_then(|event| event.cause.clone()).unwrap_or(Cause::Resigned);
        let seat_names = self.revision.level.contest().map(|contest| contest.info.seat_names);
        let opponent = seats.iter().find(|other| other.seat != seat.seat);
        let moves = attempt.line.iter().map(|&index| log[index].action.get().as_bytes());
        AttemptRow {
            session: *key,
            attempt: number,
            seat: seat.seat,
            level: level.level.clone(),
            revision: level.number,
            game: level.game.clone(),
            player: seat.player.as_ref().map(|id| short_hash([self.salt, id.as_str().as_bytes()])),
            is_bot: seat.bot.is_some(),
            skill: seat.bot,
            side: seat_names.map(|names| names[usize::from(seat.seat.0)].to_owned()),
            mode: setup.mode,
            difficulty: opponent.and_then(|other| other.bot),
            hints: self.hints_during(attempt),
            day: Day::at(started_at).to_string(),
            started_at,
            active_ms: attempt.entries.clone().map(|index| self.thought(index)).sum(),
            outcome,
            cause: self.cause.clone().or_else(|| (outcome == AttemptOutcome::Lost).then(why_lost)),
            turns: attempt.reached.checked_sub(1).map_or(0, |last| log[last].turns),
            first_action: first as u32 + 1,
            last_action: attempt.reached as u32,
            x: place.map(|cell| cell.x),
            y: place.map(|cell| cell.y),
            line: (outcome == AttemptOutcome::Won).then(|| short_hash(moves)),
        }
    }

    /// A hint that was taken between two attempts helped the later one.
    fn hints_during(&self, Attempt { entries, .. }: &Attempt) -> u32 {
        let is_last = entries.end == self.session.log.len();
        let hints = self.session.hints.iter().map(|&after| after as usize);
        hints.filter(|&after| after >= entries.start && (after < entries.end || is_last)).count()
            as u32
    }

    fn action(&self, attempt: u32, index: usize) -> Result<ActionRow> {
        let entry = &self.session.log[index];
        let place = self.place_of(index);
        let Action { r#type } = parse(&entry.action).context("an action has no type")?;
        Ok(ActionRow {
            session: self.session.key,
            number: index as u32 + 1,
            attempt,
            seat: entry.seat,
            actor: entry.actor,
            at: entry.at,
            think_ms: self.thought(index),
            r#type,
            action: entry.action.get().to_owned(),
            status: entry.status,
            turns: entry.turns,
            x: place.map(|cell| cell.x),
            y: place.map(|cell| cell.y),
        })
    }

    fn events(&self, attempt: u32, index: usize) -> Vec<EventRow> {
        let row = |(position, event): (u32, &Event)| EventRow {
            session: self.session.key,
            number: index as u32 + 1,
            position,
            attempt,
            kind: event.kind.clone(),
            x: event.x,
            y: event.y,
            cause: event.cause.clone(),
        };
        (1..).zip(&self.events[index]).map(row).collect()
    }

    fn place_of(&self, index: usize) -> Option<Cell> {
        match self.revision.level.place_of(&self.session.log[index].action) {
            ActionPlace::Cell(cell) => Some(cell),
            ActionPlace::Nowhere => None,
            ActionPlace::FirstEvent => self.events[index].iter().find_map(Event::cell),
        }
    }

    fn thought(&self, index: usize) -> i64 {
        let FeedSession { setup, log, .. } = self.session;
        let since = index.checked_sub(1).map_or(setup.created_at, |before| log[before].at);
        (log[index].at - since).clamp(0, LONGEST_THOUGHT_MILLIS)
    }
}

pub fn short_hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let hash = parts.into_iter().fold(Sha256::new(), Sha256::chain_update).finalize();
    hex::encode(&hash[..8])
}
