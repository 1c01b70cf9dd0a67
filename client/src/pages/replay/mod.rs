//! The replay viewer, for every game.

mod controls;
mod list;
mod reel;
mod source;

use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use turnstone_shared::api::{Film, FilmRequest, Vantage};
use turnstone_shared::game::Seat;

pub use self::list::replays;
use self::reel::Reel;
use self::source::Source;
use super::id_in_address;
use crate::games;
use crate::kit::{Projection, stage};
use crate::net::{Failure, routes};
use crate::ui::{
    Icon, group, icon_link, link, message, preferences_button, set_title, text_button, when_loaded,
};

enum Screening {
    Film {
        source: Source,
        request: FilmRequest,
        film: Film,
    },
    /// The viewer must agree to be unranked first, by setting the signal.
    Spoiler(RwSignal<bool>),
}

pub fn replay() -> AnyView {
    let (id, query, spoil) = (id_in_address(), use_query_map(), RwSignal::new(false));
    let vantage = Memo::new(move |_| match query.read().get_str("as") {
        Some("second") => Vantage::Second,
        Some("full") => Vantage::Full,
        _ => Vantage::First,
    });
    let fetch = move || {
        let from = reel::page_of(number_in_address("at").unwrap_or(0));
        load(
            Source::named(&id.get()),
            FilmRequest { vantage: vantage.get(), from, spoil: spoil.get() },
            spoil,
        )
    };
    when_loaded(fetch, |screening| match screening {
        Screening::Film { source, request, film } => show(source, *request, film),
        Screening::Spoiler(spoil) => ask_first(*spoil),
    })
}

fn number_in_address(key: &str) -> Option<u32> {
    let query = location().search().ok()?;
    let mut pairs =
        query.trim_start_matches('?').split('&').filter_map(|pair| pair.split_once('='));
    pairs.find(|(name, _)| *name == key)?.1.parse().ok()
}

async fn load(
    source: Source,
    mut request: FilmRequest,
    spoil: RwSignal<bool>,
) -> Result<Screening, Failure> {
    routes::ensure_player().await?;
    let mut film = match source.film(request).await {
        Err(failure) if failure.has_code("spoiler") => return Ok(Screening::Spoiler(spoil)),
        film => film?,
    };
    // The address named an action past the last.
    if film.shots.is_empty() {
        request.from = reel::page_of(film.outline.len() as u32);
        film = source.film(request).await?;
    }
    Ok(Screening::Film { source, request, film })
}

fn ask_first(spoil: RwSignal<bool>) -> AnyView {
    let choices = vec![
        link("button primary", None, "Not now", "/".to_owned()),
        text_button("", "Watch it anyway", move || spoil.set(true)),
    ];
    let warning =
        "You have not won this level yet. If you watch, you will stay off its leaderboards.";
    message(Icon::WARNING, "This replay is a spoiler", warning, Some(group("row", choices)))
}

fn show(source: &Source, request: FilmRequest, film: &Film) -> AnyView {
    let at = number_in_address("at").unwrap_or(0).min(film.outline.len() as u32);
    let seat = if request.vantage == Vantage::Second { Seat::SECOND } else { Seat::FIRST };
    let projection =
        games::find(&film.game).zip(film.shots.get(at.saturating_sub(request.from) as usize));
    let Some(Projection { surface, scene, projector }) =
        projection.and_then(|(game, shot)| (game.project)(&film.board, shot, seat).ok())
    else {
        return message(
            Icon::WARNING,
            "This replay cannot be shown",
            Failure::Unreadable.message(),
            None,
        );
    };
    let reel = Reel::new(source.clone(), request, film, at, surface, projector);
    controls::listen_to_keys(reel);
    set_title(Some(&format!("Replay of {}", film.level_name)));
    view! {
        <main class=format!("play {}", film.game)>
            <header class="play-header">
                {icon_link(Icon::BACK, "Replays", "/replays".to_owned())}
                <div class="title">
                    <h1>{film.level_name.clone()}</h1>
                    <p class="turns">{move || reel.caption()}</p>
                </div>
                {controls::share_button(reel, film.shared)}
                {preferences_button()}
            </header>
            <div class="status">{scene.status}</div>
            <div class="arena">{stage(surface, scene.controller, scene.board)}</div>
            {scene.panel.map(|panel| view! { <aside class="panel" aria-label="Details" tabindex="0">{panel}</aside> })}
            {controls::deck(reel, film, number_in_address("mark"))}
            <p class="unseen" role="status">{surface.announcement}</p>
        </main>
    }
    .into_any()
}
