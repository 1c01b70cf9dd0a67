//! Turns a replay into positions that a viewer can show without knowing the rules.

use crate::api::{Film, FilmRequest, Mark, MarkKind, Shot, Vantage};
use crate::command::ShellAction;
use crate::erased::AnyRun;
use crate::game::Seat;
use crate::replay::{Entry, Replay, ReplayError};
use crate::timeline::Timeline;

/// Verifies the whole replay, and keeps the shots that were asked for.
pub fn develop(replay: &Replay, request: FilmRequest) -> Result<Film, ReplayError> {
    let loaded = replay.load_level()?;
    let seat_names = loaded.level.contest().map(|terms| terms.info.seat_names);
    // What a puzzle hides, it hides from the player whose run this is.
    let vantage = if seat_names.is_some() { request.vantage } else { Vantage::First };
    let wanted = request.from as usize..(request.from as usize).saturating_add(Film::SHOTS);
    let mut shots = Vec::new();
    replay.play_through(&*loaded.level, |number, run| {
        if wanted.contains(&number) {
            shots.push(shot(run, vantage));
        }
    })?;
    Ok(Film {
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

fn shot(run: &dyn AnyRun, vantage: Vantage) -> Shot {
    let seat = if vantage == Vantage::Second { Seat::SECOND } else { Seat::FIRST };
    let (view, events) = match vantage {
        Vantage::Full => (run.full_view(), run.all_events()),
        _ => (run.view(seat), run.events(seat)),
    };
    Shot { status: run.status(seat), view, events }
}

pub fn kind_of(entry: &Entry) -> MarkKind {
    match serde_json::from_str(entry.action.get()) {
        Ok(ShellAction::Undo) => MarkKind::Undo,
        Ok(ShellAction::Redo) => MarkKind::Redo,
        Ok(ShellAction::Restart) => MarkKind::Restart,
        Ok(ShellAction::Resign) => MarkKind::Resign,
        Err(_) => MarkKind::Move,
    }
}

/// Follows a log's undos, redos and restarts, to know which of its moves lead to the present.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// The index of each move, or `None` for a restart.
    steps: Timeline<Option<usize>>,
}

impl Line {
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
        kind: kind_of(entry),
        status: entry.status,
        turns: entry.turns,
        kept: false,
    };
    let mut marks: Vec<_> = log.iter().map(mark).collect();
    let mut line = Line::default();
    for (index, mark) in marks.iter().enumerate() {
        line.follow(index, mark.kind);
    }
    for index in line.moves() {
        marks[index].kept = true;
    }
    marks
}

#[cfg(test)]
mod tests {
    use super::MarkKind::{Move, Redo, Restart, Undo};
    use super::*;

    fn moves(kinds: &[MarkKind]) -> Vec<usize> {
        let mut line = Line::default();
        kinds.iter().enumerate().for_each(|(index, &kind)| line.follow(index, kind));
        line.moves()
    }

    #[test]
    fn a_line_leaves_out_what_was_taken_back() {
        assert_eq!(moves(&[Move, Move, Undo, Move]), [0, 3]);
        assert_eq!(moves(&[Move, Move, Undo, Redo]), [0, 1]);
        assert_eq!(moves(&[Move, Restart, Move]), [2]);
        assert_eq!(moves(&[Move, Restart, Restart, Undo]), [0]);
    }
}
