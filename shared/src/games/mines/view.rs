//! What each side is shown.

use serde::{Deserialize, Serialize};

use super::action::Refusal;
use super::clues::{self, Clue};
use super::field::Field;
use super::hindsight::Hindsight;
use super::level::{Board, Level};
use super::rules::{self, MOVES_PER_MINE};
use super::state::{Cause, Mark, Scout, Side, State};
use crate::core::cell::Cell;
use crate::core::game::Viewer;

/// A step or a drag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub from: Cell,
    pub to: Cell,
}

impl Move {
    pub fn is_drag(self) -> bool {
        self.from.manhattan(self.to) == 2
    }

    /// The cell that a drag passes over.
    pub fn crossed(self) -> Option<Cell> {
        let Self { from, to } = self;
        self.is_drag().then(|| Cell::new(from.x.midpoint(to.x), from.y.midpoint(to.y)))
    }
}

/// Lists of cells are in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// Whose view this is.
    pub side: Side,
    /// `None` once the rules have ended the game.
    pub to_move: Option<Side>,
    pub scout: Cell,
    pub move_count: u32,
    pub last_move: Option<Move>,
    /// Until moonset, if the level has one.
    pub moves_left: Option<u32>,
    /// 0 while the miner is laying one.
    pub moves_until_mine: u32,
    /// How many turns in a row the scout's clock has run out.
    pub passes: u8,
    /// The mines that the viewer knows of: those sensed, or all where `secrets` is given.
    pub mines: Vec<Cell>,
    /// Sensed clear since the last mine was due. With clues nothing fades, and givens count too.
    pub clear: Vec<Cell>,
    /// Sensed clear before that.
    pub faded: Vec<Cell>,
    /// On a board with clues, the number on each clear cell but the exit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clues: Vec<Clue>,
    pub scout_points: u32,
    pub ending: Option<Cause>,
    /// On a board with clues, once a mine or moonset has ended the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hindsight: Option<Hindsight>,
    /// Shown to the miner, and to the scout once the game is over.
    pub secrets: Option<Secrets>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Secrets {
    /// The mines that the scout has not found.
    pub unsensed: Vec<Cell>,
    /// The miner's own mines, oldest first.
    pub laid: Vec<Cell>,
    pub miner_points: u32,
}

impl View {
    pub(super) fn of(level: &Level, state: &State, viewer: Viewer) -> Self {
        let board = &level.board;
        let side = Side::at(viewer.seat);
        let scout = &state.scout;
        let marked = |mark| board.cells().filter(|&cell| scout.marks[cell] == mark).collect();
        let is_laying = state.to_move == Side::Miner && rules::is_mine_due(state);
        let until_mine = MOVES_PER_MINE - scout.moves % MOVES_PER_MINE;
        let mut view = Self {
            side,
            to_move: state.ending.is_none().then_some(state.to_move),
            scout: scout.at,
            move_count: scout.moves,
            last_move: scout.last_move,
            moves_left: scout.moves_left(board),
            moves_until_mine: if is_laying { 0 } else { until_mine },
            passes: scout.passes,
            mines: marked(Mark::Mine),
            clear: marked(Mark::Clear),
            faded: marked(Mark::Faded),
            clues: clues::read(board, state),
            scout_points: state.scout_points(board),
            ending: state.ending,
            hindsight: Hindsight::of(level, state),
            secrets: None,
        };
        if viewer.sees_all || side == Side::Miner {
            view.reveal(board, state);
        }
        view
    }

    fn reveal(&mut self, board: &Board, state: &State) {
        self.mines = board.cells().filter(|&cell| state.mines[cell]).collect();
        let is_unsensed = |&cell: &Cell| state.scout.marks[cell] != Mark::Mine;
        self.secrets = Some(Secrets {
            unsensed: self.mines.iter().copied().filter(is_unsensed).collect(),
            laid: state.laid.clone(),
            miner_points: state.miner_points(board),
        });
    }

    /// Whether the scout has found a mine on `cell`.
    pub fn is_sensed_mine(&self, cell: Cell) -> bool {
        let has = |cells: &[Cell]| cells.binary_search(&cell).is_ok();
        has(&self.mines) && !self.secrets.as_ref().is_some_and(|secrets| has(&secrets.unsensed))
    }

    /// Whether the scout, on its turn, may go to `to`.
    pub fn judge(&self, board: &Board, to: Cell) -> Result<(), Refusal> {
        rules::judge_move(board, Move { from: self.scout, to }, |cell| self.is_sensed_mine(cell))
    }

    /// Where the scout may go on its turn.
    pub fn destinations(&self, board: &Board) -> Vec<Cell> {
        rules::in_reach(self.scout).filter(|&to| self.judge(board, to).is_ok()).collect()
    }

    /// Whether a move to `to` ends on a cell that is not shown to be clear. What the numbers say of
    /// it is for the player to work out.
    pub fn is_gamble(&self, board: &Board, to: Cell) -> bool {
        to != board.exit && self.clear.binary_search(&to).is_err()
    }

    /// The number on a cell, if it shows one.
    pub fn clue(&self, cell: Cell) -> Option<u8> {
        self.clues.iter().find(|clue| clue.cell() == cell).map(|clue| clue.mines)
    }

    /// The shortest walk to the exit past the mines in this view.
    pub fn steps_to_exit(&self, board: &Board) -> Option<u32> {
        Field::mined(board, &self.mines).steps_between(self.scout, board.exit)
    }

    /// The position of a game in play, if there were no mines but those in this view.
    pub(super) fn imagine(&self, board: &Board) -> State {
        let mut marks = Field::filled(board, Mark::Unknown);
        self.clear.iter().for_each(|&cell| marks[cell] = Mark::Clear);
        self.faded.iter().for_each(|&cell| marks[cell] = Mark::Faded);
        for &cell in self.mines.iter().filter(|&&cell| self.is_sensed_mine(cell)) {
            marks[cell] = Mark::Mine;
        }
        let &Self { scout: at, move_count: moves, passes, last_move, .. } = self;
        let secrets = self.secrets.as_ref();
        State {
            scout: Scout { at, marks, moves, passes, last_move, trail: Vec::new() },
            to_move: self.to_move.unwrap_or(Side::Scout),
            ending: self.ending,
            mines: Field::mined(board, &self.mines),
            laid: secrets.map_or_else(Vec::new, |secrets| secrets.laid.clone()),
            detour: secrets.map_or(0, |secrets| secrets.miner_points),
        }
    }
}
