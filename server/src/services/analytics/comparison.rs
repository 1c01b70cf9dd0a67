//! Whether players win one revision more than another.
//!
//! A player's attempts are not independent of each other, so each player is reduced to one number,
//! and the intervals are over players.

use std::collections::BTreeMap;

use strum::VariantArray;
use turnstone_shared::api::{ComparedMeasure, ComparisonVerdict, Interval, Measure};

use super::attempts::AttemptOutcome;
use super::reports::{self, Sampled};
use super::{Analytics, Scope};
use crate::platform::error::Result;

const ATTEMPTS_SAMPLED: usize = 20_000;
/// With fewer on either side, no verdict is given.
const FEWEST_PLAYERS: usize = 5;
/// Revisions are alike if their difference is known to be smaller than this.
const SMALL_DIFFERENCE: f64 = 0.1;

/// A bot or a deleted player has no pseudonym, so each of their seats counts as a player.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Player {
    Known(String),
    Unknown { session: i64, seat: u8 },
}

/// How each player fared on one revision: for each attempt in order, whether it won.
#[derive(Default)]
pub struct PlayerResults(BTreeMap<Player, Vec<bool>>);

impl Analytics {
    pub async fn player_results(&self, scope: Scope) -> Result<PlayerResults> {
        self.read(move |db| {
            let newest_first = reports::sample(db, &scope, "TRUE", ATTEMPTS_SAMPLED)?;
            let mut results = PlayerResults::default();
            for Sampled { player, session, seat, outcome, .. } in newest_first.into_iter().rev() {
                let player = player.map_or(Player::Unknown { session, seat }, Player::Known);
                results.0.entry(player).or_default().push(outcome == AttemptOutcome::Won);
            }
            Ok(results)
        })
        .await
    }
}

impl PlayerResults {
    pub fn players(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn attempts(&self) -> u32 {
        self.0.values().map(Vec::len).sum::<usize>() as u32
    }

    pub fn players_also_in(&self, other: &Self) -> u32 {
        self.0.keys().filter(|player| other.0.contains_key(player)).count() as u32
    }

    /// In the order of [`Measure`].
    pub fn compare(&self, second: &Self) -> Vec<ComparedMeasure> {
        let has_enough = self.0.len().min(second.0.len()) >= FEWEST_PLAYERS;
        let compare = |&measure: &Measure| {
            let [first, second] = [self, second].map(|results| results.interval(measure));
            let difference = second.zip(first).map(|(second, first)| second.less(first));
            let verdict =
                difference.filter(|_| has_enough).map_or(ComparisonVerdict::TooFewToTell, verdict);
            ComparedMeasure { measure, first, second, difference, verdict }
        };
        Measure::VARIANTS.iter().map(compare).collect()
    }

    fn interval(&self, measure: Measure) -> Option<Interval> {
        let score = |wins: &Vec<bool>| match measure {
            Measure::WinRate => wins.iter().filter(|&&won| won).count() as f64 / wins.len() as f64,
            Measure::WonFirstTry => wins[0].into(),
            Measure::WonAtAll => wins.contains(&true).into(),
        };
        let total = self.0.values().map(score).sum();
        (!self.0.is_empty()).then(|| Interval::of_share(total, self.players().into()))
    }
}

fn verdict(Interval { low, high, .. }: Interval) -> ComparisonVerdict {
    if low > 0.0 {
        ComparisonVerdict::Higher
    } else if high < 0.0 {
        ComparisonVerdict::Lower
    } else if high.max(-low) < SMALL_DIFFERENCE {
        ComparisonVerdict::Alike
    } else {
        ComparisonVerdict::TooFewToTell
    }
}

#[cfg(test)]
mod tests {
    use turnstone_shared::core::random::Random;

    use super::*;
    use ComparisonVerdict::{Alike, Higher, Lower, TooFewToTell};

    fn results(players: impl IntoIterator<Item = Vec<bool>>) -> PlayerResults {
        let players = (0..).zip(players);
        PlayerResults(
            players.map(|(session, wins)| (Player::Unknown { session, seat: 0 }, wins)).collect(),
        )
    }

    fn one_try_each(winners: usize, players: usize) -> PlayerResults {
        results((0..players).map(|player| vec![player < winners]))
    }

    #[test]
    fn the_verdict_needs_enough_players() {
        for (first, second, expected) in [
            ((10, 50), (35, 50), Higher),
            ((35, 50), (10, 50), Lower),
            ((4, 10), (6, 10), TooFewToTell),
            ((200, 400), (205, 400), Alike),
            ((0, 4), (40, 40), TooFewToTell),
            ((0, 0), (40, 40), TooFewToTell),
        ] {
            let measures =
                one_try_each(first.0, first.1).compare(&one_try_each(second.0, second.1));
            assert_eq!(measures[0].verdict, expected, "{first:?} and {second:?}");
        }
    }

    #[test]
    fn a_player_who_wins_again_and_again_counts_once() {
        let keen =
            results((0..6).map(|player| vec![player < 3; if player == 0 { 500 } else { 1 }]));
        let measures = one_try_each(3, 6).compare(&keen);
        assert_eq!(measures[0].first, measures[0].second);
        assert_eq!(measures[0].verdict, TooFewToTell);
    }

    #[test]
    fn equal_revisions_are_seldom_told_apart() {
        let mut random = Random::from_seed("comparison");
        let mut crowd = || {
            results((0..40).map(|_| {
                let skill = random.below(100);
                (0..=random.below(30)).map(|_| random.below(100) < skill).collect()
            }))
        };
        let verdicts: Vec<_> = (0..400).map(|_| crowd().compare(&crowd())[0].verdict).collect();
        let false_alarms = verdicts.iter().filter(|it| matches!(it, Higher | Lower)).count();
        assert!(false_alarms <= 20, "{false_alarms} in 400");
    }
}
