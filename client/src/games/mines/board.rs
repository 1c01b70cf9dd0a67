//! The board's layers, from the sky down and from the ground up.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::mines::{Board, Cause, Mines, View};

use super::notes::{Note, Notes};
use super::pieces::{self, TICK, TILE};
use super::scenery::{self, stamp};
use super::turn::{Phase, TurnProgress};
use super::{finale, numbers};
use crate::kit::effects::during_beats;
use crate::kit::{LiveGame, line_through, path, place, translate};
use crate::ui;

/// The miner stands on the hills at this cell of the sky.
const MINERS_HILL: Cell = Cell::new(0, -1);

pub fn still(board: &Board, view: &View) -> AnyView {
    let mut shapes = scenery::sky(board);
    let moon = scenery::moon_transform(board, view);
    shapes.push(glider("moon", Signal::stored(moon), pieces::moon()));
    shapes.extend(scenery::ground(board));
    shapes.push(place(MINERS_HILL, "miner", pieces::miner()));
    shapes.extend(knowledge(board, view, view));
    shapes.push(place(board.exit, "exit", pieces::exit()));
    shapes.push(place(view.scout, "scout", pieces::scout()));
    shapes.into_any()
}

pub fn live(
    game: LiveGame<Mines>,
    TurnProgress { phase, view }: TurnProgress,
    notes: Option<Notes>,
) -> AnyView {
    let board = *game.board();
    let class = move || match (phase.get(), game.frame().view.ending) {
        (Phase::Move, _) if view.read().last_move.is_some_and(|last| last.is_drag()) => "leaping",
        (Phase::Land, Some(Cause::Mine)) => "exploding",
        (Phase::Think, _) => "thinking",
        (Phase::Lay, _) => "laying",
        (Phase::Rest, Some(Cause::Mine)) => "destroyed",
        (Phase::End, Some(Cause::Exit)) => "arrived",
        (Phase::End, Some(Cause::Moonset)) => "benighted",
        (Phase::Rest, Some(Cause::Exit)) => "arrived at-rest",
        (Phase::Rest, Some(Cause::Moonset)) => "benighted at-rest",
        _ => "",
    };
    // Each drawing is compared with the one before, so that only news is animated.
    let mut drawn = view.get_untracked();
    let known = move || {
        let before = std::mem::replace(&mut drawn, view.get());
        knowledge(&board, &drawn, &before)
    };
    let choices = move || {
        let is_marking = notes.is_some_and(|notes| notes.is_marking.get());
        let is_open = phase.get() == Phase::Rest && game.can_act() && !is_marking;
        is_open.then(|| choices(&board, &view.read(), game.cursor(), notes))
    };
    let marked = move || notes.map(|notes| marked(&board, &view.read(), notes));
    let related = move || {
        let cell = game.cursor().filter(|_| phase.get() == Phase::Rest && game.can_act())?;
        Some(numbers::related_to(&board, &view.read(), cell))
    };
    let on_the_mine = move |class, shapes: fn() -> Vec<AnyView>| {
        ui::live(move || {
            let frame = game.frame();
            (frame.view.ending == Some(Cause::Mine) && phase.get() > Phase::Move)
                .then(|| place(frame.view.scout, class, shapes()))
        })
    };
    let effects = move |_| match (phase.get(), game.frame().view.ending) {
        (Phase::Land, Some(Cause::Mine)) => finale::explosion(&board, game.frame().view.scout),
        (Phase::End, Some(Cause::Exit)) => finale::dawn(&board),
        (Phase::End, Some(Cause::Moonset)) => finale::nightfall(&board),
        _ => Vec::new(),
    };
    let moon = Signal::derive(move || scenery::moon_transform(&board, &view.read()));
    let scout = Signal::derive(move || translate(view.read().scout));
    view! {
        <g class=class>
            {scenery::sky(&board)}
            {finale::sunrise(&board)}
            {glider("moon", moon, pieces::moon())}
            {scenery::ground(&board)}
            {place(MINERS_HILL, "miner", pieces::miner())}
            {on_the_mine("crater", pieces::crater)}
            <g class="known">{known}</g>
            {place(board.exit, "exit", pieces::exit())}
            {marked}
            {related}
            {choices}
            {glider("scout", scout, pieces::scout())}
            {on_the_mine("blast", pieces::blast)}
            {during_beats(*game, Box::new(effects))}
        </g>
    }
    .into_any()
}

fn glider(class: &'static str, transform: Signal<String>, shapes: Vec<AnyView>) -> AnyView {
    view! {
        <g class="glides" style:transform=move || transform.get()>
            <g class=class>{shapes}</g>
        </g>
    }
    .into_any()
}

/// Lit cells, the last move, mines and numbers. What `before` did not have turns over as it appears.
fn knowledge(board: &Board, view: &View, before: &View) -> Vec<AnyView> {
    let (known, fresh): (Vec<Cell>, Vec<Cell>) =
        view.clear.iter().partition(|cell| before.clear.contains(cell));
    let fading = before.clear.iter().copied().filter(|cell| !view.clear.contains(cell));
    let mut shapes = vec![
        path("faded", stamp(TILE, view.faded.iter().copied())),
        path("tick faint", stamp(TICK, view.faded.iter().copied())),
        path("clear", stamp(TILE, known.iter().copied())),
    ];
    // A number takes the place of the tick.
    let tick = if board.clues { "" } else { TICK };
    shapes.push(path("tick", stamp(tick, known.into_iter().filter(|&cell| cell != view.scout))));
    let lit = || vec![pieces::centred("clear", TILE), pieces::centred("tick", tick)];
    shapes.extend(fresh.into_iter().map(|cell| place(cell, "turning", lit())));
    shapes.extend(fading.map(|cell| place(cell, "fading", lit())));
    if let Some(last) = view.last_move {
        shapes.push(path("last-move", line_through([last.from, last.to])));
        shapes.push(place(last.to, "last-cell", vec![path("", pieces::RING)]));
    }
    shapes.extend(view.mines.iter().map(|&cell| mine(view, cell, !before.mines.contains(&cell))));
    shapes.extend(numbers::hindsight(view));
    shapes.extend(numbers::all(board, view, before));
    shapes
}

/// The player's own marks, on the cells that are still dark.
fn marked(board: &Board, view: &View, notes: Notes) -> Vec<AnyView> {
    let shown = notes.all().into_iter().filter(|&(cell, _)| numbers::is_dark(board, view, cell));
    let draw = |(cell, note)| match note {
        Note::Mine => place(cell, "flag", pieces::flag()),
        Note::Safe => place(cell, "safe", pieces::safe()),
    };
    shown.map(draw).collect()
}

fn mine(view: &View, cell: Cell, is_new: bool) -> AnyView {
    let secrets = view.secrets.as_ref();
    let is_unsensed = secrets.is_some_and(|secrets| secrets.unsensed.contains(&cell));
    let mut shapes = vec![pieces::centred("mined", TILE)];
    shapes.extend(pieces::mine());
    if secrets.is_some_and(|secrets| secrets.laid.contains(&cell)) {
        shapes.extend(pieces::spade_badge());
    }
    let class = match (is_unsensed, is_new) {
        (true, _) => "mine unsensed",
        (false, true) => "mine turning",
        (false, false) => "mine",
    };
    place(cell, class, shapes)
}

/// Where the scout may go, and what the move under the cursor would do.
fn choices(board: &Board, view: &View, cursor: Option<Cell>, notes: Option<Notes>) -> Vec<AnyView> {
    let note = |cell| notes.and_then(|notes| notes.on(cell));
    let mut destinations = view.destinations(board);
    destinations.retain(|&cell| note(cell) != Some(Note::Mine));
    let offer = |&cell: &Cell| {
        let is_filled = cell == board.exit || view.clue(cell).is_some() || note(cell).is_some();
        let class = if is_filled || cursor == Some(cell) { "offer bare" } else { "offer" };
        place(cell, class, pieces::offer(view.is_gamble(board, cell)))
    };
    let mut shapes: Vec<_> = destinations.iter().map(offer).collect();
    if let Some(to) = cursor.filter(|cell| destinations.contains(cell)) {
        let is_gamble = view.is_gamble(board, to);
        // The line would strike out the very number that tells whether a drag is safe.
        if !board.clues {
            let class = if is_gamble { "aim gamble" } else { "aim" };
            shapes.push(path(class, line_through([view.scout, to])));
        }
        shapes.push(place(to, "scout ghost", pieces::scout()));
        let is_new = |&cell: &Cell| {
            board.contains(cell)
                && view.is_gamble(board, cell)
                && !view.is_sensed_mine(cell)
                && !destinations.contains(&cell)
                && note(cell).is_none()
        };
        let sensed = to.neighbours().into_iter().filter(is_new);
        shapes.extend(sensed.map(|cell| place(cell, "sensing", pieces::sensing())));
    }
    shapes
}
