//! What stands around the lobby's lists: making a challenge, one's rating, and notifications.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{GameSummary, LevelSummary, PlayerRating};
use wasm_bindgen_futures::spawn_local;

use super::Loaded;
use crate::browser::{notifications, settings};
use crate::games;
use crate::net::api;
use crate::ui::{count, dialog_button, group, link, list, live, live_toggle, paragraph};

const REFUSED: &str = "This browser does not allow notifications from this site. The tab's title \
                       still says when it is your move.";

pub(super) fn new_challenge(games: &[GameSummary]) -> AnyView {
    let ids: Vec<_> = games.iter().map(|game| game.id.clone()).collect();
    dialog_button("primary", "New challenge", move || {
        let boards = |id: &String| list("cards boards", api::campaign_levels(Some(id)), "", board);
        ids.iter().map(boards).collect::<Vec<_>>().into_any()
    })
}

fn board(level: LevelSummary) -> AnyView {
    let picture = games::picture(&level.game, &level.picture);
    let caption = group("caption", vec![paragraph("strong", &level.name)]);
    view! { <a class="card" href=address::new_challenge(&level.id).to_string()>{picture}{caption}</a> }
        .into_any()
}

pub(super) fn sidebar(loaded: &Loaded) -> AnyView {
    let mut parts = match &loaded.ratings {
        Some(ratings) => ratings.iter().filter_map(|it| rating(it, &loaded.games)).collect(),
        None => vec![
            paragraph("muted", "Games between two accounts are rated."),
            link("button", None, "Get an account", address::account()),
        ],
    };
    parts.push(notification_switch());
    group("card padded stack", parts)
}

/// `None` for a game that is not played online.
fn rating(rating: &PlayerRating, games: &[GameSummary]) -> Option<AnyView> {
    let game = &games.iter().find(|game| game.id == rating.game)?.name;
    let played = count(rating.games, "rated game");
    let parts = vec![
        paragraph("eyebrow", &format!("Your rating at {game}")),
        paragraph("figure", &rating.rating.to_string()),
        paragraph("caveat", &format!("Deviation {}, after {played}", rating.deviation)),
    ];
    Some(group("", parts))
}

fn notification_switch() -> AnyView {
    let is_refused = RwSignal::new(false);
    let set = |is_on| settings::change(|settings| settings.notifications = is_on);
    let change = move |is_wanted| {
        set(is_wanted);
        if is_wanted {
            spawn_local(async move {
                let is_allowed = notifications::ask_permission().await;
                is_refused.try_set(!is_allowed);
                set(is_allowed);
            });
        }
    };
    let is_on = Signal::derive(|| settings::watch().notifications);
    let refusal = live(move || is_refused.get().then(|| paragraph("caveat", REFUSED)));
    vec![live_toggle("Notify me of my move", is_on, Box::new(change)), refusal].into_any()
}
