//! Turnstone in the browser. Internal to Turnstone, with no stable API.
//!
//! The folders are floors, and each imports only from those below it:
//!
//! | Floor | Holds |
//! | --- | --- |
//! | `studio` | The editor, analytics and admin, which a player's download leaves out |
//! | `pages` | Every other page, written once for all games |
//! | `games` | A board, its input and its editing tools for each game |
//! | `kit` | What a game implements and draws with, live sessions and the replay player |
//! | `ui` | Buttons, forms, lists and the frame of a page |
//! | `net` | The calls of the API |
//! | `browser` | Local storage, settings and files |
//!
//! What needs no browser is in the crate under `logic/`. Those under `bundles/` link this one into
//! the modules that browsers download.

mod app;
mod browser;
mod games;
mod kit;
mod net;
mod pages;
mod studio;
mod ui;

use leptos::prelude::*;

pub use self::studio::{StudioPage, load as load_studio, show as show_studio};

/// Takes over the document. `studio` draws the pages under `/studio`.
pub fn start(studio: fn(StudioPage) -> AnyView) {
    console_error_panic_hook::set_once();
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
    mount_to_body(move || app::app(studio));
}
