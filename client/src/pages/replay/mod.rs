//! The replay viewer, for every game.

mod controls;
mod gif;
mod list;
mod notes;
mod source;
mod viewer;

use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use turnstone_client_logic::address::{self, ReplayPosition};
use turnstone_shared::api::{Film, FilmRequest, Vantage};

pub use self::list::replays;
use self::notes::ReplayNotes;
use self::source::ReplaySource;
use self::viewer::Viewer;
use super::{id_in_address, query_in_address};
use crate::games::{self, GameEntry};
use crate::net::{Failure, api};
use crate::ui::{
    Icon, group, icon_link, link, message, preferences_button, set_title, text_button, when_loaded,
};

enum Loaded {
    Film {
        game: &'static GameEntry,
        source: ReplaySource,
        request: FilmRequest,
        film: Box<Film>,
    },
    /// The viewer must agree to be unranked first, by setting the signal.
    Spoiler(RwSignal<bool>),
    ForgottenFile,
}

pub fn replay() -> AnyView {
    let id = id_in_address();
    let query = use_query_map();
    let spoil = RwSignal::new(false);
    let shown = StoredValue::new(None::<Vantage>);
    // Only another vantage loads again, though the rest of the query changes with every step.
    let changes = Memo::new(move |before: Option<&u32>| {
        let named = query.read().get_str("as").and_then(|word| word.parse().ok());
        before.map_or(0, |changes| changes + u32::from(named != shown.get_value()))
    });
    let fetch = move || {
        // A memo that is only tracked is never worked out, and so never changes.
        _ = changes.get();
        let source = ReplaySource::named(&id.get());
        let ReplayPosition { at, vantage, .. } = position_in_address();
        let request = FilmRequest {
            vantage: vantage.unwrap_or_default(),
            from: viewer::page_of(at),
            spoil: spoil.get(),
        };
        async move {
            let Some(source) = source else { return Ok(Loaded::ForgottenFile) };
            let loaded = load(source, request, at, vantage.is_none(), spoil).await?;
            if let Loaded::Film { request, .. } = &loaded {
                shown.try_set_value(Some(request.vantage));
            }
            Ok(loaded)
        }
    };
    when_loaded(fetch, |loaded| match loaded {
        Loaded::Film { game, source, request, film } => show(game, source, *request, film),
        Loaded::Spoiler(spoil) => ask_first(*spoil),
        Loaded::ForgottenFile => {
            let open = link("button primary", None, "Open a file", address::replays());
            let detail = "A replay file is not kept once its page has been closed or reloaded.";
            message(Icon::CLOCK, "Open the file again", detail, Some(open))
        }
    })
}

fn position_in_address() -> ReplayPosition {
    ReplayPosition::read(&query_in_address())
}

async fn load(
    source: ReplaySource,
    mut request: FilmRequest,
    at: u32,
    takes_own_side: bool,
    spoil: RwSignal<bool>,
) -> Result<Loaded, Failure> {
    api::ensure_player().await?;
    let mut film = match source.film(request).await {
        Err(failure) if failure.has_code("spoiler") => return Ok(Loaded::Spoiler(spoil)),
        film => film?,
    };
    let first_request = request;
    // The address may name an action past the last.
    let at = at.min(film.outline.len() as u32);
    request.from = viewer::page_of(at);
    if takes_own_side {
        request.vantage = Vantage::of(film.seat);
    }
    if request != first_request {
        film = source.film(request).await?;
    }
    // A page of large shots may end before it.
    if (at - request.from) as usize >= film.shots.len() {
        request.from = at;
        film = source.film(request).await?;
    }
    let game = games::load(&film.game).await?;
    Ok(Loaded::Film { game, source, request, film: Box::new(film) })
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

fn show(game: &GameEntry, source: &ReplaySource, request: FilmRequest, film: &Film) -> AnyView {
    let Some((viewer, scene)) = Viewer::open(game, source, request, film, position_in_address())
    else {
        return message(
            Icon::WARNING,
            "This replay cannot be shown",
            Failure::Unreadable.message(),
            None,
        );
    };
    controls::listen_to_keys(viewer.player);
    set_title(Some(&format!("Replay of {}", film.level_name)));
    let notes = ReplayNotes::of(game, viewer, film);
    let header = vec![
        icon_link(Icon::BACK, "Replays", address::replays()),
        viewer.player.title(&film.level_name, Box::new(move |position| viewer.caption(position))),
        notes.button.into_any(),
        controls::share_button(viewer, film),
        preferences_button(),
    ];
    viewer.player.page(&film.game, header, scene, controls::toolbar(viewer, film, notes.nearest))
}
