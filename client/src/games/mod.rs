//! The games' boards, and the registry that finds them by name.

mod charges;
mod ctf;
mod grid;
mod mines;
mod reactor;

use std::future::ready;
use std::pin::Pin;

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
use crate::net::Failure;
use crate::net::parts::from_part;
use crate::ui::count;

/// Registers a game, whose part of the client takes the given name.
macro_rules! outline {
    ($part:ident, $game:ty) => {
        GameOutline::of::<$game>(|| {
            Box::pin(from_part!($part, &'static GameEntry, &const { GameEntry::of::<$game>() }))
        })
    };
}

static REGISTRY: &[GameOutline] = &[
    // A newcomer starts here, and should not wait for a second download.
    GameOutline::of::<Charges>(|| Box::pin(ready(Ok(&const { GameEntry::of::<Charges>() })))),
    outline!(grid, Grid),
    outline!(reactor, Reactor),
    outline!(mines, Mines),
    outline!(ctf, Ctf),
];

pub fn find(id: &str) -> Option<&'static GameOutline> {
    REGISTRY.iter().find(|outline| outline.id == id)
}

/// Downloads what it takes to play or watch a game, unless that is here already.
pub async fn load(id: &str) -> Result<&'static GameEntry, Failure> {
    (find(id).ok_or(Failure::Unreadable)?.load)().await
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

type Loading = Pin<Box<dyn Future<Output = Result<&'static GameEntry, Failure>>>>;

/// What lists show of a game, which is all of it that the first download holds.
pub struct GameOutline {
    id: &'static str,
    pub kind: GameKind,
    pub tagline: &'static str,
    pub pawn: fn() -> AnyView,
    turn_word: &'static str,
    area: fn(&Json) -> Option<Area>,
    picture: fn(&Json, &Json) -> serde_json::Result<(String, AnyView)>,
    load: fn() -> Loading,
}

impl GameOutline {
    const fn of<G: GameUi>(load: fn() -> Loading) -> Self {
        Self {
            id: G::INFO.id,
            kind: G::INFO.kind,
            tagline: G::INFO.tagline,
            pawn: G::PAWN,
            turn_word: G::TURN,
            area: |board| Some(G::area(&parse(board).ok()?)),
            picture: |board, view| {
                let board = parse(board)?;
                let shapes = G::picture(&board, &parse(view)?);
                Ok((G::area(&board).view_box(), svg_art(G::INFO.id, shapes)))
            },
            load,
        }
    }
}

/// A [`GameUi`] with its types erased, so that each page is compiled once.
pub struct GameEntry {
    /// Also the CSS class that holds the game's palette.
    pub id: &'static str,
    pub kind: GameKind,
    pub keys: &'static [(&'static str, &'static str)],
    pub gestures: &'static [(Gesture, &'static str)],
    pub cards: fn() -> Vec<&'static Card>,
    pub guide: Option<fn() -> AnyView>,
    pub open: fn(&Session) -> serde_json::Result<(LiveSession, Scene)>,
    pub replay_board: NewReplayBoard,
}

impl GameEntry {
    const fn of<G: GameUi>() -> Self {
        Self {
            id: G::INFO.id,
            kind: G::INFO.kind,
            keys: G::KEYS,
            gestures: G::GESTURES,
            cards: kit::all_cards::<G>,
            guide: if G::GUIDE.is_some() { Some(guide_of::<G>) } else { None },
            open: session::open::<G>,
            replay_board: ReplayBoard::new::<G>,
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
