//! Silent Grid as the search sees it, and the mechanics that can be switched off.

use std::ops::ControlFlow;

use super::distances::Distances;
use super::{
    Action, Direction, Edge, Enemy, EnemyKind, Grid, Level, NodeKind, Outcome, Position, State,
    rules,
};
use crate::core::cell::Cell;
use crate::core::digest::Encoder;
use crate::engine::search::{Flow, Mechanic, Model, Puzzle, Successors};

impl Puzzle for Grid {
    const MECHANICS: &'static [Mechanic<Self>] = &[
        Mechanic {
            name: "sight",
            effect: "Enemies see nothing.",
            switch_off: |level| with_enemies(level, |enemy| enemy.vision = 0),
        },
        Mechanic {
            name: "patrols",
            effect: "Patrols stay where they start.",
            switch_off: |level| with_enemies(level, |enemy| enemy.patrol.clear()),
        },
        Mechanic {
            name: "slides",
            effect: "No edge is slippery.",
            switch_off: |level| with_edges(level, |edge| edge.slippery = false),
        },
        Mechanic {
            name: "one-ways",
            effect: "Every edge can be crossed both ways.",
            switch_off: |level| with_edges(level, |edge| edge.directed = false),
        },
        Mechanic {
            name: "walls",
            effect: "No edge is blocked.",
            switch_off: |level| with_edges(level, |edge| edge.blocked = false),
        },
        Mechanic {
            name: "breakables",
            effect: "No node or edge breaks.",
            switch_off: |level| with_sound_edges(&with_normal(level, NodeKind::Breakable)),
        },
        Mechanic {
            name: "breakable-edges",
            effect: "No edge breaks.",
            switch_off: with_sound_edges,
        },
        Mechanic {
            name: "breakable-nodes",
            effect: "Breakable nodes are normal ones.",
            switch_off: |level| with_normal(level, NodeKind::Breakable),
        },
        Mechanic {
            name: "redirectors",
            effect: "Redirectors are normal nodes.",
            switch_off: |level| with_normal(level, NodeKind::Redirector),
        },
        Mechanic {
            name: "traps",
            effect: "Traps are normal nodes.",
            switch_off: |level| with_normal(level, NodeKind::Trap),
        },
        Mechanic {
            name: "hounds",
            effect: "Hounds stay where they start.",
            switch_off: |level| with_guards_for(level, EnemyKind::Hound),
        },
        Mechanic {
            name: "sentries",
            effect: "Sentries do not turn.",
            switch_off: |level| with_guards_for(level, EnemyKind::Sentry),
        },
        Mechanic {
            name: "levers",
            effect: "Levers are normal nodes, so gates stay as they start.",
            switch_off: |level| with_normal(level, NodeKind::Lever),
        },
        Mechanic {
            name: "gates",
            effect: "No edge has a gate.",
            switch_off: |level| with_edges(level, |edge| edge.gate = None),
        },
    ];

    /// With so few ways to go, pointing at the end of the next move would be telling it.
    const FOCUS_MOVES: usize = 3;

    fn model(level: &Level, state: &State) -> impl Model<Action = Action> {
        Search { level, root: state.position.clone(), distances: Distances::new(level) }
    }

    /// A node to head for: the last that the moves stop on, other than the player's own.
    fn focus(level: &Level, state: &State, actions: &[Action]) -> Vec<Cell> {
        let mut position = state.position.clone();
        let stops = actions.iter().map_while(|&Action::Move { direction }| {
            rules::play(level, &mut position, direction, drop).ok().map(|_| position.player)
        });
        let waypoint = stops.filter(|&node| node != state.position.player).last();
        vec![level[waypoint.unwrap_or(state.position.player)].cell]
    }

    fn actions(_: &Level, _: &State) -> impl Iterator<Item = Action> {
        Direction::ALL.into_iter().map(|direction| Action::Move { direction })
    }

    fn encode_position(_: &Level, state: &State, encoder: &mut Encoder) {
        state.position.encode(encoder);
    }
}

struct Search<'a> {
    level: &'a Level,
    root: Position,
    distances: Distances,
}

impl Model for Search<'_> {
    type Action = Action;
    type Node = Position;

    fn root(&mut self) -> Position {
        self.root.clone()
    }

    fn expand(&mut self, position: &Position, next: &mut impl Successors<Self>) -> Flow {
        for direction in position.exits(self.level) {
            let actions = || vec![Action::Move { direction }];
            let mut after = position.clone();
            match rules::play(self.level, &mut after, direction, drop) {
                Ok(None) => next.reach(&after, 1, actions)?,
                Ok(Some(Outcome::Won)) => next.win(1, actions)?,
                Ok(Some(Outcome::Lost { .. })) | Err(_) => next.discard()?,
            }
        }
        ControlFlow::Continue(())
    }

    fn bound(&mut self, position: &Position) -> Option<u32> {
        self.distances.from(position.player)
    }

    fn heap_bytes(position: &Position) -> usize {
        position.heap_bytes()
    }
}

fn with_enemies(level: &Level, change: impl Fn(&mut Enemy)) -> Level {
    let mut level = level.clone();
    level.enemies.iter_mut().for_each(change);
    level
}

fn with_guards_for(level: &Level, kind: EnemyKind) -> Level {
    with_enemies(level, |enemy| {
        if enemy.kind == kind {
            enemy.kind = EnemyKind::Guard;
            enemy.anticlockwise = false;
        }
    })
}

fn with_edges(level: &Level, change: fn(&mut Edge)) -> Level {
    let mut level = level.clone();
    level.edges.iter_mut().for_each(change);
    level
}

fn with_sound_edges(level: &Level) -> Level {
    with_edges(level, |edge| edge.breakable = false)
}

fn with_normal(level: &Level, kind: NodeKind) -> Level {
    let mut level = level.clone();
    for node in level.nodes.iter_mut().filter(|node| node.kind == kind) {
        node.kind = NodeKind::Normal;
        node.redirect = None;
    }
    level
}
