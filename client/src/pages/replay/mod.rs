//! The replay viewer, for every game.

mod controls;
mod list;
mod source;
mod viewer;

use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use turnstone_client_logic::address::{self, ReplayPosition};
use turnstone_shared::api::{Film, FilmRequest};

pub use self::list::replays;
use self::source::ReplaySource;
use self::viewer::Viewer;
use super::{id_in_address, query_in_address};
use crate::net::{Failure, api};
use crate::ui::{
    Icon, group, icon_link, link, message, preferences_button, set_title, text_button, when_loaded,
};

enum Loaded {
    Film {
        source: ReplaySource,
        request: FilmRequest,
        film: Film,
    },
    /// The viewer must agree to be unranked first, by setting the signal.
    Spoiler(RwSignal<bool>),
}

pub fn replay() -> AnyView {
    let id = id_in_address();
    let query = use_query_map();
    let spoil = RwSignal::new(false);
    // Only a change of vantage loads again, though the rest of the query changes with every step.
    let vantage = Memo::new(move |_| {
        query.read().get_str("as").and_then(|word| word.parse().ok()).unwrap_or_default()
    });
    let fetch = move || {
        let from = viewer::page_of(position_in_address().at);
        load(
            ReplaySource::named(&id.get()),
            FilmRequest { vantage: vantage.get(), from, spoil: spoil.get() },
            spoil,
        )
    };
    when_loaded(fetch, |loaded| match loaded {
        Loaded::Film { source, request, film } => show(source, *request, film),
        Loaded::Spoiler(spoil) => ask_first(*spoil),
    })
}

fn position_in_address() -> ReplayPosition {
    ReplayPosition::read(&query_in_address())
}

async fn load(
    source: ReplaySource,
    mut request: FilmRequest,
    spoil: RwSignal<bool>,
) -> Result<Loaded, Failure> {
    api::ensure_player().await?;
    let mut film = match source.film(request).await {
        Err(failure) if failure.has_code("spoiler") => return Ok(Loaded::Spoiler(spoil)),
        film => film?,
    };
    // The address named an action past the last.
    if film.shots.is_empty() {
        request.from = viewer::page_of(film.outline.len() as u32);
        film = source.film(request).await?;
    }
    Ok(Loaded::Film { source, request, film })
}

fn ask_first(spoil: RwSignal<bool>) -> AnyView {
    let choices = vec![
        link("button primary", None, "Not now", address::home()),
        text_button("", "Watch it anyway", move || spoil.set(true)),
    ];
    let warning =
        "You have not won this level yet. If you watch, you will stay off its leaderboards.";
    message(Icon::WARNING, "This replay is a spoiler", warning, Some(group("row", choices)))
}

fn show(source: &ReplaySource, request: FilmRequest, film: &Film) -> AnyView {
    let Some((viewer, scene)) = Viewer::open(source, request, film, position_in_address()) else {
        return message(
            Icon::WARNING,
            "This replay cannot be shown",
            Failure::Unreadable.message(),
            None,
        );
    };
    controls::listen_to_keys(viewer.player);
    set_title(Some(&format!("Replay of {}", film.level_name)));
    let header = vec![
        icon_link(Icon::BACK, "Replays", address::replays()),
        viewer.player.title(&film.level_name, Box::new(move |position| viewer.caption(position))),
        controls::share_button(viewer, film.shared),
        preferences_button(),
    ];
    viewer.player.page(&film.game, header, scene, controls::toolbar(viewer, film))
}
