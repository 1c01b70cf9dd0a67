//! Silent Charges as a puzzle for the search.
//!
//! The model plays turns on numbered tiles with cached distances, apart from the real rules, and
//! the tests hold the two to the same successors. A new rule needs a place in [`node`] if it adds
//! state, in [`route_cache`] if it changes where guards can walk, and a step in [`turn`].

mod blast;
mod bound;
mod careless;
mod cover;
mod hint;
mod legal;
mod model;
mod moves;
mod node;
mod route_cache;
mod site;
#[cfg(test)]
mod tests;
mod turn;
mod volleys;

use super::{Action, Charges, GuardKind, Level, View};
use crate::core::cell::Cell;
use crate::core::digest::Encoder;
use crate::engine::search::{Mechanic, Model, Puzzle};

impl Puzzle for Charges {
    const MECHANICS: &'static [Mechanic<Self>] = &[
        Mechanic {
            name: "walls",
            effect: "Blasts pass through walls.",
            switch_off: |level| altered(level, |level| level.board.disabled.shielding = true),
        },
        Mechanic {
            name: "hearing",
            effect: "Guards hear nothing, and so never move.",
            switch_off: |level| {
                altered(level, |level| {
                    level.start.guards.iter_mut().for_each(|guard| guard.hearing_radius = 0);
                })
            },
        },
        Mechanic {
            name: "memory",
            effect: "Guards forget an explosion at once.",
            switch_off: |level| altered(level, |level| level.board.memory_ttl = 0),
        },
        Mechanic {
            name: "timers",
            effect: "Every bomb explodes in the turn that it is placed.",
            switch_off: |level| altered(level, |level| level.board.timers_allowed = false),
        },
        Mechanic {
            name: "loudness",
            effect: "Guards walk toward the nearest sound, however faint.",
            switch_off: |level| altered(level, |level| level.board.disabled.loudness = true),
        },
        Mechanic {
            name: "volleys",
            effect: "Only one bomb can be placed in a turn.",
            switch_off: |level| altered(level, |level| level.board.max_per_turn = 1),
        },
        Mechanic {
            name: "budget",
            effect: "Bombs never run out.",
            switch_off: |level| altered(level, |level| level.board.budget = None),
        },
        Mechanic {
            name: "deaf-guards",
            effect: "Deaf guards hear like the others.",
            switch_off: |level| retrained(level, GuardKind::Deaf),
        },
        Mechanic {
            name: "fast-guards",
            effect: "Fast guards take one step a turn.",
            switch_off: |level| retrained(level, GuardKind::Fast),
        },
        Mechanic {
            name: "brave-guards",
            effect: "Brave guards always heed ticking.",
            switch_off: |level| retrained(level, GuardKind::Brave),
        },
        Mechanic {
            name: "crates",
            effect: "Blasts do not move crates.",
            switch_off: |level| altered(level, |level| level.board.disabled.pushing = true),
        },
        Mechanic {
            name: "plates",
            effect: "Plates do nothing, so every door stays closed.",
            switch_off: |level| altered(level, |level| level.board.plates.clear()),
        },
        Mechanic {
            name: "doors",
            effect: "Every door is bare floor.",
            switch_off: |level| altered(level, |level| level.board.doors.clear()),
        },
    ];

    fn model(level: &Level, state: &View) -> impl Model<Action = Action> {
        model::ChargesModel::new(&level.board, state)
    }

    fn polish(level: &Level, state: &View, moves: &mut [Vec<Action>]) {
        hint::let_timers_run(&level.board, state, moves.iter_mut().flatten().collect());
    }

    fn focus(level: &Level, state: &View, actions: &[Action]) -> Vec<Cell> {
        actions.iter().flat_map(|action| hint::focus(&level.board, state, action)).collect()
    }

    fn actions(level: &Level, state: &View) -> impl Iterator<Item = Action> {
        legal::actions(&level.board, state)
    }

    fn encode_position(level: &Level, state: &View, encoder: &mut Encoder) {
        let mut position = View { turn: 0, ..state.clone() };
        position.placed = level.board.bombs_left(state).unwrap_or(0);
        for memory in position.guards.iter_mut().filter_map(|guard| guard.memory.as_mut()) {
            memory.turn = state.turn - memory.turn;
        }
        position.encode(encoder);
    }
}

fn altered(level: &Level, change: impl FnOnce(&mut Level)) -> Level {
    let mut level = level.clone();
    change(&mut level);
    level.start.open_doors = level.board.doors_held_open(&level.start, &[]);
    level
}

fn retrained(level: &Level, kind: GuardKind) -> Level {
    altered(level, |level| {
        let guards = level.start.guards.iter_mut().filter(|guard| guard.kind == kind);
        guards.for_each(|guard| guard.kind = GuardKind::Normal);
    })
}
