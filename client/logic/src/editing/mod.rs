//! What the editor does to a draft of any game: moving, turning, copying and comparing.
//!
//! A game says where its things are by implementing [`Editable`]. Its tools and its drawing are in
//! the client.

mod changes;
mod clip;
pub mod games;
mod rows;
#[cfg(test)]
mod tests;
mod transform;

use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::Game;

pub use self::changes::{Changes, Contents, changes, in_words};
pub use self::clip::{Clip, ClipError};
pub use self::rows::Rows;
pub use self::transform::{Motion, Transform};
use crate::geometry::Area;

/// How a game's drafts are laid out on cells. A draft may be invalid in any way.
pub trait Editable: Game {
    /// The names of the layers, in a game that has more than one.
    const LAYERS: &'static [&'static str] = &[];
    /// The fewest cells along a side. `None` for a board without edges, which cannot be resized.
    const SHORTEST_SIDE: Option<i32>;

    /// Rewrites a draft that came from a file into the one spelling that the tools work on.
    fn tidy(_draft: &mut Self::Draft) {}

    /// The cells that can be drawn on.
    fn extent(draft: &Self::Draft) -> Area;

    /// Makes `area` the board, and drops whatever lies outside it.
    fn resize(_draft: &mut Self::Draft, _area: Area) {}

    /// Moves or removes what is on a layer. Erasing and dragging a selection both come to this.
    fn relocate(draft: &mut Self::Draft, layer: usize, to: Relocation);

    /// Puts part of another draft in the place of what is there. What a level has only one of, it
    /// keeps its own of.
    fn paste(draft: &mut Self::Draft, copy: Self::Draft, motion: Motion);

    /// What the whole board does when it is asked for a transform.
    fn board_transform(asked: Transform) -> Transform {
        asked
    }

    /// Transforms the board and moves everything with it. Lists keep their order.
    fn transform_board(draft: &mut Self::Draft, transform: Transform);

    /// Turns whatever has a direction in an area, once it has been moved there.
    fn reorient(_draft: &mut Self::Draft, _area: Area, _transform: Transform) {}

    /// Why the level may play differently when it is so transformed, if it may.
    fn asymmetry(_draft: &Self::Draft, _transform: Transform) -> Option<&'static str> {
        None
    }

    /// Lists all that is on the board, so that two drafts can be compared.
    fn list(draft: &Self::Draft, contents: &mut Contents);
}

/// Where the contents of each cell go, or `None` if they are removed.
pub type Relocation<'a> = &'a dyn Fn(Cell) -> Option<Cell>;

/// The relocation that removes what is on these cells.
pub fn clearing(cells: &[Cell]) -> impl Fn(Cell) -> Option<Cell> + use<> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    move |cell| cells.binary_search(&cell).is_err().then_some(cell)
}

/// The relocation that keeps what is in an area, and puts that area's corner at `corner`.
pub fn cropping(area: Area, corner: Cell) -> impl Fn(Cell) -> Option<Cell> {
    Motion { from: area, transform: Transform::NONE, corner }.carrying()
}

/// Relocates lists of pieces, which are any types with an `x` and a `y`.
#[macro_export]
macro_rules! relocate_pieces {
    ($to:expr; $($list:expr),+ $(,)?) => {$(
        $list.retain_mut(|piece| {
            let moved = $to(turnstone_shared::core::cell::Cell::new(piece.x, piece.y));
            moved.map(|cell| (piece.x, piece.y) = (cell.x, cell.y)).is_some()
        });
    )+};
}

pub fn relocate_every_layer<G: Editable>(draft: &mut G::Draft, to: Relocation) {
    (0..G::LAYERS.len().max(1)).for_each(|layer| G::relocate(draft, layer, to));
}

/// Erases an area on every layer.
pub fn clear<G: Editable>(draft: &mut G::Draft, area: Area) {
    relocate_every_layer::<G>(draft, &|cell| (!area.contains(cell)).then_some(cell));
}

/// Moves and transforms an area on every layer.
pub fn move_area<G: Editable>(draft: &mut G::Draft, motion: Motion) {
    relocate_every_layer::<G>(draft, &motion.covering());
    G::reorient(draft, motion.target(), motion.transform);
}

pub fn transform_level<G: Editable>(draft: &mut G::Draft, asked: Transform) {
    let transform = G::board_transform(asked);
    G::transform_board(draft, transform);
    G::reorient(draft, G::extent(draft), transform);
}
