//! What is drawn for a player who is deciding: the steps on offer, routes, and a plan's ghosts.

use std::iter::once;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Ctf, Level, SeenUnit, Step, View};

use super::facing::Facing;
use super::input::Input;
use super::pieces::{self, Offer};
use crate::kit::{LiveGame, line_through, path, place};

/// The board as the viewer has it.
struct Marker<'a> {
    level: &'a Level,
    view: &'a View,
    facing: Facing,
}

fn marked(game: LiveGame<Ctf>, draw: &dyn Fn(Marker) -> Vec<AnyView>) -> Vec<AnyView> {
    let level = &game.board();
    let view = &game.frame().view;
    draw(Marker { level, view, facing: Facing::of(level, view.team) })
}

/// The chosen kid, and what each of its steps would come to.
pub fn offers(game: LiveGame<Ctf>, input: Input) -> Vec<AnyView> {
    let Some(kid) = input.selection.kid() else { return Vec::new() };
    marked(game, &|Marker { level, view, facing }| {
        let mark = |cell| {
            let offer = if view.is_exposed(level, kid.id, cell) {
                Offer::Risk
            } else if view.enemies().any(|enemy| enemy.cell() == cell) {
                Offer::Tag
            } else {
                Offer::Step
            };
            place(facing.turn(cell), "", pieces::offer(offer))
        };
        let steps = level.steps(kid.team, kid.cell()).filter(|_| !kid.is_winded());
        let chosen = place(facing.turn(kid.cell()), "", pieces::selection());
        once(chosen).chain(steps.map(mark)).collect()
    })
}

/// The way that a run is taking, or that a press on the cursor's cell would take.
pub fn route(game: LiveGame<Ctf>, input: Input, is_choosing: bool) -> Vec<AnyView> {
    marked(game, &|marker| {
        let aimed = || {
            let goal = marker.facing.turn(game.cursor().filter(|_| is_choosing)?);
            let is_pick = marker.view.friends().any(|friend| friend.cell() == goal);
            Some((input.selection.kid().filter(|_| !is_pick)?, goal))
        };
        input.run().or_else(aimed).map_or_else(Vec::new, |(kid, goal)| marker.trail(&kid, goal))
    })
}

/// Each kid as it will stand if the plan comes off, with its way on from there.
pub fn ghosts(game: LiveGame<Ctf>, input: Input) -> Vec<AnyView> {
    let Some(planner) = input.planner() else { return Vec::new() };
    let plan = planner.plan();
    marked(game, &|marker| {
        let trails = plan.legs().iter().filter_map(|leg| Some((marker.view.unit(leg.unit)?, leg)));
        let trails = trails.flat_map(|(kid, leg)| marker.trail(kid, leg.goal));
        trails.chain(planner.steps().iter().filter_map(|step| marker.ghost(step))).collect()
    })
}

impl Marker<'_> {
    /// Nothing for a single step, which has marks of its own.
    fn trail(&self, kid: &SeenUnit, goal: Cell) -> Vec<AnyView> {
        let route = self.view.route(self.level, kid, goal);
        let Some(steps) = route.filter(|steps| turns(self.level, kid, steps) > 1) else {
            return Vec::new();
        };
        let cells = once(kid.cell()).chain(steps.iter().copied());
        let count = pieces::goal(turns(self.level, kid, &steps));
        vec![
            path("trail", line_through(cells.map(|cell| self.facing.turn(cell)))),
            place(self.facing.turn(goal), "", count),
        ]
    }

    fn ghost(&self, step: &Step) -> Option<AnyView> {
        let from = self.facing.turn(self.view.unit(step.unit)?.cell());
        let to = self.facing.turn(step.cell());
        let is_at_risk = self.view.fog && self.view.is_exposed(self.level, step.unit, step.cell());
        let back = (from.x - to.x, from.y - to.y);
        Some(place(to, "", pieces::ghost(step.unit, back, is_at_risk)))
    }
}

/// The turns that a route takes, with the stops for breath.
fn turns(level: &Level, kid: &SeenUnit, route: &[Cell]) -> usize {
    let mut kid = *kid;
    let mut turns = route.len();
    for &step in route {
        if kid.is_winded() {
            kid.strides = 0;
            turns += 1;
        }
        let stays_home = level.in_zone(kid.team, kid.cell()) && level.in_zone(kid.team, step);
        (kid.x, kid.y) = (step.x, step.y);
        kid.strides = if stays_home { kid.strides + 1 } else { 0 };
    }
    turns
}
