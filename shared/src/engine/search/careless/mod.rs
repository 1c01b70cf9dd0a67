//! Players who never plan. The board previews a move, so they never walk into a loss, but they see
//! nothing beyond that move. A level that they seldom win takes thought.
//!
//! Their chance comes from fixed seeds and they use whole numbers, so every machine agrees.

mod explored;
mod lookahead;
mod players;
mod sample;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub(super) use self::explored::Explored;
pub use self::lookahead::{Greed, Habit, Lookahead, Preview, Previewed};
pub(super) use self::sample::Sample;
use super::budget::Meter;
use super::{Budget, Puzzle, Watcher};
use crate::core::game::Setup;

/// What the players may hold in one try. Only a huge board comes near it.
pub(super) const BUDGET: Budget = Budget { nodes: u64::MAX, bytes: 256 << 20 };

/// The careless players that have no undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum CarelessPlayer {
    /// Takes the safe move that looks best.
    Greedy,
    /// Takes any safe move.
    Wandering,
}

impl CarelessPlayer {
    pub const ALL: [Self; 2] = [Self::Greedy, Self::Wandering];

    /// The turns that one try may take.
    pub fn allowance(self, par: u32) -> u32 {
        par.saturating_mul(3).max(match self {
            Self::Greedy => 40,
            Self::Wandering => 100,
        })
    }
}

/// How one player fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub tries: u32,
    pub wins: u32,
    /// Of all the tries together. One that fails counts its whole allowance.
    pub turns: u64,
}

impl Tally {
    fn wins_at_most_once_in(self, tries: u32) -> bool {
        self.wins * tries <= self.tries
    }

    /// Whether the level holds out against this player.
    pub fn is_resisted(self) -> bool {
        self.wins_at_most_once_in(10)
    }

    /// Whether it holds out by so much that no luck of the tries could be the reason.
    pub fn is_resisted_firmly(self) -> bool {
        self.wins_at_most_once_in(20)
    }

    /// Rounded up, so that it is over 10 exactly when the level does not hold out.
    pub fn percent(self) -> u32 {
        (100 * self.wins).div_ceil(self.tries.max(1))
    }
}

/// How the players without undo fared on a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trial {
    pub greedy: Tally,
    pub wandering: Tally,
}

impl Trial {
    /// That of the trial in an estimate.
    pub const SEED: &str = "estimate";

    pub fn of(&self, player: CarelessPlayer) -> Tally {
        match player {
            CarelessPlayer::Greedy => self.greedy,
            CarelessPlayer::Wandering => self.wandering,
        }
    }

    /// Whether each player wins at most one try in ten.
    pub fn resists(&self) -> bool {
        self.greedy.is_resisted() && self.wandering.is_resisted()
    }

    /// Whether each wins at most one try in twenty.
    pub fn resists_firmly(&self) -> bool {
        self.greedy.is_resisted_firmly() && self.wandering.is_resisted_firmly()
    }
}

/// Has the players without undo try a level whose best win takes `par` turns. `None` if the
/// watcher stops it, or if the board is too large to hold.
pub fn trial<G: Puzzle>(level: &G::Level, par: u32, seed: &str, watcher: Watcher) -> Option<Trial> {
    let mut meter = Meter::new(BUDGET, watcher);
    let sample = Sample { seed, ..Sample::full::<G>() };
    let trial = Explored::<G, _>::new(level, G::lookahead(level), &mut meter).trial(par, sample);
    meter.report();
    trial.ok()
}

/// The moves of the shortest win among the tries that an estimate gives a player, if it has one.
pub fn careless_win<G: Puzzle>(
    level: &G::Level,
    player: CarelessPlayer,
    par: u32,
    watcher: Watcher,
) -> Option<Vec<Vec<G::Action>>> {
    let mut meter = Meter::new(BUDGET, watcher);
    let mut explored = Explored::<G, _>::new(level, G::lookahead(level), &mut meter);
    let mut moves = explored.shortest_win(player, par, Sample::full::<G>()).ok()??;
    G::polish(level, &G::start(level, &Setup::default()), &mut moves);
    Some(moves)
}
