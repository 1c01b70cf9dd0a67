//! A stand-in for a person at a puzzle: it follows a winning line, but now and then it slips.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use serde_json::Value;

use super::{Aim, Budget, Puzzle, solve, unwatched};
use crate::core::digest::{Digest, Encoder};
use crate::core::game::{Seat, Setup, Status};
use crate::core::random::Random;
use crate::engine::contest::BotSkill;

/// For finding a way on after a slip. It is small, as a person's would be.
const RETHINK: Budget = Budget { nodes: 20_000, ..Budget::HINT };
/// Moves made without a plan before it gives up.
const PATIENCE: u32 = 20;
const MOST_REMEMBERED_PLANS: usize = 10_000;

/// Plays one level again and again. Each game depends on its seed alone.
pub trait AnyNoisySolver: Send {
    /// Begins a game.
    fn begin(&mut self, seed: &str, skill: BotSkill);

    /// Its next action, which is legal. `None` once the game is over or it has given up.
    fn next_action(&mut self) -> Option<Value>;
}

pub(super) struct NoisySolver<G: Puzzle> {
    level: Arc<G::Level>,
    opening: Vec<G::Action>,
    /// What the search said of each position that a slip led to. Games often slip alike.
    plans: HashMap<Digest, Option<Vec<G::Action>>>,
    game: Option<Attempt<G>>,
}

struct Attempt<G: Puzzle> {
    state: G::State,
    plan: VecDeque<G::Action>,
    random: Random,
    slip_percent: usize,
    patience: u32,
}

impl<G: Puzzle> NoisySolver<G> {
    /// Without a `proof` to follow, it searches for a win first.
    pub fn new(level: Arc<G::Level>, proof: Option<Vec<G::Action>>) -> Self {
        let search =
            || winning_line::<G>(&level, &G::start(&level, &Setup::default()), Budget::HINT);
        let opening = proof.or_else(search).unwrap_or_default();
        Self { level, opening, plans: HashMap::new(), game: None }
    }

    /// If it finds no new win, it carries on with the old plan as if nothing had happened.
    fn rethink(&mut self, game: &mut Attempt<G>) {
        if self.plans.len() >= MOST_REMEMBERED_PLANS {
            self.plans.clear();
        }
        let mut encoder = Encoder::default();
        G::encode(&game.state, &mut encoder);
        let search = || winning_line::<G>(&self.level, &game.state, RETHINK);
        if let Some(plan) = self.plans.entry(encoder.digest()).or_insert_with(search) {
            game.plan = plan.iter().cloned().collect();
        }
    }

    fn advance(&mut self, game: &mut Attempt<G>) -> Option<G::Action> {
        if G::status(&self.level, &game.state, Seat::FIRST) != Status::Playing {
            return None;
        }
        if !game.random.chance(game.slip_percent) {
            while let Some(action) = game.plan.pop_front() {
                if game.try_action(&self.level, &action) {
                    return Some(action);
                }
            }
        }
        if game.plan.is_empty() {
            game.patience = game.patience.checked_sub(1)?;
        }
        let mut actions: Vec<_> = G::actions(&self.level, &game.state).collect();
        game.random.shuffle(&mut actions);
        let slip = actions.into_iter().find(|action| game.try_action(&self.level, action))?;
        self.rethink(game);
        Some(slip)
    }
}

impl<G: Puzzle> Attempt<G> {
    fn try_action(&mut self, level: &G::Level, action: &G::Action) -> bool {
        let played = G::apply(level, &self.state, Seat::FIRST, action);
        played.map(|(state, _)| self.state = state).is_ok()
    }
}

impl<G: Puzzle> AnyNoisySolver for NoisySolver<G> {
    fn begin(&mut self, seed: &str, skill: BotSkill) {
        self.game = Some(Attempt {
            state: G::start(&self.level, &Setup::default()),
            plan: self.opening.iter().cloned().collect(),
            random: Random::from_seed(seed),
            slip_percent: match skill {
                BotSkill::Easy => 20,
                BotSkill::Medium => 8,
                BotSkill::Hard => 2,
            },
            patience: PATIENCE,
        });
    }

    fn next_action(&mut self) -> Option<Value> {
        let mut game = self.game.take()?;
        let action = self.advance(&mut game)?;
        self.game = Some(game);
        serde_json::to_value(action).ok()
    }
}

fn winning_line<G: Puzzle>(
    level: &G::Level,
    state: &G::State,
    budget: Budget,
) -> Option<Vec<G::Action>> {
    let answer = solve::<G>(level, state, Aim::AnyWin, budget, &mut unwatched);
    Some(answer.solution()?.actions().cloned().collect())
}

#[cfg(test)]
mod tests {
    use super::super::toy::{Map, Toy};
    use super::*;

    /// Five steps to the goal, with a pit beside each.
    fn games(skill: BotSkill) -> Vec<Vec<Value>> {
        let roads: Vec<_> =
            (0..5).flat_map(|place| [(place, place + 1, 1), (place, 9, 1)]).collect();
        let mut solver = NoisySolver::<Toy>::new(Arc::new(Map::new(5, &roads)), None);
        let play = |seed: u32| {
            solver.begin(&seed.to_string(), skill);
            std::iter::from_fn(|| solver.next_action()).collect()
        };
        (0..200).map(play).collect()
    }

    #[test]
    fn more_skill_wins_more_and_a_seed_always_plays_alike() {
        let is_win = |game: &&Vec<Value>| game.last() == Some(&8.into());
        let wins = BotSkill::ALL.map(|skill| games(skill).iter().filter(is_win).count());
        assert!(0 < wins[0] && wins[0] < wins[1] && wins[1] < wins[2] && wins[2] < 200, "{wins:?}");
        assert_eq!(games(BotSkill::Easy), games(BotSkill::Easy));
    }
}
