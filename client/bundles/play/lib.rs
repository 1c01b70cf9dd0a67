//! The client without its studio, which the linker drops because nothing here reaches it.

#![cfg(target_arch = "wasm32")]

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    turnstone_client::start(turnstone_client::load_studio);
}
