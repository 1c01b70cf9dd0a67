//! One module a page.

mod account;
mod community;
mod daily;
mod difficulty;
mod home;
mod leaderboard;
mod level;
mod levels;
mod new_game;
mod open_level;
mod play;
mod record;
mod replay;
mod trail;

use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::{use_navigate, use_params_map};

pub use self::account::{account, admin_link, recover};
pub use self::community::{collection, community};
pub use self::daily::daily;
pub use self::home::home;
pub use self::level::{level, playtest};
pub use self::levels::levels;
pub use self::new_game::new_game;
pub use self::open_level::{accept_invitation, open_level};
pub use self::play::play;
pub use self::replay::{replay, replays};
use crate::ui::{Icon, message};

pub fn not_found() -> AnyView {
    message(Icon::HELP, "Nothing here", "No page has this address.", None)
}

/// The `:id` in the page's address.
pub fn id_in_address() -> Memo<String> {
    let params = use_params_map();
    Memo::new(move |_| params.read().get("id").unwrap_or_default())
}

/// Goes to another page in place of this one, so that Back does not return here.
pub fn redirect(address: String) -> AnyView {
    let navigate = use_navigate();
    Effect::new(move || {
        navigate(&address, NavigateOptions { replace: true, ..NavigateOptions::default() })
    });
    ().into_any()
}
