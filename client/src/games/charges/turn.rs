//! The pace and the sound of a turn.

use turnstone_shared::games::charges::{EXPLOSION_NOISE, Event};

use crate::kit::Beat;
use crate::kit::sound::{Cue, Tone, Wave};

/// The beats of a turn, in the order of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Listen,
    Move,
    Blast,
    Rest,
}

impl Phase {
    pub fn of(beat: Option<usize>) -> Self {
        beat.and_then(|beat| [Self::Listen, Self::Move, Self::Blast].get(beat).copied())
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

pub fn noise_cue(noise: u8) -> Cue {
    NOISE_CUES[usize::from(noise.clamp(1, EXPLOSION_NOISE)) - 1]
}

/// One beat for each [`Phase`] before `Rest`. A phase in which nothing happens takes no time.
pub fn beats(events: &[Event]) -> Vec<Beat> {
    let explodes = events.iter().any(|event| matches!(event, Event::Exploded { .. }));
    let moves =
        events.iter().any(|event| matches!(event, Event::Moved { .. } | Event::Blocked { .. }));
    let ticks = events.iter().filter_map(|event| match event {
        Event::Ticked { noise, .. } => Some(*noise),
        _ => None,
    });
    let loudest_tick = ticks.max().or(explodes.then_some(EXPLOSION_NOISE - 1));
    let idle = Beat::silent(0);
    vec![
        loudest_tick.map_or(idle, |noise| Beat::with(480, noise_cue(noise))),
        if moves { Beat::with(260, FOOTSTEP) } else { idle },
        if explodes { Beat::with(480, noise_cue(EXPLOSION_NOISE)).rumbling() } else { idle },
    ]
}
