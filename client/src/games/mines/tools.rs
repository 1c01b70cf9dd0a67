//! Moonlit Mines in the editor.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::mines::{Board, Draft, Mines};

use super::{pieces, scenery};
use crate::kit::tools::{Relocation, Stroke, Tool, Tools, cropping, relocate_pieces};
use crate::kit::{Area, place};

impl Tools for Mines {
    const TOOLS: &'static [Tool<Draft>] = &[
        Tool::new(
            "Mine",
            Stroke::Paint,
            "Mines that you lay replace the scattered ones.",
            lay_mines,
        ),
        Tool::new(
            "Number",
            Stroke::Paint,
            "A clear cell that shows its count of mines from the start. It switches clues on.",
            give_numbers,
        ),
        Tool::new("Start", Stroke::Place, "Where the scout begins.", |draft, cells| {
            draft.start = cells[0];
            clear_ends(draft);
        }),
        Tool::new("Exit", Stroke::Place, "Where the scout must get to.", |draft, cells| {
            draft.exit = Some(cells[0]);
            clear_ends(draft);
        }),
    ];
    const SHORTEST_SIDE: Option<i32> = Some(2);

    fn blank() -> Draft {
        let mut draft = Draft::default();
        Self::tidy(&mut draft);
        draft
    }

    fn tidy(draft: &mut Draft) {
        draft.exit = Some(exit(draft));
    }

    fn extent(draft: &Draft) -> Area {
        Area { x: 0, y: 0, w: draft.width, h: draft.height }
    }

    fn draw(draft: &Draft, _: usize) -> Vec<AnyView> {
        let &Draft { width, height, start, moonset, clues, .. } = draft;
        let board =
            Board { width, height, start, exit: exit(draft), mine_count: 0, moonset, clues };
        let mut shapes = scenery::ground(&board);
        let mines = draft.fixed_mines.iter().flatten();
        shapes.extend(mines.map(|&cell| {
            let tile = pieces::centred("mined", pieces::TILE);
            place(cell, "mine", [tile].into_iter().chain(pieces::mine()).collect())
        }));
        shapes.extend(draft.givens.iter().map(|&cell| given(draft, cell)));
        shapes.push(place(board.exit, "exit", pieces::exit()));
        shapes.push(place(start, "scout", pieces::scout()));
        shapes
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

    fn ground(_: &Draft, _: Cell) -> String {
        "grass".to_owned()
    }
}

fn exit(draft: &Draft) -> Cell {
    draft.exit.unwrap_or(Cell::new(draft.width - 1, draft.height - 1))
}

/// Where the seed scatters the mines, the count is not known yet.
fn given(draft: &Draft, cell: Cell) -> AnyView {
    let count = |mines: &Vec<Cell>| mines.iter().filter(|mine| mine.manhattan(cell) == 1).count();
    let figure = draft.fixed_mines.as_ref().map(|mines| count(mines) as u8);
    place(cell, "", vec![pieces::centred("clear", pieces::TILE), pieces::number(figure, [true; 4])])
}

fn give_numbers(draft: &mut Draft, cells: &[Cell]) {
    draft.clues = true;
    draft.givens.extend(cells);
    draft.givens.sort_unstable();
    draft.givens.dedup();
    if let Some(mines) = &mut draft.fixed_mines {
        mines.retain(|mine| !cells.contains(mine));
    }
    clear_ends(draft);
}

fn lay_mines(draft: &mut Draft, cells: &[Cell]) {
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
fn clear_ends(draft: &mut Draft) {
    let ends = [draft.start, exit(draft)];
    draft.givens.retain(|given| !ends.contains(given));
    draft.fixed_mines.take_if(|mines| {
        mines.retain(|mine| !ends.contains(mine));
        mines.is_empty()
    });
}
