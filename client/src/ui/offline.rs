//! What the player is told of offline play: whether it is ready, and of games that have not counted.

use leptos::prelude::*;
use turnstone_client_logic::offline::{Device, KeptGame};
use turnstone_client_logic::query::segment;
use wasm_bindgen_futures::spawn_local;

use super::{Icon, count, group, icon_button, live, paragraph, text_button};
use crate::browser::offline as browser;
use crate::net::offline;

/// For the settings.
pub(super) fn readiness() -> AnyView {
    let state = RwSignal::new("");
    Effect::new(move || {
        offline::device();
        spawn_local(async move {
            state.try_set(if browser::is_kept().await {
                "Ready to play offline. The puzzle campaigns open without a network."
            } else if browser::is_allowed() {
                "Not yet ready to play offline."
            } else {
                "No offline play here. Browsers allow it only on HTTPS or localhost."
            });
        });
    });
    live(move || {
        let device = offline::device();
        let unsent = match device.unsent().len() + device.held_for_others() {
            0 => String::new(),
            games => format!(" {} still to be sent.", count(games, "game")),
        };
        paragraph("caveat", &format!("{}{unsent}", state.get()))
    })
}

/// For the home page.
pub fn offline_note() -> AnyView {
    let text = "You are offline. The puzzle campaigns can be played, and your wins will count once \
                you are back. Dailies, training and contests need the network.";
    live(move || {
        offline::is_away()
            .then(|| group("offline-note", vec![Icon::OFFLINE.view(), paragraph("", text)]))
    })
}

/// Tells, on any page, of games that cannot be sent without the player. Dismissing it keeps them,
/// and it is back when the site is next opened.
pub fn unsent_notice() -> AnyView {
    let is_dismissed = RwSignal::new(false);
    let refused = Memo::new(|_| offline::device().refused().len());
    let held = Memo::new(|_| {
        let device = offline::device();
        if device.has_player() { 0 } else { device.held_for_others() }
    });
    let notice = live(move || {
        refused.track();
        let mut parts = match (untrack(offline::device).refused().pop(), held.get()) {
            _ if is_dismissed.get() => return None,
            (Some(game), _) => refusal(game),
            (None, 0) => return None,
            (None, held) => {
                let games = count(held, "game");
                vec![paragraph("", &format!("Sign in again to send {games} played offline."))]
            }
        };
        let dismiss = move || is_dismissed.set(true);
        parts.push(icon_button(Icon::CLOSE, "Dismiss", "quiet", true, dismiss));
        Some(group("bulletin", parts))
    });
    view! { <div aria-live="polite">{notice}</div> }.into_any()
}

fn refusal(game: KeptGame) -> Vec<AnyView> {
    let name = &game.level_name;
    let reason = game.refusal.as_deref().unwrap_or_default();
    let moves: String = game.actions().flat_map(|action| [action.get(), "\n"]).collect();
    let file = format!("data:application/jsonl,{}", segment(&moves));
    let button = |text, change: fn(Device, &KeptGame)| {
        let game = game.clone();
        text_button("", text, move || {
            offline::change_device(|device| change(device, &game));
            spawn_local(offline::send_games());
        })
    };
    vec![
        paragraph("whole", &format!("Your offline game of {name} was not recorded. {reason}")),
        button("Send again", |device, game| device.send_again(game)),
        view! { <a class="button" download=format!("{}.jsonl", game.log.level) href=file>"Save moves"</a> }
            .into_any(),
        button("Discard", |device, game| device.discard(game)),
    ]
}
