//! One module a page.

mod account;
mod arc;
mod broadcast;
mod campaign;
mod community;
pub mod credit;
mod daily;
pub mod filters;
mod home;
mod leaderboard;
mod level;
mod lobby;
mod location;
mod navigation;
mod new_game;
pub mod notes;
mod open_level;
mod pack;
mod play;
mod profile;
mod progress;
mod rating;
mod rating_chart;
mod replay;
mod side;
mod training;

use leptos::prelude::*;

pub use self::campaign::campaign;
pub use self::daily::daily;
pub use self::home::home;
pub use self::location::{destination, id_in_address, query_in_address, redirect};
pub use self::open_level::{accept_invitation, open_level};
pub use self::pack::export_button;
pub use self::play::play;
pub use self::side::SidePage;
pub use self::training::mechanic_name;
use crate::ui::{Icon, message};

pub fn not_found() -> AnyView {
    message(Icon::HELP, "Nothing here", "No page has this address.", None)
}
