//! Joins the pieces that a draft lists with those drawn in its rows, and checks where they stand.

use std::collections::BTreeMap;

use super::board::{Bounds, Tile};
use super::draft::{Draft, Guard, MOST_FURNITURE};
use super::furniture::{FIRST_LINK, Linked};
use super::layout::Symbol;
use crate::core::cell::Cell;
use crate::core::limits;
use crate::core::problem::{Findings, Problem};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Piece {
    Guard,
    Target,
    Crate,
    Door,
    Plate,
}

impl Piece {
    fn name(self) -> &'static str {
        match self {
            Self::Guard => "guard",
            Self::Target => "target",
            Self::Crate => "crate",
            Self::Door => "door",
            Self::Plate => "plate",
        }
    }

    fn can_share_with(self, other: Self) -> bool {
        let rests_on = |top, base| matches!((top, base), (Self::Guard | Self::Crate, Self::Plate));
        rests_on(self, other) || rests_on(other, self)
    }
}

/// The guards by id, and the rest in reading order.
pub(super) struct Pieces {
    pub guards: Vec<Guard>,
    pub targets: Vec<Cell>,
    pub crates: Vec<Cell>,
    pub doors: Vec<Linked>,
    pub plates: Vec<Linked>,
}

impl Pieces {
    /// `marks` has one for each cell of the bounds.
    pub fn gather(draft: &Draft, bounds: Bounds, marks: &[Symbol]) -> Self {
        let listed = listed(draft);
        let unlisted = |piece| {
            let drawn =
                bounds.cells().zip(marks).filter(move |(_, it)| **it == Symbol::Piece(piece));
            let is_new = |cell: &Cell| !listed.iter().any(|it| (it.0, it.2) == (piece, *cell));
            drawn.map(|(cell, _)| cell).filter(is_new).collect::<Vec<_>>()
        };
        let cells = |list: &[Cell], piece| {
            let mut cells = [list, &unlisted(piece)].concat();
            cells.sort_unstable();
            cells
        };
        let linked = |list: &[Linked], piece| {
            let drawn = unlisted(piece).into_iter().map(|cell| Linked::new(cell, FIRST_LINK));
            let mut all: Vec<_> = list.iter().copied().chain(drawn).collect();
            all.sort_by_key(Linked::cell);
            all
        };
        let drawn_guards = unlisted(Piece::Guard).into_iter().map(Guard::at);
        Self {
            guards: draft.guards.iter().copied().chain(drawn_guards).collect(),
            targets: cells(&draft.targets, Piece::Target),
            crates: cells(&draft.crates, Piece::Crate),
            doors: linked(&draft.doors, Piece::Door),
            plates: linked(&draft.plates, Piece::Plate),
        }
    }

    /// The schema limits the lists, but cannot count the rows' letters.
    pub fn check_counts(&self, findings: &mut Findings) {
        let counts = [
            (Piece::Guard, self.guards.len(), limits::ENEMIES),
            (Piece::Crate, self.crates.len(), MOST_FURNITURE),
            (Piece::Door, self.doors.len(), MOST_FURNITURE),
            (Piece::Plate, self.plates.len(), MOST_FURNITURE),
        ];
        for (piece, _, most) in counts.into_iter().filter(|&(_, count, most)| count > most) {
            let message = format!("A level may have at most {most} {}s.", piece.name());
            findings.error(Problem::at("/tiles", message));
        }
    }
}

/// Each listed piece, with its place in its list and its cell.
fn listed(draft: &Draft) -> Vec<(Piece, usize, Cell)> {
    let lists: [(Piece, Vec<Cell>); 5] = [
        (Piece::Guard, draft.guards.iter().map(Guard::cell).collect()),
        (Piece::Target, draft.targets.clone()),
        (Piece::Crate, draft.crates.clone()),
        (Piece::Door, draft.doors.iter().map(Linked::cell).collect()),
        (Piece::Plate, draft.plates.iter().map(Linked::cell).collect()),
    ];
    let number = |(piece, cells): (Piece, Vec<Cell>)| {
        cells.into_iter().enumerate().map(move |(index, cell)| (piece, index, cell))
    };
    lists.into_iter().flat_map(number).collect()
}

/// Every listed piece needs a floor tile to itself, except that a guard or crate may be on a plate.
pub(super) fn check_footing(
    draft: &Draft,
    bounds: Bounds,
    marks: &[Symbol],
    findings: &mut Findings,
) {
    let mut taken = BTreeMap::<Cell, Vec<Piece>>::new();
    for (piece, index, cell) in listed(draft) {
        let mark = bounds.index(cell).map(|at| marks[at]);
        let others = taken.entry(cell).or_default();
        let drawn = match mark {
            Some(Symbol::Piece(drawn)) if drawn != piece => Some(drawn),
            _ => None,
        };
        let rival = others.iter().copied().chain(drawn).find(|&it| !piece.can_share_with(it));
        others.push(piece);
        let fault = match (mark, rival) {
            (None, _) => {
                let first = Cell::new(bounds.x, bounds.y);
                let w = bounds.w;
                let h = bounds.h;
                let last = first.offset((w - 1, h - 1));
                format!("is outside the level, which runs from {first} to {last}")
            }
            (Some(Symbol::Bare(Tile::Wall)), _) => "is in a wall".to_owned(),
            (Some(Symbol::Bare(Tile::Void)), _) => "is in the void".to_owned(),
            (_, Some(rival)) => format!("shares its tile with a {}", rival.name()),
            _ => continue,
        };
        let name = piece.name();
        let problem = Problem::at(format!("/{name}s/{index}"), format!("This {name} {fault}."));
        findings.error(problem.in_cell(cell));
    }
}
