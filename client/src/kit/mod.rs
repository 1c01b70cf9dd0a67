//! The board kit: the seam between the pages and a game, and the parts that boards share.
//!
//! A game implements [`GameUi`]. From a [`LiveGame`] it makes a [`Scene`]: what to draw, and a
//! [`Controller`] that turns input into actions. For the editor it implements [`tools::Tools`]. The
//! pages own everything else.

mod art;
mod cards;
mod controller;
pub mod effects;
mod live_game;
mod miniature;
mod parts;
pub mod replay;
mod scenery;
pub mod session;
mod shapes;
pub mod sketch;
pub mod sound;
mod stage;
mod staged;
pub mod tools;

use leptos::prelude::*;
pub use turnstone_client_logic::geometry::{
    Area, CELL, Point, cells_path, line_through, translate,
};
pub use turnstone_client_logic::orientation::Orientation;
pub use turnstone_shared::api::mirror::Frame;
use turnstone_shared::core::game::{Game, Seat};

pub use self::art::{html_art, svg_art};
pub use self::cards::{Card, CardOf, Gesture, all_cards};
pub use self::controller::{Controller, Key, Pointer, Press, is_inside};
pub use self::live_game::LiveGame;
pub use self::miniature::miniature;
pub use self::parts::{chip, details_panel, legend};
pub use self::scenery::{Ambience, Scenery};
pub use self::shapes::{path, place};
pub use self::stage::{Beat, Stage, stage_view};

pub trait GameUi: Game {
    /// The game's own keys and what they do, for the help dialog.
    const KEYS: &'static [(&'static str, &'static str)];
    /// The same for a touch screen.
    const GESTURES: &'static [(Gesture, &'static str)];
    /// A card for each piece, in the order in which they are best met.
    const CARDS: &'static [CardOf<Self>];
    /// The piece that stands for the player on the campaign's map, filling cell (0, 0).
    const PAWN: fn() -> AnyView;
    /// How to play, and the legend: see [`legend`]. A game without one is wordless, and its
    /// page shows no sentences either.
    const GUIDE: Option<fn() -> AnyView>;
    /// What the game calls the unit of its score.
    const TURN: &'static str = "Turn";

    /// The part of the plane that the camera fits.
    fn area(board: &Self::Board) -> Area;

    /// A position at rest, as SVG content, for thumbnails.
    fn picture(board: &Self::Board, view: &Self::View) -> AnyView;

    fn scene(game: LiveGame<Self>) -> Scene;

    /// The beats in which a frame's events are shown. See [`Stage::beat`].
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

impl Scene {
    /// A game's scene, with each part under the game's own styles.
    fn of<G: GameUi>(game: LiveGame<G>) -> Self {
        G::scene(game).styled_as(G::INFO.id)
    }

    fn styled_as(self, game: &str) -> Self {
        let styled = |part: Option<AnyView>| part.map(|part| html_art(game, part));
        Self {
            board: svg_art(game, self.board),
            status: styled(self.status),
            panel: styled(self.panel),
            actions: styled(self.actions),
            controller: self.controller,
        }
    }
}
