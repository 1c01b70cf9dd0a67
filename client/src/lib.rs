//! Turnstone in the browser. Internal to Turnstone, with no stable API.
//!
//! `pages` exist once for all games. A game in `games` supplies a board, built from the `kit`.
//! The crates under `bundles/` link this into the modules that browsers download.

mod app;
pub mod files;
mod games;
pub mod kit;
mod net;
mod pages;
mod session;
mod settings;
mod storage;
mod studio;
pub mod ui;

use leptos::prelude::*;

pub use self::app::StudioPage;
pub use self::studio::{load as load_studio, show as show_studio};

/// Takes over the document. `studio` draws the pages under `/studio`.
pub fn start(studio: fn(StudioPage) -> AnyView) {
    console_error_panic_hook::set_once();
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
    mount_to_body(move || app::app(studio));
}
