//! Generates puzzle levels: mutate, solve, score. `docs/generator.md` has the method.
//!
//! A game describes its levels in the making as a [`Sketch`]. All chance comes from the request's
//! seed and all work is counted in nodes, so a request gives the same level on every machine.

mod appraise;
mod climb;
mod fingerprint;
mod request;
mod shape;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use self::climb::Climber;
pub use self::fingerprint::Feature;
pub use self::request::{
    BadRequest, GeneratorOffer, MOST_EFFORT, Request, Size, Span, Theme, USUAL_EFFORT,
};
pub use self::shape::{Symmetry, is_connected};
use crate::core::digest::Digest;
use crate::core::json::{Json, json};
use crate::core::random::Random;
use crate::engine::level_file::{self, Header};
use crate::engine::rating::Rating;
use crate::engine::search::{Estimate, Flow, Puzzle};

/// A puzzle game whose levels can be generated.
pub trait Generate: Puzzle {
    type Sketch: Sketch<Self>;

    /// The widths and heights that it can make.
    const SIDES: Span;
    const PARS: Span;
    /// The daily puzzles, in turn. The first is also what a request starts from.
    const THEMES: &'static [Theme];

    /// The most nodes of one search. A level that needs more is passed over.
    const SEARCH_NODES: u64;
    /// The nodes in one unit of effort, which should take about a tenth of a second.
    const EFFORT_NODES: u64;
    /// What a candidate costs beside its searches, in nodes.
    const CANDIDATE_NODES: u64;

    /// All that makes a level the puzzle that it is, in any order.
    fn features(level: &Self::Level) -> Vec<Feature>;
}

/// A level in the making, in the form that is easiest to change.
pub trait Sketch<G: Puzzle>: Clone + PartialEq {
    /// A place to start from, which need not be winnable.
    fn new(request: &Request, random: &mut Random) -> Self;

    /// Makes one small change, with pieces of the mechanics that the request permits.
    fn mutate(&mut self, request: &Request, random: &mut Random);

    /// `None` if it is no level worth looking at. The game's own check follows.
    fn draft(&self) -> Option<G::Draft>;

    /// What its pieces, blemishes and unused ground cost, given a shortest win. It is set against
    /// [`Estimate::points`], so a piece stays only if it adds more difficulty than it costs.
    fn clutter(&self, level: &G::Level, line: &[G::Action]) -> u32;

    /// The sketch without each of its pieces in turn.
    fn simplifications(&self) -> Vec<Self>;
}

/// A game's generator. It is a long computation, so keep it off async threads.
pub trait AnyGenerator: Sync {
    fn offer(&self) -> GeneratorOffer;

    fn themes(&self) -> &'static [Theme];

    /// The same for a level file and for each of its rotations and mirror images. `None` if it is
    /// not a level of this game.
    fn fingerprint(&self, file: &str) -> Option<Digest>;

    /// A request for a puzzle of medium difficulty, whose mechanics change from day to day.
    fn daily(&self, day: u32, seed: &str) -> Request;

    /// The watcher is told of progress often, and stops the work by returning `Break`.
    ///
    /// # Errors
    /// If the request is outside the offer, no candidate meets it, or the watcher stops the work.
    fn generate(
        &self,
        request: &Request,
        header: &Header,
        watcher: &mut dyn FnMut(&GeneratorProgress) -> Flow,
    ) -> Result<Generated, GenerateError>;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Generated {
    /// The level file, laid out for reading.
    pub file: String,
    /// The actions of a shortest win.
    pub proof: Vec<Json>,
    /// Holds the par, which is proven.
    pub estimate: Estimate,
    /// Every mechanic that the level is proven to need, asked for or not.
    pub needs: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GeneratorProgress {
    pub candidates: u32,
    /// Of the effort asked for. It stays at 100 while the search goes on for a level that meets
    /// the request and resists as it should.
    pub percent: u8,
    /// A rough one, of the best level that meets the request so far.
    pub best: Option<Estimate>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error(transparent)]
    BadRequest(#[from] BadRequest),
    #[error(
        "None of {candidates} candidates met the request{}. Try another seed, more effort, a wider \
         par range, another size or fewer mechanics.",
        nearest.as_ref().map(|it| format!(": the nearest {it}")).unwrap_or_default()
    )]
    NotFound { candidates: u32, nearest: Option<String> },
    #[error("The generator was stopped.")]
    Stopped,
}

pub(crate) struct Generator<G>(PhantomData<fn() -> G>);

impl<G> Generator<G> {
    pub const NEW: Self = Self(PhantomData);
}

impl<G: Generate> AnyGenerator for Generator<G> {
    fn offer(&self) -> GeneratorOffer {
        let mechanics = G::MECHANICS.iter().map(|mechanic| mechanic.name.to_owned()).collect();
        GeneratorOffer {
            mechanics,
            sides: G::SIDES,
            pars: G::PARS,
            usual: G::THEMES[0].request(""),
        }
    }

    fn themes(&self) -> &'static [Theme] {
        G::THEMES
    }

    fn fingerprint(&self, file: &str) -> Option<Digest> {
        let level = level_file::load_str::<G>(file).ok()?.level;
        Some(fingerprint::fingerprint(&G::features(&level)))
    }

    fn daily(&self, day: u32, seed: &str) -> Request {
        let theme = &G::THEMES[day as usize % G::THEMES.len()];
        Request { difficulty: Some(Rating::MEDIUM), ..theme.request(seed) }
    }

    fn generate(
        &self,
        request: &Request,
        header: &Header,
        watcher: &mut dyn FnMut(&GeneratorProgress) -> Flow,
    ) -> Result<Generated, GenerateError> {
        request.check(&self.offer())?;
        let best_level = Climber::<G>::new(request, watcher).make()?;
        Ok(Generated {
            file: level_file::indent(level_file::write::<G>(header, &best_level.draft).get()),
            proof: best_level.line.iter().map(json).collect(),
            estimate: best_level.estimate,
            needs: best_level.needs.into_iter().map(str::to_owned).collect(),
        })
    }
}
