//! The seam between the editor and a game.

use leptos::prelude::*;
use turnstone_client_logic::editing::Editable;
use turnstone_shared::core::cell::Cell;

use super::GameUi;

/// How a game's drafts are drawn and changed. A draft may be invalid in any way.
///
/// Tuning values need no code here: the properties panel is built from the draft's schema, and so
/// are the fields of any selected piece, which is an object with an `x` and a `y`.
pub trait Tools: GameUi + Editable {
    const TOOLS: &'static [Tool<Self::Draft>];
    /// Whether the game is a [`turnstone_shared::core::simulation::Simulation`], in which time can pass.
    const IS_SIMULATION: bool = false;

    /// Where a new level begins. Each tool is pictured by using it on the middle of this.
    fn blank() -> Self::Draft;

    fn draw(draft: &Self::Draft, layer: usize) -> Vec<AnyView>;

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
