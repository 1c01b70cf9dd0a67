//! The game in words, for screen readers and the result.

use std::fmt::Write;

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{
    Cause, Direction, EnemyKind, Event, Gate, Grid, Level, NodeId, NodeKind, Outcome, Position,
    View,
};

use super::forecast::Forecast;
use crate::kit::Frame;

pub fn narrate(frame: &Frame<Grid>) -> String {
    let View { turn, player, .. } = &*frame.view;
    format!("Turn {turn}. You are on {player}.{}", consequences(&frame.events, &frame.view))
}

/// What the board previews, in words.
pub fn foretell(Forecast { direction, events, view, .. }: &Forecast) -> String {
    let then = consequences(events, view);
    let joint = if then.is_empty() { "" } else { " It would end like this:" };
    format!("A move {direction} takes you to {}.{joint}{then}", view.player)
}

/// Each sentence follows a space.
fn consequences(events: &[Event], view: &View) -> String {
    let mut text = String::new();
    for (index, event) in events.iter().enumerate() {
        _ = match *event {
            Event::Collapsed { .. } => write!(text, " The stone behind you collapsed."),
            Event::EdgeBroke { .. } => write!(text, " A bridge broke."),
            Event::LeverPulled { .. } => write!(text, " The lever swapped the gates."),
            Event::PatrolMoved { enemy, facing, .. } => {
                write!(text, " A guard went {facing} to {}.", view.enemies[enemy].node)
            }
            Event::PatrolHalted { .. } => write!(text, " A guard found its way barred."),
            Event::SentryTurned { enemy, facing, .. } => {
                write!(text, " The sentry on {} turned {facing}.", view.enemies[enemy].node)
            }
            Event::HoundMoved { enemy, .. } if run(&events[..index], enemy).is_empty() => {
                let ways = run(events, enemy).join(" and ");
                write!(text, " A hound ran {ways} to {}.", view.enemies[enemy].node)
            }
            Event::Moved { .. }
            | Event::Redirected { .. }
            | Event::HoundMoved { .. }
            | Event::Won { .. }
            | Event::Lost { .. } => Ok(()),
        };
    }
    let hounds = view.enemies.iter().enumerate().filter(|(_, it)| it.kind == EnemyKind::Hound);
    for (enemy, hound) in hounds.filter(|_| !events.is_empty() && view.ending.is_none()) {
        if run(events, enemy).is_empty() {
            _ = write!(text, " The hound on {} could get no nearer.", hound.node);
        }
    }
    if view.ending == Some(Outcome::Won) {
        text += " You reached the flag.";
    }
    if let Some(loss) = loss(view) {
        _ = write!(text, " {loss}");
    }
    text
}

/// The ways that one hound stepped.
fn run(events: &[Event], hound: usize) -> Vec<String> {
    let ways = events.iter().filter_map(|event| match *event {
        Event::HoundMoved { enemy, direction, .. } if enemy == hound => Some(direction.to_string()),
        _ => None,
    });
    ways.collect()
}

/// Why the game was lost, if it was.
pub fn loss(view: &View) -> Option<&'static str> {
    let Outcome::Lost { cause, enemy } = view.ending? else { return None };
    let culprit = enemy.and_then(|enemy| view.enemies.get(enemy)).map(|enemy| enemy.kind);
    Some(match (cause, culprit) {
        (Cause::Caught, Some(EnemyKind::Hound)) => "A hound caught you.",
        (Cause::Caught, Some(EnemyKind::Sentry)) => "A sentry caught you.",
        (Cause::Caught, _) => "A guard caught you.",
        (Cause::Seen, Some(EnemyKind::Sentry)) => "A sentry saw you.",
        (Cause::Seen, _) => "A guard saw you.",
        (Cause::Trap, _) => "You fell into the spikes.",
        (Cause::Fell, _) => "The spinner sent you down a path that is gone or shut.",
        (Cause::EndlessLoop, _) => "The spinners would send you round for ever.",
        (Cause::Stranded, _) => "There is no path left to take.",
    })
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
        NodeKind::Lever => "lever",
    };
    let mut text = format!("{}: {kind}", node.name);
    if let Some(direction) = node.redirect {
        _ = write!(text, " pointing {direction}");
    }
    if position.player == id {
        text += ", you";
    }
    if let Some(enemy) = position.enemy_on(id) {
        _ = write!(text, ", {}", name_enemy(level, position, enemy));
    }
    if (0..level.enemies.len()).any(|enemy| position.sight(level, enemy).any(|seen| seen == id)) {
        text += ", watched";
    }
    text + "." + &paths(level, position, id)
}

fn name_enemy(level: &Level, position: &Position, index: usize) -> String {
    let enemy = &level.enemies[index];
    let facing = position.enemies[index].facing;
    match enemy.next_facing(facing) {
        Some(next) => format!("sentry facing {facing}, and {next} next"),
        None if enemy.kind == EnemyKind::Hound => "hound".to_owned(),
        None if enemy.patrol.is_empty() => format!("guard facing {facing}"),
        None => format!("patrol facing {facing}"),
    }
}

fn paths(level: &Level, position: &Position, from: NodeId) -> String {
    let mut text = String::new();
    for direction in Direction::ALL {
        let Some(link) = level.passage(from, direction) else { continue };
        let to = &level[link.to].name;
        let gate = position.gate(level, link.edge);
        if gate == Some(Gate::Shut) {
            _ = write!(text, " Shut gate {direction} to {to}.");
        }
        if position.exit(level, from, direction).is_none() {
            continue;
        }
        let edge = level[link.edge];
        let one_way = if edge.directed { "One-way" } else { "Open" };
        let icy = if edge.slippery { " icy" } else { "" };
        let kind = if edge.breakable { "bridge" } else { "path" };
        let gated = if gate.is_some() { ", through a gate" } else { "" };
        _ = write!(text, " {one_way}{icy} {kind} {direction} to {to}{gated}.");
    }
    text
}
