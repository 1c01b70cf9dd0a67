//! The board's layers, from the floor up.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::Status;
use turnstone_shared::games::charges::{Board, Bomb, Charges, EXPLOSION_NOISE, Event, Timer, View};

use super::coach::Coach;
use super::foresight::Foresight;
use super::input::Input;
use super::plan::Plan;
use super::turn::Phase;
use super::{blast, furniture, guards, hint, overlays, pieces, ripples, room};
use crate::kit::{Frame, GameUi, LiveGame, Scenery, path, place};
use crate::ui::live as layer;

/// Each guard who moves is a layer for the browser to blend, so more than this many keep still.
const MOST_LIVELY_GUARDS: usize = 16;

pub fn still(board: &Board, view: &View) -> AnyView {
    let scenery = Scenery::of(board.setting);
    let mut shapes = terrain(board);
    shapes.extend(blast::ruins(board, &view.targets));
    let Board { plates, doors, .. } = board;
    let tile_at = |cell| board.tile(cell);
    shapes.extend(furniture::still(plates, doors, &view.open_doors, &view.crates, &tile_at));
    shapes.extend(targets(scenery, &view.targets));
    shapes.extend(view.bombs.iter().map(|&bomb| pieces::bomb(bomb, "bomb")));
    shapes.extend(blast::killing_lines(board, view, &[]));
    shapes.extend(
        view.guards.iter().map(|guard| place(guard.cell(), "guard", pieces::guard(guard.kind))),
    );
    scenery.around(shapes)
}

pub fn live(game: LiveGame<Charges>, input: Input, coach: Coach) -> AnyView {
    let scenery = Scenery::of(game.board().setting);
    let phase = Memo::new(move |_| Phase::of(game.beat()));
    let foresight = Foresight::new(game, input, phase);
    // While they break, the blast draws the targets that it hits, and their ruins.
    let targets_until = move |last| {
        Memo::new(move |_| {
            let frame = game.frame();
            if phase.get() <= last { &frame.before } else { &frame.view }.targets.clone()
        })
    };
    let standing = targets_until(Phase::Doors);
    let unruined = targets_until(Phase::Blast);
    let exploded = Memo::new(move |_| {
        if phase.get() < Phase::Blast { Vec::new() } else { blast::origins(&game.frame().events) }
    });
    let is_frozen =
        Memo::new(move |_| phase.get() == Phase::Rest && game.frame().status == Status::Lost);
    let is_blasting = move || phase.get() == Phase::Blast;
    let guard_count = game.frame_now().view.guards.len();

    let mut layers = terrain(&game.board());
    layers.extend([
        layer(move || exploded.get().into_iter().map(blast::soot).collect::<Vec<_>>()),
        layer(move || blast::ruins(&game.board(), &unruined.get())),
        furniture::live(game, phase).into_any(),
        group("foreseen", layer(move || foresight.bombs())),
        group("foreseen", layer(move || foresight.movements())),
        group("heard", layer(move || noises(&game.board(), &game.frame(), phase.get()))),
        layer(move || coach.beacons()),
        layer(move || targets(scenery, &standing.get())),
        layer(move || foresight.ghost()),
        layer(move || {
            is_blasting().then(|| blast::explosions(&game.board(), &game.frame().events))
        }),
        layer(move || is_frozen.get().then(|| cause_of_loss(&game.board(), &game.frame()))),
    ]);
    layers.extend((0..guard_count).map(|id| guards::live(game, phase, id)));
    layers.extend([
        layer(move || bombs(game, &input.plan(), phase.get())),
        layer(move || foresight.victims()),
        layer(move || coach.on_board()),
        layer(move || hint::marks(game, &input.plan())),
    ]);
    let board = view! {
        <g
            class:frozen=is_frozen
            class:blasting=is_blasting
            class:hushed=move || !game.shows_ripples()
            class:lively={guard_count <= MOST_LIVELY_GUARDS}
        >
            {layers}
        </g>
    };
    scenery.around(vec![board.into_any()])
}

fn group(class: &'static str, content: AnyView) -> AnyView {
    view! { <g class=class>{content}</g> }.into_any()
}

fn terrain(board: &Board) -> Vec<AnyView> {
    room::room(Scenery::of(board.setting), Charges::area(board), &|cell| board.tile(cell))
}

pub fn targets(scenery: Scenery, cells: &[Cell]) -> Vec<AnyView> {
    cells.iter().map(|&cell| place(cell, "target", pieces::target(scenery))).collect()
}

/// The sounds of the turn that is playing, and whom they draw.
fn noises(board: &Board, frame: &Frame<Charges>, phase: Phase) -> Vec<AnyView> {
    let Frame { before, view, events, .. } = frame;
    match phase {
        _ if !board.visual_overlays => Vec::new(),
        Phase::Listen => {
            let sound = |bomb: Bomb| {
                ripples::ripples(board, before, bomb.cell(), ripples::noise_of(board, bomb))
            };
            sounding(events)
                .into_iter()
                .map(sound)
                .chain(overlays::intents(before, events))
                .collect()
        }
        // A bomb that only ticked until now has yet to show its bang.
        Phase::Blast if board.timers_allowed => {
            let bang = |origin| ripples::ripples(board, view, origin, EXPLOSION_NOISE);
            blast::origins(events).into_iter().map(bang).collect()
        }
        _ => Vec::new(),
    }
}

fn bombs(game: LiveGame<Charges>, plan: &Plan, phase: Phase) -> Vec<AnyView> {
    let frame = game.frame();
    let bombs =
        if phase < Phase::Blast { sounding(&frame.events) } else { plan.bombs(&frame.view) };
    let guards = if phase == Phase::Listen { &frame.before } else { &frame.view };
    let draw = |bomb: Bomb| {
        let class = match phase {
            _ if guards.guard_at(bomb.cell()).is_some() => "bomb underfoot",
            _ if phase < Phase::Blast && bomb.timer == Timer::Red => "bomb swelling",
            Phase::Rest if plan.places(bomb.cell()) => "bomb staged",
            _ => "bomb",
        };
        pieces::bomb(bomb, class)
    };
    bombs.into_iter().map(draw).collect()
}

/// The bombs of a turn in the colours that they had at End Turn.
fn sounding(events: &[Event]) -> Vec<Bomb> {
    let bomb = |event: &Event| match *event {
        Event::Ticked { x, y, noise } => {
            let timer =
                [Timer::Yellow, Timer::Green].into_iter().find(|timer| timer.noise() == noise)?;
            Some(Bomb { x, y, timer })
        }
        Event::Exploded { x, y, .. } => Some(Bomb { x, y, timer: Timer::Red }),
        _ => None,
    };
    events.iter().filter_map(bomb).collect()
}

/// A veil over the room, and on it the killing lines or, when the bombs ran out, the targets that
/// still stand.
fn cause_of_loss(board: &Board, Frame { view, events, .. }: &Frame<Charges>) -> Vec<AnyView> {
    let mut shapes =
        vec![path("veil", room::footprint(Charges::area(board), &|cell| board.tile(cell)))];
    shapes.extend(if view.kills.is_empty() {
        targets(Scenery::of(board.setting), &view.targets)
    } else {
        blast::killing_lines(board, view, events)
    });
    shapes
}
