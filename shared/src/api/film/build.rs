//! Turns a replay into positions that a viewer can show without knowing the rules.

use super::{Film, FilmRequest, Mark, MarkKind, Shot, Vantage};
use crate::core::command::ShellAction;
use crate::core::game::Seat;
use crate::core::json::parse;
use crate::core::timeline::Timeline;
use crate::engine::erased::AnyRun;
use crate::engine::replay::{Entry, Replay, ReplayError};
use crate::games;

impl Film {
    /// Verifies the whole replay, and keeps the shots that were asked for.
    ///
    /// # Errors
    /// As [`games::verify_replay`].
    pub fn of(replay: &Replay, request: FilmRequest) -> Result<Self, ReplayError> {
        let loaded = games::load_replay_level(replay)?;
        let seat_names = loaded.level.contest().map(|settings| settings.info.seat_names);
        // What a puzzle hides, it hides from the player whose run this is.
        let vantage = if seat_names.is_some() { request.vantage } else { Vantage::First };
        let wanted = request.from as usize..(request.from as usize).saturating_add(Self::SHOTS);
        let mut shots = Vec::new();
        replay.play_through(&*loaded.level, |number, run| {
            if wanted.contains(&number) {
                shots.push(shot(run, vantage));
            }
        })?;
        Ok(Self {
            game: replay.game.clone(),
            level: replay.level_id.clone(),
            level_name: loaded.header.name,
            seat_names: seat_names.into_iter().flatten().map(str::to_owned).collect(),
            board: loaded.level.board(),
            outline: outline(&replay.actions),
            shots,
            shared: None,
        })
    }
}

fn shot(run: &dyn AnyRun, vantage: Vantage) -> Shot {
    let seat = if vantage == Vantage::Second { Seat::SECOND } else { Seat::FIRST };
    let (view, events) = match vantage {
        Vantage::Full => (run.full_view(), run.all_events()),
        _ => (run.view(seat), run.events(seat)),
    };
    Shot { status: run.status(seat), view, events }
}

impl MarkKind {
    pub fn of(entry: &Entry) -> Self {
        match parse(&entry.action) {
            Ok(ShellAction::Undo) => Self::Undo,
            Ok(ShellAction::Redo) => Self::Redo,
            Ok(ShellAction::Restart) => Self::Restart,
            Ok(ShellAction::Resign) => Self::Resign,
            Err(_) => Self::Move,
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
    let mut kept = KeptMoves::default();
    for (index, mark) in marks.iter().enumerate() {
        kept.follow(index, mark.kind);
    }
    for index in kept.moves() {
        marks[index].kept = true;
    }
    marks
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
}
