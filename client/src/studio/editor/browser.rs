//! The browser's `Worker`, as far as the editor uses it.

use js_sys::Function;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Worker;

    #[wasm_bindgen(constructor, catch)]
    pub fn new(address: &str, options: &JsValue) -> Result<Worker, JsValue>;
    #[wasm_bindgen(method, js_name = postMessage)]
    pub fn post_message(this: &Worker, message: &str);
    #[wasm_bindgen(method)]
    pub fn terminate(this: &Worker);
    #[wasm_bindgen(method, setter)]
    pub fn set_onmessage(this: &Worker, listener: Option<&Function>);
    #[wasm_bindgen(method, setter)]
    pub fn set_onerror(this: &Worker, listener: Option<&Function>);
}
