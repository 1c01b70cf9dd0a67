//! Divides a log into attempts.
//!
//! An attempt ends at a win, a loss or a restart. Whatever comes next, even an undo, begins another.

use std::ops::Range;

use turnstone_shared::api::MarkKind;
use turnstone_shared::film::{Line, kind_of};
use turnstone_shared::game::Status;
use turnstone_shared::replay::Entry;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    /// The indices of its entries. A restart belongs to the attempt before it.
    pub entries: Range<usize>,
    /// The length of the log at its last position.
    pub reached: usize,
    /// The indices of the moves that lead to that position.
    pub line: Vec<usize>,
    /// `None` while it could go on.
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// For the first seat.
    Decided(Status),
    Restarted,
}

/// There is always one attempt: opening a level and leaving is one too.
pub fn divide(log: &[Entry]) -> Vec<Attempt> {
    let (mut attempts, mut present, mut line) = (Vec::new(), Attempt::default(), Line::default());
    for (index, entry) in log.iter().enumerate() {
        let kind = kind_of(entry);
        if kind == MarkKind::Restart {
            if present.ending.is_none() && present.reached > 0 {
                (present.ending, present.line) = (Some(Ending::Restarted), line.moves());
            }
            line.follow(index, kind);
        } else {
            if present.ending.is_some() {
                let next = Attempt { entries: index..index, ..Attempt::default() };
                attempts.push(std::mem::replace(&mut present, next));
            }
            line.follow(index, kind);
            present.reached = index + 1;
            if entry.status != Status::Playing {
                (present.ending, present.line) =
                    (Some(Ending::Decided(entry.status)), line.moves());
            }
        }
        present.entries.end = index + 1;
    }
    if present.ending.is_none() {
        present.line = line.moves();
    }
    attempts.push(present);
    attempts
}
