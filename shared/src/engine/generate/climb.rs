//! The search among sketches: climbs from fresh starts, and then a pruning of the best.

use super::appraise::{Appraiser, Candidate, Score};
use super::{Generate, GenerateError, GeneratorProgress, Request, Sketch};
use crate::core::random::Random;
use crate::engine::search::{Estimate, Flow, Precision};

/// A climb ends after this many candidates without a new best, and this many more for each unit of
/// effort, so that a long search goes deeper as well as wider.
const PATIENCE: u32 = 300;
const PATIENCE_PER_EFFORT: u32 = 30;
/// How much merit a climb may give up, below its best, to get off a plateau.
const SLACK: i64 = 14;
/// With no level found, the search goes on for this many times its effort.
const OVERTIME: u64 = 5;
/// And for this many, if the request can be met but no level resists as it should.
const OVERTIME_TO_RESIST: u64 = 20;

/// A level that meets its request.
pub(super) struct BestLevel<G: Generate> {
    pub draft: G::Draft,
    pub line: Vec<G::Action>,
    pub estimate: Estimate,
    pub needs: Vec<&'static str>,
}

pub(super) struct Climber<'a, G: Generate> {
    request: &'a Request,
    watcher: &'a mut dyn FnMut(&GeneratorProgress) -> Flow,
    random: Random,
    appraiser: Appraiser<'a>,
    candidates: u32,
    best: Option<Candidate<G>>,
}

impl<'a, G: Generate> Climber<'a, G> {
    pub fn new(
        request: &'a Request,
        watcher: &'a mut dyn FnMut(&GeneratorProgress) -> Flow,
    ) -> Self {
        let random = Random::from_seed(&request.seed);
        let appraiser = Appraiser { request, spent: 0 };
        Self { request, watcher, random, appraiser, candidates: 0, best: None }
    }

    pub fn make(mut self) -> Result<BestLevel<G>, GenerateError> {
        while self.has_time() {
            self.climb()?;
        }
        self.prune()?;
        let Self { best, mut appraiser, candidates, .. } = self;
        let fitting = best.as_ref().filter(|best| best.estimate.is_some());
        let estimate =
            fitting.and_then(|it| appraiser.estimate::<G>(&it.level, &it.line, Precision::Full));
        let nearest = best.as_ref().map(describe);
        let Some((Candidate { draft, level, line, par, .. }, estimate)) = best.zip(estimate) else {
            return Err(GenerateError::NotFound { candidates, nearest });
        };
        let needed = G::MECHANICS.iter().filter(|it| appraiser.weigh(&level, par, it) > 0);
        Ok(BestLevel { draft, line, estimate, needs: needed.map(|it| it.name).collect() })
    }

    /// Takes any change that leaves it within [`SLACK`] of the best that this climb has seen.
    fn climb(&mut self) -> Result<(), GenerateError> {
        let mut sketch = G::Sketch::new(self.request, &mut self.random);
        let Some(mut record) = self.try_out(sketch.clone(), u32::MAX)? else { return Ok(()) };
        let mut fruitless = 0;
        let patience = PATIENCE + PATIENCE_PER_EFFORT * self.request.effort;
        while self.has_time() && fruitless < patience {
            fruitless += 1;
            let changed = self.vary(&sketch);
            if changed == sketch {
                continue;
            }
            let Some(score) = self.try_out(changed.clone(), record.shortfall.0)? else { continue };
            if score >= (Score { merit: record.merit - SLACK, ..record }) {
                sketch = changed;
            }
            if score > record {
                record = score;
                fruitless = 0;
            }
        }
        Ok(())
    }

    /// Some ideas work only as two changes together.
    fn vary(&mut self, sketch: &G::Sketch) -> G::Sketch {
        let mut changed = sketch.clone();
        if self.random.chance(20)
            && let Some(simpler) = self.random.pick(&sketch.simplifications())
        {
            changed = simpler.clone();
        } else {
            changed.mutate(self.request, &mut self.random);
        }
        while self.random.chance(35) {
            changed.mutate(self.request, &mut self.random);
        }
        changed
    }

    /// Takes pieces off the best level until each one left is worth its cost.
    fn prune(&mut self) -> Result<(), GenerateError> {
        while let Some(best) = self.best.as_ref().filter(|best| best.estimate.is_some()) {
            let before = best.score;
            let simpler = best.sketch.simplifications();
            let mut is_better = false;
            for sketch in simpler {
                is_better |= self.try_out(sketch, 0)? > Some(before);
            }
            if !is_better {
                break;
            }
        }
        Ok(())
    }

    /// Scores a sketch, and keeps it if it is the best so far.
    fn try_out(
        &mut self,
        sketch: G::Sketch,
        tolerated: u32,
    ) -> Result<Option<Score>, GenerateError> {
        let to_beat = self.best.as_ref().map(|best| best.score);
        let mut candidate = self.appraiser.appraise::<G>(sketch, tolerated);
        if let Some(contender) = candidate.as_mut().filter(|it| Some(it.score) > to_beat) {
            self.appraiser.confirm(contender);
        }
        let score = candidate.as_ref().map(|candidate| candidate.score);
        if score > to_beat {
            self.best = candidate;
        }
        self.candidates += 1;
        let percent = (100 * self.appraiser.spent / self.allowance()).min(100) as u8;
        let progress =
            GeneratorProgress { candidates: self.candidates, percent, best: self.best_estimate() };
        (self.watcher)(&progress).continue_value().ok_or(GenerateError::Stopped)?;
        Ok(score)
    }

    fn has_time(&self) -> bool {
        let rounds = match &self.best {
            Some(best) if best.score.holds_out => 1,
            Some(best) if best.estimate.is_some() => OVERTIME_TO_RESIST,
            _ => OVERTIME,
        };
        self.appraiser.spent < rounds * self.allowance()
    }

    fn allowance(&self) -> u64 {
        u64::from(self.request.effort) * G::EFFORT_NODES
    }

    fn best_estimate(&self) -> Option<Estimate> {
        self.best.as_ref()?.estimate
    }
}

fn describe<G: Generate>(Candidate { par, unneeded, .. }: &Candidate<G>) -> String {
    match unneeded[..] {
        [] => format!("had par {par}"),
        _ => format!("had par {par} and did not need {}", unneeded.join(" or ")),
    }
}
