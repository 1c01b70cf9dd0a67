//! Generated levels: nearly symmetric walls, with a few guards and targets among them.

mod clutter;
mod features;
mod mutate;
mod sketch;

use self::sketch::ChargesSketch;
use super::{Action, Charges, Draft, Level};
use crate::core::random::Random;
use crate::engine::generate::{Feature, Generate, Request, Sketch, Span, Theme};

impl Generate for Charges {
    type Sketch = ChargesSketch;

    const SIDES: Span = Span::new(3, 13);
    const PARS: Span = Span::new(1, 20);
    const THEMES: &'static [Theme] = &[
        Theme::new((7, 6), (4, 6), &["hearing", "walls"]),
        Theme::new((7, 5), (4, 8), &["crates"]),
        Theme::new((7, 5), (4, 8), &["fast-guards", "memory"]),
        Theme::new((6, 5), (3, 5), &["timers"]),
        Theme::new((7, 5), (4, 8), &["plates"]),
        Theme::new((7, 5), (4, 8), &["deaf-guards", "hearing"]),
        Theme::new((7, 5), (4, 8), &["crates", "plates"]),
    ];

    const SEARCH_NODES: u64 = 15_000;
    const EFFORT_NODES: u64 = 200_000;
    const CANDIDATE_NODES: u64 = 200;

    fn features(level: &Level) -> Vec<Feature> {
        features::of(level)
    }
}

impl Sketch<Charges> for ChargesSketch {
    fn new(request: &Request, random: &mut Random) -> Self {
        mutate::furnish(request, random)
    }

    fn mutate(&mut self, request: &Request, random: &mut Random) {
        mutate::change(self, request, random);
    }

    fn draft(&self) -> Option<Draft> {
        self.is_sound().then(|| self.to_draft())
    }

    fn clutter(&self, _: &Level, line: &[Action]) -> u32 {
        clutter::cost(self, line)
    }

    fn simplifications(&self) -> Vec<Self> {
        clutter::simplifications(self)
    }
}
