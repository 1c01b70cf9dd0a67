//! Keeps each game's `difficulty.toml` true to the solver's estimates.

use std::fs;

use anyhow::{Context, Result};
use turnstone_shared::api::LevelId;
use turnstone_shared::engine::proof::Proof;
use turnstone_shared::engine::search::{AnySolver, unwatched};

use super::{Finding, Mark, Options};
use crate::services::catalog::shipped::Ratings;

const PREAMBLE: &str =
    "# The solver's estimates. `turnstone prove levels --write` writes this file.\n";

impl Options {
    /// Estimates a level along its proof, which is known to win.
    pub(super) fn settle_difficulty(
        &self,
        game: &str,
        id: &LevelId,
        solver: &dyn AnySolver,
    ) -> Result<Finding> {
        let proof = self.read(&format!("{game}/{id}.proof.jsonl"))?.unwrap_or_default();
        let proof: Proof = proof.parse()?;
        let rating =
            solver.estimate(proof.actions(), &mut unwatched).context("it has no estimate")?.rating;

        let path = format!("{game}/difficulty.toml");
        let mut ratings: Ratings = toml::from_str(&self.read(&path)?.unwrap_or_default())
            .with_context(|| format!("in {path}"))?;
        let listed = ratings.insert(id.clone(), rating);
        let found = format!("difficulty {rating}");
        if listed == Some(rating) {
            return Ok((Mark::Proven, found));
        }
        let Some(folder) = self.folder.as_ref().filter(|_| self.write) else {
            let listed = listed.map_or("none".to_owned(), |listed| listed.to_string());
            return Ok((Mark::Failed, format!("{found}, but {path} has {listed} (--write)")));
        };
        ratings.retain(|id, _| folder.join(format!("{game}/{id}.json")).exists());
        let lines: String =
            ratings.iter().map(|(id, it)| format!("{:?} = {it}\n", id.as_str())).collect();
        fs::write(folder.join(&path), PREAMBLE.to_owned() + &lines)
            .with_context(|| format!("cannot write {path}"))?;
        Ok((Mark::Proven, format!("{found}, written")))
    }
}
