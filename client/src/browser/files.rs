//! Files that are picked, dropped, pasted or saved.

use gloo_timers::callback::Timeout;
use leptos::prelude::document;
use turnstone_shared::core::text::Encoding;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, DataTransfer, File, HtmlElement, HtmlInputElement, TextDecoder, TextDecoderOptions, Url,
};

/// Some browsers read a file only once its download has been agreed to.
const SAVING_MILLIS: u32 = 60_000;

pub fn picked(input: &HtmlInputElement) -> Option<File> {
    input.files()?.item(0)
}

/// The first file of a drop or a paste.
pub fn transferred(transfer: Option<DataTransfer>) -> Option<File> {
    transfer?.files()?.item(0)
}

/// Reads at most one byte past `limit`, which is enough for a reader to refuse the file.
pub async fn read(file: &File, limit: usize) -> Option<Vec<u8>> {
    let head = file.slice_with_i32_and_i32(0, limit as i32 + 1).ok()?;
    let buffer = JsFuture::from(head.array_buffer()).await.ok()?;
    Some(js_sys::Uint8Array::new(&buffer).to_vec())
}

/// Has the browser download text that is at hand.
pub fn save(name: &str, text: &str) -> Result<(), JsValue> {
    let blob = Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into()))?;
    let url = Url::create_object_url_with_blob(&blob)?;
    let link: HtmlElement = document().create_element("a")?.unchecked_into();
    link.set_attribute("href", &url)?;
    link.set_attribute("download", name)?;
    link.click();
    Timeout::new(SAVING_MILLIS, move || _ = Url::revoke_object_url(&url)).forget();
    Ok(())
}

/// The browser's own [`Decoder`](turnstone_shared::core::text::Decoder).
pub fn decode(encoding: &'static Encoding, bytes: &[u8]) -> Option<String> {
    let options = TextDecoderOptions::new();
    options.set_fatal(true);
    let decoder = TextDecoder::new_with_label_and_options(encoding.name(), &options).ok()?;
    decoder.decode_with_u8_array(bytes).ok()
}
