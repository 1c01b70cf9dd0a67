//! How to play, and the list of keys.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::Purpose;

use super::Play;
use super::keys::{COMMON_KEYS, CONTEST_KEYS, PUZZLE_KEYS};
use crate::ui::{Icon, dialog, icon_button, link};

pub(super) fn help_button(play: Play) -> AnyView {
    let title = if play.game.is_wordless() { "Keys" } else { "How to play" };
    let button = icon_button(Icon::HELP, title, "quiet", true, move || play.shows_help.set(true));
    (button, dialog(title, play.shows_help, move || help(play))).into_any()
}

fn help(play: Play) -> AnyView {
    let shell_keys = if play.is_puzzle() { PUZZLE_KEYS } else { CONTEST_KEYS };
    let keys = play.game.keys.iter().chain(shell_keys).chain(COMMON_KEYS);
    let row = |&(key, meaning): &(&'static str, &'static str)| view! { <dt><kbd>{key}</kbd></dt><dd>{meaning}</dd> };
    let session = play.session.loaded.read_untracked();
    let about = (session.purpose == Purpose::Play).then(|| {
        link(
            "button",
            Some(Icon::PENCIL),
            "Remix or share this level",
            address::level(&session.level),
        )
    });
    view! {
        <div class="guide" tabindex="0">
            {play.game.guide.map(|guide| (guide(), view! { <h3>"Keys"</h3> }))}
            <dl class="keys">{keys.map(row).collect_view()}</dl>
            {about}
        </div>
    }
    .into_any()
}
