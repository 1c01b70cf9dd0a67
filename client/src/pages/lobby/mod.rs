//! The lobby: the player's own online games, challenges to take, and games to watch.

mod others;
mod own_games;
mod sidebar;

use std::time::Duration;

use leptos::prelude::*;
use turnstone_shared::api::{GameSummary, Lobby, PlayerRating};
use turnstone_shared::engine::contest::Mode;

use crate::browser::device_time;
use crate::net::{Failure, api};
use crate::ui::{Latest, group, heading, page, paragraph, when_loaded};

const REFRESH: Duration = Duration::from_secs(2);

struct Loaded {
    lobby: Lobby,
    /// Those that can be played online.
    games: Vec<GameSummary>,
    /// `None` without an account.
    ratings: Option<Vec<PlayerRating>>,
}

pub fn lobby() -> AnyView {
    when_loaded(load, show)
}

async fn load() -> Result<Loaded, Failure> {
    let mut games = api::games().all().await?;
    games.retain(|game| game.contest.as_ref().is_some_and(|it| it.modes.contains(&Mode::Online)));
    let is_registered = api::visitor().await?.standing.registered;
    let ratings = if is_registered { Some(api::own_ratings().all().await?) } else { None };
    Ok(Loaded { lobby: api::lobby().await?, games, ratings })
}

fn show(loaded: &Loaded) -> AnyView {
    let lobby = RwSignal::new(loaded.lobby.clone());
    let refreshing = Latest::default();
    let refresh = move || {
        if !document().hidden() && !untrack(|| refreshing.is_pending()) {
            refreshing.load(api::lobby, move |fresh| lobby.set(fresh));
        }
    };
    if let Ok(timer) = set_interval_with_handle(refresh, REFRESH) {
        on_cleanup(move || timer.clear());
    }
    let lists = vec![
        refreshing.error_message(),
        own_games::section(server_time(loaded.lobby.now)),
        others::challenges(lobby, &loaded.games),
        others::broadcasts(lobby),
    ];
    let under = "Play other people, live or over days.";
    let content = vec![
        heading("Lobby", under, Some(sidebar::new_challenge(&loaded.games))),
        group("lobby", vec![group("", lists), sidebar::sidebar(loaded)]),
    ];
    page(Some("Lobby"), content.into_any())
}

/// The server's time from `now` on, which advances each second.
fn server_time(now: i64) -> RwSignal<i64> {
    let lag = now - device_time();
    let time = RwSignal::new(now);
    let tick = move || time.set(device_time() + lag);
    if let Ok(timer) = set_interval_with_handle(tick, Duration::from_secs(1)) {
        on_cleanup(move || timer.clear());
    }
    time
}

/// A row of a list: a title with its marks, a line of details, and what can be done with it.
fn entry(title: &str, marks: Vec<AnyView>, details: &[&str], action: AnyView) -> AnyView {
    let mut first_line = vec![paragraph("name", title)];
    first_line.extend(marks);
    let what = vec![group("row", first_line), paragraph("muted", &details.join(" · "))];
    group("entry", vec![group("what", what), action])
}
