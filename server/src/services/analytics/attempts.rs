//! Divides a log into attempts.
//!
//! An attempt ends at a win, a loss or a restart. Whatever comes next, even an undo, begins another.
//! But undo, redo and restart only visit positions that were reached before, so they alone never
//! make a second result, and stepping back through a win is not giving up.

use std::ops::Range;

use strum::{EnumString, IntoStaticStr};
use turnstone_shared::api::{KeptMoves, MarkKind};
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::engine::replay::Entry;

use crate::scoring;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    /// The indices of its entries. A restart belongs to the attempt before it.
    pub entries: Range<usize>,
    /// The length of the log at its last position.
    pub reached: usize,
    /// The indices of the moves that lead to that position.
    pub line: Vec<usize>,
    /// `None` while it could go on.
    end: Option<End>,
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
}

/// There is always one attempt: opening a level and leaving is one too.
pub fn divide(log: &[Entry]) -> Vec<Attempt> {
    let mut attempts = Vec::new();
    let mut present = Attempt::default();
    let mut line = KeptMoves::default();
    for (index, entry) in log.iter().enumerate() {
        let kind = MarkKind::of(entry);
        if kind == MarkKind::Restart {
            if present.end.is_none() && present.reached > 0 {
                present.end = Some(End::Restarted);
                present.line = line.moves();
            }
            line.follow(index, kind);
        } else {
            if present.end.is_some() {
                let next = Attempt { entries: index..index, ..Attempt::default() };
                attempts.push(std::mem::replace(&mut present, next));
            }
            line.follow(index, kind);
            present.reached = index + 1;
            if entry.status != Status::Playing {
                present.end = Some(End::Decided(entry.status));
                present.line = line.moves();
            }
        }
        present.entries.end = index + 1;
    }
    if present.end.is_none() {
        present.line = line.moves();
    }
    attempts.push(present);
    without_echoes(attempts, log)
}

/// Adds each attempt that merely looks back over the one before it to that one.
fn without_echoes(mut attempts: Vec<Attempt>, log: &[Entry]) -> Vec<Attempt> {
    let retraces = |entry: &Entry| {
        matches!(MarkKind::of(entry), MarkKind::Undo | MarkKind::Redo | MarkKind::Restart)
    };
    attempts.dedup_by(|attempt, before| {
        let repeats_result = matches!(attempt.end, Some(End::Decided(_)));
        let follows_win = before.end == Some(End::Decided(Status::Won));
        let is_echo =
            (repeats_result || follows_win) && log[attempt.entries.clone()].iter().all(retraces);
        if is_echo {
            before.entries.end = attempt.entries.end;
        }
        is_echo
    });
    attempts
}
