//! The board's layers, from the sky down and from the ground up.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::mines::{Board, Cause, Mines, View};

use super::pieces::{self, TICK, TILE};
use super::scenery::{self, stamp};
use super::turn::{Phase, TurnProgress};
use crate::kit::{LiveGame, line_through, path, place, translate};

/// The miner stands on the hills at this cell of the sky.
const MINERS_HILL: Cell = Cell::new(0, -1);

pub fn still(board: &Board, view: &View) -> AnyView {
    let mut shapes = scenery::sky(board);
    let moon = scenery::moon_transform(board, view);
    shapes.push(glider("moon", Signal::stored(moon), pieces::moon()));
    shapes.extend(scenery::ground(board));
    shapes.push(place(MINERS_HILL, "miner", pieces::miner()));
    shapes.extend(knowledge(view, view));
    shapes.push(place(board.exit, "exit", pieces::exit()));
    shapes.push(place(view.scout, "scout", pieces::scout()));
    shapes.into_any()
}

pub fn live(game: LiveGame<Mines>, TurnProgress { phase, view }: TurnProgress) -> AnyView {
    let board = *game.board();
    let class = move || match (phase.get(), game.frame().view.ending) {
        (Phase::Move, _) if view.read().last_move.is_some_and(|last| last.is_drag()) => "leaping",
        (Phase::Land, Some(Cause::Mine)) => "exploding",
        (Phase::Think, _) => "thinking",
        (Phase::Lay, _) => "laying",
        (Phase::Rest, Some(Cause::Mine)) => "destroyed",
        (Phase::Rest, Some(Cause::Exit)) => "arrived",
        (Phase::Rest, Some(Cause::Moonset)) => "benighted",
        _ => "",
    };
    // Each drawing is compared with the one before, so that only news is animated.
    let mut drawn = view.get_untracked();
    let known = move || {
        let before = std::mem::replace(&mut drawn, view.get());
        knowledge(&drawn, &before)
    };
    let choices = move || {
        let is_open = phase.get() == Phase::Rest && game.can_act();
        is_open.then(|| choices(&board, &view.read(), game.cursor()))
    };
    let blast = move || {
        let frame = game.frame();
        (frame.view.ending == Some(Cause::Mine) && phase.get() > Phase::Move)
            .then(|| place(frame.view.scout, "blast", pieces::blast()))
    };
    let moon = Signal::derive(move || scenery::moon_transform(&board, &view.read()));
    let scout = Signal::derive(move || translate(view.read().scout));
    view! {
        <g class=class>
            {scenery::sky(&board)}
            {glider("moon", moon, pieces::moon())}
            {scenery::ground(&board)}
            {place(MINERS_HILL, "miner", pieces::miner())}
            <g class="known">{known}</g>
            {place(board.exit, "exit", pieces::exit())}
            {choices}
            {glider("scout", scout, pieces::scout())}
            {blast}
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

/// Marks, the last move and mines. What `before` did not have turns over as it appears.
fn knowledge(view: &View, before: &View) -> Vec<AnyView> {
    let (known, fresh): (Vec<Cell>, Vec<Cell>) =
        view.clear.iter().partition(|cell| before.clear.contains(cell));
    let fading = before.clear.iter().copied().filter(|cell| !view.clear.contains(cell));
    let mut shapes = vec![
        path("faded", stamp(TILE, view.faded.iter().copied())),
        path("tick faint", stamp(TICK, view.faded.iter().copied())),
        path("clear", stamp(TILE, known.iter().copied())),
        path("tick", stamp(TICK, known.into_iter().filter(|&cell| cell != view.scout))),
    ];
    let lit = || vec![pieces::centred("clear", TILE), pieces::centred("tick", TICK)];
    shapes.extend(fresh.into_iter().map(|cell| place(cell, "turning", lit())));
    shapes.extend(fading.map(|cell| place(cell, "fading", lit())));
    if let Some(last) = view.last_move {
        shapes.push(path("last-move", line_through([last.from, last.to])));
        shapes.push(place(last.to, "last-cell", vec![path("", pieces::RING)]));
    }
    shapes.extend(view.mines.iter().map(|&cell| mine(view, cell, !before.mines.contains(&cell))));
    shapes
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
fn choices(board: &Board, view: &View, cursor: Option<Cell>) -> Vec<AnyView> {
    let destinations = view.destinations(board);
    let offer = |&cell: &Cell| {
        let class = if cell == board.exit || cursor == Some(cell) { "offer bare" } else { "offer" };
        place(cell, class, pieces::offer(view.is_gamble(board, cell)))
    };
    let mut shapes: Vec<_> = destinations.iter().map(offer).collect();
    if let Some(to) = cursor.filter(|cell| destinations.contains(cell)) {
        let is_gamble = view.is_gamble(board, to);
        shapes.push(path(
            if is_gamble { "aim gamble" } else { "aim" },
            line_through([view.scout, to]),
        ));
        shapes.push(place(to, "scout ghost", pieces::scout()));
        let is_new = |&cell: &Cell| {
            board.contains(cell)
                && view.is_gamble(board, cell)
                && !view.is_sensed_mine(cell)
                && !destinations.contains(&cell)
        };
        let sensed = to.neighbours().into_iter().filter(is_new);
        shapes.extend(sensed.map(|cell| place(cell, "sensing", pieces::sensing())));
    }
    shapes
}
