//! The parts that every page is built from.

mod about;
mod advice;
mod bars;
mod blocks;
mod button;
mod copy;
mod cue;
mod dialog;
mod double_click;
mod empty;
mod form;
mod icon;
mod join;
mod latest;
mod list;
mod loading;
mod offline;
mod overtaken;
mod page;
mod preferences;
mod rating;
mod report;
mod stars;
mod task;

pub use self::about::{AboutFields, about};
pub use self::advice::failure_page;
pub use self::bars::{Bar, bars};
pub use self::blocks::{
    badge, dialog_button, download, group, heading, link, live, paragraph, section_title,
    text_button,
};
pub use self::button::{icon_button, icon_link};
pub use self::copy::{absolute_url, copy_field, copy_lines};
pub use self::cue::{follow_title, move_cue, set_title};
pub use self::dialog::{dialog, is_any_dialog_open};
pub use self::double_click::{ignore_second_clicks, settled};
pub use self::empty::{Empty, empty};
pub use self::form::{
    InputKind, form, live_toggle, menu, search_field, text_area, text_field, toggle,
};
pub use self::icon::Icon;
pub use self::latest::Latest;
pub use self::list::{fixed_list, list};
pub use self::loading::{message, when_loaded};
pub use self::offline::{offline_note, unsent_notice};
pub use self::overtaken::overtaken_notice;
pub use self::page::page;
pub use self::preferences::{choice, preferences_button, speed_choice};
pub use self::rating::{rating_bars, rating_line};
pub use self::report::report_form;
pub use self::stars::stars;
pub use self::task::Task;

/// `1 turn`, `2 turns`.
pub fn count(number: impl TryInto<u32>, noun: &str) -> String {
    match number.try_into().unwrap_or(u32::MAX) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// `Ada (1620)`, with a question mark after a rating that is still little more than a guess.
pub fn rated_name(name: &str, rating: Option<turnstone_shared::api::SeatRating>) -> String {
    let Some(rating) = rating else { return name.to_owned() };
    format!("{name} ({}{})", rating.rating, if rating.is_provisional() { "?" } else { "" })
}

/// A day, as the reader's language writes it.
pub fn date(millis: i64) -> String {
    let time = js_sys::Date::new(&wasm_bindgen::JsValue::from_f64(millis as f64));
    time.to_locale_date_string("default", &wasm_bindgen::JsValue::UNDEFINED).into()
}

/// A moment, as the reader's language writes it.
pub fn date_and_time(millis: i64) -> String {
    let time = js_sys::Date::new(&wasm_bindgen::JsValue::from_f64(millis as f64));
    let style = js_sys::JSON::parse(r#"{"dateStyle": "medium", "timeStyle": "short"}"#);
    time.to_locale_string("default", &style.unwrap_or_default()).into()
}
