//! A position: what the scout knows, kept apart from what it does not.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::field::Field;
use super::level::{Board, Level};
use super::view::Move;
use crate::core::cell::Cell;
use crate::core::digest::Encoder;
use crate::core::game::{Seat, Status};

const POINTS_FOR_ARRIVING: u32 = 10;
const POINTS_PER_SPARE_MOVE: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    Scout = 0,
    Miner = 1,
}

impl Side {
    pub const fn seat(self) -> Seat {
        Seat(self as u8)
    }

    pub fn at(seat: Seat) -> Self {
        if seat == Self::Scout.seat() { Self::Scout } else { Self::Miner }
    }
}

/// Why a game ended. The numbers are what a digest hashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    /// The scout arrived.
    Exit = 1,
    /// A drag landed on a hidden mine.
    Mine = 2,
    /// The scout's moves ran out.
    Moonset = 3,
    /// Mines stand on every side of the scout.
    Enclosed = 4,
    /// The scout's clock ran out twice in a row.
    Clock = 5,
}

/// What the scout knows of a cell. The numbers are what a digest hashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Unknown = 0,
    Clear = 1,
    /// Clear when last sensed, but the miner has been at work since.
    Faded = 2,
    Mine = 3,
}

/// The scout, with everything that it knows. Nothing in here is a secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scout {
    pub at: Cell,
    pub marks: Field<Mark>,
    /// Passes count.
    pub moves: u32,
    /// How many turns in a row its clock has run out.
    pub passes: u8,
    pub last_move: Option<Move>,
    /// On a board with clues, where its first moves led. Only hindsight reads it, so a digest
    /// leaves it out.
    pub trail: Vec<Cell>,
}

impl Scout {
    pub fn moves_left(&self, board: &Board) -> Option<u32> {
        board.moonset.map(|moonset| moonset.saturating_sub(self.moves))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) scout: Scout,
    pub(super) to_move: Side,
    pub(super) ending: Option<Cause>,
    /// Secret, as are the fields below.
    pub(super) mines: Field<bool>,
    /// The miner's own mines, oldest first.
    pub(super) laid: Vec<Cell>,
    /// The steps that those mines added to the shortest route, each counted when it was laid.
    pub(super) detour: u32,
}

impl State {
    pub(super) fn new(level: &Level, mines: Field<bool>) -> Self {
        let board = &level.board;
        let mut marks = Field::filled(board, Mark::Unknown);
        level.givens.iter().for_each(|&cell| marks[cell] = Mark::Clear);
        let trail = Vec::new();
        let scout = Scout { at: board.start, marks, moves: 0, passes: 0, last_move: None, trail };
        let mut state =
            Self { scout, to_move: Side::Scout, ending: None, mines, laid: Vec::new(), detour: 0 };
        state.sense();
        state
    }

    /// Marks the scout's cell and the four next to it, and returns the mines that are news.
    pub(super) fn sense(&mut self) -> Vec<Cell> {
        let Scout { at, marks, .. } = &mut self.scout;
        marks[*at] = Mark::Clear;
        let mut found = Vec::new();
        for cell in at.neighbours() {
            match self.mines.get(cell) {
                Some(true) if marks[cell] != Mark::Mine => {
                    marks[cell] = Mark::Mine;
                    found.push(cell);
                }
                Some(false) => marks[cell] = Mark::Clear,
                Some(true) | None => {}
            }
        }
        found
    }

    pub(super) fn scout_points(&self, board: &Board) -> u32 {
        let gained = board.distance().saturating_sub(self.scout.at.manhattan(board.exit));
        if self.ending != Some(Cause::Exit) {
            return gained;
        }
        let spare = self.scout.moves_left(board).unwrap_or(0);
        gained + POINTS_FOR_ARRIVING + POINTS_PER_SPARE_MOVE * spare
    }

    pub(super) fn miner_points(&self, board: &Board) -> u32 {
        let stranded = matches!(self.ending, Some(Cause::Moonset | Cause::Enclosed));
        self.detour + if stranded { board.distance() - 1 } else { 0 }
    }

    pub(super) fn status(&self, board: &Board, side: Side) -> Status {
        let for_scout = match self.ending {
            None => return Status::Playing,
            Some(Cause::Exit) => Ordering::Greater,
            Some(Cause::Mine | Cause::Clock) => Ordering::Less,
            Some(Cause::Moonset | Cause::Enclosed) => {
                self.scout_points(board).cmp(&self.miner_points(board))
            }
        };
        match if side == Side::Scout { for_scout } else { for_scout.reverse() } {
            Ordering::Greater => Status::Won,
            Ordering::Equal => Status::Draw,
            Ordering::Less => Status::Lost,
        }
    }

    pub(super) fn encode(&self, encoder: &mut Encoder) {
        encoder.cell(self.scout.at);
        encoder.u32(self.scout.moves);
        encoder.u8(self.scout.passes);
        encoder.u8(self.to_move as u8);
        encoder.u8(self.ending.map_or(0, |cause| cause as u8));
        encoder.u32(self.detour);
        encoder.count(self.laid.len());
        self.laid.iter().for_each(|&cell| encoder.cell(cell));
        for (mark, mined) in self.scout.marks.values().zip(self.mines.values()) {
            encoder.u8(mark as u8);
            encoder.flag(mined);
        }
    }
}
