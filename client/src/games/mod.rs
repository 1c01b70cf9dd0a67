//! The games' boards, and the registry that finds them by name.

mod charges;
mod ctf;
mod grid;
mod mines;
mod reactor;

use leptos::prelude::*;
use turnstone_client_logic::geometry::Area;
use turnstone_shared::api::{Picture, Session};
use turnstone_shared::core::game::GameKind;
use turnstone_shared::core::json::{Json, parse};
use turnstone_shared::games::charges::Charges;
use turnstone_shared::games::ctf::Ctf;
use turnstone_shared::games::grid::Grid;
use turnstone_shared::games::mines::Mines;
use turnstone_shared::games::reactor::Reactor;

use crate::kit::replay::{NewReplayBoard, ReplayBoard};
use crate::kit::session::{self, LiveSession};
use crate::kit::{self, Card, GameUi, Gesture, Scene, html_art, svg_art};
use crate::ui::count;

static REGISTRY: &[GameEntry] = &[
    GameEntry::of::<Charges>(),
    GameEntry::of::<Grid>(),
    GameEntry::of::<Reactor>(),
    GameEntry::of::<Mines>(),
    GameEntry::of::<Ctf>(),
];

pub fn find(id: &str) -> Option<&'static GameEntry> {
    REGISTRY.iter().find(|entry| entry.id == id)
}

/// What a game calls a turn, to start a label such as "Turn 3".
pub fn turn_word(game: &str) -> &'static str {
    find(game).map_or("Turn", |entry| entry.turn_word)
}

/// A score in a game's own word, such as "3 turns".
pub fn count_turns(game: &str, turns: u32) -> String {
    count(turns, &turn_word(game).to_ascii_lowercase())
}

/// A thumbnail of any game's position. Empty if it cannot be read.
pub fn picture(game: &str, Picture { board, view, miniature }: &Picture) -> AnyView {
    match miniature {
        Some(rows) => framed(game, Some(kit::miniature(rows)), ().into_any()),
        None => picture_under(game, board, view, ().into_any()),
    }
}

/// The cells that a picture of this board shows.
pub fn area(game: &str, board: &Json) -> Option<Area> {
    (find(game)?.area)(board)
}

/// As [`picture`], with SVG content drawn over the board.
pub fn picture_under(game: &str, board: &Json, view: &Json, overlay: AnyView) -> AnyView {
    framed(game, find(game).and_then(|entry| (entry.picture)(board, view).ok()), overlay)
}

/// A drawing is a `viewBox` and SVG content.
fn framed(game: &str, drawing: Option<(String, AnyView)>, overlay: AnyView) -> AnyView {
    let (view_box, content) = drawing.unzip();
    view! {
        <div class=format!("picture {game}")>
            <svg viewBox=view_box aria-hidden="true">{content}{overlay}</svg>
        </div>
    }
    .into_any()
}

/// A [`GameUi`] with its types erased, so that each page is compiled once.
pub struct GameEntry {
    /// Also the CSS class that holds the game's palette.
    pub id: &'static str,
    pub kind: GameKind,
    pub tagline: &'static str,
    pub keys: &'static [(&'static str, &'static str)],
    pub gestures: &'static [(Gesture, &'static str)],
    pub cards: fn() -> Vec<&'static Card>,
    pub pawn: fn() -> AnyView,
    pub guide: Option<fn() -> AnyView>,
    turn_word: &'static str,
    pub open: fn(&Session) -> serde_json::Result<(LiveSession, Scene)>,
    pub replay_board: NewReplayBoard,
    area: fn(&Json) -> Option<Area>,
    picture: fn(&Json, &Json) -> serde_json::Result<(String, AnyView)>,
}

impl GameEntry {
    const fn of<G: GameUi>() -> Self {
        Self {
            id: G::INFO.id,
            kind: G::INFO.kind,
            tagline: G::TAGLINE,
            keys: G::KEYS,
            gestures: G::GESTURES,
            cards: kit::all_cards::<G>,
            pawn: G::PAWN,
            guide: if G::GUIDE.is_some() { Some(guide_of::<G>) } else { None },
            turn_word: G::TURN,
            open: session::open::<G>,
            replay_board: ReplayBoard::new::<G>,
            area: |board| Some(G::area(&parse(board).ok()?)),
            picture: |board, view| {
                let board = parse(board)?;
                let shapes = G::picture(&board, &parse(view)?);
                Ok((G::area(&board).view_box(), svg_art(G::INFO.id, shapes)))
            },
        }
    }

    /// Whether the game teaches without words, so that its page shows no sentences.
    pub fn is_wordless(&self) -> bool {
        self.guide.is_none()
    }
}

fn guide_of<G: GameUi>() -> AnyView {
    html_art(G::INFO.id, G::GUIDE.map(|guide| guide()).into_any())
}
