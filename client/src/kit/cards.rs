//! The cards that introduce a game's pieces, and the gestures that its help lists.

use leptos::prelude::*;
use turnstone_shared::core::game::Game;

use super::GameUi;
use crate::ui::Icon;

/// One piece or rule, acted out.
pub struct Card {
    /// Also what the browser remembers it by.
    pub name: &'static str,
    /// One short sentence or two. A wordless game only reads it aloud.
    pub rule: &'static str,
    /// See [`sketch`](super::sketch).
    pub sketch: fn() -> AnyView,
}

/// A card, and whether a position has its piece. That goes by what the player is sent, so it can
/// give nothing away.
pub type CardOf<G> = (Card, fn(&<G as Game>::Board, &<G as Game>::View) -> bool);

pub fn all_cards<G: GameUi>() -> Vec<&'static Card> {
    G::CARDS.iter().map(|(card, _)| card).collect()
}

pub(super) fn cards_in<G: GameUi>(board: &G::Board, view: &G::View) -> Vec<&'static Card> {
    G::CARDS.iter().filter(|(_, is_there)| is_there(board, view)).map(|(card, _)| card).collect()
}

#[derive(Clone, Copy)]
pub enum Gesture {
    Tap,
    TapAgain,
    Swipe,
    Drag,
    Pinch,
}

impl Gesture {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tap => "Tap",
            Self::TapAgain => "Tap again",
            Self::Swipe => "Swipe",
            Self::Drag => "Drag",
            Self::Pinch => "Pinch",
        }
    }

    /// A fingertip, and what it does.
    pub fn icon(self) -> Icon {
        Icon::drawn(match self {
            Self::Tap => "M9.5 22V11a2.5 2.5 0 0 1 5 0v11M6.5 13a6 6 0 1 1 11 0",
            Self::TapAgain => {
                "M9.5 22V12a2.5 2.5 0 0 1 5 0v10M6.5 13a5.7 5.7 0 1 1 11 0M3 14a9.4 9.4 0 1 1 18 0"
            }
            Self::Swipe => "M9.5 22v-9a2.5 2.5 0 0 1 5 0v9M3 7q9-5 18 0M19 2.5L21 7l-5 1",
            Self::Drag => "M3 22V11a2.5 2.5 0 0 1 5 0v11M12 11h10M18 7l4 4-4 4",
            Self::Pinch => "M14 10l7-7M15 3h6v6M10 14l-7 7M3 15v6h6",
        })
    }
}
