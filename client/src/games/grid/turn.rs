//! The pace and the sound of a turn, and the position at each of its beats.

use turnstone_shared::games::grid::{Cause, Event, Grid, Level, Position};

use super::position;
use crate::kit::sound::{Cue, Tone, Wave};
use crate::kit::{Beat, Frame};

const STEP: Cue =
    &[Tone::new(Wave::Triangle, 340, 210, 55, 20), Tone::new(Wave::Noise, 1800, 500, 35, 10)];
const SLIDE: Cue =
    &[Tone::new(Wave::Noise, 3600, 5200, 170, 7), Tone::new(Wave::Sine, 980, 1180, 130, 4)];
const SPIN: Cue = &[Tone::new(Wave::Triangle, 420, 980, 130, 16).after(110)];
const CRUMBLE: Cue = &[Tone::new(Wave::Noise, 1100, 110, 420, 34)];
const SNAP: Cue =
    &[Tone::new(Wave::Square, 520, 130, 50, 11), Tone::new(Wave::Noise, 2600, 260, 240, 26)];
const MARCH: Cue = &[Tone::new(Wave::Triangle, 170, 115, 70, 18)];
const PATTER: Cue = &[
    Tone::new(Wave::Noise, 900, 400, 30, 14),
    Tone::new(Wave::Noise, 1100, 500, 30, 12).after(60),
];
const CLANK: Cue = &[
    Tone::new(Wave::Square, 190, 110, 60, 12),
    Tone::new(Wave::Triangle, 520, 760, 200, 9).after(70),
];
/// A whistle, and the two knocks of a figurine that falls and bounces.
const WHISTLE: Cue = &[
    Tone::new(Wave::Sine, 1750, 1900, 100, 13),
    Tone::new(Wave::Sine, 1800, 2050, 240, 13).after(120),
    Tone::new(Wave::Triangle, 300, 170, 70, 26).after(400),
    Tone::new(Wave::Triangle, 340, 210, 45, 14).after(630),
];
const FALL: Cue = &[
    Tone::new(Wave::Triangle, 620, 90, 420, 20).after(200),
    Tone::new(Wave::Noise, 700, 120, 160, 24).after(600),
];
const HURRAH: Cue =
    &[Tone::new(Wave::Noise, 5000, 1500, 90, 16), Tone::new(Wave::Sine, 520, 1040, 220, 14)];

/// The events, split into those of each beat.
fn stages(events: &[Event]) -> impl Iterator<Item = &[Event]> {
    events.chunk_by(|event, next| match next {
        Event::Collapsed { .. } | Event::Redirected { .. } => true,
        Event::Moved { .. }
        | Event::LeverPulled { .. }
        | Event::HoundMoved { .. }
        | Event::Won { .. }
        | Event::Lost { .. } => false,
        Event::EdgeBroke { .. } => is_drill(event) || matches!(event, Event::EdgeBroke { .. }),
        Event::PatrolMoved { .. } | Event::PatrolHalted { .. } | Event::SentryTurned { .. } => {
            is_drill(event)
        }
    })
}

/// Patrols and sentries act together, while each of a hound's steps has a beat of its own.
fn is_drill(event: &Event) -> bool {
    matches!(
        event,
        Event::PatrolMoved { .. } | Event::PatrolHalted { .. } | Event::SentryTurned { .. }
    )
}

pub fn beats(events: &[Event]) -> Vec<Beat> {
    // Input waits for a slide, so a very long one is hurried.
    let hop = (1500 / hops(events).max(1) as u32).min(140);
    let beat = |events: &[Event]| match events {
        [Event::Moved { .. }, Event::Collapsed { .. }, ..] => Beat::with(190, CRUMBLE),
        [Event::Moved { .. }, Event::Redirected { .. }] => Beat::with(hop + hop / 4, SPIN),
        [Event::Moved { slippery: true, .. }, ..] => Beat::with(hop, SLIDE),
        [Event::Moved { .. }, ..] => Beat::with(200, STEP),
        [Event::Lost { cause: Cause::Seen | Cause::Caught, .. }] => {
            Beat::with(700, WHISTLE).rumbling()
        }
        [Event::Lost { .. }] => Beat::with(700, FALL).rumbling(),
        [Event::Won { .. }] => Beat::with(600, HURRAH),
        [Event::LeverPulled { .. }] => Beat::with(300, CLANK),
        [Event::HoundMoved { .. }] => Beat::with(140, PATTER),
        [.., Event::EdgeBroke { .. }] => Beat::with(220, SNAP),
        _ => Beat::with(220, MARCH),
    };
    stages(events).map(beat).collect()
}

/// Whether this beat is one hop of a move that has several.
pub fn is_sliding(events: &[Event], beat: Option<usize>) -> bool {
    let hops = hops(events);
    hops > 1 && beat.is_some_and(|beat| beat < hops)
}

fn hops(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::Moved { .. })).count()
}

/// The events of one beat. There are none at rest.
pub fn during(events: &[Event], beat: Option<usize>) -> &[Event] {
    beat.and_then(|beat| stages(events).nth(beat)).unwrap_or_default()
}

/// The events up to the end of a beat, or all of them at rest.
pub fn so_far(events: &[Event], beat: Option<usize>) -> &[Event] {
    beat.map_or(events, |beat| &events[..stages(events).take(beat + 1).map(<[_]>::len).sum()])
}

/// The position that a beat moves the pieces to.
pub fn position_at(level: &Level, frame: &Frame<Grid>, beat: Option<usize>) -> Position {
    let end = position(level, &frame.view);
    if beat.is_none() {
        return end;
    }
    let mut shown = position(level, &frame.before);
    let mut left = shown.player;
    for event in so_far(&frame.events, beat) {
        match *event {
            Event::Moved { direction, .. } => {
                left = shown.player;
                shown.player = level.link(left, direction).map_or(end.player, |link| link.to);
            }
            Event::Collapsed { .. } => _ = shown.broken_nodes.insert(left),
            Event::EdgeBroke { edge, .. } => _ = shown.broken_edges.insert(edge),
            Event::LeverPulled { .. } => shown.gates_swapped = end.gates_swapped,
            Event::HoundMoved { enemy, direction, .. } => {
                let node = &mut shown.enemies[enemy].node;
                *node = level.link(*node, direction).map_or(*node, |link| link.to);
            }
            Event::PatrolMoved { enemy, .. }
            | Event::PatrolHalted { enemy, .. }
            | Event::SentryTurned { enemy, .. } => {
                shown.enemies[enemy] = end.enemies[enemy];
            }
            Event::Redirected { .. } | Event::Won { .. } | Event::Lost { .. } => {}
        }
    }
    shown
}
