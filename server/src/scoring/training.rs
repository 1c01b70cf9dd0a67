//! Training's arithmetic: what a puzzle is rated, which one to serve, and when a miss comes back.

use std::ops::RangeInclusive;
use std::time::Duration;

use turnstone_shared::api::Rating;
use turnstone_shared::core::random::Random;

use super::{Glicko, Outcome, after_game};
use crate::platform::clock::millis;

/// With these, the difficulties that the campaigns span start from about 600 to 2100.
const MEDIUM_POINTS: f64 = 1700.0;
const POINTS_A_GRADE: f64 = 600.0;
/// The estimate comes from scripted players, so it is only a rough guide to people.
const ESTIMATE_DEVIATION: f64 = 250.0;
/// A player is served puzzles this far below their rating, of which they win about two in three.
const HEAD_START: f64 = 160.0;
/// The ratings that the generator reaches.
const MAKEABLE: RangeInclusive<f64> = 750.0..=2000.0;

/// How many of the nearest puzzles are weighed, and how many of the latest tries.
pub const CANDIDATES: u32 = 24;
pub const RECENT_TRIES: u32 = 3;
/// In points of distance: what it costs to have just the mechanics of one recent puzzle.
const SAMENESS_COST: f64 = 90.0;
/// So that two players of one rating do not get the same series.
const MOST_CHANCE_POINTS: usize = 80;

/// A puzzle within this of the aim is near it.
pub const NEAR: f64 = 150.0;
/// The pool is topped up for a player with fewer unseen puzzles than this near their aim.
pub const AHEAD: usize = 6;
/// More than the one puzzle that a request uses up, so that a shortage is made good.
pub const SEARCHES_A_REQUEST: usize = 3;
/// Puzzles that nobody has been served are counted in bands of this many points.
const BAND: f64 = 200.0;
const MOST_UNSERVED: usize = 8;

/// Under a day, so that a miss at one evening's play is due at the next.
const FIRST_RETURN: i64 = millis(Duration::from_hours(20));
const MOST_DOUBLINGS: u32 = 5;

/// What choosing needs to know of a puzzle.
pub trait Candidate {
    fn rating(&self) -> f64;
    fn mechanics(&self) -> &[String];
}

pub fn estimate(difficulty: Rating) -> f64 {
    let grades = f64::from(difficulty) - f64::from(Rating::MEDIUM);
    (MEDIUM_POINTS + POINTS_A_GRADE * grades).round()
}

/// The difficulty whose estimate is nearest these points.
pub fn difficulty(points: f64) -> Rating {
    let grades = (points - MEDIUM_POINTS) / POINTS_A_GRADE;
    let off_scale = if grades < 0.0 { Rating::EASIEST } else { Rating::HARDEST };
    Rating::try_from(f64::from(Rating::MEDIUM) + grades).unwrap_or(off_scale)
}

pub fn untried_puzzle(estimate: f64) -> Glicko {
    Glicko { rating: estimate, deviation: ESTIMATE_DEVIATION, ..Glicko::default() }
}

/// A try is a game between a player and a puzzle. This is the new rating of either.
pub fn after_try(own: Glicko, other: Glicko, has_won: bool) -> Glicko {
    after_game(own, other, if has_won { Outcome::Won } else { Outcome::Lost })
}

/// The rating of the puzzle that would suit a player best.
pub fn aim(player: Glicko) -> f64 {
    player.rating - HEAD_START
}

/// What to ask the generator for, for a player with this aim.
pub fn makeable(aim: f64) -> f64 {
    aim.clamp(*MAKEABLE.start(), *MAKEABLE.end())
}

/// One that is near the aim, and unlike the recent ones, whose mechanics are given.
pub fn choose<P: Candidate>(
    candidates: Vec<P>,
    aim: f64,
    recent: &[Vec<String>],
    random: &mut Random,
) -> Option<P> {
    let with_cost = |puzzle: P| {
        let sameness: f64 = recent.iter().map(|other| overlap(puzzle.mechanics(), other)).sum();
        let chance = random.below(MOST_CHANCE_POINTS) as f64;
        ((puzzle.rating() - aim).abs() + SAMENESS_COST * sameness + chance, puzzle)
    };
    let cheapest = candidates.into_iter().map(with_cost).min_by(|a, b| a.0.total_cmp(&b.0));
    cheapest.map(|(_, puzzle)| puzzle)
}

/// From 0, with no mechanic in common, to 1 with the same ones.
fn overlap(one: &[String], other: &[String]) -> f64 {
    let shared = one.iter().filter(|mechanic| other.contains(mechanic)).count();
    shared as f64 / (one.len() + other.len() - shared).max(1) as f64
}

/// The band that holds a rating: its least, and the least of the next.
pub fn band(rating: f64) -> (f64, f64) {
    let least = (rating / BAND).floor() * BAND;
    (least, least + BAND)
}

/// Whether a new puzzle may join those of its band that nobody has been served. It must add to a
/// mechanic that is short, which bounds the pool by bands times mechanics.
pub fn has_room(mechanics: &[String], unserved: &[impl Candidate]) -> bool {
    let count = |mechanic| unserved.iter().filter(|it| it.mechanics().contains(mechanic)).count();
    mechanics.iter().any(|mechanic| count(mechanic) < MOST_UNSERVED)
}

/// When a puzzle comes back that was last missed at a time. Each further miss doubles the wait.
pub fn returns_at(missed_at: i64, misses: u32) -> i64 {
    missed_at + (FIRST_RETURN << misses.saturating_sub(1).min(MOST_DOUBLINGS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Debug, PartialEq)]
    struct Puzzle(f64, Vec<String>);

    impl Candidate for Puzzle {
        fn rating(&self) -> f64 {
            self.0
        }

        fn mechanics(&self) -> &[String] {
            &self.1
        }
    }

    fn needing(mechanics: &[&str]) -> Vec<String> {
        mechanics.iter().map(|&name| name.to_owned()).collect()
    }

    #[test]
    fn difficulties_and_ratings_are_one_scale() {
        let scale = [Rating::EASIEST, Rating::MEDIUM, Rating::HARDEST];
        assert_eq!(scale.map(estimate), [500.0, 1700.0, 2900.0]);
        assert_eq!([-50.0, 1710.0, 9000.0].map(difficulty), scale);
    }

    #[test]
    fn variety_outweighs_a_small_distance_but_not_a_large_one() {
        let ice = Puzzle(1500.0, needing(&["slides"]));
        let recent = vec![ice.1.clone(); 2];
        let mut random = Random::from_seed("variety");
        let mut chosen_over_ice = |rating| {
            let candidates = vec![ice.clone(), Puzzle(rating, needing(&["hounds"]))];
            choose(candidates, 1500.0, &recent, &mut random).unwrap() != ice
        };
        assert!((0..50).all(|_| chosen_over_ice(1580.0) && !chosen_over_ice(1800.0)));
    }

    #[test]
    fn a_band_takes_only_a_puzzle_of_a_mechanic_that_it_is_short_of() {
        let full = vec![Puzzle(1500.0, needing(&["slides", "sight"])); MOST_UNSERVED];
        assert!(has_room(&needing(&["slides"]), &full[1..]));
        assert!(!has_room(&needing(&["slides"]), &full));
        assert!(has_room(&needing(&["slides", "hounds"]), &full));
        assert_eq!(band(1599.0), (1400.0, 1600.0));
    }

    #[test]
    fn each_miss_doubles_the_wait_up_to_about_a_month() {
        let hours = [1, 2, 3, 6, 99].map(|misses| returns_at(0, misses) / 3_600_000);
        assert_eq!(hours, [20, 40, 80, 640, 640]);
    }
}
