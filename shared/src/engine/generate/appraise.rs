//! Solving and scoring one candidate.

use std::cmp::Reverse;

use super::{Generate, Request, Sketch};
use crate::core::game::Setup;
use crate::core::problem::Findings;
use crate::engine::search::{
    self, Aim, Answer, Budget, Estimate, Mechanic, SearchProgress, Solution, unwatched,
};

/// A mechanic that is not needed is as far from the request as this many turns of par.
const SHORTFALL_PER_MECHANIC: u32 = 2;
/// A mechanic earns this for each turn by which it changes par, up to [`DECISIVE_TURNS`].
const POINTS_PER_TURN_CHANGED: u32 = 5;
const DECISIVE_TURNS: u32 = 4;

/// A winnable level with a proven par.
pub(super) struct Candidate<G: Generate> {
    pub sketch: G::Sketch,
    pub draft: G::Draft,
    pub level: G::Level,
    pub line: Vec<G::Action>,
    pub par: u32,
    /// The mechanics that were asked for and are not needed.
    pub unneeded: Vec<&'static str>,
    /// Worked out only if it meets the request.
    pub estimate: Option<Estimate>,
    pub score: Score,
}

/// Greater is better. No merit makes up for a shortfall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    /// How far it is from meeting the request.
    pub shortfall: Reverse<u32>,
    pub merit: i64,
}

pub(super) struct Appraiser<'a> {
    pub request: &'a Request,
    /// The nodes spent so far.
    pub spent: u64,
}

impl Appraiser<'_> {
    /// `None` if it is no level, has no proven par, or falls short by more than `tolerated`.
    /// The cheap tests come first, since most candidates fail one.
    pub fn appraise<G: Generate>(
        &mut self,
        sketch: G::Sketch,
        tolerated: u32,
    ) -> Option<Candidate<G>> {
        self.spent += G::CANDIDATE_NODES;
        let request = self.request;
        let draft = sketch.draft()?;
        let mut findings = Findings::default();
        let level = G::check(&draft, &mut findings).filter(|_| findings.is_empty())?;
        let Answer::Solved(Solution { turns: par, optimal: true, moves }) = self.solve::<G>(&level)
        else {
            return None;
        };
        let line: Vec<_> = moves.into_iter().flatten().collect();
        let mut shortfall = request.par.gap(par);
        let mut merit = -i64::from(sketch.clutter(&level, &line));
        let mut unneeded = Vec::new();
        for mechanic in G::MECHANICS.iter().filter(|it| request.needs.iter().any(|n| n == it.name))
        {
            (shortfall <= tolerated).then_some(())?;
            let change = self.weigh(&level, par, mechanic);
            merit += i64::from(POINTS_PER_TURN_CHANGED * change);
            if change == 0 {
                shortfall += SHORTFALL_PER_MECHANIC;
                unneeded.push(mechanic.name);
            }
        }
        (shortfall <= tolerated).then_some(())?;
        let estimate = match shortfall {
            0 => Some(self.estimate::<G>(&level, &line)?),
            _ => None,
        };
        merit += estimate.map_or(0, |estimate| self.worth::<G>(&estimate));
        let score = Score { shortfall: Reverse(shortfall), merit };
        Some(Candidate { sketch, draft, level, line, par, unneeded, estimate, score })
    }

    /// The turns by which a mechanic is proven to change par, up to [`DECISIVE_TURNS`].
    pub fn weigh<G: Generate>(&mut self, level: &G::Level, par: u32, it: &Mechanic<G>) -> u32 {
        match self.solve::<G>(&(it.switch_off)(level)) {
            Answer::Unsolvable => DECISIVE_TURNS,
            Answer::Solved(Solution { turns, optimal, .. }) if optimal || turns < par => {
                turns.abs_diff(par).min(DECISIVE_TURNS)
            }
            Answer::Solved(_) | Answer::Unknown(_) => 0,
        }
    }

    fn worth<G: Generate>(&self, estimate: &Estimate) -> i64 {
        let points = estimate.points();
        match self.request.difficulty.map(|rating| rating.points(G::HARDEST_POINTS)) {
            Some(wanted) => i64::from(wanted) - i64::from(points.abs_diff(wanted)),
            None => points.into(),
        }
    }

    fn solve<G: Generate>(&mut self, level: &G::Level) -> Answer<G::Action> {
        let start = G::start(level, &Setup::default());
        let budget = Budget::of_nodes(G::SEARCH_NODES);
        self.counting(|watcher| search::solve::<G>(level, &start, Aim::Shortest, budget, watcher))
    }

    fn estimate<G: Generate>(&mut self, level: &G::Level, line: &[G::Action]) -> Option<Estimate> {
        self.counting(|watcher| search::estimate::<G>(level, line, G::ESTIMATE_NODES, watcher))
    }

    fn counting<T>(&mut self, work: impl FnOnce(search::Watcher) -> T) -> T {
        let before = self.spent;
        work(&mut |progress: &SearchProgress| {
            self.spent = before + progress.nodes;
            unwatched(progress)
        })
    }
}
