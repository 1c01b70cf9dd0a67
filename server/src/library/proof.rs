//! Replaying a line of play, to see that it wins.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde_json::Value;
use turnstone_shared::api::Rating;
use turnstone_shared::command::ShellAction;
use turnstone_shared::erased::{AnyLevel, json};
use turnstone_shared::game::{Seat, Setup, Status};

use crate::error::{Error, Result};

/// An estimate is bounded in positions, but on a huge board each one is slow.
const LONGEST_ESTIMATE: Duration = Duration::from_secs(10);

pub struct Proof {
    /// JSON Lines: the winning line alone, without what was undone or restarted.
    pub actions: String,
    pub turns: u32,
    pub difficulty: Option<Rating>,
}

impl Proof {
    /// The shortest of a solution, which must win, and those earlier wins that still do.
    pub fn shortest(
        level: &dyn AnyLevel,
        solution: Option<&[Value]>,
        past_wins: &[String],
    ) -> Result<Self> {
        let offered = solution.map(|actions| Self::replay(level, actions)).transpose()?;
        let earlier = past_wins.iter().filter_map(|lines| {
            let actions: Result<Vec<_>, _> = lines.lines().map(serde_json::from_str).collect();
            Self::replay(level, &actions.ok()?).ok()
        });
        let shortest = offered.into_iter().chain(earlier).min_by_key(|proof| proof.turns);
        let shortest = shortest.ok_or(Error::ProofNeeded)?;
        Ok(Self { difficulty: shortest.rate(level), ..shortest })
    }

    fn rate(&self, level: &dyn AnyLevel) -> Option<Rating> {
        let line: Result<Vec<_>, _> = self.actions.lines().map(serde_json::from_str).collect();
        let deadline = Instant::now() + LONGEST_ESTIMATE;
        let estimate = level.solver()?.estimate(&line.ok()?, &mut |_| {
            if Instant::now() < deadline {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        Some(estimate?.rating)
    }

    fn replay(level: &dyn AnyLevel, actions: &[Value]) -> Result<Self> {
        let mut run = level.start(&Setup::default());
        for (number, action) in (1..).zip(actions) {
            run.apply(Seat::FIRST, action).map_err(|refusal| {
                Error::BadProof(format!("Action {number} of the solution is refused: {refusal}"))
            })?;
        }
        let history = run.history().filter(|_| run.status(Seat::FIRST) == Status::Won);
        let history =
            history.ok_or_else(|| Error::BadProof("The solution does not win.".to_owned()))?;

        let restart = json(&ShellAction::Restart);
        let done = &history.steps[..history.position];
        let line = done.rsplit(|step| step.get() == restart.get()).next().unwrap_or_default();
        let actions = line.iter().flat_map(|action| [action.get(), "\n"]).collect();
        Ok(Self { actions, turns: run.turns(), difficulty: None })
    }
}
