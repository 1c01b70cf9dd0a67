//! Where things are in a draft of Backyard CTF.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Ctf, Draft, MIN_SIDE, MOST_UNITS, Side, Terrain, Tile};

use crate::editing::{Contents, Editable, Motion, Relocation, Rows, Transform, clear};
use crate::geometry::Area;
use crate::relocate_pieces;

impl Editable for Ctf {
    const SHORTEST_SIDE: Option<i32> = Some(MIN_SIDE);

    fn extent(draft: &Draft) -> Area {
        Area { x: 0, y: 0, w: draft.width, h: draft.height }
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

    /// Kids come along for as long as their team has room.
    fn paste(draft: &mut Draft, copy: Draft, motion: Motion) {
        clear::<Self>(draft, motion.target());
        set_tiles(draft, &tiles(draft).pasted(&tiles(&copy), motion));
        for (side, copied) in [(&mut draft.blue, copy.blue), (&mut draft.red, copy.red)] {
            for cell in copied.starts.into_iter().filter_map(motion.carrying()) {
                if side.starts.len() < MOST_UNITS {
                    add_start(side, cell);
                }
            }
        }
    }

    /// A zone is a band of rows, so the yard cannot lie on its side.
    fn board_transform(asked: Transform) -> Transform {
        if asked.swaps_axes() { Transform::HALF_TURN } else { asked }
    }

    fn transform_board(draft: &mut Draft, transform: Transform) {
        let motion = Motion::in_place(Self::extent(draft), transform);
        Self::relocate(draft, 0, &|cell| Some(motion.cell(cell)));
        if swaps_ends(transform) {
            std::mem::swap(&mut draft.blue, &mut draft.red);
        }
    }

    fn asymmetry(_: &Draft, transform: Transform) -> Option<&'static str> {
        swaps_ends(transform)
            .then_some("Blue always defends the top, so each team has the other's end.")
    }

    fn list(draft: &Draft, contents: &mut Contents) {
        let rows = tiles(draft);
        contents.add_all("hedge", rows.holding(Tile::Hedge.mark()));
        contents.add_all("pond tile", rows.holding(Tile::Pond.mark()));
        contents.add_all("tall grass tile", rows.holding(Tile::TallGrass.mark()));
        contents.add_all("blue kid", draft.blue.starts.iter().copied());
        contents.add_all("red kid", draft.red.starts.iter().copied());
        contents.add_all("flag", [draft.blue.flag, draft.red.flag]);
    }
}

fn swaps_ends(transform: Transform) -> bool {
    transform.step((0, 1)) == (0, -1)
}

fn tiles(draft: &Draft) -> Rows {
    Rows::read(&draft.tiles, Ctf::extent(draft), Tile::Open.mark())
}

/// A board that is all open has no rows in its file.
fn set_tiles(draft: &mut Draft, rows: &Rows) {
    draft.tiles = Terrain::sketch(&rows.write()).rows().to_vec();
}

pub fn paint(draft: &mut Draft, cells: &[Cell], tile: Tile) {
    set_tiles(draft, &tiles(draft).painted(cells, tile.mark()));
}

pub fn add_start(side: &mut Side, cell: Cell) {
    if !side.starts.contains(&cell) {
        side.starts.push(cell);
        side.starts.drain(..side.starts.len().saturating_sub(MOST_UNITS));
    }
}
