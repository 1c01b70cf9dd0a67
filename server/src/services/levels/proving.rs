//! Choosing the proof that a puzzle is published with, and estimating its difficulty.

use std::time::Duration;

use turnstone_shared::api::Rating;
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::engine::proof::{Proof, ProofError};

use crate::platform::error::{Error, Result};
use crate::platform::scheduler::Work;

/// An estimate is bounded in positions, but on a huge board each one is slow.
const LONGEST_ESTIMATE: Duration = Duration::from_secs(10);
const LONGEST_REPLAY: Duration = Duration::from_secs(30);

pub struct Proven {
    pub proof: Proof,
    pub par: u32,
    pub difficulty: Option<Rating>,
}

/// The shortest of a solution, which must win, and those earlier wins that still do. The time that
/// replaying them takes comes out of the estimate's.
pub fn shortest(
    level: &dyn AnyLevel,
    solution: Option<Proof>,
    past_wins: &[Proof],
    work: &mut Work,
) -> Result<Proven> {
    work.outlast_client();
    work.limit_time(LONGEST_REPLAY);
    let mut trim = |proof: &Proof| proof.trimmed(level, &mut work.watcher());
    let offered = solution.as_ref().map(&mut trim).transpose().map_err(refuse)?;
    let earlier = past_wins.iter().filter_map(|win| trim(win).ok());
    let shortest = offered.into_iter().chain(earlier).min_by_key(|&(_, turns)| turns);
    let (proof, par) = shortest.ok_or_else(|| match work.check() {
        Ok(()) => Error::ProofNeeded,
        Err(_) => refuse(ProofError::Stopped),
    })?;
    work.limit_time(LONGEST_ESTIMATE);
    Ok(Proven { difficulty: estimate(level, &proof, work), proof, par })
}

pub fn estimate(level: &dyn AnyLevel, proof: &Proof, work: &mut Work) -> Option<Rating> {
    Some(level.solver()?.estimate(proof.actions(), &mut work.watcher())?.rating)
}

fn refuse(error: ProofError) -> Error {
    Error::BadProof(match error {
        ProofError::Refused { line, refusal } => {
            format!("Action {line} of the solution is refused: {refusal}")
        }
        ProofError::Stopped => {
            let seconds = LONGEST_REPLAY.as_secs();
            format!(
                "The solution could not be replayed within {seconds} seconds. Give a shorter one."
            )
        }
        ProofError::NoWin | ProofError::Unreadable { .. } => {
            "The solution does not win.".to_owned()
        }
    })
}
