//! Plays a session again, and makes its rows. They depend on nothing but the session, so making
//! them twice does no harm.

use anyhow::{Context, Result};
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use turnstone_shared::cell::Cell;
use turnstone_shared::contest::Verdict;
use turnstone_shared::game::{Seat, Setup, Status};

use super::attempts::{self, Attempt, Ending};
use crate::catalog::Revision;
use crate::store::{FeedSeat, FeedSession};

/// A longer pause is taken for a player who has looked away.
const LONGEST_THOUGHT_MILLIS: i64 = 60_000;

/// A value for each of a table's columns, in the schema's order.
pub type Row = Vec<Value>;

macro_rules! row {
    ($($value:expr),+ $(,)?) => { vec![$(Value::from($value)),+] };
}

pub struct Rows {
    pub key: i64,
    pub level: Row,
    pub session: Row,
    pub attempts: Vec<Row>,
    /// For each entry of the log, its action and its events.
    pub entries: Vec<(Row, Vec<Row>)>,
}

/// What every game's events have in common.
#[derive(Deserialize)]
struct Note {
    kind: String,
    x: Option<i32>,
    y: Option<i32>,
    cause: Option<String>,
}

impl Note {
    fn cell(&self) -> Option<Cell> {
        Some(Cell::new(self.x?, self.y?))
    }
}

#[derive(Deserialize)]
struct Typed {
    r#type: String,
}

struct Dissection<'a> {
    session: &'a FeedSession,
    revision: &'a Revision,
    salt: &'a [u8],
    /// For each entry of the log.
    notes: Vec<Vec<Note>>,
    verdict: Option<Verdict>,
}

pub fn dissect(session: &FeedSession, revision: &Revision, salt: &[u8]) -> Result<Rows> {
    let mut run = revision.level.start(&Setup { seed: session.terms.seed.clone() });
    let mut notes = Vec::with_capacity(session.log.len());
    for entry in &session.log {
        entry.repeat(&mut *run)?;
        let events = run.all_events();
        notes.push(
            events
                .iter()
                .map(|event| serde_json::from_str(event.get()))
                .collect::<Result<_, _>>()?,
        );
    }
    Dissection { session, revision, salt, notes, verdict: run.verdict() }.rows()
}

impl Dissection<'_> {
    fn rows(&self) -> Result<Rows> {
        let (FeedSession { key, terms, log, .. }, level) = (self.session, &self.revision.record);
        let mut rows = Rows {
            key: *key,
            level: row![
                level.level.clone(),
                level.number,
                level.game.clone(),
                level.name.clone(),
                level.par
            ],
            session: row![
                *key,
                level.level.clone(),
                level.number,
                level.game.clone(),
                word(terms.purpose),
                word(terms.mode),
                self.is_simulated(),
                day(terms.created_at),
                terms.created_at,
                log.last().map_or(terms.created_at, |last| last.at),
                log.len() as i64,
            ],
            attempts: Vec::new(),
            entries: Vec::new(),
        };
        for (number, attempt) in (1..).zip(attempts::divide(log)) {
            rows.attempts
                .extend(self.contestants().map(|seat| self.attempt(number, &attempt, seat)));
            for index in attempt.entries {
                rows.entries.push((self.action(number, index)?, self.events(number, index)));
            }
        }
        Ok(rows)
    }

    fn is_simulated(&self) -> bool {
        self.session.seats.iter().all(|seat| seat.bot.is_some())
    }

    /// The people, or in a simulation the bots that stand in for people. Nobody, if an invitation
    /// was never taken up.
    fn contestants(&self) -> impl Iterator<Item = &FeedSeat> {
        let sides =
            self.revision.level.contest().map_or(&[Seat::FIRST][..], |terms| terms.info.sides);
        let stands_in = move |seat: &FeedSeat| self.is_simulated() && sides.contains(&seat.seat);
        let is_full = self.session.seats.len() == self.revision.level.game().kind.seats().len();
        self.session
            .seats
            .iter()
            .filter(move |seat| is_full && (seat.bot.is_none() || stands_in(seat)))
    }

    fn attempt(&self, number: u32, attempt: &Attempt, seat: &FeedSeat) -> Row {
        let (FeedSession { key, terms, log, hints, seats }, level) =
            (self.session, &self.revision.record);
        let (first, end) = (attempt.entries.start, attempt.entries.end);
        // The referee calls a contest that everyone has left a draw.
        let has_expired = self.verdict.as_ref().is_some_and(|verdict| verdict.cause == "expired");
        let outcome = outcome(attempt.ending.filter(|_| !has_expired), seat.seat);
        let started_at = if first == 0 { terms.created_at } else { log[first].at };
        // A hint that was taken between two attempts helped the later one.
        let is_last = end == log.len();
        let hints = hints
            .iter()
            .filter(|&&after| after as usize >= first && ((after as usize) < end || is_last));
        let last_notes = attempt.line.last().map_or(&[][..], |&index| &self.notes[index]);
        let loss = last_notes.iter().find(|note| note.cause.is_some());
        let own_moves = attempt.line.iter().rev().filter(|&&index| log[index].seat == seat.seat);
        let place = loss
            .and_then(Note::cell)
            .or_else(|| own_moves.copied().find_map(|index| self.place_of(index)));
        let cause = match &self.verdict {
            Some(verdict) => Some(verdict.cause.clone()),
            None => (outcome == "lost")
                .then(|| loss.and_then(|note| note.cause.clone()).unwrap_or("resigned".to_owned())),
        };
        let side = self
            .revision
            .level
            .contest()
            .map(|terms| terms.info.seat_names[usize::from(seat.seat.0)].to_owned());
        let opponent = seats.iter().find(|other| other.seat != seat.seat);
        let moves = attempt.line.iter().map(|&index| log[index].action.get().as_bytes());
        row![
            *key,
            number,
            seat.seat.0,
            level.level.clone(),
            level.number,
            level.game.clone(),
            seat.player.as_ref().map(|id| short_hash([self.salt, id.as_bytes()])),
            seat.bot.is_some(),
            word(seat.bot),
            side,
            word(terms.mode),
            word(opponent.and_then(|other| other.bot)),
            hints.count() as i64,
            day(started_at),
            started_at,
            attempt.entries.clone().map(|index| self.thought(index)).sum::<i64>(),
            outcome.to_owned(),
            cause,
            attempt.reached.checked_sub(1).map_or(0, |last| log[last].turns),
            first as i64 + 1,
            attempt.reached as i64,
            place.map(|cell| cell.x),
            place.map(|cell| cell.y),
            (outcome == "won").then(|| short_hash(moves)),
        ]
    }

    fn action(&self, attempt: u32, index: usize) -> Result<Row> {
        let (entry, place) = (&self.session.log[index], self.place_of(index));
        let Typed { r#type } =
            serde_json::from_str(entry.action.get()).context("an action has no type")?;
        Ok(row![
            self.session.key,
            index as i64 + 1,
            attempt,
            entry.seat.0,
            word(entry.actor),
            entry.at,
            self.thought(index),
            r#type,
            entry.action.get().to_owned(),
            word(entry.status),
            entry.turns,
            place.map(|cell| cell.x),
            place.map(|cell| cell.y),
        ])
    }

    fn events(&self, attempt: u32, index: usize) -> Vec<Row> {
        let event = |(position, note): (u32, &Note)| {
            row![
                self.session.key,
                index as i64 + 1,
                position,
                attempt,
                note.kind.clone(),
                note.x,
                note.y,
                note.cause.clone()
            ]
        };
        (1..).zip(&self.notes[index]).map(event).collect()
    }

    fn place_of(&self, index: usize) -> Option<Cell> {
        match self.revision.level.cells_of(&self.session.log[index].action) {
            Some(cells) => cells.first().copied(),
            None => self.notes[index].iter().find_map(Note::cell),
        }
    }

    fn thought(&self, index: usize) -> i64 {
        let FeedSession { terms, log, .. } = self.session;
        let since = index.checked_sub(1).map_or(terms.created_at, |before| log[before].at);
        (log[index].at - since).clamp(0, LONGEST_THOUGHT_MILLIS)
    }
}

fn outcome(ending: Option<Ending>, seat: Seat) -> &'static str {
    match (ending, seat == Seat::FIRST) {
        (Some(Ending::Decided(Status::Won)), true)
        | (Some(Ending::Decided(Status::Lost)), false) => "won",
        (Some(Ending::Decided(Status::Draw)), _) => "draw",
        (Some(Ending::Decided(_)), _) => "lost",
        (Some(Ending::Restarted), _) => "restarted",
        (None, _) => "abandoned",
    }
}

/// An enum without fields, as the word that the API uses for it.
fn word(value: impl Serialize) -> Option<String> {
    serde_json::from_value(serde_json::to_value(value).ok()?).ok()
}

fn day(millis: i64) -> String {
    chrono::DateTime::from_timestamp_millis(millis).unwrap_or_default().date_naive().to_string()
}

pub fn short_hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let hash = parts.into_iter().fold(Sha256::new(), Sha256::chain_update).finalize();
    hex::encode(&hash[..8])
}
