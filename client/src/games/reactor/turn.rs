//! A walk or a pulse, as the beats in which it is shown.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{Event, Patch, Prop, Reactor};

use crate::kit::sound::{self, Cue, Tone, Wave};
use crate::kit::{Beat, Frame};

const PULSE: Cue =
    &[Tone::new(Wave::Square, 340, 260, 40, 6), Tone::new(Wave::Sine, 130, 55, 380, 30)];
const SPRAY: Cue = &[Tone::new(Wave::Noise, 6000, 2500, 520, 12)];
const RATCHET: Cue = &[
    Tone::new(Wave::Square, 700, 500, 30, 6),
    Tone::new(Wave::Square, 700, 500, 30, 6).after(70),
    Tone::new(Wave::Square, 900, 700, 40, 6).after(140),
];
const BURST: Cue = &[Tone::new(Wave::Noise, 2400, 300, 360, 26)];
const READY: Cue = &[
    Tone::new(Wave::Sine, 660, 660, 160, 16),
    Tone::new(Wave::Sine, 990, 990, 380, 16).after(130),
];
const START_UP: Cue = &[Tone::new(Wave::Triangle, 70, 520, 700, 22)];

/// However far the robot goes, a walk takes about this long at most.
const LONGEST_WALK_MILLIS: usize = 480;
const STRIDE_MILLIS: usize = 90;

/// A walk has a beat for each cell, and any other event has one.
pub fn beats(events: &[Event]) -> Vec<Beat> {
    let beat = |event: &Event| match event {
        Event::Walked { path, .. } => {
            let millis = (LONGEST_WALK_MILLIS / path.len().max(1)).clamp(16, STRIDE_MILLIS);
            vec![Beat::silent(millis as u32); path.len()]
        }
        Event::Used { prop: Prop::Sprinkler { .. }, .. } | Event::Neutralized { .. } => {
            vec![Beat::with(220, SPRAY)]
        }
        Event::Used { .. } => vec![Beat::with(220, PULSE)],
        Event::Repaired { .. } => vec![Beat::with(220, RATCHET)],
        Event::Shielded { .. } => vec![Beat::with(220, sound::CLICK)],
        Event::Burst { .. } => vec![Beat::with(220, BURST).rumbling()],
        Event::Stepped { .. } => vec![Beat::silent(95)],
        Event::Ready { .. } => vec![Beat::with(160, READY)],
        Event::Activated { .. } => vec![Beat::with(600, START_UP)],
        Event::Lost(_) => vec![Beat::with(320, BURST).rumbling()],
    };
    events.iter().flat_map(beat).collect()
}

/// Where the robot is during a beat.
pub fn robot_at(frame: &Frame<Reactor>, beat: Option<usize>) -> Cell {
    match (frame.events.first(), beat) {
        (Some(Event::Walked { path, .. }), Some(beat)) if beat < path.len() => path[beat],
        _ => frame.view.robot.cell,
    }
}

/// The event of a pulse that a beat shows.
pub fn event_at(frame: &Frame<Reactor>, beat: Option<usize>) -> Option<&Event> {
    frame.events.get(beat?).filter(|_| frame.view.pulses != frame.before.pulses)
}

/// The floor during a beat.
pub fn surface_at(frame: &Frame<Reactor>, beat: Option<usize>) -> &[Patch] {
    let Some(beat) = beat else { return &frame.view.surface };
    let latest = frame.events.iter().take(beat + 1).rev().find_map(|event| match event {
        Event::Stepped { surface } => Some(surface),
        _ => None,
    });
    latest.unwrap_or(&frame.before.surface)
}
