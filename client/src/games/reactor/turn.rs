//! A walk or a pulse, as the beats in which it is shown.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{Cause, Condition, Event, Patch, Prop, Reactor, View};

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
const BREAKER: Cue =
    &[Tone::new(Wave::Square, 150, 70, 90, 14), Tone::new(Wave::Noise, 1400, 200, 140, 24)];
/// A turbine winds up, and banks of lights come on.
const START_UP: Cue = &[
    Tone::new(Wave::Sine, 55, 110, 1500, 40),
    Tone::new(Wave::Triangle, 90, 440, 900, 18),
    Tone::new(Wave::Triangle, 220, 880, 1100, 14).after(400),
    Tone::new(Wave::Noise, 900, 150, 110, 22).after(350),
    Tone::new(Wave::Noise, 1100, 150, 110, 18).after(650),
    Tone::new(Wave::Noise, 1300, 150, 110, 14).after(950),
];
/// A blast, with a siren over its rumble.
const MELTDOWN: Cue = &[
    Tone::new(Wave::Noise, 3000, 60, 1500, 55),
    Tone::new(Wave::Sine, 110, 28, 1300, 50),
    Tone::new(Wave::Square, 520, 780, 420, 6).after(350),
    Tone::new(Wave::Square, 520, 780, 420, 5).after(850),
];

/// However far the robot goes, a walk takes about this long at most.
const LONGEST_WALK_MILLIS: usize = 480;
const STRIDE_MILLIS: usize = 90;
const FINALE_MILLIS: u32 = 1600;

/// How a level ends for the whole plant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finale {
    StartUp,
    Meltdown,
}

impl Finale {
    /// With the reactor's cell.
    fn of(view: &View) -> Option<(Self, Cell)> {
        match view.loss {
            Some(loss) => (loss.cause == Cause::Meltdown).then_some((Self::Meltdown, loss.cell)),
            None => (view.condition == Condition::Won).then_some((Self::StartUp, view.robot.cell)),
        }
    }
}

/// A walk has a beat for each cell, and any other event has one. A finale comes after them all.
pub fn beats(frame: &Frame<Reactor>) -> Vec<Beat> {
    let beat = |event: &Event| match event {
        Event::Walked { path, .. } => {
            let millis = (LONGEST_WALK_MILLIS / path.len().max(1)).clamp(16, STRIDE_MILLIS);
            vec![Beat::silent(millis as u32); path.len()]
        }
        Event::Used { prop: Prop::Sprinkler { .. }, .. } | Event::Neutralized { .. } => {
            vec![Beat::with(420, SPRAY)]
        }
        Event::Used { .. } => vec![Beat::with(340, PULSE)],
        Event::Repaired { .. } => vec![Beat::with(340, RATCHET)],
        Event::Shielded { .. } => vec![Beat::with(340, sound::CLICK)],
        Event::Burst { .. } => vec![Beat::with(380, BURST).rumbling()],
        Event::Stepped { .. } => vec![Beat::silent(95)],
        Event::Ready { .. } => vec![Beat::with(380, READY)],
        Event::Activated { .. } => vec![Beat::with(220, BREAKER)],
        Event::Lost(loss) if loss.cause == Cause::Meltdown => vec![Beat::silent(0)],
        Event::Lost(_) => vec![Beat::with(520, BURST).rumbling()],
    };
    let finale = Finale::of(&frame.view).map(|(finale, _)| match finale {
        Finale::StartUp => Beat::with(FINALE_MILLIS, START_UP),
        Finale::Meltdown => Beat::with(FINALE_MILLIS, MELTDOWN).rumbling(),
    });
    frame.events.iter().flat_map(beat).chain(finale).collect()
}

/// The finale and its reactor, from its own beat on.
pub fn finale_at(frame: &Frame<Reactor>, beat: Option<usize>) -> Option<(Finale, Cell)> {
    Finale::of(&frame.view).filter(|_| beat.is_none_or(|beat| beat >= frame.events.len()))
}

/// The class that lights the plant.
pub fn mood_at(frame: &Frame<Reactor>, beat: Option<usize>) -> &'static str {
    let view = if is_pulsing(frame, beat) { &frame.before } else { &frame.view };
    match (finale_at(frame, beat), view.condition) {
        (Some((Finale::StartUp, _)), _) => "plant online",
        (Some((Finale::Meltdown, _)), _) => "plant melted",
        (None, Condition::Critical | Condition::Lost) => "plant alarmed",
        (None, Condition::Ready | Condition::Won) => "plant primed",
        (None, Condition::Stable | Condition::Caution) => "plant",
    }
}

/// From the beat of its loss on.
pub fn is_wrecked(frame: &Frame<Reactor>, beat: Option<usize>) -> bool {
    let view = &frame.view;
    view.loss.is_some_and(|loss| loss.cell == view.robot.cell)
        && beat.is_none_or(|beat| beat + 1 >= frame.events.len())
}

/// Whether a beat is part of a pulse, and not of a walk.
pub fn is_pulsing(frame: &Frame<Reactor>, beat: Option<usize>) -> bool {
    beat.is_some() && frame.view.pulses != frame.before.pulses
}

/// Where the robot is during a beat.
pub fn robot_at(frame: &Frame<Reactor>, beat: Option<usize>) -> Cell {
    match (frame.events.first(), beat) {
        (Some(Event::Walked { path, .. }), Some(beat)) if beat < path.len() => path[beat],
        _ => frame.view.robot.cell,
    }
}

/// The event of a pulse that a beat shows.
pub fn event_at(frame: &Frame<Reactor>, beat: usize) -> Option<&Event> {
    frame.events.get(beat).filter(|_| is_pulsing(frame, Some(beat)))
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
