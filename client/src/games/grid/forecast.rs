//! A move worked out in advance, and how it is drawn.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::Game;
use turnstone_shared::games::grid::{
    Action, Direction, EnemyKind, Event, Grid, Level, Outcome, Position, View,
};

use super::overlays::{HALO, beam};
use super::ray::{Ray, stamp};
use super::{board, gates, pieces, position};
use crate::kit::{line_through, path, place};

const CROSS: &str = "M14-40l13 13m0-13l-13 13";
const PAUSE: &str = "M20-42v13m9 0v-13";
/// The pad and the toes of a paw print, along its way.
const PAD: [(i32, i32); 4] = [(-6, -4), (0, -3), (0, 3), (-6, 4)];
const TOES: [(i32, i32); 3] = [(5, -6), (8, 0), (5, 6)];

pub struct Forecast {
    pub direction: Direction,
    /// The player's own cell, and each one that the move reaches.
    pub cells: Vec<Cell>,
    pub events: Vec<Event>,
    pub view: View,
}

impl Forecast {
    pub fn of(level: &Level, view: &View, direction: Direction) -> Option<Self> {
        let outcome = Grid::predict(level, view, &Action::Move { direction })?.ok()?;
        let mut cells = vec![level[level.node_named(&view.player)?].cell];
        for event in &outcome.events {
            if let Event::Moved { x, y, .. } = *event {
                cells.push(Cell::new(x, y));
            }
        }
        Some(Self { direction, cells, events: outcome.events, view: outcome.view })
    }

    /// Where the player goes, and what everything else does about it.
    pub fn shapes(&self, level: &Level, now: &Position) -> Vec<AnyView> {
        let after = position(level, &self.view);
        let end = level[after.player].cell;
        let loses = matches!(self.view.ending, Some(Outcome::Lost { .. }));
        let trail = line_through(self.cells.iter().copied());
        let mut shapes = Vec::new();
        if after.gates_swapped != now.gates_swapped {
            let swapped =
                board::fixed_group(gates::class(after.gates_swapped), gates::gates(level));
            shapes.push(board::fixed_group("foreseen", vec![swapped]));
        }
        for enemy in 0..level.enemies.len() {
            shapes.extend(self.reply(level, now, &after, enemy));
        }
        shapes.push(path("trail-halo", trail.clone()));
        shapes.push(path(if loses { "trail fatal" } else { "trail" }, trail));
        shapes.push(place(end, "agent ghost", pieces::agent()));
        shapes.extend(loses.then(|| mark(end, "fatal-mark", CROSS)));
        shapes
    }

    /// The move as a hint: an arrow from the player, a ring on the stone to press, and the way on.
    pub fn suggestion(&self) -> Vec<AnyView> {
        let mut arrow = String::new();
        let mut ring = String::new();
        let outline = [(72, 0), (52, 17), (52, 7), (26, 7), (26, -7), (52, -7), (52, -17)];
        Ray::new(self.cells[0], self.direction, 0).polygon(&mut arrow, &outline);
        stamp(&mut ring, self.cells[1], HALO);
        let onward = line_through(self.cells[1..].iter().copied());
        vec![
            path("suggested-way outline", onward.clone()),
            path("suggested-way", onward),
            path("suggested-stone outline", ring.clone()),
            path("suggested-stone", ring),
            path("suggestion", arrow),
        ]
    }

    fn reply(&self, level: &Level, now: &Position, after: &Position, enemy: usize) -> Vec<AnyView> {
        let from = level[now.enemies[enemy].node].cell;
        let to = level[after.enemies[enemy].node].cell;
        let light = beam(level, after, enemy);
        let mut shapes = Vec::new();
        if light != beam(level, now, enemy) {
            shapes.push(path("beam coming", light));
        }
        if from != to {
            let figure = pieces::enemy(level, after, enemy);
            let prints = self.paw_prints(from, enemy);
            shapes.extend([path("paws outline", prints.clone()), path("paws", prints)]);
            shapes.push(place(to, "guard ghost", figure));
        } else if level.enemies[enemy].kind == EnemyKind::Hound && self.view.ending.is_none() {
            shapes.push(mark(from, "held-mark", PAUSE));
        }
        shapes
    }

    fn paw_prints(&self, mut from: Cell, hound: usize) -> String {
        let mut data = String::new();
        for event in &self.events {
            if let Event::HoundMoved { x, y, enemy, .. } = *event
                && enemy == hound
            {
                let middle = Ray::between(from, Cell::new(x, y)).second_half();
                for (along, right) in [(-13, -8), (11, 8)] {
                    let shifted = |(a, r): (i32, i32)| (a + along, r + right);
                    middle.polygon(&mut data, &PAD.map(shifted));
                    TOES.into_iter().for_each(|toe| middle.trace(&mut data, &[shifted(toe); 2]));
                }
                from = Cell::new(x, y);
            }
        }
        data
    }
}

fn mark(cell: Cell, class: &'static str, shape: &'static str) -> AnyView {
    place(cell, class, vec![path("halo", shape), path("", shape)])
}
