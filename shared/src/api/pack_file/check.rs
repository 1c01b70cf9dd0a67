//! Loading the levels of a pack, and replaying their proofs.

use std::sync::Arc;

use super::{Carried, Faults};
use crate::core::json::{Json, parse};
use crate::core::problem::Problem;
use crate::engine::erased::AnyLevel;
use crate::engine::level_file::envelope::Enclosed;
use crate::engine::level_file::{Header, Loaded};
use crate::engine::proof::{Proof, ProofError};
use crate::engine::search::{SearchProgress, Watcher};
use crate::games;

const OUT_OF_TIME: &str = "The time for checking a pack ran out here. Split it into smaller packs.";

/// A level as a pack file has it.
#[derive(Debug)]
pub enum Unchecked {
    Enclosed {
        level: Enclosed,
        proof: Option<Enclosed>,
    },
    /// The name of a file in the pack's folder.
    File(String),
}

/// A level that can be played.
pub struct PackedLevel {
    pub header: Header,
    pub level: Arc<dyn AnyLevel>,
    /// Only a contest or a draft has none.
    pub win: Option<Win>,
}

/// A proof that has been replayed.
pub struct Win {
    pub proof: Proof,
    pub par: u32,
}

impl Unchecked {
    /// What its author knows it by, however much is wrong with it.
    pub fn name(&self) -> String {
        match self {
            Self::Enclosed { level, .. } => level.source().unwrap_or_default().name(),
            Self::File(name) => name.clone(),
        }
    }
}

impl Carried<Unchecked> {
    /// # Errors
    /// Everything that is wrong with the level, or else with its proof, by the lines of the pack.
    pub fn check(&self, watcher: Watcher) -> Result<PackedLevel, Faults> {
        let Unchecked::Enclosed { level, proof } = &self.level else {
            let message = "This is the list of a pack's folder, and the level is in another file. \
                           `turnstone pack convert` makes one file of the folder.";
            return Err(Faults::one(&self.level.name(), message));
        };
        if watcher(&SearchProgress::default()).is_break() {
            return Err(Faults::one(&self.level.name(), OUT_OF_TIME));
        }
        let faults = |key: &str, place: &Enclosed, problems: Vec<Problem>| {
            let locate = |problem: Problem| {
                let path = format!("/{key}{}", problem.path.as_deref().unwrap_or_default());
                Problem { path: Some(path), ..place.locate(problem) }
            };
            Faults { name: self.level.name(), problems: problems.into_iter().map(locate).collect() }
        };
        let loaded = load(level).map_err(|problems| faults("level", level, problems))?;
        let actions = proof.as_ref().map(read_proof).transpose();
        let proven =
            actions.and_then(|actions| PackedLevel::prove(loaded, actions, self.is_draft, watcher));
        proven.map_err(|problem| faults("proof", proof.as_ref().unwrap_or(level), vec![problem]))
    }
}

impl PackedLevel {
    /// Replays a level's proof, and keeps only its winning line.
    ///
    /// # Errors
    /// If the proof does not win, or a puzzle that is not a draft has none.
    pub fn prove(
        Loaded { header, level, .. }: Loaded<Arc<dyn AnyLevel>>,
        proof: Option<Proof>,
        is_draft: bool,
        watcher: Watcher,
    ) -> Result<Self, Problem> {
        let is_puzzle = level.contest().is_none();
        let win = match proof.filter(|proof| !proof.actions().is_empty()) {
            Some(proof) if is_puzzle => {
                let (proof, par) = proof.trimmed(&*level, watcher).map_err(explain)?;
                Some(Win { proof, par })
            }
            Some(_) => return Err(Problem::new("Only a puzzle has a proof.")),
            None if is_puzzle && !is_draft => {
                return Err(Problem::new(
                    "A puzzle needs a proof, unless it has `\"draft\": true`.",
                ));
            }
            None => None,
        };
        Ok(Self { header, level, win })
    }

    /// Its level file, without white space.
    pub fn file(&self) -> Json {
        self.level.with_blank_rows(&self.header)
    }
}

fn load(level: &Enclosed) -> Result<Loaded<Arc<dyn AnyLevel>>, Vec<Problem>> {
    let source = level.source().map_err(|problem| vec![problem])?;
    games::named_by(&source).map_err(|problem| vec![problem])?.load(&source)
}

fn read_proof(proof: &Enclosed) -> Result<Proof, Problem> {
    let actions = parse::<Vec<Json>>(&proof.plain_json()?);
    actions
        .map(Proof::from_iter)
        .map_err(|_| Problem::new("A proof is a list of actions, in `[ ]`."))
}

fn explain(error: ProofError) -> Problem {
    Problem::new(match error {
        ProofError::Refused { line, refusal } => {
            format!("Action {line} of its proof is refused: {refusal}")
        }
        ProofError::Stopped => OUT_OF_TIME.to_owned(),
        ProofError::NoWin | ProofError::Unreadable { .. } => "Its proof does not win.".to_owned(),
    })
}
