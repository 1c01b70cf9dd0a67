//! Plays a session again, an entry at a time, and makes its rows. They depend on nothing but the
//! session, so making them twice does no harm.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Deserialize;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::digest::Encoder;
use turnstone_shared::core::game::{ActionPlace, Seat, Setup};
use turnstone_shared::core::json::{Json, parse};
use turnstone_shared::engine::contest::Cause;
use turnstone_shared::engine::erased::AnyRun;
use turnstone_shared::engine::replay::Entry;

use super::attempts::{Attempt, AttemptOutcome, Division, Effect, Line, Loss, Placement};
use super::schema::{ActionRow, AttemptRow, EventRow, LevelRow, SessionRow};
use super::short_hash;
use crate::platform::day::Day;
use crate::services::catalog::Revision;
use crate::store::{FeedSeat, FeedSession};

/// A longer pause is taken for a player who has looked away.
const LONGEST_THOUGHT_MILLIS: i64 = 60_000;

/// A session as far as analytics has read it. It holds no events.
pub struct Tracker {
    run: Box<dyn AnyRun>,
    division: Division,
    latest_at: i64,
    /// The attempts whose rows were final when they were last made.
    attempts_made: usize,
    level_weight: usize,
}

pub struct EntryRows {
    pub action: ActionRow,
    pub events: Vec<EventRow>,
    /// The indices of earlier entries that have turned out to be in this one's attempt.
    pub moved: Range<usize>,
}

pub struct SessionRows {
    pub level: LevelRow,
    pub session: SessionRow,
    /// How many of its attempts stay as they are stored.
    pub attempts_kept: usize,
    /// Those that follow.
    pub attempts: Vec<AttemptRow>,
}

/// A session with its level, as they now stand.
pub struct Subject<'a> {
    pub session: &'a FeedSession,
    pub revision: Arc<Revision>,
    pub salt: &'a [u8],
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

    fn loss(&self) -> Option<Box<Loss>> {
        Some(Box::new(Loss { cause: self.cause.clone()?, cell: self.cell() }))
    }
}

/// What every game's actions have in common.
#[derive(Deserialize)]
struct Action {
    r#type: String,
}

impl Tracker {
    pub fn start(Subject { session, revision, .. }: &Subject) -> Self {
        Self {
            run: revision.level.start(&Setup { seed: session.setup.seed.clone() }),
            division: Division::default(),
            latest_at: session.setup.created_at,
            attempts_made: 0,
            level_weight: revision.level_weight(),
        }
    }

    /// How many entries it has followed.
    pub fn length(&self) -> u32 {
        self.division.length() as u32
    }

    pub fn weight(&self) -> usize {
        size_of::<Self>() + self.run.weight() + self.division.weight() + self.level_weight
    }

    pub fn follow(&mut self, subject: &Subject, entry: &Entry) -> Result<EntryRows> {
        let number = self.length() + 1;
        let position = position_name(&subject.revision, &*self.run);
        entry.repeat_as(number as usize, &*subject.revision.level, &mut *self.run)?;
        let whole_events = self.run.all_events();
        let events: Vec<Event> = whole_events.iter().map(parse).collect::<Result<_, _>>()?;
        let Action { r#type } = parse(&entry.action).context("an action has no type")?;
        let place = match subject.revision.level.place_of(&entry.action) {
            ActionPlace::Cell(cell) => Some(cell),
            ActionPlace::Nowhere => None,
            ActionPlace::FirstEvent => events.iter().find_map(Event::cell),
        };
        let think_ms = (entry.at - self.latest_at).clamp(0, LONGEST_THOUGHT_MILLIS);
        self.latest_at = entry.at;
        let effect = Effect { place, loss: events.iter().find_map(Event::loss) };
        let Placement { attempt, moved } = self.division.follow(entry, effect, think_ms);

        let session = subject.session.key;
        let action = ActionRow {
            session,
            number,
            attempt,
            seat: entry.seat,
            actor: entry.actor,
            at: entry.at,
            think_ms,
            r#type,
            action: entry.action.get().to_owned(),
            status: entry.status,
            turns: entry.turns,
            x: place.map(|cell| cell.x),
            y: place.map(|cell| cell.y),
            position,
        };
        let row =
            |(position, (Event { kind, x, y, cause }, whole)): (u32, (Event, Json))| EventRow {
                session,
                number,
                position,
                attempt,
                kind,
                x,
                y,
                cause,
                event: Box::<str>::from(whole).into(),
            };
        let events = (1..).zip(events.into_iter().zip(whole_events)).map(row).collect();
        Ok(EntryRows { action, events, moved })
    }

    /// The rows that sum the session up so far, given how many of its attempts are stored.
    pub fn sum_up(&mut self, subject: &Subject, attempts_stored: usize) -> SessionRows {
        let attempts_kept = self.attempts_made.min(attempts_stored);
        self.attempts_made = self.division.settled();
        let mut attempts = Vec::new();
        let numbers = attempts_kept as u32 + 1..;
        for (number, attempt) in numbers.zip(self.division.attempts_after(attempts_kept)) {
            let row = |seat| self.attempt(subject, number, &attempt, seat);
            attempts.extend(subject.contestants().map(row));
        }
        let session = self.session(subject);
        SessionRows { level: subject.level(), session, attempts_kept, attempts }
    }

    fn session(&self, subject: &Subject) -> SessionRow {
        let FeedSession { key, setup, .. } = subject.session;
        let level = &subject.revision.record;
        SessionRow {
            session: *key,
            level: level.level.clone(),
            revision: level.number,
            game: level.game.clone(),
            purpose: setup.purpose,
            mode: setup.mode,
            is_bot: subject.is_simulated(),
            day: Day::at(setup.created_at).to_string(),
            started_at: setup.created_at,
            last_at: self.latest_at,
            actions: self.length(),
        }
    }

    fn attempt(
        &self,
        subject: &Subject,
        number: u32,
        attempt: &Attempt,
        seat: &FeedSeat,
    ) -> AttemptRow {
        let FeedSession { key, setup, seats, .. } = subject.session;
        let level = &subject.revision.record;
        let ending = self.run.as_contest().and_then(|contest| contest.result());
        let cause = ending.map(|result| result.cause);
        // The referee calls a contest that everyone has left a draw.
        let has_expired = cause == Some(Cause::Expired);
        let outcome =
            if has_expired { AttemptOutcome::Abandoned } else { attempt.outcome(seat.seat) };
        let started_at = attempt.started_at.unwrap_or(setup.created_at);
        let Line { loss, places, hash } = &attempt.line;
        let index = usize::from(seat.seat != Seat::FIRST);
        let place = loss.as_ref().and_then(|loss| loss.cell).or(places[index]);
        let why_lost = || loss.as_ref().map_or(Cause::Resigned, |loss| loss.cause.clone());
        let seat_names = subject.revision.level.contest().map(|contest| contest.info.seat_names);
        let opponent = seats.iter().find(|other| other.seat != seat.seat);
        let person =
            seat.player.as_ref().map(|id| short_hash([subject.salt, id.as_str().as_bytes()]));
        AttemptRow {
            session: *key,
            attempt: number,
            seat: seat.seat,
            level: level.level.clone(),
            revision: level.number,
            game: level.game.clone(),
            player: person.or_else(|| seat.simulated_player.clone()),
            is_bot: seat.bot.is_some(),
            skill: seat.bot,
            side: seat_names.map(|names| names[index].to_owned()),
            mode: setup.mode,
            difficulty: opponent.and_then(|other| other.bot),
            hints: self.hints_during(subject.session, &attempt.entries),
            day: Day::at(started_at).to_string(),
            started_at,
            active_ms: attempt.active_millis,
            outcome,
            cause: cause.or_else(|| (outcome == AttemptOutcome::Lost).then(why_lost)),
            turns: attempt.turns,
            first_action: attempt.entries.start as u32 + 1,
            last_action: attempt.reached as u32,
            x: place.map(|cell| cell.x),
            y: place.map(|cell| cell.y),
            line: hash.clone().filter(|_| outcome == AttemptOutcome::Won),
        }
    }

    /// A hint that was taken between two attempts helped the later one.
    fn hints_during(&self, session: &FeedSession, entries: &Range<usize>) -> u32 {
        let is_last = entries.end == self.division.length();
        let hints = session.hints.iter().map(|&after| after as usize);
        hints.filter(|after| entries.contains(after) || (is_last && *after == entries.end)).count()
            as u32
    }
}

/// The same wherever the future is, on any revision that plays alike, and on no other.
pub fn position_name(revision: &Revision, run: &dyn AnyRun) -> String {
    let mut encoder = Encoder::default();
    run.encode_position(&mut encoder);
    short_hash([&revision.likeness()[..], encoder.as_bytes()])
}

impl Subject<'_> {
    fn level(&self) -> LevelRow {
        let level = &self.revision.record;
        LevelRow {
            level: level.level.clone(),
            revision: level.number,
            game: level.game.clone(),
            name: level.name.clone(),
            par: level.par,
            estimate: level.difficulty,
            rating: None,
            careless_win_rate: None,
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
        let marked = self.session.seats.iter().find(|seat| seat.simulated_player.is_some());
        let sides = marked.map_or(sides, |marked| std::slice::from_ref(&marked.seat));
        let stands_in = move |seat: &FeedSeat| self.is_simulated() && sides.contains(&seat.seat);
        let is_full = self.session.seats.len() == level.game().kind.seats().len();
        let seats = self.session.seats.iter();
        seats.filter(move |seat| is_full && (seat.bot.is_none() || stands_in(seat)))
    }
}
