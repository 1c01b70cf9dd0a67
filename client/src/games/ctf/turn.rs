//! A frame as a row of beats. It may hold the moves of both teams.

use turnstone_shared::games::ctf::{Ctf, Event, SeenUnit, UnitId, View};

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
    Tone::new(Wave::Sine, 900, 250, 320, 10).after(340),
];
const SNATCH: Cue = &[
    Tone::new(Wave::Sine, 500, 1300, 220, 18),
    Tone::new(Wave::Noise, 2500, 900, 70, 12).after(260),
    Tone::new(Wave::Noise, 2500, 900, 70, 10).after(420),
];
const WHISTLE: Cue = &[
    Tone::new(Wave::Sine, 2100, 2250, 110, 9),
    Tone::new(Wave::Sine, 2100, 2300, 280, 9).after(150),
];
const RETURN: Cue = &[Tone::new(Wave::Triangle, 660, 440, 160, 14)];
const CHEER: Cue = &[
    Tone::new(Wave::Triangle, 587, 587, 130, 18),
    Tone::new(Wave::Triangle, 740, 740, 130, 18).after(100),
    Tone::new(Wave::Triangle, 880, 880, 320, 18).after(200),
    Tone::new(Wave::Triangle, 740, 740, 130, 18).after(440),
    Tone::new(Wave::Triangle, 1175, 1175, 600, 18).after(560),
    Tone::new(Wave::Noise, 3200, 1400, 1200, 8).after(150),
];
const GROAN: Cue = &[
    Tone::new(Wave::Triangle, 330, 311, 260, 18),
    Tone::new(Wave::Triangle, 294, 277, 260, 18).after(280),
    Tone::new(Wave::Triangle, 262, 190, 600, 18).after(560),
];
const ON_YOUR_MARKS: Beat = Beat::silent(350);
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
        Event::Tagged { .. } => Beat::with(700, TAG).rumbling(),
        Event::FlagTaken { flag, .. } => Beat::with(700, if flag == us { WHISTLE } else { SNATCH }),
        Event::FlagReturned { .. } => Beat::with(320, RETURN),
        Event::Scored { team } => Beat::with(1400, if team == us { CHEER } else { GROAN }),
        _ => return None,
    })
}

fn is_move(event: &Event) -> bool {
    matches!(event, Event::Moved { .. } | Event::Rested { .. })
}

/// A team that planned first is shown where everyone stood, before they run. In hot-seat its
/// player has only just been given the board.
fn has_prelude(frame: &Frame<Ctf>) -> bool {
    frame.before.planned == Some(frame.view.team) && frame.events.contains(&Event::Revealed)
}

pub fn beats(frame: &Frame<Ctf>) -> Vec<Beat> {
    let prelude = has_prelude(frame).then_some(ON_YOUR_MARKS);
    prelude.into_iter().chain(frame.events.iter().filter_map(|event| beat(frame, event))).collect()
}

/// The index of the event that a beat shows, or of the last if it shows several.
fn position(frame: &Frame<Ctf>, playing: Option<usize>) -> Option<usize> {
    let has_beat = |&index: &usize| beat(frame, &frame.events[index]).is_some();
    let playing = playing?.checked_sub(has_prelude(frame).into())?;
    let index = (0..frame.events.len()).filter(has_beat).nth(playing)?;
    let is_shared = |event: &&Event| frame.events[index] == Event::Revealed && is_move(event);
    Some(index + frame.events[index + 1..].iter().take_while(is_shared).count())
}

/// The event that a beat shows.
pub fn event_at(frame: &Frame<Ctf>, playing: Option<usize>) -> Option<&Event> {
    frame.events.get(position(frame, playing)?)
}

/// The position during a beat: the frame's own, less what has yet to be shown.
pub fn staged(frame: &Frame<Ctf>, playing: Option<usize>) -> View {
    if playing == Some(0) && has_prelude(frame) {
        return View::clone(&frame.before);
    }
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
