//! The board kit: the seam between the pages and a game, and the parts that boards share.
//!
//! A game implements [`GameUi`]. Given a [`Table`], it returns a [`Scene`]: what to draw, and a
//! [`Controller`] that turns input into actions. The pages own everything else.

mod camera;
mod controller;
mod geometry;
mod gesture;
mod parts;
mod playback;
mod projection;
pub mod sound;
mod stage;
mod table;

use leptos::prelude::*;
use turnstone_shared::game::{Game, Seat};
pub use turnstone_shared::mirror::Frame;

pub(crate) use self::controller::is_inside;
pub use self::controller::{Controller, Key, Pointer, Press};
pub use self::geometry::{Area, CELL, Point, cells_path, line_through, path, place, translate};
pub use self::parts::{chip, legend};
pub use self::playback::Beat;
pub(crate) use self::projection::{Projection, Projector, project};
pub(crate) use self::stage::stage;
pub use self::table::{Surface, Table};

pub trait GameUi: Game {
    /// One line for the home page.
    const TAGLINE: &'static str;
    /// The game's own keys and what they do, for the help dialog.
    const KEYS: &'static [(&'static str, &'static str)];
    /// How to play, and the legend: see [`legend`]. A game without one is wordless, and its
    /// page shows no sentences either.
    const GUIDE: Option<fn() -> AnyView>;

    /// The part of the plane that the camera fits.
    fn area(board: &Self::Board) -> Area;

    /// A position at rest, as SVG content, for thumbnails.
    fn picture(board: &Self::Board, view: &Self::View) -> AnyView;

    fn scene(table: Table<Self>) -> Scene;

    /// The stages in which a frame's events are shown. See [`Surface::beat`].
    fn beats(frame: &Frame<Self>, seat: Seat) -> Vec<Beat>;

    /// The turns that the line to this view has cost.
    fn turns_in(view: &Self::View) -> u32;

    /// A frame in a sentence or two, for screen readers.
    fn narrate(frame: &Frame<Self>, seat: Seat) -> String;

    /// Why the game ended as it did, in one line shown with the result.
    fn verdict(_frame: &Frame<Self>, _seat: Seat) -> Option<String> {
        None
    }
}

/// A game's part of the play page.
pub struct Scene {
    /// SVG content, in units of which [`CELL`] make a cell.
    pub board: AnyView,
    /// Counters and indicators, in a strip above the board.
    pub status: Option<AnyView>,
    /// Details: beside the board on a desktop, a sheet below it on a phone.
    pub panel: Option<AnyView>,
    /// The main buttons, under the thumb.
    pub actions: Option<AnyView>,
    pub controller: std::sync::Arc<dyn Controller>,
}
