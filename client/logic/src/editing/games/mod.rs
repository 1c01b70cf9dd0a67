//! Each game's [`Editable`](super::Editable), and the parts of it that its tools use too.

pub mod charges;
pub mod ctf;
pub mod grid;
pub mod mines;
pub mod reactor;

/// Lists a draft's pieces, which are any types with an `x` and a `y`, each kind under its noun.
macro_rules! list_pieces {
    ($contents:expr; $($noun:literal: $list:expr),+ $(,)?) => {$(
        for piece in &$list {
            let cell = turnstone_shared::core::cell::Cell::new(piece.x, piece.y);
            $contents.add($noun, vec![cell], piece);
        }
    )+};
}
use list_pieces;
