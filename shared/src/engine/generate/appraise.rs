//! Solving and scoring one candidate.

use std::cmp::Reverse;

use super::{Generate, Request, Sketch};
use crate::core::game::Setup;
use crate::core::problem::Findings;
use crate::engine::search::{
    self, Aim, Answer, Budget, Estimate, Mechanic, Precision, SearchProgress, Solution, unwatched,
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
    /// A rough one, worked out only if it meets the request.
    pub estimate: Option<Estimate>,
    pub score: Score,
}

/// Greater is better. Each field decides only between equals in those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    /// How far it is from meeting the request.
    pub shortfall: Reverse<u32>,
    /// Whether it resists careless players firmly, or need not. Among thousands of candidates,
    /// some would resist narrowly by luck.
    pub holds_out: bool,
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
            0 => Some(self.estimate::<G>(&level, &line, Precision::Rough)?),
            _ => None,
        };
        merit += estimate.map_or(0, |estimate| self.worth(&estimate));
        let holds_out =
            estimate.is_some_and(|it| !request.wants_resistance() || it.trial.resists_firmly());
        let score = Score { shortfall: Reverse(shortfall), holds_out, merit };
        Some(Candidate { sketch, draft, level, line, par, unneeded, estimate, score })
    }

    /// Holds a rough verdict that the candidate resists against a full trial.
    pub fn confirm<G: Generate>(&mut self, candidate: &mut Candidate<G>) {
        if candidate.score.holds_out && self.request.wants_resistance() {
            let Candidate { level, par, .. } = &*candidate;
            let trial =
                self.counting(|watcher| search::trial::<G>(level, *par, "confirm", watcher));
            candidate.score.holds_out = trial.is_some_and(|it| it.resists_firmly());
        }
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

    /// Being harder than asked is half as bad as being easier. Where the level should resist, what
    /// leads there counts twice more, so that the climb goes on past the difficulty asked for.
    fn worth(&self, estimate: &Estimate) -> i64 {
        let points = estimate.points();
        let wanted = self.request.difficulty.map(|it| it.points(Estimate::HARDEST_POINTS));
        let excess = wanted.map_or(0, |wanted| points.saturating_sub(wanted));
        let resistance = if self.request.wants_resistance() { estimate.resistance() } else { 0 };
        i64::from(points + 2 * resistance) - i64::from(3 * excess / 2) + estimate.appeal()
    }

    fn solve<G: Generate>(&mut self, level: &G::Level) -> Answer<G::Action> {
        let start = G::start(level, &Setup::default());
        let budget = Budget::of_nodes(G::SEARCH_NODES);
        self.counting(|watcher| search::solve::<G>(level, &start, Aim::Shortest, budget, watcher))
    }

    pub fn estimate<G: Generate>(
        &mut self,
        level: &G::Level,
        line: &[G::Action],
        precision: Precision,
    ) -> Option<Estimate> {
        self.counting(|watcher| search::estimate::<G>(level, line, precision, watcher))
    }

    fn counting<T>(&mut self, work: impl FnOnce(search::Watcher) -> T) -> T {
        let before = self.spent;
        work(&mut |progress: &SearchProgress| {
            self.spent = before + progress.nodes;
            unwatched(progress)
        })
    }
}
