//! Input, as a game receives it.

pub use turnstone_client_logic::keys::Key;
use turnstone_shared::core::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};

use super::Point;

/// Turns a player's input into actions. What it keeps between inputs, such as a selection, lives
/// in signals of its own and is no part of the game's state.
pub trait Controller: Send + Sync {
    /// A click, a tap, or Enter on the keyboard cursor.
    fn press(&self, press: Press);

    /// What is in a cell, for the keyboard cursor to say.
    fn describe(&self, cell: Cell) -> String;

    /// Returns whether the key was used. One that was not may move the cursor or press.
    fn key(&self, _key: &Key) -> bool {
        false
    }

    /// A right click, or Delete on the keyboard cursor.
    fn clear(&self, _cell: Cell) {}

    /// Returns whether a drag from here is the game's. If not, it pans the board.
    fn grab(&self, _from: Point, _pointer: Pointer) -> bool {
        false
    }

    /// Each movement of a drag that [`Controller::grab`] took.
    fn drag(&self, _to: Point) {}

    /// The end of a drag that [`Controller::grab`] took. The cursor followed it meanwhile.
    fn release(&self, _from: Point, _to: Point) {}

    /// A drag will have no end, as when a second finger turns it into a pinch.
    fn abandon(&self) {}

    /// Whether a first tap only previews. See [`Press::is_preview`].
    fn previews_taps(&self) -> bool {
        true
    }

    /// Whether there is something half done, which Undo takes back before any move.
    fn can_take_back(&self) -> bool {
        false
    }

    fn take_back(&self) {}

    /// Whether input is ignored just now, instead of skipping the animation as it usually does.
    fn ignores_input(&self) -> bool {
        false
    }

    /// Where the keyboard cursor first appears. The middle of the board if `None`.
    fn home(&self) -> Option<Cell> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    Mouse,
    Touch,
    Keyboard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    pub point: Point,
    pub cell: Cell,
    /// A finger cannot hover, so its first tap on a cell only brings the cursor there, to
    /// preview. Such a press should commit nothing.
    pub is_preview: bool,
}

/// Whether an event happened in an element that matches the CSS selector. An open dialog counts as
/// holding it, even when the control that had the focus has gone and left it to the page. A closed
/// one does not, though it may keep the focus for another frame.
pub fn is_inside(event: &Event, selector: &str) -> bool {
    let is_in = |element: &Element, selector| element.closest(selector).ok().flatten().is_some();
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let target = target.filter(|target| !is_in(target, "dialog:not([open])"));
    let dialog = leptos::prelude::document().query_selector("dialog[open]").ok().flatten();
    target.into_iter().chain(dialog).any(|element| is_in(&element, selector))
}
