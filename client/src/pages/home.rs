//! The home page: where to go on, then the dailies and every game.

use leptos::prelude::*;
use turnstone_shared::api::{DailyDay, GameSummary, Picture};

use super::daily;
use super::record::{Record, is_unfinished};
use crate::games;
use crate::net::{Failure, routes};
use crate::ui::{Icon, page, when_loaded};

struct Home {
    games: Vec<GameSummary>,
    record: Record,
    way_in: Option<WayIn>,
    today: DailyDay,
}

/// The one thing that the player most likely wants to play.
struct WayIn {
    verb: &'static str,
    address: String,
    game: String,
    level_name: String,
    picture: Picture,
}

pub fn home() -> AnyView {
    when_loaded(load, show)
}

async fn load() -> Result<Home, Failure> {
    let (games, record) = (routes::games().await?, Record::load().await?);
    let way_in = way_in(&games, &record).await?;
    Ok(Home { games, record, way_in, today: routes::dailies("").await? })
}

/// The session last played if it is unfinished, or else the next level of that game.
async fn way_in(games: &[GameSummary], record: &Record) -> Result<Option<WayIn>, Failure> {
    let latest = record.sessions.first();
    if let Some(unfinished) = latest.filter(|session| is_unfinished(session)) {
        let session = routes::session(&unfinished.id).await?;
        return Ok(Some(WayIn {
            verb: "Continue",
            address: format!("/sessions/{}", session.id),
            game: session.game,
            level_name: session.level_name,
            picture: Picture { board: session.board, view: session.view },
        }));
    }
    let same_game =
        games.iter().filter(|game| latest.is_some_and(|session| session.game == game.id));
    let mut levels = same_game.chain(games).flat_map(|game| &game.levels);
    let Some(next) = levels.find(|level| !record.has_won(level)) else { return Ok(None) };
    let level = routes::level(next).await?;
    Ok(Some(WayIn {
        verb: if latest.is_some() { "Continue" } else { "Start playing" },
        address: format!("/play/{}", level.id),
        game: level.game,
        level_name: level.name,
        picture: level.picture,
    }))
}

fn show(home: &Home) -> AnyView {
    let content = view! {
        <h1 class="unseen">"Turnstone"</h1>
        {home.way_in.as_ref().map(|way_in| banner(way_in, &home.games))}
        {(!home.today.items.is_empty()).then(|| daily::shelf(&home.today))}
        <h2 class="section-title">"Games"</h2>
        <ul class="cards wide">{home.games.iter().map(|game| card(game, &home.record)).collect_view()}</ul>
    };
    page(None, content.into_any())
}

fn banner(way_in: &WayIn, games: &[GameSummary]) -> AnyView {
    let game_name = games.iter().find(|game| game.id == way_in.game).map(|game| game.name.clone());
    view! {
        <a class="card banner" href=way_in.address.clone()>
            {games::picture(&way_in.game, &way_in.picture.board, &way_in.picture.view)}
            <div class="caption">
                <p class="muted">{game_name}</p>
                <h2>{way_in.level_name.clone()}</h2>
                <span class="button primary">{Icon::PLAY.view()}{way_in.verb}</span>
            </div>
        </a>
    }
    .into_any()
}

fn card(game: &GameSummary, record: &Record) -> AnyView {
    let won = game.levels.iter().filter(|level| record.has_won(level)).count();
    let total = game.levels.len();
    view! {
        <li>
            <a class="card" href=format!("/games/{}", game.id)>
                {game.cover.as_ref().map(|cover| games::picture(&game.id, &cover.board, &cover.view))}
                <div class="caption">
                    <h3>{game.name.clone()}</h3>
                    <p class="muted">{games::find(&game.id).map(|entry| entry.tagline)}</p>
                    <p class="tally">
                        <progress max=total.to_string() value=won.to_string() aria-hidden="true"></progress>
                        {format!("{won} of {total} won")}
                    </p>
                </div>
            </a>
        </li>
    }
    .into_any()
}
