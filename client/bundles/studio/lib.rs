//! The whole client.

#![cfg(target_arch = "wasm32")]

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    turnstone_client::start(turnstone_client::show_studio);
}
