//! A level that can be played, and the checks that a draft passes to become one.

use serde::{Deserialize, Serialize};

use super::draft::{Draft, MOST_GIVENS};
use super::field::Field;
use crate::core::cell::Cell;
use crate::core::limits;
use crate::core::problem::{Findings, Problem};

/// The classic board's density, for a level that gives no mines.
const CELLS_PER_MINE: u32 = 7;

/// All that is public about a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    pub width: i32,
    pub height: i32,
    pub start: Cell,
    pub exit: Cell,
    /// The mines in the ground before the miner adds any.
    pub mine_count: u32,
    pub moonset: Option<u32>,
    /// Whether cells sensed clear show a [`Clue`](super::Clue).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub clues: bool,
}

impl Board {
    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    pub fn area(&self) -> u32 {
        (self.width * self.height).unsigned_abs()
    }

    /// The steps from start to exit on an empty field.
    pub fn distance(&self) -> u32 {
        self.start.manhattan(self.exit)
    }

    /// With clues, the cells next to the start and the exit, where the seed puts no mine. So a game
    /// opens with numbers to read, and only the miner can close a way in.
    pub(super) fn clearings(&self) -> Vec<Cell> {
        let cells = [self.start, self.exit].into_iter().flat_map(Cell::neighbours);
        cells.filter(|&cell| self.clues && self.contains(cell)).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(super) board: Board,
    /// In reading order. `None` where the seed scatters the mines.
    pub(super) fixed_mines: Option<Vec<Cell>>,
    /// In reading order.
    pub(super) givens: Vec<Cell>,
}

impl Level {
    pub(super) fn check(draft: &Draft, findings: &mut Findings) -> Option<Self> {
        let mut board = outline(draft, findings)?;
        let has_ends = check_ends(&board, findings);
        let fixed_mines =
            draft.fixed_mines.as_deref().map(|all| check_fixed(&board, all, findings));
        if draft.mines.is_some() && fixed_mines.is_some() {
            findings.error(Problem::at("/mines", "Give either `mines` or `fixedMines`, not both."));
        }
        let givens = check_givens(&board, draft, findings);
        if !has_ends {
            return None;
        }
        let walk = match &fixed_mines {
            Some(mines) => {
                board.mine_count = mines.len() as u32;
                check_route(&board, mines, findings)
            }
            None => {
                check_count(&board, &givens, findings);
                board.distance()
            }
        };
        check_moonset(&board, walk, fixed_mines.as_deref(), findings);
        Some(Self { board, fixed_mines, givens })
    }

    pub(super) fn to_draft(&self) -> Draft {
        let Board { width, height, start, exit, mine_count, moonset, clues } = self.board;
        Draft {
            width,
            height,
            start,
            exit: Some(exit),
            mines: self.fixed_mines.is_none().then_some(mine_count),
            fixed_mines: self.fixed_mines.clone(),
            moonset,
            clues,
            givens: self.givens.clone(),
        }
    }
}

/// The draft with its defaults filled in, provided that its size makes sense.
fn outline(draft: &Draft, findings: &mut Findings) -> Option<Board> {
    let &Draft { width, height, start, moonset, clues, .. } = draft;
    if [width, height].iter().any(|side| !(2..=limits::BOARD_SIDE).contains(side)) {
        let message = format!("Each side must be from 2 to {} cells.", limits::BOARD_SIDE);
        findings.error(Problem::at("/width", message));
        return None;
    }
    let exit = draft.exit.unwrap_or(Cell::new(width - 1, height - 1));
    let board = Board { width, height, start, exit, mine_count: 0, moonset, clues };
    Some(Board { mine_count: draft.mines.unwrap_or(board.area() / CELLS_PER_MINE), ..board })
}

fn check_ends(board: &Board, findings: &mut Findings) -> bool {
    let before = findings.errors.len();
    for (name, cell) in [("start", board.start), ("exit", board.exit)] {
        if !board.contains(cell) {
            let message = format!("The {name} is off the {}×{} board.", board.width, board.height);
            findings.error(Problem::at(format!("/{name}"), message).in_cell(cell));
        }
    }
    if board.start == board.exit {
        findings.error(Problem::at("/exit", "The exit is on the start.").in_cell(board.exit));
    }
    findings.errors.len() == before
}

/// The mines that may stay, in reading order.
fn check_fixed(board: &Board, mines: &[Cell], findings: &mut Findings) -> Vec<Cell> {
    let mut kept = Field::mined(board, &[]);
    for (index, &cell) in mines.iter().enumerate() {
        let fault = match cell {
            _ if !board.contains(cell) => "This mine is off the board.",
            _ if cell == board.start => "This mine is on the start.",
            _ if cell == board.exit => "This mine is on the exit.",
            _ if kept[cell] => "This cell already has a mine.",
            _ => {
                kept[cell] = true;
                continue;
            }
        };
        findings.error(Problem::at(format!("/fixedMines/{index}"), fault).in_cell(cell));
    }
    board.cells().filter(|&cell| kept[cell]).collect()
}

/// The givens that may stay, in reading order.
fn check_givens(board: &Board, draft: &Draft, findings: &mut Findings) -> Vec<Cell> {
    if !board.clues && !draft.givens.is_empty() {
        let message = "Only a board with clues has numbers. Switch clues on, or remove them.";
        findings.error(Problem::at("/givens", message));
    }
    if draft.givens.len() > MOST_GIVENS {
        let message = format!("At most {MOST_GIVENS} numbers can be given.");
        findings.error(Problem::at("/givens", message));
    }
    let mines = Field::mined(board, draft.fixed_mines.as_deref().unwrap_or_default());
    let mut kept = Field::filled(board, false);
    for (index, &cell) in draft.givens.iter().enumerate() {
        let fault = match cell {
            _ if !board.contains(cell) => "This number is off the board.",
            _ if cell == board.start => "This number is on the start.",
            _ if cell == board.exit => "This number is on the exit.",
            _ if mines[cell] => "This number is on a mine.",
            _ if kept[cell] => "This cell already has a number.",
            _ => {
                kept[cell] = true;
                continue;
            }
        };
        findings.error(Problem::at(format!("/givens/{index}"), fault).in_cell(cell));
    }
    board.cells().filter(|&cell| kept[cell]).collect()
}

/// The steps of the shortest walk past fixed mines.
fn check_route(board: &Board, mines: &[Cell], findings: &mut Findings) -> u32 {
    Field::mined(board, mines).steps_between(board.start, board.exit).unwrap_or_else(|| {
        findings.error(Problem::at("/fixedMines", "The mines leave no route to the exit."));
        board.distance()
    })
}

fn check_count(board: &Board, givens: &[Cell], findings: &mut Findings) {
    // A route crosses one clearing at each end.
    let off_route = (board.clearings().len().saturating_sub(2) + givens.len()) as u32;
    let room = board.area().saturating_sub(board.distance() + 1 + off_route);
    if board.mine_count > room {
        let message = format!("At most {room} mines fit beside a route to the exit.");
        findings.error(Problem::at("/mines", message));
    }
}

fn check_moonset(board: &Board, walk: u32, fixed_mines: Option<&[Cell]>, findings: &mut Findings) {
    let Some(moonset) = board.moonset else { return };
    let start = board.start;
    let exit = board.exit;
    let dash = start.x.abs_diff(exit.x).div_ceil(2) + start.y.abs_diff(exit.y).div_ceil(2);
    if moonset < dash {
        let message = format!("The moon sets too soon: the exit is at least {dash} moves away.");
        findings.error(Problem::at("/moonset", message));
    } else if board.clues {
        // A drag need not be a gamble here, so calling for some is no fault.
        let mines = Field::mined(board, fixed_mines.unwrap_or_default());
        if mines.way_within(moonset, start, exit).is_none() {
            let message = "The mines leave no way to arrive before moonset.";
            findings.warn(Problem::at("/moonset", message));
        }
    } else if moonset < walk {
        let message = format!("The exit is {walk} steps away, so only drags can reach it in time.");
        findings.warn(Problem::at("/moonset", message));
    }
}
