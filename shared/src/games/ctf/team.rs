//! The two sides, and how units are dealt to them.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::core::game::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Team {
    /// Defends low y, and moves first.
    Blue,
    Red,
}

impl Team {
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Red];

    pub fn at(seat: Seat) -> Self {
        if seat == Seat::FIRST { Self::Blue } else { Self::Red }
    }

    pub fn seat(self) -> Seat {
        match self {
            Self::Blue => Seat::FIRST,
            Self::Red => Seat::SECOND,
        }
    }

    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Blue => Self::Red,
            Self::Red => Self::Blue,
        }
    }

    /// The change in y of a step towards the other side.
    pub fn forward(self) -> i32 {
        match self {
            Self::Blue => 1,
            Self::Red => -1,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Blue => "Blue",
            Self::Red => "Red",
        }
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One value for each team.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerTeam<T> {
    pub blue: T,
    pub red: T,
}

impl<T> PerTeam<T> {
    pub fn from_fn(mut value: impl FnMut(Team) -> T) -> Self {
        Self { blue: value(Team::Blue), red: value(Team::Red) }
    }
}

impl<T> Index<Team> for PerTeam<T> {
    type Output = T;

    fn index(&self, team: Team) -> &T {
        match team {
            Team::Blue => &self.blue,
            Team::Red => &self.red,
        }
    }
}

impl<T> IndexMut<Team> for PerTeam<T> {
    fn index_mut(&mut self, team: Team) -> &mut T {
        match team {
            Team::Blue => &mut self.blue,
            Team::Red => &mut self.red,
        }
    }
}

/// The number on a unit's shirt. The lower one wins a meeting in the neutral zone, so for
/// fairness they are dealt Blue, Red, Red, Blue, Blue, Red and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnitId(pub u8);

impl UnitId {
    /// The ids of a team, rising.
    pub fn dealt_to(team: Team) -> impl Iterator<Item = Self> {
        (0..=u8::MAX).map(Self).filter(move |id| id.team() == team)
    }

    pub fn team(self) -> Team {
        if matches!(self.0 % 4, 0 | 3) { Team::Blue } else { Team::Red }
    }

    /// Its place among the units of its team, from 0.
    pub fn rank(self) -> usize {
        usize::from(self.0 / 2)
    }
}
