//! Counts the levels that resist careless players.

use std::fmt;

use turnstone_shared::engine::search::{AnySolver, Trial, unwatched};

/// Any level resists if its bombs are few enough, so those that need a budget are counted apart.
const BUDGET: &str = "budget";

/// How careless players fared on one level.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub trial: Trial,
    /// Whether it resists, and would not without its budget.
    pub owes_budget: bool,
}

impl Verdict {
    pub fn of(solver: &dyn AnySolver, par: u32, trial: Trial) -> Self {
        let unlimited = solver.without(BUDGET).filter(|_| trial.resists());
        let unlimited = unlimited.and_then(|it| it.trial(par, Trial::SEED, &mut unwatched));
        Self { trial, owes_budget: unlimited.is_some_and(|it| !it.resists()) }
    }
}

#[derive(Debug, Default)]
pub struct Resistance {
    levels: u32,
    resisting: u32,
    owed_to_budget: u32,
    /// The levels that the greedy player wins more than one try in ten.
    lost_to_greed: u32,
}

impl Resistance {
    pub fn count(&mut self, Verdict { trial, owes_budget }: Verdict) {
        self.levels += 1;
        self.resisting += u32::from(trial.resists());
        self.owed_to_budget += u32::from(owes_budget);
        self.lost_to_greed += u32::from(!trial.greedy.is_resisted());
    }
}

impl fmt::Display for Resistance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} resist", self.resisting, self.levels)?;
        if self.owed_to_budget > 0 {
            write!(f, ", {} of them only with their budget", self.owed_to_budget)?;
        }
        write!(f, "; the greedy player beats {}", self.lost_to_greed)
    }
}
