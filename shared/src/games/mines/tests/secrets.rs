//! What Moonlit Mines hides, for the conformance suite.

use super::super::state::{Mark, State};
use super::super::{clues, layout};
use super::*;
use crate::conformance::HasSecrets;
use crate::core::game::Game;
use crate::core::random::Random;

impl HasSecrets for Mines {
    fn alter_secrets(level: &Level, state: &State, seat: Seat, random: &mut Random) -> State {
        let board = &level.board;
        let mut twin = state.clone();
        if seat == MINER {
            return twin;
        }
        let is_secret = |&cell: &Cell| {
            cell != board.exit && matches!(state.scout.marks[cell], Mark::Unknown | Mark::Faded)
        };
        let route = state.mines.route(state.scout.at, board.exit);
        for cell in board.cells().filter(is_secret).filter(|&it| !clues::covers(board, state, it)) {
            twin.mines[cell] = random.chance(20) && !route.contains(&cell);
        }
        // A number tells how many of its cells are mined, but not which.
        let numbers = clues::read(board, state);
        for clue in &numbers {
            let mut open = clue.cell().neighbours().to_vec();
            open.retain(|cell| board.contains(*cell) && is_secret(cell) && !route.contains(cell));
            random.shuffle(&mut open);
            let [one, other, ..] = open[..] else { continue };
            let mut swapped = twin.clone();
            swapped.mines[one] = twin.mines[other];
            swapped.mines[other] = twin.mines[one];
            if clues::read(board, &swapped) == numbers {
                twin = swapped;
            }
        }
        twin.laid.clear();
        twin.detour += 2;
        twin
    }

    fn is_unseen(level: &Level, state: &State, action: &Action) -> bool {
        let is_far = |cell: Cell| cell.manhattan(state.scout.at) > 1;
        // The last mine before moonset ends the game, and with it every secret.
        let goes_on = state.scout.moves_left(&level.board) != Some(0);
        state.to_move == Side::Miner && goes_on && action.cell().is_none_or(is_far)
    }

    fn opening(level: &Level, setup: &Setup) -> State {
        let board = &level.board;
        let common = Mines::start(level, &Setup { seed: "common".to_owned() });
        let mut mines = layout::of(level, &setup.seed);
        for cell in board.cells().filter(|&cell| clues::covers(board, &common, cell)) {
            mines[cell] = common.mines[cell];
        }
        State::new(level, mines)
    }

    fn opens_alike(one: &State, other: &State, seat: Seat) -> bool {
        let sensed = one.scout.at.neighbours();
        seat == SCOUT && sensed.iter().all(|&cell| one.mines.get(cell) == other.mines.get(cell))
    }

    fn probes(level: &Level, _state: &State) -> Vec<Action> {
        let aimed =
            level.board.cells().flat_map(|cell| [Action::move_to(cell), Action::mine(cell)]);
        aimed.chain([Action::Wait {}, Action::Move { x: -1, y: 0 }]).collect()
    }
}
