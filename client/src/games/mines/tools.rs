//! Moonlit Mines in the editor.

use leptos::prelude::*;
use turnstone_client_logic::editing::Editable;
use turnstone_client_logic::editing::games::mines::{clear_ends, exit, give_numbers, lay_mines};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::mines::{Board, Draft, Mines};

use super::{pieces, scenery};
use crate::kit::place;
use crate::kit::tools::{Stroke, Tool, Tools};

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

    fn blank() -> Draft {
        let mut draft = Draft::default();
        Self::tidy(&mut draft);
        draft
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

    fn ground(_: &Draft, _: Cell) -> String {
        "grass".to_owned()
    }
}

/// Where the seed scatters the mines, the count is not known yet.
fn given(draft: &Draft, cell: Cell) -> AnyView {
    let count = |mines: &Vec<Cell>| mines.iter().filter(|mine| mine.manhattan(cell) == 1).count();
    let figure = draft.fixed_mines.as_ref().map(|mines| count(mines) as u8);
    place(cell, "", vec![pieces::centred("clear", pieces::TILE), pieces::number(figure, [true; 4])])
}
