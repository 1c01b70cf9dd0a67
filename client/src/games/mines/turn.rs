//! The pace and the sound of a turn. The server answers at once; the miner's thinking is staged.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::mines::{Cause, Event, Mines, Side, View};

use crate::kit::sound::{Cue, Tone, Wave};
use crate::kit::{Beat, Frame, LiveGame};

const STEP: Cue = &[Tone::new(Wave::Noise, 900, 250, 90, 14)];
const DRAG: Cue = &[
    Tone::new(Wave::Noise, 400, 2200, 200, 12),
    Tone::new(Wave::Noise, 700, 200, 90, 18).after(230),
];
const MINE_FOUND: Cue = &[
    Tone::new(Wave::Sine, 1320, 1300, 110, 12),
    Tone::new(Wave::Sine, 930, 920, 240, 12).after(110),
];
const BLAST: Cue = &[
    Tone::new(Wave::Noise, 2400, 80, 900, 55),
    Tone::new(Wave::Sine, 120, 32, 700, 50),
    Tone::new(Wave::Noise, 900, 300, 60, 10).after(720),
    Tone::new(Wave::Noise, 1200, 400, 50, 7).after(860),
];
/// A chord that opens out, and birdsong.
const DAWN: Cue = &[
    Tone::new(Wave::Sine, 262, 262, 1400, 14),
    Tone::new(Wave::Sine, 392, 392, 1200, 12).after(200),
    Tone::new(Wave::Sine, 659, 659, 1000, 10).after(400),
    Tone::new(Wave::Sine, 2600, 3500, 70, 6).after(750),
    Tone::new(Wave::Sine, 2600, 3700, 70, 6).after(870),
    Tone::new(Wave::Sine, 3600, 2500, 140, 6).after(1080),
];
/// Wind, and an owl.
const DUSK: Cue = &[
    Tone::new(Wave::Noise, 700, 150, 1000, 14),
    Tone::new(Wave::Sine, 400, 370, 160, 14).after(300),
    Tone::new(Wave::Sine, 390, 330, 380, 14).after(540),
];
const SPADE: Cue = &[
    Tone::new(Wave::Noise, 1800, 300, 110, 16),
    Tone::new(Wave::Noise, 1500, 260, 110, 16).after(220),
    Tone::new(Wave::Sine, 110, 70, 220, 24).after(420),
];

/// The beats of a turn, in the order of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Move,
    /// The cells around the scout turn over, or the mine under it goes off.
    Land,
    Think,
    Lay,
    /// Dawn breaks, or the moon sets.
    End,
    Rest,
}

/// One beat for each [`Phase`] before `Rest`. A phase in which nothing happens takes no time.
pub fn beats(events: &[Event]) -> Vec<Beat> {
    let mut beats = [Beat::silent(0); 5];
    let mut set = |phase: Phase, beat| beats[phase as usize] = beat;
    let mut miner_has_dug = false;
    for event in events {
        match event {
            Event::Stepped { .. } | Event::Dragged { .. } => {
                let is_drag = matches!(event, Event::Dragged { .. });
                set(
                    Phase::Move,
                    if is_drag { Beat::with(320, DRAG) } else { Beat::with(200, STEP) },
                );
                set(Phase::Land, Beat::silent(180));
                set(Phase::Think, Beat::silent(500));
            }
            Event::MineSensed { .. } if !miner_has_dug => {
                set(Phase::Land, Beat::with(180, MINE_FOUND));
            }
            Event::MarksFaded | Event::MinerDug => {
                miner_has_dug = true;
                set(Phase::Lay, Beat::with(700, SPADE));
            }
            Event::Lost { cause: Cause::Mine, .. } => {
                set(Phase::Land, Beat::with(1100, BLAST).rumbling());
                set(Phase::Think, Beat::silent(0));
            }
            Event::Won { .. } => {
                set(Phase::Think, Beat::silent(0));
                set(Phase::End, Beat::with(1500, DAWN));
            }
            Event::Lost { cause: Cause::Moonset, .. } => set(Phase::End, Beat::with(1000, DUSK)),
            _ => {}
        }
    }
    beats.into()
}

/// How far the turn on show has got.
#[derive(Clone, Copy)]
pub struct TurnProgress {
    pub phase: Memo<Phase>,
    /// The position as the player may know it by now.
    pub view: Memo<View>,
}

impl TurnProgress {
    pub fn new(game: LiveGame<Mines>) -> Self {
        let phases = [Phase::Move, Phase::Land, Phase::Think, Phase::Lay, Phase::End];
        let phase = Memo::new(move |_| {
            game.beat().and_then(|beat| phases.get(beat).copied()).unwrap_or(Phase::Rest)
        });
        Self { phase, view: Memo::new(move |_| view_during(&game.frame(), phase.get())) }
    }
}

/// A frame holds the scout's move and the miner's answer together. This takes them apart.
fn view_during(frame: &Frame<Mines>, phase: Phase) -> View {
    let after = &*frame.view;
    if phase >= Phase::End {
        return after.clone();
    }
    let mut view = View {
        to_move: Some(if phase < Phase::Think { Side::Scout } else { Side::Miner }),
        scout: after.scout,
        last_move: after.last_move,
        move_count: after.move_count,
        moves_left: after.moves_left,
        scout_points: after.scout_points,
        ..(*frame.before).clone()
    };
    view.moves_until_mine = view.moves_until_mine.saturating_sub(1);
    if phase >= Phase::Land && after.ending != Some(Cause::Mine) {
        sense(&mut view, frame, phase);
        view.clues.clone_from(&after.clues);
    }
    if phase == Phase::Lay {
        view.clear.clone_from(&after.clear);
        view.faded.clone_from(&after.faded);
    }
    view
}

fn sense(view: &mut View, frame: &Frame<Mines>, phase: Phase) {
    let is_told = |event: &&Event| phase == Phase::Lay || **event != Event::MarksFaded;
    for event in frame.events.iter().take_while(is_told) {
        if let Event::MineSensed { x, y } = *event {
            view.mines.push(Cell::new(x, y));
        }
    }
    for cell in view.scout.neighbours().into_iter().chain([view.scout]) {
        let is_on_board = frame.view.clear.contains(&cell) || frame.view.mines.contains(&cell);
        if is_on_board && !view.mines.contains(&cell) && !view.clear.contains(&cell) {
            view.clear.push(cell);
        }
    }
}
