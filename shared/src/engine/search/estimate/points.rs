//! The weights that turn what was measured into a difficulty, and into a level's appeal.

use super::Estimate;
use crate::engine::rating::Rating;
use crate::engine::search::Tally;

/// What a measure is worth for each of its units, and how many units count.
struct Weight {
    points: u32,
    most: u32,
}

/// In doublings of the tries that a careless win takes.
const RARITY: Weight = Weight { points: 16, most: 5 };
/// In doublings of par, of the turns that a careless win takes. It tells easy levels apart.
const SLOWNESS: Weight = Weight { points: 10, most: 4 };
/// In doublings of the effort with undo.
const EFFORT: Weight = Weight { points: 16, most: 7 };
/// In tenths of the positions.
const DEAD_ENDS: Weight = Weight { points: 6, most: 10 };
const DETOURS: Weight = Weight { points: 8, most: 10 };
const PAR: Weight = Weight { points: 2, most: 30 };

/// It outweighs the detour and the turn of par that an idle turn can bring.
const IDLE_TURNS: Weight = Weight { points: 12, most: 10 };
/// In doublings of the cycle past [`SHORT_CYCLE`]. It outweighs the effort that a longer cycle
/// brings, so that a level gains nothing by making the player count.
const COUNTING: Weight = Weight { points: 24, most: 4 };
const SHORT_CYCLE: u64 = 8;

const OPENING_DETOUR: u32 = 16;
/// In doublings of the positions past [`FEW_POSITIONS`].
const SPRAWL: Weight = Weight { points: 12, most: 8 };
const FEW_POSITIONS: u64 = 200;

impl Weight {
    fn of(&self, units: u32) -> u32 {
        self.points * units.min(self.most)
    }

    fn of_hundredths(&self, hundredths: u32) -> u32 {
        self.points * hundredths.min(100 * self.most) / 100
    }
}

impl Estimate {
    /// The points at which a level is rated 5, the hardest.
    pub const HARDEST_POINTS: u32 = 400;

    /// What the rating is a scale of.
    pub fn points(&self) -> u32 {
        let effort = EFFORT.of_hundredths(log2_hundredths(self.effort.into(), 10));
        let thought = effort + self.deception() + PAR.of(self.par);
        self.resistance() + thought.saturating_sub(self.chores())
    }

    /// The points for how badly the better of the players without undo does.
    pub fn resistance(&self) -> u32 {
        let points = |Tally { tries, wins, turns }| {
            let wins = u64::from(wins);
            // Half a win more keeps a player that never won on the scale.
            let rarity = log2_hundredths(2 * u64::from(tries) + 1, 2 * wins + 1);
            let slowness = log2_hundredths(turns, wins.max(1) * u64::from(self.par.max(1)));
            RARITY.of_hundredths(rarity) + SLOWNESS.of_hundredths(slowness)
        };
        points(self.trial.greedy).min(points(self.trial.wandering))
    }

    /// What makes one level more enjoyable than another that is as hard, in points.
    pub fn appeal(&self) -> i64 {
        let merits = self.deception() / 2 + OPENING_DETOUR * u32::from(self.opens_with_detour);
        let sprawl = log2_hundredths(self.census.positions.into(), FEW_POSITIONS);
        i64::from(merits) - i64::from(self.chores() + SPRAWL.of_hundredths(sprawl))
    }

    /// Whether its cycle is too long to take in at a glance.
    pub fn takes_counting(&self) -> bool {
        u64::from(self.cycle) > SHORT_CYCLE
    }

    /// A level that does not resist stays under medium, however long it is.
    pub(super) fn rated(self) -> Self {
        let under_medium = Rating::MEDIUM.points(Self::HARDEST_POINTS) - 1;
        let most = if self.trial.resists() { Self::HARDEST_POINTS } else { under_medium };
        Self { rating: Rating::of(self.points().min(most), Self::HARDEST_POINTS), ..self }
    }

    /// The points against waiting, shuffling and counting.
    fn chores(&self) -> u32 {
        let counting = log2_hundredths(self.cycle.into(), SHORT_CYCLE);
        IDLE_TURNS.of(self.idle_turns) + COUNTING.of_hundredths(counting)
    }

    /// The points for moves that look good and are not.
    fn deception(&self) -> u32 {
        DEAD_ENDS.of_hundredths(10 * self.census.dead_percent()) + DETOURS.of(self.detours)
    }
}

/// The logarithm of a ratio, or 0 if that is under 1. Squaring the mantissa yields a binary digit
/// at a time.
fn log2_hundredths(above: u64, below: u64) -> u32 {
    const POINT: u32 = 32;
    const DIGITS: u32 = 10;
    let ratio = ((u128::from(above) << POINT) / u128::from(below)).max(1 << POINT);
    let mut log = ratio.ilog2() - POINT;
    let mut mantissa = ratio >> log;
    for _ in 0..DIGITS {
        mantissa = (mantissa * mantissa) >> POINT;
        let digit = (mantissa >> (POINT + 1)) as u32;
        log = 2 * log + digit;
        mantissa >>= digit;
    }
    (100 * log) >> DIGITS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_are_rounded_down_to_hundredths() {
        let ratios = [(1, 2), (1, 1), (2, 1), (3, 1), (10, 7), (1000, 1)];
        assert_eq!(ratios.map(|(a, b)| log2_hundredths(a, b)), [0, 0, 100, 158, 51, 996]);
    }
}
