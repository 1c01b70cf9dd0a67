//! Bots for both sides. People meet the miner; the scout is there to measure it.

mod chances;
mod miner;
mod odds;
mod scout;

use super::{Action, Board, Mines, Side, View};
use crate::core::game::Seat;
use crate::core::random::Random;
use crate::engine::contest::{Bot, BotSkill};

/// A view holds all that either side has learnt, so there is nothing to remember.
#[derive(Clone)]
pub struct MinesBot;

impl Bot<Mines> for MinesBot {
    fn new(_board: &Board, _seat: Seat, _random: &mut Random) -> Self {
        Self
    }

    fn choose(&self, board: &Board, view: &View, skill: BotSkill, random: &mut Random) -> Action {
        let state = view.imagine(board);
        match view.side {
            Side::Scout => {
                Action::move_to(scout::choose(board, &state.scout, &view.clues, skill, random))
            }
            Side::Miner => miner::choose(board, &state, skill, random),
        }
    }
}

/// One of the items that score highest, each as likely as the others.
fn best<T: Copy, S: PartialOrd>(
    items: impl IntoIterator<Item = T>,
    mut score: impl FnMut(T) -> S,
    random: &mut Random,
) -> Option<T> {
    let mut items = items.into_iter().map(|item| (item, score(item)));
    let (mut chosen, mut highest) = items.next()?;
    let mut ties = 1;
    for (item, score) in items {
        if score > highest {
            chosen = item;
            highest = score;
            ties = 1;
        } else if score == highest {
            ties += 1;
            if random.below(ties) == 0 {
                chosen = item;
            }
        }
    }
    Some(chosen)
}
