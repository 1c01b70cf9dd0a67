//! The home page: where to go on, then the featured packs, the dailies and every game.

use futures_util::future::join;
use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use turnstone_shared::api::{DailyDay, GameSummary, LevelSummary, PackSummary, Picture, Session};
use turnstone_shared::engine::contest::Mode;

use super::progress::{PlayerProgress, is_unfinished};
use super::{daily, navigation, pack, training};
use crate::browser::site_name;
use crate::games;
use crate::net::{Failure, api, offline};
use crate::ui::{Icon, group, offline_note, page, section_title, when_loaded};

struct Home {
    games: Vec<GameSummary>,
    progress: PlayerProgress,
    suggestion: Option<Suggestion>,
    /// `None` while offline.
    today: Option<DailyDay>,
    /// Empty while offline.
    featured: Vec<PackSummary>,
}

/// The one thing that the player most likely wants to play.
struct Suggestion {
    verb: &'static str,
    address: Address,
    game: String,
    level_name: String,
    picture: Option<Picture>,
}

pub fn home() -> AnyView {
    let load = || {
        offline::track_returns();
        load()
    };
    when_loaded(load, show)
}

async fn load() -> Result<Home, Failure> {
    let games = api::games().all().await?;
    let progress = PlayerProgress::load().await?;
    let suggestion = match suggestion(&games, &progress).await {
        // All that is left to win is contests.
        Err(Failure::Offline) => None,
        suggestion => suggestion?,
    };
    let today = offline::if_online(api::dailies(None));
    let (today, featured) = join(today, offline::if_online(api::featured_packs().all())).await;
    Ok(Home { games, progress, suggestion, today: today?, featured: featured?.unwrap_or_default() })
}

/// The session last played if it is unfinished, or else the next level of its pack or its game.
async fn suggestion(
    games: &[GameSummary],
    progress: &PlayerProgress,
) -> Result<Option<Suggestion>, Failure> {
    let latest = progress.sessions.first();
    if let Some(unfinished) = latest.filter(|session| is_unfinished(session)) {
        let session = api::session(&unfinished.id).await?;
        let (verb, address) = match &session.training {
            Some(tried) if tried.won.is_some() => {
                ("Go on training", address::training(&session.game))
            }
            _ => ("Continue", address::session(&session.id)),
        };
        return Ok(Some(Suggestion {
            verb,
            address,
            picture: picture_of(&session).await,
            game: session.game,
            level_name: session.level_name,
        }));
    }
    let Some(level) = next_level(games, progress).await? else { return Ok(None) };
    Ok(Some(Suggestion {
        verb: if latest.is_some() { "Continue" } else { "Start playing" },
        address: address::play(&level.id),
        game: level.game,
        level_name: level.name,
        picture: Some(level.picture),
    }))
}

async fn next_level(
    games: &[GameSummary],
    progress: &PlayerProgress,
) -> Result<Option<LevelSummary>, Failure> {
    let latest = progress.sessions.first();
    let pack = latest.map(|session| navigation::pack_around(&session.level)).unwrap_or_default();
    // A pack's level may have been unpublished since, and is not kept for offline play.
    if let Some(next) = pack.iter().find(|level| !progress.has_won(*level))
        && let Ok(level) = api::level(next).await
    {
        return Ok(Some(level));
    }
    let same_game =
        games.iter().filter(|game| latest.is_some_and(|session| session.game == game.id));
    let mut levels = same_game.chain(games).flat_map(GameSummary::campaign);
    let Some(next) = levels.find(|level| !progress.has_won(*level)) else { return Ok(None) };
    api::level(next).await.map(Some)
}

/// Either player of a hot-seat game may be looking, so it shows as its level does.
async fn picture_of(session: &Session) -> Option<Picture> {
    if session.contest.as_ref().is_some_and(|contest| contest.mode == Mode::HotSeat) {
        return Some(api::level(&session.reference).await.ok()?.picture);
    }
    Some(Picture { board: session.board.clone(), view: session.view.clone(), miniature: None })
}

fn show(home: &Home) -> AnyView {
    // The header may have room for only the start of a name.
    let title_class = if site_name::given().is_some() { "site-name" } else { "unseen" };
    let content = view! {
        <h1 class=title_class>{site_name::shown()}</h1>
        {offline_note()}
        {home.suggestion.as_ref().map(|suggestion| banner(suggestion, &home.games))}
        {featured(home)}
        {home.today.as_ref().filter(|today| !today.items.is_empty()).map(daily::todays_cards)}
        {home.today.is_some().then(|| training::shelf(&home.games))}
        <h2 class="section-title">"Games"</h2>
        <ul class="cards wide">{home.games.iter().map(|game| card(game, &home.progress)).collect_view()}</ul>
    };
    page(None, content.into_any())
}

fn featured(home: &Home) -> AnyView {
    let cards: Vec<_> = home.featured.iter().map(|it| pack::card(it, &home.progress)).collect();
    (!cards.is_empty())
        .then(|| vec![section_title("Featured packs"), group("featured", cards)])
        .into_any()
}

fn banner(suggestion: &Suggestion, games: &[GameSummary]) -> AnyView {
    let game_name =
        games.iter().find(|game| game.id == suggestion.game).map(|game| game.name.clone());
    view! {
        <a class="card banner" href=suggestion.address.to_string()>
            {suggestion.picture.as_ref().map(|it| games::picture(&suggestion.game, it))}
            <div class="caption">
                <p class="muted">{game_name}</p>
                <h2>{suggestion.level_name.clone()}</h2>
                <span class="button primary">{Icon::PLAY.view()}{suggestion.verb}</span>
            </div>
        </a>
    }
    .into_any()
}

fn card(game: &GameSummary, progress: &PlayerProgress) -> AnyView {
    let won = game.campaign().iter().filter(|level| progress.has_won(*level)).count();
    let total = game.campaign().len();
    view! {
        <li>
            <a class="card" href=address::campaign(&game.id).to_string()>
                {game.cover.as_ref().map(|cover| games::picture(&game.id, cover))}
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
