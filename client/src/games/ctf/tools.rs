//! Backyard CTF in the editor.

use leptos::prelude::*;
use turnstone_client_logic::editing::Editable;
use turnstone_client_logic::editing::games::ctf::{add_start, paint};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Ctf, Draft, Level, Side, Team, Tile};

use super::facing::Facing;
use super::{lawn, pieces};
use crate::kit::place;
use crate::kit::tools::{Stroke, Tool, Tools};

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
