//! A player's page: their stars, ratings, strengths, dailies and contests.

mod calendar;
mod game;

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{PlayerId, Profile};

use super::id_in_address;
use crate::net::{Failure, api};
use crate::ui::{
    Icon, Latest, absolute_url, copy_field, count, dialog_button, group, heading, link, live,
    live_toggle, message, page, paragraph, when_loaded,
};

pub fn own_profile() -> AnyView {
    let load = || async {
        Ok(if api::has_player().await? { Some(api::own_profile().await?) } else { None })
    };
    when_loaded(load, |profile| match profile {
        Some(profile) => show(profile, true),
        None => {
            let detail = "Your stars, ratings and streaks will gather here as you play.";
            let start = link("button primary", Some(Icon::PLAY), "Choose a game", address::home());
            message(Icon::STAR, "Nothing yet", detail, Some(start))
        }
    })
}

pub fn shared_profile() -> AnyView {
    let id = id_in_address();
    when_loaded(
        move || load_shared(id.get().into()),
        |profile| match profile {
            Some(profile) => show(profile, false),
            None => {
                let detail = "A player's page can be seen only while they share it.";
                message(Icon::PERSON, "This page is private", detail, None)
            }
        },
    )
}

async fn load_shared(id: PlayerId) -> Result<Option<Profile>, Failure> {
    match api::profile(&id).await {
        Err(failure) if failure.is_not_found() => Ok(None),
        profile => profile.map(Some),
    }
}

fn show(profile: &Profile, is_own: bool) -> AnyView {
    let stars: u32 = profile.games.iter().filter_map(|game| game.stars).sum();
    let won: u32 = profile.games.iter().map(|game| game.won).sum();
    let under = format!("{} won, {}", count(won, "level"), count(stars, "star"));
    let mut cards: Vec<_> = profile.games.iter().map(|game| game::card(game, is_own)).collect();
    cards.insert(0, calendar::card(profile));
    let parts = vec![
        heading(&profile.name, &under, is_own.then(|| sharing(profile))),
        group("profile", cards),
    ];
    page(Some(if is_own { "My progress" } else { &profile.name }), parts.into_any())
}

fn sharing(profile: &Profile) -> AnyView {
    let is_shared = RwSignal::new(profile.shared);
    let url = StoredValue::new(absolute_url(&address::profile(&profile.id)));
    let request = Latest::default();
    let change = move |shared| {
        is_shared.set(shared);
        request.store(move || api::share_profile(shared));
    };
    let sheet = move || {
        let explanation = "Only you see this page, unless you share it. Then anyone on this site \
                           or with its link can, though not your games or replays.";
        let address = move || {
            let is_stored = !request.is_pending() && !request.has_failed();
            (is_shared.get() && is_stored).then(|| copy_field("Link", url.get_value()))
        };
        let parts = vec![
            paragraph("", explanation),
            live_toggle("Share my page", is_shared.into(), Box::new(change)),
            request.error_message(),
            live(address),
        ];
        group("stack", parts)
    };
    let state = move || paragraph("byline", if is_shared.get() { "Shared" } else { "Private" });
    group("row sharing", vec![live(state), dialog_button("", "Share", sheet)])
}
