//! Players' Glicko-2 ratings, in whole points.

use serde::{Deserialize, Serialize};

/// A rating with a larger deviation is still little more than a guess.
const SETTLED_DEVIATION: u32 = 110;

/// A player's rating at one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct PlayerRating {
    pub game: String,
    /// It starts at 1500.
    pub rating: i32,
    /// How uncertain the rating is. It starts at 350, falls with play and rises with absence.
    pub deviation: u32,
    /// How many rated games they have finished.
    pub games: u32,
}

/// The rating with which a player sits in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct SeatRating {
    /// Without `change`.
    pub rating: i32,
    pub deviation: u32,
    /// What the game added to it. Null until the game has ended.
    pub change: Option<i32>,
}

impl SeatRating {
    pub fn is_provisional(self) -> bool {
        self.deviation > SETTLED_DEVIATION
    }
}

impl From<&PlayerRating> for SeatRating {
    fn from(&PlayerRating { rating, deviation, .. }: &PlayerRating) -> Self {
        Self { rating, deviation, change: None }
    }
}
