//! Silent Charges in the editor.

use leptos::prelude::*;
use turnstone_client_logic::editing::games::charges::{
    FLOOR, VOID, WALL, centred, linked, move_pieces, rows,
};
use turnstone_client_logic::editing::{Editable, Rows, clearing};
use turnstone_client_logic::relocate_pieces;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::charges::draft::Guard;
use turnstone_shared::games::charges::{Action, Charges, Draft, GuardKind, Tile};

use super::{board, furniture, pieces, room};
use crate::kit::tools::{Stroke, Tool, Tools};
use crate::kit::{Scenery, cells_path, path, place};

impl Tools for Charges {
    const TOOLS: &'static [Tool<Draft>] = &[
        Tool::new("Wall", Stroke::Paint, "Walls stop guards, sound and blasts.", |draft, cells| {
            lay(draft, cells, WALL);
        }),
        Tool::new("Floor", Stroke::Paint, "Guards walk and bombs lie on floor.", |draft, cells| {
            draft.tiles = rows(draft).painted(cells, FLOOR).write();
        }),
        Tool::new(
            "Void",
            Stroke::Paint,
            "Void stops guards and sound, not blasts.",
            |draft, cells| {
                lay(draft, cells, VOID);
            },
        ),
        Tool::new(
            "Target",
            Stroke::Place,
            "The player must destroy every target.",
            |draft, cells| {
                lay(draft, cells, FLOOR);
                draft.targets.extend(cells);
            },
        ),
        Tool::new(
            "Guard",
            Stroke::Place,
            "Guards walk toward noise, and must live.",
            |draft, cells| post(draft, cells, GuardKind::Normal),
        ),
        Tool::new(
            "Crate",
            Stroke::Place,
            "Crates block all, and blasts push them.",
            |draft, cells| {
                clear_down_to_plates(draft, cells);
                draft.crates.extend(cells);
            },
        ),
        Tool::new("Door", Stroke::Place, "Select a door to change its link.", |draft, cells| {
            lay(draft, cells, FLOOR);
            draft.doors.extend(cells.iter().copied().map(linked));
        }),
        Tool::new(
            "Plate",
            Stroke::Place,
            "A guard or crate on it opens the doors of its link.",
            |draft, cells| {
                let clear = clearing(cells);
                draft.tiles = rows(draft).painted(cells, FLOOR).write();
                relocate_pieces!(clear; draft.targets, draft.doors, draft.plates);
                draft.plates.extend(cells.iter().copied().map(linked));
            },
        ),
        Tool::new("Deaf", Stroke::Place, "A deaf guard hears nothing.", |draft, cells| {
            post(draft, cells, GuardKind::Deaf);
        }),
        Tool::new("Fast", Stroke::Place, "A fast guard takes two steps a turn.", |draft, cells| {
            post(draft, cells, GuardKind::Fast);
        }),
        Tool::new(
            "Brave",
            Stroke::Place,
            "A brave guard ignores ticking while it remembers a blast.",
            |draft, cells| post(draft, cells, GuardKind::Brave),
        ),
    ];

    fn blank() -> Draft {
        let mut draft = Draft { bounds: Some(centred(9, 7)), ..Draft::default() };
        Self::tidy(&mut draft);
        draft
    }

    fn draw(draft: &Draft, _: usize) -> Vec<AnyView> {
        let rows = rows(draft);
        let scenery = Scenery::of(draft.setting);
        let mut shapes = vec![path("void", cells_path(rows.holding(VOID)))];
        shapes.extend(room::room(scenery, Self::extent(draft), &|cell| tile(&rows, cell)));
        let Draft { plates, doors, crates, guards, .. } = draft;
        shapes.extend(furniture::still(plates, doors, &[], crates, &|cell| tile(&rows, cell)));
        shapes.extend(board::targets(scenery, &draft.targets));
        shapes.extend(guards.iter().map(|it| place(it.cell(), "guard", pieces::guard(it.kind))));
        vec![scenery.around(shapes)]
    }

    fn ground(draft: &Draft, cell: Cell) -> String {
        format!("{:?}", tile(&rows(draft), cell)).to_lowercase()
    }

    fn opening(_: &Draft, actions: &[Action]) -> (String, Vec<Cell>) {
        let orders = || actions.iter().flat_map(|Action::Turn { place, .. }| place);
        let words: Vec<_> = orders()
            .map(|order| match order.timer {
                Some(timer) => format!("{timer:?} at {}", order.cell()),
                None => format!("Bomb at {}", order.cell()),
            })
            .collect();
        let words = if words.is_empty() { "Wait".to_owned() } else { words.join(" + ") };
        (words, orders().map(|order| order.cell()).collect())
    }
}

fn tile(rows: &Rows, cell: Cell) -> Tile {
    match rows.get(cell) {
        FLOOR => Tile::Floor,
        WALL => Tile::Wall,
        _ => Tile::Void,
    }
}

fn post(draft: &mut Draft, cells: &[Cell], kind: GuardKind) {
    clear_down_to_plates(draft, cells);
    draft.guards.extend(cells.iter().map(|&cell| Guard { kind, ..Guard::at(cell) }));
}

fn clear_down_to_plates(draft: &mut Draft, cells: &[Cell]) {
    let plates = std::mem::take(&mut draft.plates);
    lay(draft, cells, FLOOR);
    draft.plates = plates;
}

/// Lays bare ground, in place of whatever was there.
fn lay(draft: &mut Draft, cells: &[Cell], mark: char) {
    draft.tiles = rows(draft).painted(cells, mark).write();
    move_pieces(draft, &clearing(cells));
}
