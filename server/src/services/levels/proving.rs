//! Choosing the proof that a puzzle is published with, and estimating its difficulty.

use std::time::Duration;

use turnstone_shared::api::Rating;
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::engine::proof::{Proof, ProofError};

use crate::platform::error::{Error, Result};
use crate::platform::workers;

/// An estimate is bounded in positions, but on a huge board each one is slow.
const LONGEST_ESTIMATE: Duration = Duration::from_secs(10);

pub struct Proven {
    pub proof: Proof,
    pub par: u32,
    pub difficulty: Option<Rating>,
}

/// The shortest of a solution, which must win, and those earlier wins that still do.
pub fn shortest(
    level: &dyn AnyLevel,
    solution: Option<Proof>,
    past_wins: &[Proof],
) -> Result<Proven> {
    let offered = solution.map(|solution| solution.trimmed(level)).transpose().map_err(refuse)?;
    let earlier = past_wins.iter().filter_map(|win| win.trimmed(level).ok());
    let shortest = offered.into_iter().chain(earlier).min_by_key(|&(_, turns)| turns);
    let (proof, par) = shortest.ok_or(Error::ProofNeeded)?;
    Ok(Proven { difficulty: estimate(level, &proof), proof, par })
}

pub fn estimate(level: &dyn AnyLevel, proof: &Proof) -> Option<Rating> {
    let mut in_time = workers::time_limit(LONGEST_ESTIMATE);
    Some(level.solver()?.estimate(proof.actions(), &mut in_time)?.rating)
}

fn refuse(error: ProofError) -> Error {
    Error::BadProof(match error {
        ProofError::Refused { line, refusal } => {
            format!("Action {line} of the solution is refused: {refusal}")
        }
        ProofError::NoWin | ProofError::Unreadable { .. } => {
            "The solution does not win.".to_owned()
        }
    })
}
