//! Pictures of the board on the page, by way of `client/snapshots.js`, which is fetched when needed.

use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    pub type Script;
    type Taker;

    #[wasm_bindgen(js_name = import)]
    fn import_script(url: &str) -> Promise;

    #[wasm_bindgen(js_namespace = URL, js_name = revokeObjectURL)]
    fn revoke_url(url: &str);

    #[wasm_bindgen(method)]
    fn start(this: &Script, view_box: &str, title: &str, longest_side: u16) -> Promise;

    #[wasm_bindgen(method)]
    fn offer(this: &Script, bytes: &[u8]) -> Promise;

    #[wasm_bindgen(method, getter)]
    fn width(this: &Taker) -> u16;

    #[wasm_bindgen(method, getter)]
    fn height(this: &Taker) -> u16;

    #[wasm_bindgen(method)]
    fn advance(this: &Taker, millis: u32) -> Promise;

    #[wasm_bindgen(method)]
    fn settle(this: &Taker);

    #[wasm_bindgen(method)]
    fn release(this: &Taker);

    #[wasm_bindgen(method)]
    fn take(this: &Taker, view_box: &str, is_sideways: bool, caption: &str) -> Promise;
}

/// The board's CSS animations move only when told to, until this is dropped.
pub struct Snapshots(Taker);

/// A GIF in the browser's memory, for as long as this is kept.
pub struct OfferedGif {
    pub url_to_show: String,
    pub url_to_save: String,
}

impl Script {
    /// `None` if it cannot be had just now.
    pub async fn load() -> Option<Self> {
        let url = document().document_element()?.get_attribute("data-snapshots")?;
        // A browser remembers that an import failed, unless the address differs.
        outcome(import_script(&format!("{url}#{}", super::device_time()))).await
    }

    /// The pictures have the shape of `view_box`, and `title` under them.
    pub async fn snapshots(&self, view_box: &str, title: &str, side: u16) -> Option<Snapshots> {
        outcome(self.start(view_box, title, side)).await.map(Snapshots)
    }

    pub async fn offer_gif(&self, file: &[u8]) -> Option<OfferedGif> {
        let urls: Array = outcome(self.offer(file)).await?;
        let url = |index: u32| urls.get(index).as_string();
        Some(OfferedGif { url_to_show: url(0)?, url_to_save: url(1)? })
    }
}

impl Snapshots {
    /// In pixels.
    pub fn size(&self) -> (u16, u16) {
        (self.0.width(), self.0.height())
    }

    /// Moves the animations on, and then lets the page catch up with its signals.
    pub async fn advance(&self, millis: u32) {
        outcome::<JsValue>(self.0.advance(millis)).await;
    }

    /// Brings to its end each animation that has one.
    pub fn settle(&self) {
        self.0.settle();
    }

    /// Four bytes for each pixel. `None` if the browser will not paint or hand over the picture.
    pub async fn take(&self, view_box: &str, is_sideways: bool, caption: &str) -> Option<Vec<u8>> {
        let pixels: Uint8Array = outcome(self.0.take(view_box, is_sideways, caption)).await?;
        Some(pixels.to_vec())
    }
}

impl Drop for Snapshots {
    fn drop(&mut self) {
        self.0.release();
    }
}

impl Drop for OfferedGif {
    fn drop(&mut self) {
        revoke_url(&self.url_to_save);
    }
}

async fn outcome<T: JsCast>(promise: Promise) -> Option<T> {
    JsFuture::from(promise).await.ok().map(JsCast::unchecked_into)
}
