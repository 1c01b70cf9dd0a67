//! Explosions, and the ruins that they leave.
//!
//! A blast is drawn whole, and the style sheet holds each part back by its `--lag`: the share of the
//! beat, in percent, that the blast takes to reach it.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::charges::{Board, Event, Kill, View};

use super::{overlays, pieces};
use crate::kit::effects::shock_ring;
use crate::kit::{Area, CELL, Scenery, line_through, path, place, translate};

/// The lag of a blast's farthest tile.
const LONGEST_LAG: u32 = 27;
/// A short blast goes no slower than one of this range.
const SHORTEST_RANGE: u32 = 3;
/// A turn that burns more tiles draws only the blasts' arms, to keep its frames cheap.
const MOST_FIREBALLS: usize = 48;

const BILLOW: &str = "M-12-46a22 22 0 0 1 36 6a21 21 0 0 1 21 30a22 22 0 0 1-7 38a23 23 0 0 1-39 14a22 22 0 0 1-37-15a22 22 0 0 1-7-39a23 23 0 0 1 33-34z";
const FLASH: &str = "M0-96l15 60 43-22-22 43 60 15-60 15 22 43-43-22-15 60-15-60-43 22 22-43-60-15 60-15-22-43 43 22z";
/// Streaks that run out from the middle.
const SOOT: &str =
    "M-5-8L-2-47 6-9 25-33 11-4 46-12 13 4 39 27 7 10 11 44-3 12-23 39-10 7-47 12-13-2-36-29z";

/// One bomb going off.
struct Blast<'a> {
    origin: Cell,
    tiles: &'a [Cell],
}

impl Blast<'_> {
    fn all(events: &[Event]) -> impl Iterator<Item = Blast<'_>> {
        events.iter().filter_map(|event| match event {
            Event::Exploded { x, y, tiles } => Some(Blast { origin: Cell::new(*x, *y), tiles }),
            _ => None,
        })
    }

    fn range(&self) -> u32 {
        self.tiles.iter().map(|&tile| self.origin.manhattan(tile)).fold(SHORTEST_RANGE, u32::max)
    }

    fn lag(&self, cell: Cell) -> u32 {
        self.origin.manhattan(cell) * LONGEST_LAG / self.range()
    }

    /// Each arm is a line of its own from the bomb, so that a dash can run out along all four at once.
    fn arms(&self, board: &Board) -> AnyView {
        let arm = |step| {
            let ray = std::iter::successors(Some(self.origin), |it| Some(it.offset(step)));
            let burnt = ray.take_while(|it| self.tiles.contains(it) && board.bounds.contains(*it));
            line_through([self.origin].into_iter().chain(burnt.last()))
        };
        let data = Cell::ORTHOGONAL.map(arm).concat();
        let range = format!("{}px", self.range() * CELL.unsigned_abs());
        let flames = vec![path("flame", data.clone()), path("flame core", data)];
        view! { <g style=("--range", range)>{flames}</g> }.into_any()
    }
}

/// When the first of a turn's blasts reaches a cell.
pub fn lag_at(events: &[Event], cell: Cell) -> u32 {
    let reaching = Blast::all(events).filter(|blast| blast.tiles.contains(&cell));
    reaching.map(|blast| blast.lag(cell)).min().unwrap_or(0)
}

pub fn origins(events: &[Event]) -> Vec<Cell> {
    Blast::all(events).map(|blast| blast.origin).collect()
}

/// A turn's explosions, with the targets that they break.
pub fn explosions(board: &Board, events: &[Event]) -> Vec<AnyView> {
    let scenery = Scenery::of(board.setting);
    let is_lavish = Blast::all(events).map(|it| it.tiles.len()).sum::<usize>() <= MOST_FIREBALLS;
    let broken = || {
        events.iter().filter_map(|event| match *event {
            Event::TargetDestroyed { x, y } => Some(Cell::new(x, y)),
            _ => None,
        })
    };
    let on_hit = |cell, class, shapes| lagging(cell, lag_at(events, cell), class, shapes);
    let mut shapes: Vec<_> = broken().map(|cell| on_hit(cell, "ruin fresh", ruin())).collect();
    shapes.extend(Blast::all(events).map(|blast| blast.arms(board)));
    if !is_lavish {
        return shapes;
    }
    shapes.extend(broken().map(|cell| on_hit(cell, "breaking", pieces::target(scenery))));
    for blast in Blast::all(events) {
        // The farthest first, so that the bomb's own tile is on top.
        for &cell in blast.tiles.iter().rev().filter(|&&cell| board.bounds.contains(cell)) {
            shapes.push(lagging(cell, blast.lag(cell), fireball_class(cell), fireball()));
        }
        let flash = vec![shock_ring(), path("flash", FLASH)];
        shapes.push(place(blast.origin, "", flash));
    }
    shapes.extend(broken().map(|cell| on_hit(cell, "shards", shards())));
    shapes
}

fn lagging(cell: Cell, lag: u32, class: &'static str, shapes: Vec<AnyView>) -> AnyView {
    view! {
        <g style:transform=translate(cell) style=("--lag", lag.to_string())>
            <g class=class>{shapes}</g>
        </g>
    }
    .into_any()
}

/// What is left of each target that is not among those `standing`.
pub fn ruins(board: &Board, standing: &[Cell]) -> Vec<AnyView> {
    let fallen = board.target_sites.iter().filter(|site| standing.binary_search(site).is_err());
    fallen.map(|&site| place(site, "ruin", ruin())).collect()
}

/// Where a bomb has just gone off. It fades, since a position does not say where bombs once lay.
pub fn soot(cell: Cell) -> AnyView {
    place(cell, "soot", scorch())
}

fn scorch() -> Vec<AnyView> {
    vec![path("scorch wide", BILLOW), path("scorch deep", BILLOW), path("scorch", SOOT)]
}

/// Flat and dull, since guards walk over it and bombs lie on it.
pub fn ruin() -> Vec<AnyView> {
    let mut shapes = scorch();
    shapes.extend([
        path(
            "rubble",
            "M-22 30l3-12 8 4 7-9 9 8 8-5 6 14zM14-24l12 2 1 9-11 3zM-20-25l7-4 4 7-7 3z",
        ),
        path("rubble bright", "M-8-6l19-7-4 19zM-37-3l13-6-3 14zM24 6l13 2-9 9zM-33 22l7-2v8z"),
    ]);
    shapes
}

/// The blast lines that reached a guard, which stay frozen on a lost board.
pub fn killing_lines(board: &Board, view: &View, events: &[Event]) -> Vec<AnyView> {
    let mut shapes = Vec::new();
    for &Kill { guard, bomb } in &view.kills {
        let Some(victim) = view.guards.get(guard as usize).map(|it| it.cell()) else { continue };
        let tiles = overlays::blast_in(events, bomb).unwrap_or_else(|| board.blast(view, bomb));
        let line = line_through([bomb, victim]);
        shapes.push(path("reach imminent", overlays::cross(board, bomb, &tiles)));
        shapes.push(path("kill-line", line.clone()));
        if shapes.len() < MOST_FIREBALLS {
            let way = Area::spanning(bomb, victim).cells();
            shapes.extend(way.map(|cell| place(cell, fireball_class(cell), fireball())));
        }
        shapes.extend([path("kill-core", line), place(bomb, "kill-burst", vec![path("", FLASH)])]);
    }
    shapes
}

fn fireball() -> Vec<AnyView> {
    ["smoke", "outer", "inner", "heart"].map(|layer| path(layer, BILLOW)).into()
}

/// Neighbours are turned differently, so that a row of them does not look stamped.
fn fireball_class(cell: Cell) -> &'static str {
    if (cell.x + cell.y) % 2 == 0 { "fireball" } else { "fireball turned" }
}

fn shards() -> Vec<AnyView> {
    [
        "M-11-9l22 3-13 17z",
        "M-9-10l19 9-18 10z",
        "M-7-7l14-2 3 13-13 4z",
        "M0-12l10 20-19-3z",
        "M-6-6l13 1-5 12z",
        "M-8-5l10-5 6 11-12 5z",
    ]
    .map(|shard| path("", shard))
    .into()
}
