//! The seam between the editor and a game.

mod rows;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;

pub use self::rows::Rows;
use super::{Area, GameUi};

/// How a game's drafts are drawn and changed. A draft may be invalid in any way.
///
/// Tuning values need no code here: the properties panel is built from the draft's schema, and so
/// are the fields of any selected piece, which is an object with an `x` and a `y`.
pub trait Tools: GameUi {
    const TOOLS: &'static [Tool<Self::Draft>];
    /// The names of the layers, in a game that has more than one.
    const LAYERS: &'static [&'static str] = &[];
    /// The fewest cells along a side. `None` for a board without edges, which cannot be resized.
    const SHORTEST_SIDE: Option<i32>;
    /// Whether the game is a [`turnstone_shared::core::simulation::Simulation`], in which time can pass.
    const IS_SIMULATION: bool = false;

    /// Where a new level begins. Each tool is pictured by using it on the middle of this.
    fn blank() -> Self::Draft;

    /// Rewrites a draft that came from a file into the one spelling that the tools work on.
    fn tidy(_draft: &mut Self::Draft) {}

    /// The cells that can be drawn on.
    fn extent(draft: &Self::Draft) -> Area;

    fn draw(draft: &Self::Draft, layer: usize) -> Vec<AnyView>;

    /// Makes `area` the board, and drops whatever lies outside it.
    fn resize(_draft: &mut Self::Draft, _area: Area) {}

    /// Moves or removes what is on a layer. Erasing and dragging a selection both come to this.
    fn relocate(draft: &mut Self::Draft, layer: usize, to: Relocation);

    /// What a cell is like, apart from the pieces on it.
    fn ground(draft: &Self::Draft, cell: Cell) -> String;

    /// Things at a cell that have no `x` and `y` of their own: a name and a JSON Pointer for each.
    fn attached(_draft: &Self::Draft, _cell: Cell) -> Vec<(String, String)> {
        Vec::new()
    }

    /// A puzzle's first move in a few words, and the cells that it concerns.
    fn opening(_draft: &Self::Draft, _actions: &[Self::Action]) -> (String, Vec<Cell>) {
        Default::default()
    }
}

/// Where the contents of each cell go, or `None` if they are removed.
pub type Relocation<'a> = &'a dyn Fn(Cell) -> Option<Cell>;

pub struct Tool<D> {
    pub name: &'static str,
    /// How to use it, in one sentence.
    pub help: &'static str,
    pub layer: usize,
    pub stroke: Stroke,
    /// Is given the cells of one stroke, in order. There is at least one, and all are in the extent.
    pub apply: fn(&mut D, &[Cell]),
}

/// What a drag with a tool means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stroke {
    /// Every cell that it touches, or a rectangle.
    Paint,
    /// Only the cell where it ends.
    Place,
    /// A way from cell to cell, which may go diagonally and can be retraced.
    Trace,
}

impl<D> Tool<D> {
    pub const fn new(
        name: &'static str,
        stroke: Stroke,
        help: &'static str,
        apply: fn(&mut D, &[Cell]),
    ) -> Self {
        Self { name, help, layer: 0, stroke, apply }
    }

    #[must_use]
    pub const fn on_layer(self, layer: usize) -> Self {
        Self { layer, ..self }
    }
}

/// The relocation that removes what is on these cells.
pub fn clearing(cells: &[Cell]) -> impl Fn(Cell) -> Option<Cell> + use<> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    move |cell| cells.binary_search(&cell).is_err().then_some(cell)
}

/// The relocation that keeps what is in an area, and puts that area's corner at `corner`.
pub fn cropping(area: Area, corner: Cell) -> impl Fn(Cell) -> Option<Cell> {
    move |cell| area.contains(cell).then(|| cell.offset((corner.x - area.x, corner.y - area.y)))
}

/// Relocates lists of pieces, which are any types with an `x` and a `y`.
macro_rules! relocate_pieces {
    ($to:expr; $($list:expr),+ $(,)?) => {$(
        $list.retain_mut(|piece| {
            let moved = $to(turnstone_shared::core::cell::Cell::new(piece.x, piece.y));
            moved.map(|cell| (piece.x, piece.y) = (cell.x, cell.y)).is_some()
        });
    )+};
}
pub(crate) use relocate_pieces;
