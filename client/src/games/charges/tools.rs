//! Silent Charges in the editor.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::limits::BOARD_SIDE;
use turnstone_shared::games::charges::draft::Guard;
use turnstone_shared::games::charges::{
    Action, Bounds, Charges, Draft, FIRST_LINK, GuardKind, Linked, Tile,
};

use super::{board, furniture, pieces, room};
use crate::kit::tools::{
    Relocation, Rows, Stroke, Tool, Tools, clearing, cropping, relocate_pieces,
};
use crate::kit::{Area, Scenery, cells_path, path, place};

const FLOOR: char = Tile::Floor.symbol();
const WALL: char = Tile::Wall.symbol();
const VOID: char = Tile::Void.symbol();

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
    const SHORTEST_SIDE: Option<i32> = Some(1);

    fn blank() -> Draft {
        let mut draft = Draft { bounds: Some(centred(9, 7)), ..Draft::default() };
        Self::tidy(&mut draft);
        draft
    }

    /// States the bounds, lists the pieces that were drawn in the rows, and drops second spellings.
    fn tidy(draft: &mut Draft) {
        draft.spell_out_grid();
        let (w, h) = Rows::measure(&draft.tiles);
        draft.bounds.get_or_insert(if h == 0 { Bounds::GRID } else { centred(w, h) });
        let area = Self::extent(draft);
        let drawn = rows(draft);
        adopt(&mut draft.guards, drawn.holding('G'), Guard::cell, Guard::at);
        adopt(&mut draft.targets, drawn.holding('T'), |&cell| cell, |cell| cell);
        adopt(&mut draft.crates, drawn.holding('C'), |&cell| cell, |cell| cell);
        adopt(&mut draft.doors, drawn.holding('D'), Linked::cell, linked);
        adopt(&mut draft.plates, drawn.holding('P'), Linked::cell, linked);
        let bare = |cell| match drawn.get(cell) {
            'G' | 'T' | 'C' | 'D' | 'P' | 'S' => FLOOR,
            ' ' => VOID,
            other => other,
        };
        draft.tiles = Rows::from_fn(area, bare).write();

        let aliases = std::mem::take(&mut draft.config.aliases);
        let bombs = &mut draft.bombs;
        draft.config.hearing_radius =
            draft.config.hearing_radius.or(aliases.default_hearing_radius);
        bombs.timers_allowed = bombs.timers_allowed.or(aliases.timers_allowed);
        bombs.max_active = bombs.max_active.or(aliases.max_active_bombs);
        bombs.max_per_turn = bombs.max_per_turn.or(aliases.max_bombs_per_turn);
    }

    fn extent(draft: &Draft) -> Area {
        let Bounds { x, y, w, h } = draft.bounds.unwrap_or(Bounds::GRID);
        Area { x, y, w, h }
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

    fn resize(draft: &mut Draft, area: Area) {
        let Area { w, h, .. } = area;
        let (x, y) = (area.x.clamp(0, BOARD_SIDE - w), area.y.clamp(0, BOARD_SIDE - h));
        let before = rows(draft);
        draft.tiles = Rows::from_fn(area, |cell| before.get(cell)).write();
        draft.bounds = Some(Bounds { x, y, w, h });
        move_pieces(draft, &cropping(area, Cell::new(x, y)));
    }

    fn relocate(draft: &mut Draft, _: usize, to: Relocation) {
        draft.tiles = rows(draft).relocated(to, FLOOR).write();
        move_pieces(draft, to);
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

fn centred(w: usize, h: usize) -> Bounds {
    let [w, h] = [w, h].map(|side| side.clamp(1, BOARD_SIDE as usize) as i32);
    Bounds { x: (BOARD_SIDE - w) / 2, y: (BOARD_SIDE - h) / 2, w, h }
}

fn rows(draft: &Draft) -> Rows {
    let missing = if draft.tiles.is_empty() { FLOOR } else { VOID };
    Rows::read(&draft.tiles, Charges::extent(draft), missing)
}

fn tile(rows: &Rows, cell: Cell) -> Tile {
    match rows.get(cell) {
        FLOOR => Tile::Floor,
        WALL => Tile::Wall,
        _ => Tile::Void,
    }
}

fn linked(cell: Cell) -> Linked {
    Linked::new(cell, FIRST_LINK)
}

/// Adds to a list the pieces that are drawn in the rows and not yet in it.
fn adopt<T>(
    list: &mut Vec<T>,
    drawn: impl Iterator<Item = Cell>,
    cell_of: fn(&T) -> Cell,
    piece_at: fn(Cell) -> T,
) {
    let listed: Vec<_> = list.iter().map(cell_of).collect();
    list.extend(drawn.filter(|cell| !listed.contains(cell)).map(piece_at));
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

fn move_pieces(draft: &mut Draft, to: Relocation) {
    relocate_pieces!(to; draft.guards, draft.targets, draft.crates, draft.doors, draft.plates);
}
