//! The few of the browser's interfaces that only the editor uses.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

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

    /// A drop or a paste.
    pub type Delivery;

    #[wasm_bindgen(method, getter, js_name = dataTransfer)]
    pub fn dropped(this: &Delivery) -> Option<Parcel>;
    #[wasm_bindgen(method, getter, js_name = clipboardData)]
    pub fn pasted(this: &Delivery) -> Option<Parcel>;

    /// A `DataTransfer`, or a file input, which has its `files` too.
    pub type Parcel;

    #[wasm_bindgen(method, getter)]
    fn files(this: &Parcel) -> FileList;
    #[wasm_bindgen(method, js_name = getData)]
    pub fn data(this: &Parcel, format: &str) -> String;

    type FileList;

    #[wasm_bindgen(method)]
    fn item(this: &FileList, index: u32) -> Option<Blob>;
}

impl Parcel {
    pub fn first_file(&self) -> Option<Blob> {
        self.files().item(0)
    }
}
