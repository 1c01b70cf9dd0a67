//! The parts that every page is built from.

mod button;
mod copy;
mod dialog;
mod icon;
mod loading;
mod page;
mod preferences;
mod stars;

pub use self::button::{icon_button, icon_link};
pub use self::copy::copy_field;
pub use self::dialog::dialog;
pub use self::icon::Icon;
pub(crate) use self::loading::{message, when_loaded};
pub(crate) use self::page::{page, set_title};
pub(crate) use self::preferences::{choice, preferences_button};
pub(crate) use self::stars::stars;

/// `1 turn`, `2 turns`.
pub fn count(number: impl TryInto<u32>, noun: &str) -> String {
    match number.try_into().unwrap_or(u32::MAX) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}
