//! How a turn resolves, for either side.

use super::action::{Action, Refusal};
use super::clues;
use super::event::Event;
use super::hindsight::MOST_MOVES_REVIEWED;
use super::level::Board;
use super::solvability;
use super::state::{Cause, Mark, Scout, Side, State};
use super::view::Move;
use crate::core::cell::Cell;
use crate::core::game::{Events, Status};

/// The miner lays a mine after this many of the scout's moves.
pub const MOVES_PER_MINE: u32 = 3;
const PASSES_TO_LOSE: u8 = 2;

/// Plays an action for the side that is to move. A refusal changes nothing.
pub fn play(
    board: &Board,
    state: &mut State,
    action: Action,
    events: &mut Events<Event>,
) -> Result<(), Refusal> {
    match (state.to_move, action) {
        (Side::Scout, Action::Move { x, y }) => scout_turn(board, state, Cell::new(x, y), events),
        (Side::Miner, Action::Mine { .. } | Action::Wait {}) => {
            miner_turn(board, state, action.cell(), events)
        }
        _ => Err(Refusal::WrongSide),
    }
}

fn scout_turn(
    board: &Board,
    state: &mut State,
    to: Cell,
    events: &mut Events<Event>,
) -> Result<(), Refusal> {
    state.scout.judge(board, to)?;
    move_scout(board, &mut state.scout, to, events);
    if state.mines[to] {
        state.scout.marks[to] = Mark::Mine;
        end(board, state, Cause::Mine, events);
        return Ok(());
    }
    sense(state, events);
    if to == board.exit {
        end(board, state, Cause::Exit, events);
    }
    state.to_move = Side::Miner;
    Ok(())
}

fn miner_turn(
    board: &Board,
    state: &mut State,
    mine: Option<Cell>,
    events: &mut Events<Event>,
) -> Result<(), Refusal> {
    match (is_mine_due(state), mine) {
        (true, Some(cell)) => lay_mine(board, state, cell, events)?,
        (true, None) if !route_keeping_cells(board, state).is_empty() => {
            return Err(Refusal::MineDue);
        }
        (false, Some(_)) => return Err(Refusal::NoMineDue),
        (_, None) => {}
    }
    hand_back(board, state, events);
    Ok(())
}

/// The scout passes, which counts as a move. The miner forgoes its mine.
pub fn time_out(board: &Board, state: &mut State, events: &mut Events<Event>) {
    if state.to_move == Side::Miner {
        return hand_back(board, state, events);
    }
    state.scout.moves += 1;
    state.scout.passes += 1;
    events.tell_all(Event::TimedOut);
    if state.scout.passes == PASSES_TO_LOSE {
        end(board, state, Cause::Clock, events);
    }
    state.to_move = Side::Miner;
}

fn hand_back(board: &Board, state: &mut State, events: &mut Events<Event>) {
    if is_mine_due(state) && board.clues {
        events.tell_all(Event::MinerDug);
    } else if is_mine_due(state) {
        fade_marks(&mut state.scout, events);
        sense(state, events);
    }
    state.to_move = Side::Scout;
    if let Some(cause) = stranding(board, state) {
        events.tell_all(Event::Passed { side: Side::Scout });
        events.tell_all(Event::Passed { side: Side::Miner });
        end(board, state, cause, events);
    }
}

fn move_scout(board: &Board, scout: &mut Scout, to: Cell, events: &mut Events<Event>) {
    let step = Move { from: scout.at, to };
    let Cell { x, y } = to;
    events.tell_all(if step.is_drag() { Event::Dragged { x, y } } else { Event::Stepped { x, y } });
    scout.at = to;
    scout.last_move = Some(step);
    scout.moves += 1;
    scout.passes = 0;
    if board.clues && scout.trail.len() < MOST_MOVES_REVIEWED {
        scout.trail.push(to);
    }
}

fn sense(state: &mut State, events: &mut Events<Event>) {
    for Cell { x, y } in state.sense() {
        events.tell_all(Event::MineSensed { x, y });
    }
}

fn lay_mine(
    board: &Board,
    state: &mut State,
    cell: Cell,
    events: &mut Events<Event>,
) -> Result<(), Refusal> {
    if state.mines.get(cell).ok_or(Refusal::OffBoard)? {
        return Err(Refusal::Mined);
    }
    if cell == state.scout.at || cell == board.exit {
        return Err(Refusal::Protected);
    }
    if clues::covers(board, state, cell) {
        return Err(Refusal::NearClue);
    }
    if enclosing_cell(board, state) != Some(cell) {
        let added = detour(board, state, cell).ok_or(Refusal::CutsRoute)?;
        if board.clues && solvability::is_vital(board, state, cell) {
            return Err(Refusal::SpoilsWay);
        }
        state.detour += added;
    }
    state.mines[cell] = true;
    state.laid.push(cell);
    events.tell_only(Side::Miner.seat(), Event::MineLaid { x: cell.x, y: cell.y });
    Ok(())
}

fn fade_marks(scout: &mut Scout, events: &mut Events<Event>) {
    scout.marks = scout.marks.map(|mark| if mark == Mark::Clear { Mark::Faded } else { mark });
    events.tell_all(Event::MarksFaded);
}

/// Why the scout has no legal move, if it has none.
fn stranding(board: &Board, state: &State) -> Option<Cause> {
    if state.scout.moves_left(board) == Some(0) {
        return Some(Cause::Moonset);
    }
    state.mines.free_neighbours(state.scout.at).next().is_none().then_some(Cause::Enclosed)
}

fn end(board: &Board, state: &mut State, cause: Cause, events: &mut Events<Event>) {
    state.ending = Some(cause);
    let Cell { x, y } = state.scout.at;
    events.tell_all(match state.status(board, Side::Scout) {
        Status::Won => Event::Won { x, y },
        Status::Draw => Event::Drawn { x, y, cause },
        Status::Lost | Status::Playing => Event::Lost { x, y, cause },
    });
}

/// Whether a scout at `from` may go to `to`. Only shown mines have a say.
pub fn judge_move(
    board: &Board,
    Move { from, to }: Move,
    is_shown_mine: impl Fn(Cell) -> bool,
) -> Result<(), Refusal> {
    if !board.contains(to) {
        return Err(Refusal::OffBoard);
    }
    if !(1..=2).contains(&from.manhattan(to)) || (from.x != to.x && from.y != to.y) {
        return Err(Refusal::OutOfReach);
    }
    if is_shown_mine(to) {
        return Err(Refusal::Mined);
    }
    match (Move { from, to }).crossed() {
        Some(cell) if is_shown_mine(cell) => Err(Refusal::MineInTheWay),
        _ => Ok(()),
    }
}

/// The cells that a step or a drag from `from` could aim at, on the board or not.
pub fn in_reach(from: Cell) -> impl Iterator<Item = Cell> {
    Cell::ORTHOGONAL
        .into_iter()
        .flat_map(move |(dx, dy)| [from.offset((dx, dy)), from.offset((2 * dx, 2 * dy))])
}

impl Scout {
    fn judge(&self, board: &Board, to: Cell) -> Result<(), Refusal> {
        judge_move(board, Move { from: self.at, to }, |cell| self.marks[cell] == Mark::Mine)
    }

    pub fn destinations(&self, board: &Board) -> impl Iterator<Item = Cell> {
        in_reach(self.at).filter(|&to| self.judge(board, to).is_ok())
    }
}

/// Meaningful on the miner's turn.
pub fn is_mine_due(state: &State) -> bool {
    state.scout.moves.is_multiple_of(MOVES_PER_MINE)
}

/// The steps that a mine on `cell` would add to the scout's shortest route; `None` if it would
/// leave no route.
pub fn detour(board: &Board, state: &State, cell: Cell) -> Option<u32> {
    let mut mines = state.mines.clone();
    let before = mines.steps_between(state.scout.at, board.exit)?;
    mines[cell] = true;
    Some(mines.steps_between(state.scout.at, board.exit)? - before)
}

/// Where a mine may go and leave a route to the exit, in reading order. With clues it must also
/// keep off the numbers, and leave a way to arrive in time.
pub fn route_keeping_cells(board: &Board, state: &State) -> Vec<Cell> {
    let mut barred = state.mines.clone();
    for cell in state.mines.choke_points(state.scout.at, board.exit) {
        barred[cell] = true;
    }
    if board.clues {
        solvability::vital_cells(board, state).into_iter().for_each(|cell| barred[cell] = true);
    }
    board.cells().filter(|&cell| !barred[cell] && !clues::covers(board, state, cell)).collect()
}

/// The last free cell next to the scout, unless it is the exit: the one place where a mine may cut
/// the route. With clues that cell has a number, so there is none.
pub fn enclosing_cell(board: &Board, state: &State) -> Option<Cell> {
    let mut free = state.mines.free_neighbours(state.scout.at);
    free.next().filter(|&cell| free.next().is_none() && cell != board.exit && !board.clues)
}

pub fn legal_moves(board: &Board, state: &State) -> Vec<Action> {
    match state.to_move {
        Side::Scout => state.scout.destinations(board).map(Action::move_to).collect(),
        Side::Miner if is_mine_due(state) => {
            let cells = route_keeping_cells(board, state);
            let wait = cells.is_empty().then_some(Action::Wait {});
            let mines = cells.into_iter().chain(enclosing_cell(board, state));
            mines.map(Action::mine).chain(wait).collect()
        }
        Side::Miner => vec![Action::Wait {}],
    }
}
