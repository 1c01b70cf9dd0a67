//! Generated levels: a lattice of stones with a symmetric outline, and a few pieces on it.

mod clutter;
mod features;
mod mutate;
mod sketch;

use self::sketch::GridSketch;
use super::{Action, Draft, Grid, Level};
use crate::core::game::Game;
use crate::core::random::Random;
use crate::engine::generate::{Feature, Generate, Request, Sketch, Span, Theme};

impl Generate for Grid {
    type Sketch = GridSketch;

    const SIDES: Span = Span::new(3, 9);
    const PARS: Span = Span::new(2, 60);
    const THEMES: &'static [Theme] = &[
        Theme::new((5, 5), (10, 16), &["sight", "slides"]),
        Theme::new((5, 5), (10, 16), &["hounds"]),
        Theme::new((5, 5), (10, 16), &["sentries", "levers"]),
        Theme::new((5, 4), (11, 17), &["patrols", "breakable-edges"]),
        Theme::new((5, 5), (10, 16), &["hounds", "slides"]),
        Theme::new((5, 5), (10, 16), &["sentries", "redirectors"]),
        Theme::new((5, 5), (10, 16), &["sight", "slides", "breakable-nodes"]),
        Theme::new((5, 4), (11, 17), &["hounds", "levers"]),
        Theme::new((5, 4), (11, 17), &["patrols", "one-ways"]),
        Theme::new((5, 5), (10, 16), &["sentries", "slides"]),
    ];

    const SEARCH_NODES: u64 = 5_000;
    const EFFORT_NODES: u64 = 500_000;
    const CANDIDATE_NODES: u64 = 400;

    fn features(level: &Level) -> Vec<Feature> {
        features::of(&Self::normalise(level))
    }
}

impl Sketch<Grid> for GridSketch {
    fn new(request: &Request, random: &mut Random) -> Self {
        Self::lay_out(request.size, random)
    }

    fn mutate(&mut self, request: &Request, random: &mut Random) {
        mutate::change(self, request, random);
    }

    fn draft(&self) -> Option<Draft> {
        self.is_sound().then(|| self.to_draft())
    }

    fn clutter(&self, level: &Level, line: &[Action]) -> u32 {
        clutter::cost(self, level, line)
    }

    fn simplifications(&self) -> Vec<Self> {
        clutter::simplifications(self)
    }
}
