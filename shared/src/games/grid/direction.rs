//! The eight points of the compass.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::core::cell::Cell;

/// A point of the compass. North is up, toward lower y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub enum Direction {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 8] =
        [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];

    /// The way from one cell to another, if it is exactly one of the eight.
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        let across = from.x.abs_diff(to.x);
        let down = from.y.abs_diff(to.y);
        let is_straight = across == 0 || down == 0 || across == down;
        let step = (to.x.cmp(&from.x) as i32, to.y.cmp(&from.y) as i32);
        Self::ALL.into_iter().find(|direction| is_straight && direction.step() == step)
    }

    pub const fn step(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self.index()]
    }

    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// Clockwise, by so many eighths of a circle.
    #[must_use]
    pub const fn turned(self, eighths: usize) -> Self {
        Self::ALL[(self.index() + eighths) % 8]
    }

    /// The place in [`Self::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [&str; 8] = [
            "north",
            "north-east",
            "east",
            "south-east",
            "south",
            "south-west",
            "west",
            "north-west",
        ];
        f.write_str(NAMES[self.index()])
    }
}
