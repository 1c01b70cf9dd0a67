//! How the figurines move in each beat, as classes for the style sheet, and what they kick up.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{Cause, Event};

use crate::kit::effects::{particles, shock_ring};
use crate::kit::place;

const FLAKE: &str = "M0-2.5l2.5 2.5-2.5 2.5-2.5-2.5z";
const PUFF: &str = "M0-5a5 5 0 1 0 .1 0z";
const CONFETTI: &str = "M-4-2h8v4h-8z";

/// `events` are those of one beat.
pub fn of_agent(events: &[Event]) -> &'static str {
    match events {
        [Event::Moved { .. }, .., Event::Redirected { .. }] => "spinning",
        [Event::Moved { slippery: true, direction, .. }, ..] => match direction.step().0 {
            ..0 => "skating west",
            0 => "skating",
            1.. => "skating east",
        },
        [Event::Moved { .. }, ..] => "lifted",
        [Event::LeverPulled { .. }] => "straining",
        _ => "",
    }
}

pub fn of_enemy(events: &[Event], index: usize) -> &'static str {
    let class = |event: &Event| match *event {
        Event::PatrolMoved { enemy, .. } | Event::HoundMoved { enemy, .. } if enemy == index => {
            Some("lifted")
        }
        Event::PatrolHalted { enemy, .. } if enemy == index => Some("straining"),
        Event::SentryTurned { enemy, .. } if enemy == index => Some("spinning"),
        _ => None,
    };
    events.iter().find_map(class).unwrap_or_default()
}

/// Around the agent's feet, wherever those are.
pub fn around_agent(events: &[Event]) -> Vec<AnyView> {
    match events {
        [Event::Moved { slippery: true, .. }, ..] => vec![particles("frost", FLAKE, 8)],
        [Event::Won { .. }] => vec![
            shock_ring(),
            particles("confetti", CONFETTI, 14),
            particles("confetti gold", CONFETTI, 17),
        ],
        [Event::Lost { cause: Cause::Trap | Cause::Fell, .. }] => vec![particles("grit", PUFF, 9)],
        [Event::Lost { .. }] => vec![particles("dust", PUFF, 7)],
        _ => Vec::new(),
    }
}

/// The cry of the enemy that has found the agent.
pub fn outcry(cell: Cell) -> AnyView {
    place(cell, "outcry", vec![shock_ring()])
}
