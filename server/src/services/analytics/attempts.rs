//! Divides a log into attempts, an entry at a time.
//!
//! An attempt ends at a win, a loss or a restart. Whatever comes next, even an undo, begins another.
//! But undo, redo and restart only visit positions that were reached before, so they alone never
//! make a second result, and stepping back through a win is not giving up.

use std::ops::Range;

use strum::{EnumString, IntoStaticStr};
use turnstone_shared::api::{KeptMoves, MarkKind};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::core::json::Json;
use turnstone_shared::engine::contest::Cause;
use turnstone_shared::engine::replay::Entry;

use super::short_hash;
use crate::scoring;

/// A short action, as the allocator holds it.
const ACTION_BYTES: usize = 48;

#[derive(Clone, Debug, Default)]
pub struct Attempt {
    /// The indices of its entries. A restart belongs to the attempt before it.
    pub entries: Range<usize>,
    /// The length of the log at its last position.
    pub reached: usize,
    pub turns: u32,
    /// The time of its first entry. `None` for the first attempt, which begins with its session.
    pub started_at: Option<i64>,
    pub active_millis: i64,
    pub line: Line,
    /// `None` while it could go on.
    end: Option<End>,
    has_new_move: bool,
}

/// What the moves that lead to an attempt's last position come to.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// That of the last move.
    pub loss: Option<Loss>,
    /// Where each seat last acted.
    pub places: [Option<Cell>; 2],
    /// `None` unless the game was decided.
    pub hash: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Loss {
    pub cause: Cause,
    pub cell: Option<Cell>,
}

/// What only playing an entry again can tell of it.
pub struct Effect {
    pub place: Option<Cell>,
    pub loss: Option<Box<Loss>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    /// For the first seat.
    Decided(Status),
    Restarted,
}

/// The `outcome` column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum AttemptOutcome {
    Won,
    Lost,
    Draw,
    Restarted,
    Abandoned,
}

impl Attempt {
    pub fn outcome(&self, seat: Seat) -> AttemptOutcome {
        match self.end {
            Some(End::Decided(logged)) => match scoring::status_for(seat, logged) {
                Status::Won => AttemptOutcome::Won,
                Status::Lost => AttemptOutcome::Lost,
                Status::Draw => AttemptOutcome::Draw,
                Status::Playing => AttemptOutcome::Abandoned,
            },
            Some(End::Restarted) => AttemptOutcome::Restarted,
            None => AttemptOutcome::Abandoned,
        }
    }

    /// Whether it merely looks back over the attempt before it, and so is part of that one.
    fn echoes(&self, before: &Self) -> bool {
        let repeats_result = matches!(self.end, Some(End::Decided(_)));
        let follows_win = before.end == Some(End::Decided(Status::Won));
        (repeats_result || follows_win) && !self.has_new_move
    }

    fn follow(self, earlier: &mut Vec<Self>) {
        match earlier.last_mut().filter(|before| self.echoes(before)) {
            Some(before) => {
                before.entries.end = self.entries.end;
                before.active_millis += self.active_millis;
            }
            None => earlier.push(self),
        }
    }
}

/// There is always one attempt: opening a level and leaving is one too.
#[derive(Default)]
pub struct Division {
    /// The last of them can still gain echoes.
    earlier: Vec<Attempt>,
    present: Attempt,
    kept: KeptMoves,
    log: Vec<(Seat, Json, Effect)>,
}

/// The attempt that an entry is in.
pub struct Placement {
    /// From 1.
    pub attempt: u32,
    /// The indices of earlier entries that have turned out to be in that one too.
    pub moved: Range<usize>,
}

impl Division {
    pub fn follow(&mut self, entry: &Entry, effect: Effect, thought_millis: i64) -> Placement {
        let index = self.log.len();
        let kind = MarkKind::of(entry);
        self.log.push((entry.seat, entry.action.clone(), effect));
        if kind != MarkKind::Restart && self.present.end.is_some() {
            let started_at = Some(entry.at);
            let next = Attempt { entries: index..index, started_at, ..Attempt::default() };
            std::mem::replace(&mut self.present, next).follow(&mut self.earlier);
        }
        let number_before = self.present_number();
        if kind == MarkKind::Restart {
            if self.present.end.is_none() && self.present.reached > 0 {
                self.end(End::Restarted);
            }
            self.kept.follow(index, kind);
        } else {
            self.kept.follow(index, kind);
            self.present.reached = index + 1;
            self.present.turns = entry.turns;
            self.present.has_new_move |= !matches!(kind, MarkKind::Undo | MarkKind::Redo);
            if entry.status != Status::Playing {
                self.end(End::Decided(entry.status));
            }
        }
        self.present.entries.end = index + 1;
        self.present.active_millis += thought_millis;
        let attempt = self.present_number();
        let first_moved = if attempt == number_before { index } else { self.present.entries.start };
        Placement { attempt, moved: first_moved..index }
    }

    /// How many attempts no later entry can change.
    pub fn settled(&self) -> usize {
        self.earlier.len().saturating_sub(1)
    }

    /// The attempts as they now stand, after the first few, which must be settled.
    pub fn attempts_after(&self, skipped: usize) -> Vec<Attempt> {
        let mut attempts = self.earlier[skipped..].to_vec();
        let mut present = self.present.clone();
        if present.end.is_none() {
            present.line = self.line(false);
        }
        present.follow(&mut attempts);
        attempts
    }

    pub fn length(&self) -> usize {
        self.log.len()
    }

    /// An estimate of the bytes that it holds.
    pub fn weight(&self) -> usize {
        self.log.capacity() * (size_of::<(Seat, Json, Effect)>() + ACTION_BYTES)
            + self.earlier.capacity() * size_of::<Attempt>()
    }

    fn present_number(&self) -> u32 {
        let is_echo = self.earlier.last().is_some_and(|before| self.present.echoes(before));
        self.earlier.len() as u32 + u32::from(!is_echo)
    }

    fn end(&mut self, end: End) {
        self.present.end = Some(end);
        self.present.line = self.line(end != End::Restarted);
    }

    fn line(&self, is_decided: bool) -> Line {
        let indices = self.kept.moves();
        let moves = || indices.iter().map(|&index| &self.log[index]);
        let place_of = |seat| {
            moves().rev().filter(|(mover, ..)| *mover == seat).find_map(|(.., effect)| effect.place)
        };
        let actions = moves().map(|(_, action, _)| action.get().as_bytes());
        Line {
            loss: moves().next_back().and_then(|(.., effect)| effect.loss.as_deref().cloned()),
            places: [Seat::FIRST, Seat::SECOND].map(place_of),
            hash: is_decided.then(|| short_hash(actions)),
        }
    }
}
