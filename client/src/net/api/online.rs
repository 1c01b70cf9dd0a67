//! The lobby, one's own online games and ratings, and watching those of others.

use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::{
    Broadcast, Lobby, OnlineGame, PlayerRating, Session, SessionId, WatchingConsent,
};

use crate::net::http::Request;
use crate::net::{Failure, Listing, Url};

pub async fn lobby() -> Result<Lobby, Failure> {
    Request::get("/lobby").fetch().await
}

pub async fn accept_challenge(id: &SessionId) -> Result<Session, Failure> {
    Request::post(&format!("/challenges/{}", segment(id))).fetch().await
}

pub fn online_games() -> Listing<OnlineGame> {
    Listing::new("/me/games", Query::new())
}

pub fn online_games_events() -> Url {
    Url::new("/me/games/events?pings=true")
}

pub fn own_ratings() -> Listing<PlayerRating> {
    Listing::new("/me/ratings", Query::new())
}

pub async fn allow_watching(id: &SessionId, allowed: bool) -> Result<Session, Failure> {
    let path = format!("/sessions/{}/watching", segment(id));
    Request::put(&path).json(&WatchingConsent { allowed }).fetch().await
}

pub async fn broadcast(id: &SessionId) -> Result<Broadcast, Failure> {
    Request::get(&format!("/broadcasts/{}", segment(id))).fetch().await
}

pub fn broadcast_events(id: &SessionId) -> Url {
    Url::new(&format!("/broadcasts/{}/events?pings=true", segment(id)))
}
