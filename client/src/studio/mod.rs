//! Making and sharing levels. Playing depends on nothing in here.

pub mod admin;
pub mod levels;

use wasm_bindgen::JsValue;

/// A day, as the reader's language writes it.
fn date(millis: i64) -> String {
    let time = js_sys::Date::new(&JsValue::from_f64(millis as f64));
    time.to_locale_date_string("default", &JsValue::UNDEFINED).into()
}
