//! Turnstone in the browser. Internal to Turnstone, with no stable API.
//!
//! `pages` exist once for all games. A game in `games` supplies a board, built from the `kit`.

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
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
    mount_to_body(app::App);
}
