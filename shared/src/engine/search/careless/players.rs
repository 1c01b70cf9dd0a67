//! How each careless player chooses its moves.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::explored::{Explored, Look, StepId};
use super::{CarelessPlayer, Greed, Habit, Lookahead, Sample, Tally, Trial};
use crate::core::game::Game;
use crate::core::random::Random;
use crate::engine::search::Inconclusive;
use crate::engine::search::tree::{Id, ROOT};

/// A player that has drawn this many moves, and found none safe, has none.
const MOST_DRAWS: u32 = 512;
/// The player with undo turns back after this many draws without a new position.
const MOST_DRAWS_WITH_UNDO: u32 = 64;
/// How many of an erratic player's moves in a hundred are at random.
const ERRATIC_PERCENT: usize = 20;

type Choice = Result<Option<StepId>, Inconclusive>;

/// How often a player has stood in each place.
#[derive(Default)]
struct Visits(Vec<u32>);

impl Visits {
    fn note(&mut self, look: Look) {
        if let Some(place) = look.place {
            self.0.resize(self.0.len().max(place + 1), 0);
            self.0[place] += 1;
        }
    }

    fn of(&self, look: Look) -> u32 {
        look.place.and_then(|place| self.0.get(place).copied()).unwrap_or(0)
    }
}

/// What a player carries from one try to the next.
struct Mind {
    random: Random,
    habit: Habit,
    most_draws: u32,
    visits: Visits,
    /// The positions that this try has been in. Only the player with undo keeps them.
    seen: FxHashSet<Id>,
}

impl Mind {
    fn new(seed: &str, habit: Habit) -> Self {
        Self {
            random: Random::from_seed(seed),
            habit,
            most_draws: MOST_DRAWS,
            visits: Visits::default(),
            seen: FxHashSet::default(),
        }
    }

    fn begin_try(&mut self) {
        self.visits.0.clear();
        self.seen.clear();
    }

    /// The lower, the better a position looks.
    fn rank(&self, look: Look) -> (u32, u32) {
        let visits = self.visits.of(look);
        match self.habit {
            Habit::NewFirst | Habit::Erratic => (visits, look.distance),
            Habit::NearFirst => (look.distance + visits, visits),
            Habit::Beeline => (visits, look.beeline),
            Habit::Indifferent => (0, 0),
        }
    }
}

impl<G: Game, L: Lookahead<G>> Explored<'_, '_, G, L> {
    pub fn trial(&mut self, par: u32, sample: Sample) -> Result<Trial, Inconclusive> {
        let greedy = self.tally(CarelessPlayer::Greedy, par, sample, |_, _| {})?;
        let wandering =
            self.tally(CarelessPlayer::Wandering, par, sample.after(greedy), |_, _| {})?;
        Ok(Trial { greedy, wandering })
    }

    pub fn shortest_win(
        &mut self,
        player: CarelessPlayer,
        par: u32,
        sample: Sample,
    ) -> Result<Option<Vec<Vec<G::Action>>>, Inconclusive> {
        let mut shortest: Option<Vec<_>> = None;
        self.tally(player, par, sample, |explored, line| {
            if shortest.as_ref().is_none_or(|moves| line.len() < moves.len()) {
                shortest = Some(line.iter().map(|&step| explored.actions(step)).collect());
            }
        })?;
        Ok(shortest)
    }

    /// The moves and undos that the greedy player with undo needs in order to win: the median of
    /// its tries, each of which ends at `most`.
    pub fn presses_with_undo(&mut self, tries: u32, most: u32) -> Result<u32, Inconclusive> {
        let mut mind = Mind { most_draws: MOST_DRAWS_WITH_UNDO, ..Mind::new("undo", L::HABITS[0]) };
        let mut presses = Vec::new();
        for _ in 0..tries {
            presses.push(self.try_with_undo(&mut mind, most)?);
        }
        presses.sort_unstable();
        Ok(presses.get(presses.len() / 2).copied().unwrap_or(most))
    }

    /// For each move of a line, given by the state after it, whether it passes up a safe move that
    /// looks better. The winning move is left out.
    pub fn detours(&mut self, states: &[G::State]) -> Result<Vec<bool>, Inconclusive> {
        let mut visits = Visits::default();
        let mut at = ROOT;
        let mut detours = Vec::new();
        for state in states {
            visits.note(self.look(at));
            let next = self.find(state)?;
            let aims: Vec<_> = self.aims(at)?.filter_map(|aim| self.step(aim).to).collect();
            let mut fresh = aims.iter().map(|&to| self.look(to)).filter(|&it| visits.of(it) == 0);
            let is_aim = aims.contains(&next);
            detours.push(fresh.any(|it| !is_aim || it.distance < self.look(next).distance));
            at = next;
        }
        Ok(detours)
    }

    /// That of the player's best habit.
    fn tally(
        &mut self,
        player: CarelessPlayer,
        par: u32,
        mut sample: Sample,
        mut on_win: impl FnMut(&mut Self, &[StepId]),
    ) -> Result<Tally, Inconclusive> {
        let habits: &[_] = match player {
            CarelessPlayer::Greedy => L::HABITS,
            CarelessPlayer::Wandering => &[Habit::Indifferent],
        };
        let allowance = player.allowance(par);
        let mut tallies = Vec::new();
        for &habit in habits {
            let mut mind = Mind::new(&format!("{} {player}", sample.seed), habit);
            let mut tally = Tally::default();
            while !sample.is_complete(tally) {
                tally.tries += 1;
                let Some(line) = self.try_once(player, &mut mind, allowance)? else {
                    tally.turns += u64::from(allowance);
                    continue;
                };
                tally.wins += 1;
                tally.turns += line.len() as u64;
                on_win(self, &line);
            }
            sample = sample.after(tally);
            tallies.push(tally);
        }
        let success = |it: &Tally| (10_000 * it.wins / it.tries, Reverse(it.turns));
        Ok(tallies.into_iter().max_by_key(success).unwrap_or_default())
    }

    /// The line, if it wins.
    fn try_once(
        &mut self,
        player: CarelessPlayer,
        mind: &mut Mind,
        allowance: u32,
    ) -> Result<Option<Vec<StepId>>, Inconclusive> {
        self.begin_try();
        mind.begin_try();
        let mut at = ROOT;
        let mut line = Vec::new();
        for _ in 0..allowance {
            let choice = match player {
                CarelessPlayer::Greedy => self.choose_greedily(at, mind)?,
                CarelessPlayer::Wandering => self.wander(at, mind)?,
            };
            let Some(step) = choice else { break };
            line.push(step);
            let Some(next) = self.step(step).to else { return Ok(Some(line)) };
            at = next;
        }
        Ok(None)
    }

    /// Goes depth first, and undoes a move when nothing new is left after it.
    fn try_with_undo(&mut self, mind: &mut Mind, most: u32) -> Result<u32, Inconclusive> {
        self.begin_try();
        mind.begin_try();
        let mut at = ROOT;
        let mut earlier = Vec::new();
        for presses in 1..most {
            mind.seen.insert(at);
            let choice = match self.choose_greedily(at, mind)? {
                None if L::GREED == Greed::Nearest => self.choose_at_random(at, mind)?,
                choice => choice,
            };
            if let Some(step) = choice {
                let Some(next) = self.step(step).to else { return Ok(presses) };
                earlier.push(at);
                at = next;
            } else if let Some(before) = earlier.pop() {
                at = before;
            } else {
                // Its draws have missed the way, so it looks at everything again.
                mind.seen.clear();
            }
        }
        Ok(most)
    }

    fn choose_greedily(&mut self, at: Id, mind: &mut Mind) -> Choice {
        mind.visits.note(self.look(at));
        let is_picky = mind.habit != Habit::Erratic || !mind.random.chance(ERRATIC_PERCENT);
        let aims = self.aims(at)?;
        match self.pick(aims, is_picky, mind) {
            None if L::GREED == Greed::Progress => self.choose_at_random(at, mind),
            choice => Ok(choice),
        }
    }

    fn wander(&mut self, at: Id, mind: &mut Mind) -> Choice {
        if L::WANDERER_SEEKS_WINS
            && let Some(win) = self.aims(at)?.find(|&aim| self.step(aim).to.is_none())
        {
            return Ok(Some(win));
        }
        self.choose_at_random(at, mind)
    }

    fn choose_at_random(&mut self, at: Id, mind: &mut Mind) -> Choice {
        for _ in 0..mind.most_draws {
            let Some(chosen) = self.any_move(at, &mut mind.random) else {
                let aims = self.aims(at)?;
                return Ok(self.pick(aims, false, mind));
            };
            if let Some(step) = self.try_move(at, chosen)?
                && self.step(step).to.is_none_or(|to| !mind.seen.contains(&to))
            {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// A win if there is one. Otherwise any of the aims, or if picky any of those that look best.
    fn pick(&self, aims: Range<StepId>, is_picky: bool, mind: &mut Mind) -> Option<StepId> {
        let mut best = None;
        let mut ties = 0;
        for aim in aims {
            let step = self.step(aim);
            let Some(to) = step.to else { return Some(aim) };
            if mind.seen.contains(&to) {
                continue;
            }
            let rank = is_picky.then(|| (mind.rank(self.look(to)), step.walk));
            if best.is_none_or(|(least, _)| rank < least) {
                best = Some((rank, aim));
                ties = 1;
            } else if best.is_some_and(|(least, _)| rank == least) {
                ties += 1;
                if mind.random.below(ties) == 0 {
                    best = Some((rank, aim));
                }
            }
        }
        best.map(|(_, aim)| aim)
    }
}
