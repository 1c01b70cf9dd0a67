//! Studying a contest: bots of equal skill play it, to show which side it favours.

use super::study::{Bouts, Notes};
use crate::contest::Difficulty;
use crate::erased::{AnyLevel, AnyRun};
use crate::game::{GameKind, Setup, Status};

pub(super) fn study(level: &dyn AnyLevel, notes: &mut Notes) {
    for difficulty in Difficulty::ALL {
        let (row, deadline) = (notes.study.bouts.len(), notes.deadline(Difficulty::ALL.len()));
        notes.study.bouts.push(Bouts { difficulty, ..Bouts::default() });
        for round in 0..Bouts::ENOUGH {
            let mut run = level.start(&Setup { seed: format!("bout {round}") });
            if play_out(&mut *run, difficulty, deadline, notes).is_none() {
                break;
            }
            let bouts = &mut notes.study.bouts[row];
            bouts.games += 1;
            bouts.turns += run.turns();
            for (wins, &seat) in bouts.wins.iter_mut().zip(GameKind::Contest.seats()) {
                *wins += u32::from(run.status(seat) == Status::Won);
            }
        }
    }
}

/// `None` if the game was not finished in time.
fn play_out(
    run: &mut dyn AnyRun,
    difficulty: Difficulty,
    deadline: u64,
    notes: &mut Notes,
) -> Option<()> {
    while let Some(seat) = run.to_move() {
        notes.pace(deadline).continue_value()?;
        let action = run.bot_move(difficulty)?;
        run.apply(seat, &action).ok()?;
    }
    Some(())
}
