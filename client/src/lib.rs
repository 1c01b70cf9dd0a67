//! Turnstone in the browser. Internal to Turnstone, with no stable API.
//!
//! The folders are floors, and each imports only from those below it:
//!
//! | Floor | Holds |
//! | --- | --- |
//! | `studio` | The editor, analytics and admin, which are downloaded when first opened |
//! | `pages` | Every other page, written once for all games |
//! | `games` | A board, its input and its editing tools for each game |
//! | `kit` | What a game implements and draws with, live sessions and the replay player |
//! | `ui` | Buttons, forms, lists and the frame of a page |
//! | `net` | The calls of the API |
//! | `browser` | Local storage, settings and files |
//!
//! What needs no browser is in the crate under `logic/`.

mod app;
mod browser;
mod games;
mod kit;
mod net;
mod pages;
mod studio;
mod ui;

use leptos::prelude::*;

/// Takes over the document.
#[wasm_bindgen::prelude::wasm_bindgen(start)]
pub fn start() {
    console_error_panic_hook::set_once();
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
    mount_to_body(app::app);
}
