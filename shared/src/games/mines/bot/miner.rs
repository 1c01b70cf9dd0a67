//! The miner at its three levels of skill.

use super::super::action::Action;
use super::super::clues;
use super::super::field::Field;
use super::super::level::Board;
use super::super::rules;
use super::super::solvability;
use super::super::state::{Side, State};
use super::super::view::Move;
use super::{best, scout};
use crate::core::cell::Cell;
use crate::core::game::{Events, Status};
use crate::core::random::Random;
use crate::engine::contest::BotSkill;

/// Numbers leave so few cells on the route that any one of them is about the best. So that the
/// medium miner is still easier than the hard one, it often strays when it cannot lengthen the route.
const PERCENT_STRAYING: usize = 50;
/// The hard miner's budget. A node is one cell of the board in one imagined move.
const MOST_NODES: u32 = 100_000;
const MOST_CANDIDATES: usize = 16;
/// The scouts that it imagines, one a round.
const SCOUTS: [Imagined; 4] =
    [Imagined::Habit(2), Imagined::Habit(1), Imagined::Habit(3), Imagined::Habit(0)];
const MOST_ROUNDS: usize = 12;
/// With clues a good scout seldom gambles, so its games differ less and a few will do. The cheap
/// one is first, in case the budget covers no more.
const SCOUTS_WITH_CLUES: [Imagined; 3] = [Imagined::Habit(2), Imagined::Hard, Imagined::Hard];

#[derive(Clone, Copy)]
enum Imagined {
    /// Gambles for so many spare moves.
    Habit(u32),
    Hard,
}

impl Imagined {
    /// `None` if the move would take more nodes than are left.
    fn choose(
        self,
        board: &Board,
        state: &State,
        nodes: &mut u32,
        random: &mut Random,
    ) -> Option<Cell> {
        let scout = &state.scout;
        let passes = match self {
            Self::Habit(_) => 1,
            // It passes over the board for each move left, at about half the cost.
            Self::Hard => 1 + scout.moves_left(board).unwrap_or(0) / 2,
        };
        *nodes = nodes.checked_sub(passes * board.area())?;
        let clues = clues::read(board, state);
        Some(match self {
            Self::Habit(reserve) => scout::by_habit(board, scout, &clues, Some(reserve), random),
            Self::Hard => scout::choose(board, scout, &clues, BotSkill::Hard, random),
        })
    }
}

pub fn choose(board: &Board, state: &State, skill: BotSkill, random: &mut Random) -> Action {
    let action = play(board, state, skill, skill == BotSkill::Hard, random);
    let adds_nothing = |cell| rules::detour(board, state, cell) == Some(0);
    let may_stray =
        board.clues && skill == BotSkill::Medium && action.cell().is_some_and(adds_nothing);
    if may_stray && random.chance(PERCENT_STRAYING) {
        return play(board, state, BotSkill::Easy, false, random);
    }
    action
}

/// A sporting miner leaves a way to arrive in time, unless it can win at once or must block.
fn play(
    board: &Board,
    state: &State,
    skill: BotSkill,
    is_sporting: bool,
    random: &mut Random,
) -> Action {
    if !rules::is_mine_due(state) {
        return Action::Wait {};
    }
    let mut cells = rules::route_keeping_cells(board, state);
    let forced = winning_mine(board, state).or_else(|| blocking_mine(board, state, &cells));
    // With clues the rules have seen to it.
    if is_sporting && !board.clues {
        spare_vital_cells(board, state, &mut cells);
    }
    let mine = match skill {
        BotSkill::Easy => somewhere_ahead(board, state, &cells, random),
        BotSkill::Medium => forced.or_else(|| lengthening(board, state, &cells, random)),
        BotSkill::Hard => forced
            .or_else(|| searched(board, state, &cells, random))
            .or_else(|| lengthening(board, state, &cells, random)),
    };
    mine.map_or(Action::Wait {}, Action::mine)
}

fn winning_mine(board: &Board, state: &State) -> Option<Cell> {
    rules::enclosing_cell(board, state).filter(|&cell| {
        after(board, state, cell).is_some_and(|end| end.status(board, Side::Miner) == Status::Won)
    })
}

/// A step onto the exit cannot be stopped; a drag onto it can, by mining the cell between.
fn blocking_mine(board: &Board, state: &State, cells: &[Cell]) -> Option<Cell> {
    let can_arrive = state.scout.destinations(board).any(|cell| cell == board.exit);
    let between = Move { from: state.scout.at, to: board.exit }.crossed();
    between.filter(|cell| can_arrive && cells.contains(cell))
}

/// Leaves the cells as they are if all are vital, since a mine that is due must be laid.
fn spare_vital_cells(board: &Board, state: &State, cells: &mut Vec<Cell>) {
    let vital = solvability::vital_cells(board, state);
    if cells.iter().any(|cell| !vital.contains(cell)) {
        cells.retain(|cell| !vital.contains(cell));
    }
}

/// Any cell that is nearer the exit than the scout is.
fn somewhere_ahead(
    board: &Board,
    state: &State,
    cells: &[Cell],
    random: &mut Random,
) -> Option<Cell> {
    let to_go = state.scout.at.manhattan(board.exit);
    best(cells.iter().copied(), |cell| cell.manhattan(board.exit) < to_go, random)
}

/// The cell that adds most steps to the shortest route or, if none adds any, one that is on it.
fn lengthening(board: &Board, state: &State, cells: &[Cell], random: &mut Random) -> Option<Cell> {
    let traffic = traffic(board, state);
    let mut measured = 0;
    let score = |cell: Cell| {
        // Only a cell that every shortest route crosses can lengthen it.
        let is_worth_measuring = traffic[cell] > 0.999 && measured * board.area() < MOST_NODES;
        measured += u32::from(is_worth_measuring);
        let added = is_worth_measuring.then(|| rules::detour(board, state, cell)).flatten();
        (added.unwrap_or(0), traffic[cell] > 0.0)
    };
    best(cells.iter().copied(), score, random)
}

/// The share of the scout's shortest routes that cross each cell.
fn traffic(board: &Board, state: &State) -> Field<f64> {
    let routes_from = |origin: Cell| {
        let (steps, reached) = state.mines.flood(origin);
        let mut routes = Field::filled(board, 0.0);
        routes[origin] = 1.0;
        for &cell in &reached[1..] {
            let nearer =
                state.mines.free_neighbours(cell).filter(|&next| steps[next] < steps[cell]);
            routes[cell] = nearer.map(|next| routes[next]).sum::<f64>();
        }
        (steps, routes)
    };
    let (steps_to, routes_to) = routes_from(state.scout.at);
    let (steps_on, routes_on) = routes_from(board.exit);
    let mut traffic = Field::filled(board, 0.0);
    for cell in board.cells() {
        let through = steps_to[cell].zip(steps_on[cell]).map(|(to, on)| to + on);
        if through == steps_to[board.exit] {
            traffic[cell] = routes_to[cell] * routes_on[cell] / routes_to[board.exit];
        }
    }
    traffic
}

/// Plays the game out after each promising mine, against scouts of several habits that know only
/// what the real one does, and takes the mine that served the miner best. `None` if the budget
/// does not cover one game for each.
fn searched(board: &Board, state: &State, cells: &[Cell], random: &mut Random) -> Option<Cell> {
    let traffic = traffic(board, state);
    let mut candidates = cells.to_vec();
    random.shuffle(&mut candidates);
    candidates.sort_by(|&a, &b| traffic[b].total_cmp(&traffic[a]));
    candidates.truncate(MOST_CANDIDATES);
    let openings: Vec<_> =
        candidates.iter().map(|&cell| after(board, state, cell)).collect::<Option<_>>()?;

    let mut nodes = MOST_NODES;
    let mut totals: Option<Vec<i64>> = None;
    let scouts = if board.clues {
        SCOUTS_WITH_CLUES.to_vec()
    } else {
        SCOUTS.repeat(MOST_ROUNDS / SCOUTS.len())
    };
    for scout in scouts {
        let play = |opening: &State| play_out(board, opening.clone(), scout, &mut nodes, random);
        let Some(round) = openings.iter().map(play).collect::<Option<Vec<_>>>() else { break };
        let totals = totals.get_or_insert_with(|| vec![0; round.len()]);
        totals.iter_mut().zip(round).for_each(|(total, worth)| *total += worth);
    }
    let totals = totals?;
    best(0..candidates.len(), |index| totals[index], random).map(|index| candidates[index])
}

/// What an imagined game is worth to the miner: its result, then the lead in points. `None` if
/// the nodes run out first.
fn play_out(
    board: &Board,
    mut state: State,
    scout: Imagined,
    nodes: &mut u32,
    random: &mut Random,
) -> Option<i64> {
    while state.ending.is_none() {
        let action = match state.to_move {
            Side::Scout => Action::move_to(scout.choose(board, &state, nodes, random)?),
            Side::Miner => play(board, &state, BotSkill::Medium, true, random),
        };
        rules::play(board, &mut state, action, &mut Events::default()).ok()?;
    }
    let result = match state.status(board, Side::Miner) {
        Status::Won => 100,
        Status::Draw => 50,
        Status::Lost | Status::Playing => 0,
    };
    Some(result + i64::from(state.miner_points(board)) - i64::from(state.scout_points(board)))
}

fn after(board: &Board, state: &State, mine: Cell) -> Option<State> {
    let mut state = state.clone();
    rules::play(board, &mut state, Action::mine(mine), &mut Events::default()).ok()?;
    Some(state)
}
