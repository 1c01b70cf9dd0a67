//! The service worker, its cache and the rules in it, by way of `client/offline/page.js`.

use js_sys::{Function, Promise, Reflect};
use leptos::prelude::window;
use turnstone_client_logic::offline::Host;
use turnstone_shared::api::{ID_ALPHABET, ID_CHARS, SessionId};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::{device_time, storage};

#[wasm_bindgen]
extern "C" {
    /// The one in the worker's module.
    pub type StandIn;

    #[wasm_bindgen(method, catch)]
    pub fn answer(this: &StandIn, question: &str) -> Result<Option<String>, JsValue>;

    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn fill_randomly(bytes: &mut [u8]);
}

fn script() -> Option<JsValue> {
    Reflect::get(&window(), &"turnstoneOffline".into()).ok().filter(JsValue::is_object)
}

/// `None` if it fails.
async fn call(name: &str) -> Option<JsValue> {
    let script = script()?;
    let function: Function = Reflect::get(&script, &name.into()).ok()?.unchecked_into();
    JsFuture::from(function.call0(&script).ok()?.unchecked_into::<Promise>()).await.ok()
}

/// It is not over plain HTTP, except on localhost.
pub fn is_allowed() -> bool {
    script().is_some()
}

/// Has the service worker fetch whatever it lacks. Returns whether there is one.
pub async fn install() -> bool {
    call("install").await.is_some()
}

/// Whether all of this build is kept, with the levels.
pub async fn is_kept() -> bool {
    call("isKept").await.is_some_and(|it| it.is_truthy())
}

/// Loads the rules the first time.
pub async fn stand_in() -> Option<StandIn> {
    call("standIn").await.map(JsCast::unchecked_into)
}

/// No other tab gets its turn until this is dropped.
pub struct Turn(Option<Function>);

pub async fn take_turn() -> Turn {
    Turn(call("takeTurn").await.map(JsCast::unchecked_into))
}

impl Drop for Turn {
    fn drop(&mut self) {
        if let Some(end) = &self.0 {
            _ = end.call0(&JsValue::UNDEFINED);
        }
    }
}

pub struct ThisBrowser;

impl Host for ThisBrowser {
    fn read(&self, key: &str) -> Option<String> {
        storage::read_text(key)
    }

    fn write(&self, key: &str, text: &str) -> bool {
        storage::try_write_text(key, text).is_ok()
    }

    fn remove(&self, key: &str) {
        storage::remove(key);
    }

    fn keys_under(&self, prefix: &str) -> Vec<String> {
        storage::keys_under(prefix)
    }

    fn now(&self) -> i64 {
        device_time()
    }

    fn new_id(&self) -> SessionId {
        let mut bytes = [0; ID_CHARS];
        fill_randomly(&mut bytes);
        let letter = |byte| char::from(ID_ALPHABET[usize::from(byte) % ID_ALPHABET.len()]);
        bytes.into_iter().map(letter).collect::<String>().into()
    }
}
