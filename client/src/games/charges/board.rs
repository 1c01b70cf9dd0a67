//! The board's layers, from the floor up.

use std::fmt::Write;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::Status;
use turnstone_shared::games::charges::{Board, Bomb, Charges, Event, Tile, Timer, View};

use super::input::Input;
use super::plan::Plan;
use super::turn::Phase;
use super::{furniture, guards, hint, overlays, pieces};
use crate::kit::{Area, CELL, Frame, GameUi, LiveGame, cells_path, path, place};

pub fn still(board: &Board, view: &View) -> AnyView {
    let mut shapes = terrain(board);
    let Board { plates, doors, .. } = board;
    let tile_at = |cell| board.tile(cell);
    shapes.extend(furniture::still(plates, doors, &view.open_doors, &view.crates, &tile_at));
    shapes.extend(targets(&view.targets));
    shapes.extend(view.bombs.iter().map(|&bomb| pieces::bomb(bomb, "bomb")));
    shapes.extend(overlays::killing_lines(board, view, &[]));
    shapes.extend(
        view.guards.iter().map(|guard| place(guard.cell(), "guard", pieces::guard(guard.kind))),
    );
    shapes.into_any()
}

pub fn live(game: LiveGame<Charges>, input: Input) -> AnyView {
    let phase = Memo::new(move |_| Phase::of(game.beat()));
    let hovered = Memo::new(move |_| {
        (phase.get() == Phase::Rest).then(|| hovered_plan(game, &input.plan())).flatten()
    });
    let standing_targets = Memo::new(move |_| {
        let frame = game.frame();
        if phase.get() < Phase::Blast { &frame.before } else { &frame.view }.targets.clone()
    });
    let is_frozen =
        Memo::new(move |_| phase.get() == Phase::Rest && game.frame().status == Status::Lost);
    let guards = (0..game.frame_now().view.guards.len()).map(|id| guards::live(game, phase, id));
    view! {
        <g class:frozen=is_frozen class:hushed=move || !game.shows_ripples()>
            <g class="scenery">
                {terrain(&game.board())}
                {furniture::live(game, phase)}
                <g class="foreseen">{move || (phase.get() == Phase::Rest).then(|| foresight(game, &input.plan(), hovered.get()))}</g>
                <g class="heard">{move || (phase.get() == Phase::Listen).then(|| noises(&game.board(), &game.frame()))}</g>
                {move || targets(&standing_targets.get())}
                {move || ghost(game, hovered.get())}
            </g>
            <g>{move || (phase.get() == Phase::Blast).then(|| blasts(&game.board(), &game.frame().events))}</g>
            {move || is_frozen.get().then(|| cause_of_loss(&game.board(), &game.frame()))}
            {guards.collect_view()}
            <g class="scenery">{move || bombs(game, &input.plan(), phase.get())}</g>
            <g>{move || hint::marks(game, &input.plan())}</g>
        </g>
    }
    .into_any()
}

fn terrain(board: &Board) -> Vec<AnyView> {
    tiles(Charges::area(board), &|cell| board.tile(cell))
}

pub fn tiles(area: Area, tile_at: &dyn Fn(Cell) -> Tile) -> Vec<AnyView> {
    let of = |tile| area.cells().filter(move |&cell| tile_at(cell) == tile);
    let is_wall = |cell| area.contains(cell) && tile_at(cell) == Tile::Wall;
    // Void with ground all round would pass for floor, were it left the colour of the page.
    let is_enclosed = |&cell: &Cell| {
        Cell::ORTHOGONAL.into_iter().all(|step| {
            let ray = std::iter::successors(Some(cell), |it| Some(it.offset(step)));
            ray.take_while(|&it| area.contains(it)).any(|it| tile_at(it) != Tile::Void)
        })
    };
    let pits: Vec<_> = of(Tile::Void).filter(is_enclosed).collect();
    let has_rim = |cell: &Cell| tile_at(cell.offset((0, -1))) != Tile::Void;
    // A strip across each cell, so far down and so tall.
    let strips = |cells: &mut dyn Iterator<Item = Cell>, top: i32, height: i32| {
        cells.fold(String::new(), |mut data, cell| {
            _ = write!(data, "M{} {}h{CELL}v{height}h-{CELL}z", cell.x * CELL, cell.y * CELL + top);
            data
        })
    };
    vec![
        path("floor", cells_path(of(Tile::Floor))),
        path("floor-check", cells_path(of(Tile::Floor).filter(|cell| (cell.x + cell.y) % 2 == 0))),
        path(
            "shadow",
            strips(&mut of(Tile::Floor).filter(|cell| is_wall(cell.offset((0, -1)))), 0, 12),
        ),
        path("pit", cells_path(pits.iter().copied())),
        path("pit-face", strips(&mut pits.iter().copied().filter(has_rim), 0, 26)),
        path("wall", cells_path(of(Tile::Wall))),
        path(
            "wall-face",
            strips(&mut of(Tile::Wall).filter(|cell| !is_wall(cell.offset((0, 1)))), 76, 24),
        ),
    ]
}

pub fn targets(cells: &[Cell]) -> Vec<AnyView> {
    cells.iter().map(|&cell| place(cell, "target", pieces::target())).collect()
}

/// The cursor's cell, with the plan that a click there would make.
fn hovered_plan(game: LiveGame<Charges>, plan: &Plan) -> Option<(Cell, Plan)> {
    let cell = game.cursor().filter(|_| game.can_act())?;
    let view = &game.frame().view;
    let is_free = plan.timer_at(view, cell).is_none();
    Some((cell, plan.with_bomb(&game.board(), view, cell).ok().filter(|_| is_free)?))
}

/// What ending the turn would set going: blasts, sound, and where it draws the guards.
fn foresight(game: LiveGame<Charges>, plan: &Plan, hovered: Option<(Cell, Plan)>) -> Vec<AnyView> {
    let board = game.board();
    let frame = game.frame();
    if !board.visual_overlays || frame.status != Status::Playing {
        return Vec::new();
    }
    let view = &frame.view;
    let events_of = |plan: &Plan| {
        plan.outcome(&board, view).ok().flatten().map(|outcome| outcome.events).unwrap_or_default()
    };
    // A door may move before the blast, so a bomb about to explode shows what it really would hit.
    let blast = |class, cell, events: &[Event]| {
        let tiles = overlays::blast_in(events, cell).unwrap_or_else(|| board.blast(view, cell));
        path(class, overlays::cross(&board, cell, &tiles))
    };
    let mut marks = Vec::new();
    let mut foreseen = events_of(plan);
    for bomb in plan.bombs(view) {
        let class = if bomb.timer == Timer::Red { "reach imminent" } else { "reach" };
        marks.extend([blast(class, bomb.cell(), &foreseen), overlays::ripples(&board, view, bomb)]);
    }
    if let Some((cell, with_hovered)) = hovered {
        let events = events_of(&with_hovered);
        marks.push(blast("reach hovered", cell, &events));
        // Once something is staged the arrows are about that, wherever the mouse wanders.
        if plan.is_empty() {
            foreseen = events;
        }
    }
    marks.extend(overlays::intents(view, &foreseen));
    marks.extend(overlays::knock_ons(&foreseen));
    marks
}

/// The sounds of the turn that is playing, and whom they draw.
fn noises(board: &Board, frame: &Frame<Charges>) -> Vec<AnyView> {
    if !board.visual_overlays {
        return Vec::new();
    }
    let ripples = sounding(&frame.events)
        .into_iter()
        .map(|bomb| overlays::ripples(board, &frame.before, bomb));
    ripples.chain(overlays::intents(&frame.before, &frame.events)).collect()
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

/// The bomb that a click would place.
fn ghost(game: LiveGame<Charges>, hovered: Option<(Cell, Plan)>) -> Option<AnyView> {
    let (cell @ Cell { x, y }, plan) = hovered?;
    let timer = plan.timer_at(&game.frame().view, cell)?;
    Some(pieces::bomb(Bomb { x, y, timer }, "bomb ghost"))
}

fn blasts(board: &Board, events: &[Event]) -> Vec<AnyView> {
    let mut shapes = Vec::new();
    for event in events {
        match *event {
            Event::Exploded { x, y, ref tiles } => {
                let cross = overlays::cross(board, Cell::new(x, y), tiles);
                shapes.extend([path("flame", cross.clone()), path("flame core", cross)]);
            }
            Event::TargetDestroyed { x, y } => {
                shapes.push(place(Cell::new(x, y), "shards", pieces::shards()))
            }
            _ => {}
        }
    }
    shapes
}

/// The killing lines or, when the bombs ran out, the targets that still stand.
fn cause_of_loss(board: &Board, Frame { view, events, .. }: &Frame<Charges>) -> Vec<AnyView> {
    if view.kills.is_empty() {
        targets(&view.targets)
    } else {
        overlays::killing_lines(board, view, events)
    }
}
