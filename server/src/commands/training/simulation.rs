//! Players of known skill, who are served and rated by the server's own arithmetic.
//!
//! Only the people and the generator are modelled: a player wins by Elo's curve, against a true
//! rating that the puzzle's estimate misses by a random error.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use turnstone_shared::core::random::Random;

use crate::scoring::Glicko;
use crate::scoring::training::{self, AHEAD, CANDIDATES, Candidate, NEAR, RECENT_TRIES};
use crate::services::training::puzzle::Puzzle;

pub const RANKED_AFTER: usize = 30;
pub const THEN_PLAYED: usize = 100;
const SKILLS: RangeInclusive<f64> = 1000.0..=2100.0;
const DISTANT: f64 = 200.0;
const ON_TARGET: RangeInclusive<f64> = 0.55..=0.8;
/// The standard deviation by which the generator misses the rating that it is asked for.
const GENERATOR_ERROR: f64 = 100.0;

pub struct Setting<'a> {
    pub stock: &'a [Puzzle],
    pub sites: usize,
    /// Of each site.
    pub players: usize,
    pub error: f64,
}

#[derive(Default)]
pub struct Player {
    skill: f64,
    rating: Glicko,
    seen: HashSet<usize>,
    recent: Vec<Vec<String>>,
    /// Their rating after [`RANKED_AFTER`] puzzles, and their wins since.
    ranked_at: f64,
    wins: u32,
}

#[derive(Clone, Copy)]
struct Modelled<'a> {
    index: usize,
    truth: f64,
    rating: Glicko,
    mechanics: &'a [String],
}

impl Candidate for Modelled<'_> {
    fn rating(&self) -> f64 {
        self.rating.rating
    }

    fn mechanics(&self) -> &[String] {
        self.mechanics
    }
}

struct Site<'a> {
    setting: &'a Setting<'a>,
    puzzles: Vec<Modelled<'a>>,
    random: Random,
}

/// The players of every site, each of whom has played in turn with the others of theirs.
pub fn run(setting: &Setting, seed: &str) -> Vec<Player> {
    let mut everyone = Vec::new();
    for number in 0..setting.sites {
        let random = Random::from_seed(&format!("{seed}-{number}"));
        let mut site = Site { setting, puzzles: Vec::new(), random };
        for puzzle in setting.stock {
            site.add(training::estimate(puzzle.difficulty), &puzzle.mechanics);
        }
        let mut players: Vec<_> = (0..setting.players).map(|_| site.newcomer()).collect();
        for _ in 0..RANKED_AFTER + THEN_PLAYED {
            players.iter_mut().for_each(|player| site.play(player));
        }
        everyone.extend(players);
    }
    everyone
}

impl<'a> Site<'a> {
    fn newcomer(&mut self) -> Player {
        let skill = SKILLS.start() + (SKILLS.end() - SKILLS.start()) * self.uniform();
        Player { skill, ..Player::default() }
    }

    fn add(&mut self, estimate: f64, mechanics: &'a [String]) {
        let truth = estimate + self.setting.error * self.normal();
        let rating = training::untried_puzzle(estimate);
        self.puzzles.push(Modelled { index: self.puzzles.len(), truth, rating, mechanics });
    }

    fn play(&mut self, player: &mut Player) {
        let aim = training::aim(player.rating);
        let unseen = self.unseen(player, aim);
        let Some(puzzle) = training::choose(unseen, aim, &player.recent, &mut self.random) else {
            return;
        };
        player.seen.insert(puzzle.index);
        self.top_up(player, training::makeable(aim));

        let won = self.uniform() < 1.0 / (1.0 + 10_f64.powf((puzzle.truth - player.skill) / 400.0));
        self.puzzles[puzzle.index].rating = training::after_try(puzzle.rating, player.rating, !won);
        player.rating = training::after_try(player.rating, puzzle.rating, won);
        player.recent.insert(0, puzzle.mechanics.to_vec());
        player.recent.truncate(RECENT_TRIES as usize);
        if player.seen.len() <= RANKED_AFTER {
            player.ranked_at = player.rating.rating;
        } else {
            player.wins += u32::from(won);
        }
    }

    fn unseen(&self, player: &Player, aim: f64) -> Vec<Modelled<'a>> {
        let mut unseen = self.puzzles.clone();
        unseen.retain(|puzzle| !player.seen.contains(&puzzle.index));
        unseen.sort_by(|a, b| (a.rating() - aim).abs().total_cmp(&(b.rating() - aim).abs()));
        unseen.truncate(CANDIDATES as usize);
        unseen
    }

    /// A new puzzle is like one of the stock, and no easier or harder than all of it.
    fn top_up(&mut self, player: &Player, aim: f64) {
        let stock = self.setting.stock;
        for _ in 0..training::SEARCHES_A_REQUEST {
            let unseen = self.puzzles.iter().filter(|it| !player.seen.contains(&it.index));
            if unseen.filter(|it| (it.rating() - aim).abs() <= NEAR).count() >= AHEAD {
                return;
            }
            let wanted = aim + GENERATOR_ERROR * self.normal();
            let gap = |it: &&Puzzle| (training::estimate(it.difficulty) - wanted).abs() as u32;
            let Some((nearest, like)) = stock.iter().min_by_key(gap).zip(self.random.pick(stock))
            else {
                return;
            };
            self.add(training::estimate(nearest.difficulty), &like.mechanics);
        }
    }

    fn uniform(&mut self) -> f64 {
        const STEPS: usize = 1 << 30;
        self.random.below(STEPS) as f64 / STEPS as f64
    }

    /// Near enough: twelve uniform numbers add up to a variance of one.
    fn normal(&mut self) -> f64 {
        (0..12).map(|_| self.uniform() - 0.5).sum()
    }
}

/// Shares are from 0 to 1.
#[derive(Debug)]
pub struct Figures {
    pub pairs_in_order: f64,
    pub distant_pairs_in_order: f64,
    pub mean_error: f64,
    pub won: f64,
    pub won_range: (f64, f64),
    pub players_on_target: f64,
}

impl Figures {
    pub fn of(players: &[Player]) -> Self {
        let in_order = |least_gap: f64| {
            let pairs = players.iter().flat_map(|a| players.iter().map(move |b| (a, b)));
            let pairs = pairs.filter(|(a, b)| a.skill - b.skill > least_gap);
            mean(pairs.map(|(a, b)| f64::from(a.ranked_at > b.ranked_at)))
        };
        let won = || players.iter().map(|it| f64::from(it.wins) / THEN_PLAYED as f64);
        Self {
            pairs_in_order: in_order(0.0),
            distant_pairs_in_order: in_order(DISTANT),
            mean_error: mean(players.iter().map(|it| (it.ranked_at - it.skill).abs())),
            won: mean(won()),
            won_range: (won().fold(1.0, f64::min), won().fold(0.0, f64::max)),
            players_on_target: mean(won().map(|share| f64::from(ON_TARGET.contains(&share)))),
        }
    }
}

fn mean(numbers: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = numbers.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    sum / count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::services::catalog::shipped::campaigns;
    use crate::services::training::puzzle::read_stock;

    #[test]
    fn thirty_puzzles_rank_players_who_then_win_about_two_in_three_alone_or_together() {
        for stock in campaigns().unwrap().iter().filter_map(|campaign| campaign.training) {
            let stock = &read_stock(stock).unwrap();
            for (sites, players) in [(40, 1), (2, 20)] {
                let setting = Setting { stock, sites, players, error: 200.0 };
                let figures = Figures::of(&run(&setting, "test"));
                assert!(figures.distant_pairs_in_order > 0.95, "{figures:?}");
                assert!(figures.players_on_target >= 0.95, "{figures:?}");
            }
        }
    }
}
