//! Turns a replay into positions that a viewer can show without knowing the rules.

use std::borrow::Cow;

use super::{Film, Mark, MarkKind, Shot, Vantage};
use crate::core::command::ShellAction;
use crate::core::game::{Seat, Status};
use crate::core::timeline::Timeline;
use crate::engine::erased::{AnyLevel, AnyRun};
use crate::engine::replay::{Actor, Entry, Replay};

impl Film {
    /// All that can be told of a replay without playing it.
    pub fn without_shots(replay: &Replay, level: &dyn AnyLevel, level_name: String) -> Self {
        let contest = level.contest().map(|settings| settings.info);
        let seat_names = contest.map(|info| info.seat_names);
        let by_bot = replay.actions.iter().find(|entry| entry.actor == Actor::Bot);
        Self {
            game: replay.game.clone(),
            level: replay.level_id.clone(),
            level_name,
            seat_names: seat_names.into_iter().flatten().map(str::to_owned).collect(),
            seat: by_bot.map_or(Seat::FIRST, |entry| entry.seat.opponent()),
            sides: contest.map(|info| info.sides.to_vec()).unwrap_or_default(),
            board: level.board(),
            outline: outline(&replay.actions),
            shots: Vec::new(),
            shared: None,
            takes_notes: false,
        }
    }
}

impl Shot {
    pub fn of(run: &dyn AnyRun, vantage: Vantage) -> Self {
        // What a puzzle hides, it hides from the player whose run this is.
        let vantage = if run.as_contest().is_some() { vantage } else { Vantage::First };
        let seat = vantage.seat();
        let (view, events) = match vantage {
            Vantage::Full => (run.full_view(), run.all_events()),
            _ => (run.view(seat), run.events(seat)),
        };
        Self { status: run.status(seat), view, events }
    }

    pub fn bytes(&self) -> usize {
        self.events.iter().chain([&self.view]).map(|json| json.get().len()).sum()
    }
}

impl MarkKind {
    pub fn of(entry: &Entry) -> Self {
        Self::of_action(entry.action.get())
    }

    pub fn of_action(json: &str) -> Self {
        #[derive(serde::Deserialize)]
        struct Action<'a> {
            #[serde(borrow)]
            r#type: Cow<'a, str>,
        }
        match serde_json::from_str(json).ok().and_then(|it: Action| it.r#type.parse().ok()) {
            Some(ShellAction::Undo) => Self::Undo,
            Some(ShellAction::Redo) => Self::Redo,
            Some(ShellAction::Restart) => Self::Restart,
            Some(ShellAction::Resign) => Self::Resign,
            None => Self::Move,
        }
    }
}

/// Follows a log's undos, redos and restarts, to know which of its moves lead to the present.
#[derive(Clone, Debug, Default)]
pub struct KeptMoves {
    /// The index of each move, or `None` for a restart.
    steps: Timeline<Option<usize>>,
}

impl KeptMoves {
    /// Takes note of the entry at `index` of the log.
    pub fn follow(&mut self, index: usize, kind: MarkKind) {
        match kind {
            MarkKind::Move | MarkKind::Resign => self.steps.push(Some(index)),
            MarkKind::Undo => _ = self.steps.undo(),
            MarkKind::Redo => _ = self.steps.redo(),
            MarkKind::Restart if matches!(self.steps.done().last(), Some(Some(_))) => {
                self.steps.push(None)
            }
            MarkKind::Restart => {}
        }
    }

    /// The indices of the moves from the start to the present position.
    pub fn moves(&self) -> Vec<usize> {
        let mut moves: Vec<_> = self.steps.done().iter().rev().map_while(|&step| step).collect();
        moves.reverse();
        moves
    }
}

fn outline(log: &[Entry]) -> Vec<Mark> {
    let mark = |entry: &Entry| Mark {
        kind: MarkKind::of(entry),
        status: entry.status,
        turns: entry.turns,
        kept: false,
    };
    let mut marks: Vec<_> = log.iter().map(mark).collect();
    mark_kept(&mut marks);
    marks
}

/// A win stays on record whatever follows it, so its line is kept along with the last.
fn mark_kept(marks: &mut [Mark]) {
    let mut line = KeptMoves::default();
    let mut was_won = false;
    for index in 0..marks.len() {
        let Mark { kind, status, .. } = marks[index];
        line.follow(index, kind);
        marks[index].kept = was_won && kind == MarkKind::Restart;
        was_won = status == Status::Won;
        // Only a move can win by a line that is new, which spares a walk at every undo and redo.
        if (was_won && kind == MarkKind::Move) || index + 1 == marks.len() {
            line.moves().into_iter().for_each(|kept| marks[kept].kept = true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::MarkKind::{Move, Redo, Restart, Undo};
    use super::*;

    fn moves(kinds: &[MarkKind]) -> Vec<usize> {
        let mut kept = KeptMoves::default();
        kinds.iter().enumerate().for_each(|(index, &kind)| kept.follow(index, kind));
        kept.moves()
    }

    #[test]
    fn what_was_taken_back_is_not_kept() {
        assert_eq!(moves(&[Move, Move, Undo, Move]), [0, 3]);
        assert_eq!(moves(&[Move, Move, Undo, Redo]), [0, 1]);
        assert_eq!(moves(&[Move, Restart, Move]), [2]);
        assert_eq!(moves(&[Move, Restart, Restart, Undo]), [0]);
    }

    #[test]
    fn a_win_is_not_taken_back_by_trying_again() {
        let mut marks = [Move, Undo, Move, Move, Restart, Move, Restart, Move].map(|kind| Mark {
            kind,
            status: Status::Playing,
            turns: 0,
            kept: false,
        });
        marks[3].status = Status::Won;
        mark_kept(&mut marks);
        let kept = (0..marks.len()).filter(|&index| marks[index].kept);
        assert_eq!(Vec::from_iter(kept), [2, 3, 4, 7]);
    }
}
