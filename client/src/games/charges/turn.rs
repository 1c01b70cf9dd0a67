//! The pace and the sound of a turn.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::charges::{EXPLOSION_NOISE, Event};

use crate::kit::Beat;
use crate::kit::sound::{Cue, Tone, Wave};

/// The beats of a turn, in the order of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Listen,
    Move,
    /// The second step of fast guards.
    Dash,
    Doors,
    Blast,
    /// Doors again, after the blasts.
    Settle,
    Rest,
}

impl Phase {
    pub fn of(beat: Option<usize>) -> Self {
        beat.and_then(|beat| {
            [Self::Listen, Self::Move, Self::Dash, Self::Doors, Self::Blast, Self::Settle]
                .get(beat)
                .copied()
        })
        .unwrap_or(Self::Rest)
    }
}

/// One layer for each level of noise: every one louder, busier and rougher than the last.
const NOISE_CUES: [Cue; 4] = [
    &[Tone::new(Wave::Sine, 660, 640, 70, 7)],
    &[
        Tone::new(Wave::Triangle, 830, 810, 70, 13),
        Tone::new(Wave::Triangle, 830, 810, 70, 13).after(150),
    ],
    &[
        Tone::new(Wave::Square, 1050, 1030, 60, 11),
        Tone::new(Wave::Square, 1050, 1030, 60, 11).after(90),
        Tone::new(Wave::Square, 1050, 1030, 60, 11).after(180),
    ],
    &[Tone::new(Wave::Noise, 2400, 90, 620, 55), Tone::new(Wave::Sine, 130, 36, 480, 50)],
];
const FOOTSTEP: Cue = &[Tone::new(Wave::Noise, 600, 200, 70, 12)];
const DOOR: Cue = &[Tone::new(Wave::Triangle, 150, 95, 200, 20)];

pub fn noise_cue(noise: u8) -> Cue {
    NOISE_CUES[usize::from(noise.clamp(1, EXPLOSION_NOISE)) - 1]
}

/// One beat for each [`Phase`] before `Rest`. A phase in which nothing happens takes no time.
pub fn beats(events: &[Event]) -> Vec<Beat> {
    let explodes = events.iter().any(|event| matches!(event, Event::Exploded { .. }));
    let steps: Vec<_> = events.iter().filter_map(GuardStep::of).collect();
    let dashes =
        (1..steps.len()).any(|at| steps[..at].iter().any(|it| it.guard == steps[at].guard));
    let blasts_at = events.iter().position(|event| matches!(event, Event::Exploded { .. }));
    let (before_blasts, after_blasts) = events.split_at(blasts_at.unwrap_or(events.len()));
    let doors = |events: &[Event]| {
        events.iter().any(|it| matches!(it, Event::DoorOpened { .. } | Event::DoorClosed { .. }))
    };
    let ticks = events.iter().filter_map(|event| match event {
        Event::Ticked { noise, .. } => Some(*noise),
        _ => None,
    });
    let loudest_tick = ticks.max().or(explodes.then_some(EXPLOSION_NOISE - 1));
    let idle = Beat::silent(0);
    vec![
        loudest_tick.map_or(idle, |noise| Beat::with(480, noise_cue(noise))),
        if steps.is_empty() { idle } else { Beat::with(if dashes { 180 } else { 260 }, FOOTSTEP) },
        if dashes { Beat::with(180, FOOTSTEP) } else { idle },
        if doors(before_blasts) { Beat::with(240, DOOR) } else { idle },
        if explodes { Beat::with(760, noise_cue(EXPLOSION_NOISE)).rumbling() } else { idle },
        if doors(after_blasts) { Beat::with(240, DOOR) } else { idle },
    ]
}

/// A step that a guard takes, or tries to.
#[derive(Clone, Copy)]
pub struct GuardStep {
    pub guard: u32,
    pub to: Cell,
    pub is_blocked: bool,
}

impl GuardStep {
    pub fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Moved { guard, x, y, .. } | Event::Blocked { guard, x, y } => {
                let is_blocked = matches!(event, Event::Blocked { .. });
                Some(Self { guard, to: Cell::new(x, y), is_blocked })
            }
            _ => None,
        }
    }

    /// A guard's steps in a turn, of which only a fast one has two.
    pub fn all_by(guard: u32, events: &[Event]) -> impl Iterator<Item = Self> {
        events.iter().filter_map(Self::of).filter(move |step| step.guard == guard)
    }
}
