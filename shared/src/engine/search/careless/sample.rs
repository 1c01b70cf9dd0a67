//! How many tries a player gets.

use super::{Previewed, Tally, Trial};

/// A close call gets this many times the usual tries.
const ROUNDS_FOR_A_CLOSE_CALL: u32 = 5;

#[derive(Clone, Copy)]
pub(in crate::engine::search) struct Sample<'a> {
    pub seed: &'a str,
    pub tries: u32,
    /// For a rough sample, the wins that show well enough that a level falls.
    pub enough_wins: Option<u32>,
}

impl Sample<'_> {
    /// For comparing thousands of candidates. Its seed is its own, so that a level which is chosen
    /// for its luck here is found out by the full sample.
    pub const ROUGH: Self = Self { seed: "rough", tries: 32, enough_wins: Some(6) };

    pub fn full<G: Previewed>() -> Self {
        Self { seed: Trial::SEED, tries: G::TRIES, enough_wins: None }
    }

    pub(super) fn is_complete(self, tally: Tally) -> bool {
        if let Some(enough) = self.enough_wins {
            return tally.wins >= enough || tally.tries >= self.tries;
        }
        let is_close = tally.wins_at_most_once_in(5) && !tally.wins_at_most_once_in(40);
        tally.tries >= self.tries * if is_close { ROUNDS_FOR_A_CLOSE_CALL } else { 1 }
    }

    /// The sample for the next player or habit. To a rough one, that matters only if it wins
    /// sooner than the last.
    pub(super) fn after(self, last: Tally) -> Self {
        if self.enough_wins.is_some() { Self { tries: last.tries, ..self } } else { self }
    }
}
