//! The game in words, for screen readers and the result.

use std::fmt::Write;

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{
    Cause, Direction, Event, Grid, Level, NodeId, NodeKind, Outcome, Position,
};

use crate::kit::Frame;

pub fn narrate(frame: &Frame<Grid>) -> String {
    let mut text = format!("Turn {}. You are on {}.", frame.view.turn, frame.view.player);
    for event in &frame.events {
        _ = match *event {
            Event::Collapsed { .. } => write!(text, " The stone behind you collapsed."),
            Event::EdgeBroke { .. } => write!(text, " A bridge broke."),
            Event::PatrolMoved { enemy, facing, .. } => {
                write!(text, " A guard went {facing} to {}.", frame.view.enemies[enemy].node)
            }
            Event::PatrolHalted { .. } => write!(text, " A guard found its way barred."),
            Event::Moved { .. }
            | Event::Redirected { .. }
            | Event::Won { .. }
            | Event::Lost { .. } => Ok(()),
        };
    }
    match frame.view.ending {
        Some(Outcome::Won) => text + " You reached the flag.",
        Some(Outcome::Lost { cause, .. }) => text + " " + loss(cause),
        None => text,
    }
}

pub fn loss(cause: Cause) -> &'static str {
    match cause {
        Cause::Caught => "A guard caught you.",
        Cause::Seen => "A guard saw you.",
        Cause::Trap => "You fell into the spikes.",
        Cause::Fell => "The spinner sent you down a path that is gone.",
        Cause::EndlessLoop => "The spinners would send you round for ever.",
        Cause::Stranded => "There is no path left to take.",
    }
}

pub fn describe(level: &Level, position: &Position, cell: Cell) -> String {
    let Some(id) = level.node_ids().find(|&id| level[id].cell == cell) else {
        return format!("{cell}: lawn.");
    };
    let node = &level[id];
    if position.broken_nodes.contains(id) {
        return format!("{}: collapsed.", node.name);
    }
    let kind = match node.kind {
        NodeKind::Normal | NodeKind::Start => "stone",
        NodeKind::Goal => "flag",
        NodeKind::Breakable => "cracked stone",
        NodeKind::Redirector => "spinner",
        NodeKind::Trap => "spikes",
    };
    let mut text = format!("{}: {kind}", node.name);
    if let Some(direction) = node.redirect {
        _ = write!(text, " pointing {direction}");
    }
    if position.player == id {
        text += ", you";
    }
    if let Some(enemy) = position.enemy_on(id) {
        let role = if level.enemies[enemy].patrol.is_empty() { "guard" } else { "patrol" };
        _ = write!(text, ", {role} facing {}", position.enemies[enemy].facing);
    }
    if (0..level.enemies.len()).any(|enemy| position.sight(level, enemy).any(|seen| seen == id)) {
        text += ", watched";
    }
    text + "." + &paths(level, position, id)
}

fn paths(level: &Level, position: &Position, from: NodeId) -> String {
    let mut text = String::new();
    for direction in Direction::ALL {
        let Some(link) = position.exit(level, from, direction) else { continue };
        let edge = level[link.edge];
        let one_way = if edge.directed { "One-way" } else { "Open" };
        let icy = if edge.slippery { " icy" } else { "" };
        let kind = if edge.breakable { "bridge" } else { "path" };
        _ = write!(text, " {one_way}{icy} {kind} {direction} to {}.", level[link.to].name);
    }
    text
}
