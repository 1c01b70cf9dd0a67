//! Where things are in a draft of Silent Charges.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::limits::BOARD_SIDE;
use turnstone_shared::games::charges::draft::Guard;
use turnstone_shared::games::charges::{Bounds, Charges, Draft, FIRST_LINK, Linked, Tile};

use super::list_pieces;
use crate::editing::{Contents, Editable, Motion, Relocation, Rows, Transform, clear, cropping};
use crate::geometry::Area;
use crate::relocate_pieces;

pub const FLOOR: char = Tile::Floor.symbol();
pub const WALL: char = Tile::Wall.symbol();
pub const VOID: char = Tile::Void.symbol();

impl Editable for Charges {
    const SHORTEST_SIDE: Option<i32> = Some(1);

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

    fn paste(draft: &mut Draft, mut copy: Draft, motion: Motion) {
        clear::<Self>(draft, motion.target());
        draft.tiles = rows(draft).pasted(&rows(&copy), motion).write();
        move_pieces(&mut copy, &motion.carrying());
        draft.guards.extend(copy.guards);
        draft.targets.extend(copy.targets);
        draft.crates.extend(copy.crates);
        draft.doors.extend(copy.doors);
        draft.plates.extend(copy.plates);
    }

    /// The whole grid turns, so the board stays on it wherever it lies.
    fn transform_board(draft: &mut Draft, transform: Transform) {
        let grid = Motion::in_place(Area { x: 0, y: 0, w: BOARD_SIDE, h: BOARD_SIDE }, transform);
        let from = Self::extent(draft);
        let Area { x, y, w, h } =
            Area::spanning(grid.cell(from.corner()), grid.cell(from.far_corner()));
        draft.tiles =
            rows(draft).moved(Motion { from, transform, corner: Cell::new(x, y) }).write();
        draft.bounds = Some(Bounds { x, y, w, h });
        move_pieces(draft, &|cell| Some(grid.cell(cell)));
    }

    fn asymmetry(draft: &Draft, _: Transform) -> Option<&'static str> {
        (!draft.guards.is_empty())
            .then_some("Guards break ties toward the top left, so par may change.")
    }

    fn list(draft: &Draft, contents: &mut Contents) {
        let rows = rows(draft);
        contents.add_all("wall", rows.holding(WALL));
        contents.add_all("void tile", rows.holding(VOID));
        list_pieces!(contents; "guard": draft.guards, "target": draft.targets, "crate": draft.crates);
        list_pieces!(contents; "door": draft.doors, "plate": draft.plates);
    }
}

pub fn centred(w: usize, h: usize) -> Bounds {
    let [w, h] = [w, h].map(|side| side.clamp(1, BOARD_SIDE as usize) as i32);
    Bounds { x: (BOARD_SIDE - w) / 2, y: (BOARD_SIDE - h) / 2, w, h }
}

pub fn rows(draft: &Draft) -> Rows {
    let missing = if draft.tiles.is_empty() { FLOOR } else { VOID };
    Rows::read(&draft.tiles, Charges::extent(draft), missing)
}

pub fn linked(cell: Cell) -> Linked {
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

pub fn move_pieces(draft: &mut Draft, to: Relocation) {
    relocate_pieces!(to; draft.guards, draft.targets, draft.crates, draft.doors, draft.plates);
}
