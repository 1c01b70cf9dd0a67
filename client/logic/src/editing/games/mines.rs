//! Where things are in a draft of Moonlit Mines.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::mines::{Draft, Mines};

use crate::editing::{Contents, Editable, Motion, Relocation, Transform, clear, cropping};
use crate::geometry::Area;
use crate::relocate_pieces;

impl Editable for Mines {
    const SHORTEST_SIDE: Option<i32> = Some(2);

    fn tidy(draft: &mut Draft) {
        draft.exit = Some(exit(draft));
    }

    fn extent(draft: &Draft) -> Area {
        Area { x: 0, y: 0, w: draft.width, h: draft.height }
    }

    fn resize(draft: &mut Draft, area: Area) {
        draft.start = area.nearest(draft.start);
        draft.exit = Some(area.nearest(exit(draft)));
        Self::relocate(draft, 0, &cropping(area, Cell::default()));
        (draft.width, draft.height) = (area.w, area.h);
    }

    /// The start and the exit can be moved, but never removed.
    fn relocate(draft: &mut Draft, _: usize, to: Relocation) {
        let moved = |cell| to(cell).unwrap_or(cell);
        draft.start = moved(draft.start);
        draft.exit = Some(moved(exit(draft)));
        if let Some(mines) = &mut draft.fixed_mines {
            relocate_pieces!(to; mines);
        }
        relocate_pieces!(to; &mut draft.givens);
        clear_ends(draft);
    }

    fn paste(draft: &mut Draft, copy: Draft, motion: Motion) {
        clear::<Self>(draft, motion.target());
        let [mines, givens] = [copy.fixed_mines.unwrap_or_default(), copy.givens]
            .map(|cells| Vec::from_iter(cells.into_iter().filter_map(motion.carrying())));
        if !mines.is_empty() {
            lay_mines(draft, &mines);
        }
        if !givens.is_empty() {
            give_numbers(draft, &givens);
        }
    }

    fn transform_board(draft: &mut Draft, transform: Transform) {
        let motion = Motion::in_place(Self::extent(draft), transform);
        Self::relocate(draft, 0, &|cell| Some(motion.cell(cell)));
        draft.width = motion.target().w;
        draft.height = motion.target().h;
    }

    fn list(draft: &Draft, contents: &mut Contents) {
        contents.add_all("start", [draft.start]);
        contents.add_all("exit", [exit(draft)]);
        contents.add_all("mine", draft.fixed_mines.iter().flatten().copied());
        contents.add_all("number", draft.givens.iter().copied());
    }
}

pub fn exit(draft: &Draft) -> Cell {
    draft.exit.unwrap_or(Cell::new(draft.width - 1, draft.height - 1))
}

pub fn give_numbers(draft: &mut Draft, cells: &[Cell]) {
    draft.clues = true;
    draft.givens.extend(cells);
    draft.givens.sort_unstable();
    draft.givens.dedup();
    if let Some(mines) = &mut draft.fixed_mines {
        mines.retain(|mine| !cells.contains(mine));
    }
    clear_ends(draft);
}

pub fn lay_mines(draft: &mut Draft, cells: &[Cell]) {
    draft.givens.retain(|given| !cells.contains(given));
    let mines = draft.fixed_mines.get_or_insert_default();
    mines.extend(cells);
    mines.sort_unstable();
    mines.dedup();
    clear_ends(draft);
    draft.mines = draft.mines.filter(|_| draft.fixed_mines.is_none());
}

/// Takes mines and numbers off the start and the exit. With the last mine gone, the seed scatters
/// them again.
pub fn clear_ends(draft: &mut Draft) {
    let ends = [draft.start, exit(draft)];
    draft.givens.retain(|given| !ends.contains(given));
    draft.fixed_mines.take_if(|mines| {
        mines.retain(|mine| !ends.contains(mine));
        mines.is_empty()
    });
}
