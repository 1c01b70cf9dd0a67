//! A frame as a row of beats. It may hold the moves of both teams.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Ctf, Event, SeenFlag, SeenUnit, UnitId, View};

use crate::kit::sound::{Cue, Tone, Wave};
use crate::kit::{Beat, Frame};

const STEP: Cue = &[Tone::new(Wave::Noise, 1100, 400, 60, 12)];
const THEIR_STEP: Cue = &[Tone::new(Wave::Triangle, 220, 170, 70, 12)];
const PANT: Cue = &[
    Tone::new(Wave::Noise, 1800, 700, 110, 9),
    Tone::new(Wave::Noise, 1500, 500, 130, 9).after(150),
];
const TAG: Cue = &[
    Tone::new(Wave::Noise, 4000, 900, 70, 28),
    Tone::new(Wave::Sine, 700, 180, 260, 20).after(40),
];
const SNATCH: Cue = &[Tone::new(Wave::Sine, 500, 1300, 220, 18)];
const WHISTLE: Cue = &[
    Tone::new(Wave::Sine, 2100, 2250, 110, 9),
    Tone::new(Wave::Sine, 2100, 2300, 280, 9).after(150),
];
const RETURN: Cue = &[Tone::new(Wave::Triangle, 660, 440, 160, 14)];
const CHEER: Cue = &[
    Tone::new(Wave::Triangle, 587, 587, 130, 18),
    Tone::new(Wave::Triangle, 740, 740, 130, 18).after(100),
    Tone::new(Wave::Triangle, 880, 880, 320, 18).after(200),
];
const GROAN: Cue = &[Tone::new(Wave::Triangle, 330, 190, 450, 18)];
const STAMPEDE: Cue = &[
    Tone::new(Wave::Noise, 1100, 400, 60, 12),
    Tone::new(Wave::Noise, 900, 350, 60, 10).after(70),
    Tone::new(Wave::Noise, 1200, 450, 60, 8).after(140),
];

fn beat(frame: &Frame<Ctf>, event: &Event) -> Option<Beat> {
    let us = frame.view.team;
    Some(match *event {
        Event::Revealed => Beat::with(300, STAMPEDE),
        // The moves of a simultaneous turn share that one beat.
        _ if is_move(event) && frame.events.contains(&Event::Revealed) => return None,
        Event::Moved { unit, .. } if unit.team() == us => Beat::with(130, STEP),
        Event::Moved { .. } => Beat::with(170, THEIR_STEP),
        Event::Rested { .. } => Beat::with(260, PANT),
        Event::Tagged { .. } => Beat::with(520, TAG).rumbling(),
        Event::FlagTaken { flag, .. } => Beat::with(420, if flag == us { WHISTLE } else { SNATCH }),
        Event::FlagReturned { .. } => Beat::with(220, RETURN),
        Event::Scored { team } => Beat::with(650, if team == us { CHEER } else { GROAN }),
        _ => return None,
    })
}

fn is_move(event: &Event) -> bool {
    matches!(event, Event::Moved { .. } | Event::Rested { .. })
}

pub fn beats(frame: &Frame<Ctf>) -> Vec<Beat> {
    frame.events.iter().filter_map(|event| beat(frame, event)).collect()
}

/// The index of the event that a beat shows, or of the last if it shows several.
fn position(frame: &Frame<Ctf>, playing: Option<usize>) -> Option<usize> {
    let has_beat = |&index: &usize| beat(frame, &frame.events[index]).is_some();
    let index = (0..frame.events.len()).filter(has_beat).nth(playing?)?;
    let is_shared = |event: &&Event| frame.events[index] == Event::Revealed && is_move(event);
    Some(index + frame.events[index + 1..].iter().take_while(is_shared).count())
}

/// Where a beat's comic-strip burst goes, and what it says.
pub fn shout(frame: &Frame<Ctf>, playing: Option<usize>) -> Option<(Cell, &'static str)> {
    let index = position(frame, playing)?;
    match frame.events[index] {
        Event::Tagged { x, y, .. } => Some((Cell::new(x, y), "Tag!")),
        Event::FlagTaken { x, y, .. } => Some((Cell::new(x, y), "Mine!")),
        Event::Scored { team } => {
            let SeenFlag::Carried { unit } = frame.before.flags[team.other()] else { return None };
            Some((frame.view.unit(unit)?.cell(), "Score!"))
        }
        _ => None,
    }
}

/// The position during a beat: the frame's own, less what has yet to be shown.
pub fn staged(frame: &Frame<Ctf>, playing: Option<usize>) -> View {
    let mut view = View::clone(&frame.view);
    let Some(index) = position(frame, playing) else { return view };
    let (begun, ahead) = frame.events.split_at(index + 1);
    for (offset, event) in frame.events[index..].iter().enumerate() {
        match *event {
            Event::Moved { unit, .. } | Event::Rested { unit, .. } if offset > 0 => {
                hold(&mut view, &frame.before, unit, begun);
            }
            Event::Tagged { unit, .. } => hold(&mut view, &frame.before, unit, begun),
            _ => {}
        }
    }
    for event in ahead {
        match *event {
            Event::FlagTaken { flag, .. }
            | Event::FlagDropped { flag, .. }
            | Event::FlagReturned { flag, .. } => view.flags[flag] = frame.before.flags[flag],
            Event::Scored { team } => {
                view.score[team] = frame.before.score[team];
                view.flags[team.other()] = frame.before.flags[team.other()];
            }
            _ => {}
        }
    }
    view
}

/// Shows a unit where the events so far have brought it, rather than where it ends up.
fn hold(view: &mut View, before: &View, id: UnitId, begun: &[Event]) {
    let was = before.unit(id).copied();
    let strides = was.map_or(0, |unit| unit.strides);
    let moved = begun.iter().rev().find_map(|event| match *event {
        Event::Moved { unit, x, y } | Event::Tagged { unit, x, y, .. } if unit == id => {
            Some(SeenUnit { id, team: id.team(), x, y, strides })
        }
        _ => None,
    });
    view.units.retain(|unit| unit.id != id);
    view.units.extend(moved.or(was));
}
