//! Finding an opponent, keeping up with one's online games, and ratings.

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use axum::response::sse::Event;
use futures_util::StreamExt;
use turnstone_shared::api::{self, OnlineGame, Page, PlayerRating, Session, SessionId};

use crate::http::caller::{Caller, Viewer};
use crate::http::extract::{Id, Params};
use crate::http::sse::{self, Pings, ServerSentEvent};
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::lobby::Lobby;
use crate::services::play::{ListNotice, Sessions};
use crate::services::player_ratings::PlayerRatings;

/// Lists the open challenges, and the games that anyone may watch.
///
/// A challenge is made by opening an online session that is `listed`.
#[utoipa::path(get, path = "/lobby", tag = "contests",
    security((), ("token" = []), ("cookie" = [])),
    responses((status = OK, description = "The newest 100 of each", body = api::Lobby)))]
pub async fn get_lobby(
    State(lobby): Service<Lobby>,
    Viewer(viewer): Viewer,
) -> Result<Json<api::Lobby>> {
    Ok(Json(lobby.show(viewer).await?))
}

/// Takes the empty seat of a challenge in the lobby.
///
/// A player who is already seated there just gets the session.
#[utoipa::path(post, path = "/challenges/{id}", tag = "contests", params(("id" = String, Path)),
    responses((status = OK, description = "The session", body = Session)))]
pub async fn accept_challenge(
    State(lobby): Service<Lobby>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
) -> Result<Json<Session>> {
    Ok(Json(lobby.accept(&id, &caller.player).await?))
}

/// Lists the caller's online games: those that are unfinished, and then the last few to end.
#[utoipa::path(get, path = "/me/games", tag = "contests",
    responses((status = OK, description = "The whole list", body = Page<OnlineGame>)))]
pub async fn list_online_games(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
) -> Result<Json<Page<OnlineGame>>> {
    Ok(Json(Page::whole(sessions.online_games(caller.key()).await?)))
}

/// Follows all of the caller's online games.
///
/// A `games` event, sent on connecting, carries an array of `OnlineGame`. A `game` event carries
/// one that is new or has changed.
#[utoipa::path(get, path = "/me/games/events", tag = "contests", params(Pings),
    responses((status = OK, description = "Server-sent events", body = ServerSentEvent,
        content_type = "text/event-stream")))]
pub async fn follow_online_games(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Params(pings): Params<Pings>,
) -> Result<impl IntoResponse> {
    let notices = sessions.follow_online_games(caller.key()).await?;
    let events = notices.map(|notice| match notice {
        ListNotice::All(games) => Event::default().event("games").json_data(games),
        ListNotice::Changed(game) => Event::default().event("game").json_data(game),
    });
    Ok(sse::reply(pings, events))
}

/// Lists the caller's Glicko-2 rating at each game that can be rated.
#[utoipa::path(get, path = "/me/ratings", tag = "players",
    responses((status = OK, description = "Every rating", body = Page<PlayerRating>)))]
pub async fn list_ratings(
    State(ratings): Service<PlayerRatings>,
    Caller(caller): Caller,
) -> Result<Json<Page<PlayerRating>>> {
    Ok(Json(Page::whole(ratings.of(caller.key()).await?)))
}
