//! Reads a draft's rows and lists into terrain and pieces.

use super::board::{Bounds, Tile};
use super::draft::Draft;
use super::pieces::{Piece, Pieces, check_footing};
use crate::core::cell::Cell;
use crate::core::limits::BOARD_SIDE;
use crate::core::problem::{Findings, Problem};
use crate::engine::level_file::expand_row;

pub(super) struct Layout {
    pub bounds: Bounds,
    /// As [`Board::tiles`](super::Board::tiles) holds them.
    pub tiles: Vec<String>,
    pub pieces: Pieces,
}

/// What a character of a row stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    Bare(Tile),
    Piece(Piece),
    /// Already reported, so nothing more is said of what stands here.
    Unreadable,
}

impl Symbol {
    fn of(character: char) -> Self {
        match character {
            '#' => Self::Bare(Tile::Wall),
            '.' | 'S' => Self::Bare(Tile::Floor),
            ' ' | '_' => Self::Bare(Tile::Void),
            'G' => Self::Piece(Piece::Guard),
            'T' => Self::Piece(Piece::Target),
            'C' => Self::Piece(Piece::Crate),
            'D' => Self::Piece(Piece::Door),
            'P' => Self::Piece(Piece::Plate),
            _ => Self::Unreadable,
        }
    }

    fn tile(self) -> Tile {
        if let Self::Bare(tile) = self { tile } else { Tile::Floor }
    }
}

pub(super) fn is_row(line: &str) -> bool {
    let mut marks = line.chars().filter(|character| !character.is_ascii_digit()).peekable();
    marks.peek().is_some() && marks.all(|character| Symbol::of(character) != Symbol::Unreadable)
}

impl Layout {
    pub fn read(draft: &Draft, findings: &mut Findings) -> Self {
        let is_numeric = !draft.grid.is_empty();
        let mut draft = draft.clone();
        draft.spell_out_grid();
        let draft = &draft;
        // A value that the reader threw out would otherwise cause errors that are not real.
        let lost = |path| findings.has_error_under(path);
        let lost_bounds = lost("/bounds");
        let lost_rows = lost("/tiles") || lost("/grid");
        let lost_targets = lost("/targets");

        let rows = expand_rows(&draft.tiles, findings);
        let bounds = draft.bounds.unwrap_or_else(|| centred(&rows));
        let bounds = fit_to_grid(bounds, findings);
        let lost_shape = lost_rows || is_numeric && lost_bounds;
        if !lost_shape {
            check_shape(&rows, draft.bounds, findings);
        }
        let marks = read_marks(&rows, bounds, findings);
        let pieces = Pieces::gather(draft, bounds, &marks);
        if !lost_bounds && !lost_rows {
            check_footing(draft, bounds, &marks, findings);
        }

        pieces.check_counts(findings);
        let drawn_target = draft.tiles.iter().any(|row| row.contains('T'));
        if pieces.targets.is_empty() && !drawn_target && !lost_rows && !lost_targets {
            let message = "A level needs a target: a `T` tile, or an entry in `targets`.";
            findings.error(Problem::at("/targets", message));
        }
        let spell = |row: &[Symbol]| row.iter().map(|mark| mark.tile().symbol()).collect();
        let tiles = marks.chunks(bounds.w as usize).map(spell).collect();
        Self { bounds, tiles, pieces }
    }
}

/// A row with its repeats spelt out, or `None` if that failed.
type Row = Option<Vec<char>>;

fn expand_rows(tiles: &[String], findings: &mut Findings) -> Vec<Row> {
    let expand = |(index, row): (usize, &String)| {
        let report = |error| findings.error(in_row(index, format!("{error}")));
        expand_row(row).map_err(report).ok()
    };
    tiles.iter().enumerate().map(expand).collect()
}

fn in_row(index: usize, message: String) -> Problem {
    Problem::at(format!("/tiles/{index}"), message)
}

fn centred(rows: &[Row]) -> Bounds {
    if rows.is_empty() {
        return Bounds::GRID;
    }
    let side = |length: usize| length.clamp(1, BOARD_SIDE as usize) as i32;
    let w = side(rows.iter().flatten().map(Vec::len).max().unwrap_or(0));
    let h = side(rows.len());
    Bounds { x: (BOARD_SIDE - w) / 2, y: (BOARD_SIDE - h) / 2, w, h }
}

/// Reports bounds that leave the grid, and returns some that are safe to go on with.
fn fit_to_grid(bounds: Bounds, findings: &mut Findings) -> Bounds {
    let corner = |at: i32| at.clamp(0, BOARD_SIDE - 1);
    let side = |n: i32| n.clamp(1, BOARD_SIDE);
    let Bounds { x, y, w, h } = bounds;
    let safe = Bounds { x: corner(x), y: corner(y), w: side(w), h: side(h) };
    if safe != bounds || x + w > BOARD_SIDE || y + h > BOARD_SIDE {
        let message = format!(
            "`bounds` must fit the {BOARD_SIDE} by {BOARD_SIDE} grid, but is {w} by {h} from ({x}, {y})."
        );
        findings.error(Problem::at("/bounds", message));
    }
    safe
}

fn check_shape(rows: &[Row], bounds: Option<Bounds>, findings: &mut Findings) {
    let count = rows.len();
    let Some(Bounds { w, h, .. }) = bounds else {
        if count > BOARD_SIDE as usize {
            let message = format!("A level may have at most {BOARD_SIDE} rows, not {count}.");
            findings.error(Problem::at("/tiles", message));
        }
        return;
    };
    if count > 0 && count != h as usize {
        let message = format!("`bounds.h` is {h}, so `tiles` needs as many rows, not {count}.");
        findings.error(Problem::at("/tiles", message));
    }
    for (index, row) in rows.iter().enumerate() {
        if let Some(length) = row.as_ref().map(Vec::len).filter(|&length| length > w as usize) {
            let message = format!("This row is {length} tiles long, but `bounds.w` is {w}.");
            findings.error(in_row(index, message));
        }
    }
}

/// One mark for each cell of the bounds, in reading order.
fn read_marks(rows: &[Row], bounds: Bounds, findings: &mut Findings) -> Vec<Symbol> {
    let read = |cell: Cell| {
        let index = (cell.y - bounds.y) as usize;
        let column = (cell.x - bounds.x) as usize;
        let character = match rows.get(index) {
            Some(Some(row)) => row.get(column).copied().unwrap_or(' '),
            _ if rows.is_empty() => '.',
            _ => return Symbol::Unreadable,
        };
        let mark = Symbol::of(character);
        if mark == Symbol::Unreadable {
            let message = format!(
                "`{}` is not a tile. Use `#`, `.`, `S`, `T`, `G`, `C`, `D`, `P`, `_` or a space.",
                character.escape_debug()
            );
            findings.error(in_row(index, message).in_cell(cell));
        }
        mark
    };
    bounds.cells().map(read).collect()
}
