//! Backyard CTF in the editor.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{
    Ctf, Draft, Level, MIN_SIDE, MOST_UNITS, Side, Team, Terrain, Tile,
};

use super::facing::Facing;
use super::{lawn, pieces};
use crate::kit::tools::{Relocation, Rows, Stroke, Tool, Tools, relocate_pieces};
use crate::kit::{Area, place};

const KID: &str = "Adds a kid's start, up to five a team. Then the earliest moves.";
const FLAG: &str = "Moves the flag, with the square that its own team must keep out of.";
const ZONE: &str = "Click the row that the team's zone should reach to.";

impl Tools for Ctf {
    const TOOLS: &'static [Tool<Draft>] = &[
        Tool::new("Blue kid", Stroke::Place, KID, |draft, cells| {
            add_start(&mut draft.blue, cells[0])
        }),
        Tool::new("Red kid", Stroke::Place, KID, |draft, cells| {
            add_start(&mut draft.red, cells[0])
        }),
        Tool::new("Blue flag", Stroke::Place, FLAG, |draft, cells| draft.blue.flag = cells[0]),
        Tool::new("Red flag", Stroke::Place, FLAG, |draft, cells| draft.red.flag = cells[0]),
        Tool::new("Blue zone", Stroke::Place, ZONE, |draft, cells| {
            draft.blue.depth = cells[0].y + 1
        }),
        Tool::new("Red zone", Stroke::Place, ZONE, |draft, cells| {
            draft.red.depth = draft.height - cells[0].y;
        }),
        Tool::new("Hedge", Stroke::Paint, "Blocks movement and sight.", |draft, cells| {
            paint(draft, cells, Tile::Hedge);
        }),
        Tool::new("Pond", Stroke::Paint, "Blocks movement, but not sight.", |draft, cells| {
            paint(draft, cells, Tile::Pond);
        }),
        Tool::new(
            "Tall grass",
            Stroke::Paint,
            "Blocks sight, but not movement.",
            |draft, cells| {
                paint(draft, cells, Tile::TallGrass);
            },
        ),
    ];
    const SHORTEST_SIDE: Option<i32> = Some(MIN_SIDE);

    fn blank() -> Draft {
        let side = |flag, start| Side { depth: 5, flag, starts: vec![start] };
        Draft {
            width: 9,
            height: 13,
            blue: side(Cell::new(4, 1), Cell::new(6, 3)),
            red: side(Cell::new(4, 11), Cell::new(2, 9)),
            sight: 2,
            keep_out: 1,
            points_to_win: 1,
            move_limit: 200,
            respawn_delay: 0,
            flag_return: 0,
            turn_seconds: 0,
            simultaneous: false,
            tiles: Vec::new(),
        }
    }

    fn extent(draft: &Draft) -> Area {
        Area { x: 0, y: 0, w: draft.width, h: draft.height }
    }

    fn draw(draft: &Draft, _: usize) -> Vec<AnyView> {
        // A file may put a flag anywhere, and the lawn is drawn around it.
        let mut level = Level::sketch(draft);
        let near = Self::extent(draft).grown(1);
        for side in [&mut level.sides.blue, &mut level.sides.red] {
            side.flag = near.nearest(side.flag);
        }
        let mut shapes = lawn::lawn(&level, Facing::UPRIGHT);
        let flag = |team| place(level.flag_home(team), "", vec![pieces::flag(team, "flying")]);
        shapes.extend(Team::BOTH.map(flag));
        shapes.extend(level.starts().map(|(id, cell)| place(cell, "", vec![pieces::kid(id)])));
        shapes
    }

    /// Each team keeps to its own end, so rows come and go in the middle.
    fn resize(draft: &mut Draft, area: Area) {
        let red_shift = area.h - draft.height;
        let old = Terrain::sketch(&draft.tiles);
        let middle = draft.height / 2;
        (draft.width, draft.height) = (area.w, area.h);
        let board = Self::extent(draft);
        let tile = |cell: Cell| match cell.offset((area.x, 0)) {
            was if cell.y < middle.min(area.h / 2) => old.at(was),
            was if cell.y - red_shift >= middle => old.at(was.offset((0, -red_shift))),
            _ => Tile::Open,
        };
        set_tiles(draft, &Rows::from_fn(board, |cell| tile(cell).mark()));
        for (side, down) in [(&mut draft.blue, 0), (&mut draft.red, red_shift)] {
            side.depth = side.depth.min(area.h / 2).max(1);
            for cell in side.starts.iter_mut().chain([&mut side.flag]) {
                *cell = board.nearest(cell.offset((-area.x, down)));
            }
        }
    }

    /// A flag is never removed, and nor is a team's last start.
    fn relocate(draft: &mut Draft, _: usize, to: Relocation) {
        set_tiles(draft, &tiles(draft).relocated(to, Tile::Open.mark()));
        for side in [&mut draft.blue, &mut draft.red] {
            side.flag = to(side.flag).unwrap_or(side.flag);
            let first = side.starts.first().copied();
            relocate_pieces!(to; side.starts);
            side.starts.extend(first.filter(|_| side.starts.is_empty()));
        }
    }

    fn ground(draft: &Draft, cell: Cell) -> String {
        let level = Level::sketch(draft);
        let owner = level.owner(cell);
        let zone = owner.map_or("neutral ground".to_owned(), |team| format!("{team}'s zone"));
        match level.terrain.at(cell) {
            Tile::Open => zone,
            tile => format!("{zone}, {}", tile.name()),
        }
    }
}

fn tiles(draft: &Draft) -> Rows {
    Rows::read(&draft.tiles, Ctf::extent(draft), Tile::Open.mark())
}

/// A board that is all open has no rows in its file.
fn set_tiles(draft: &mut Draft, rows: &Rows) {
    draft.tiles = Terrain::sketch(&rows.write()).rows().to_vec();
}

fn paint(draft: &mut Draft, cells: &[Cell], tile: Tile) {
    set_tiles(draft, &tiles(draft).painted(cells, tile.mark()));
}

fn add_start(side: &mut Side, cell: Cell) {
    if !side.starts.contains(&cell) {
        side.starts.push(cell);
        side.starts.drain(..side.starts.len().saturating_sub(MOST_UNITS));
    }
}
