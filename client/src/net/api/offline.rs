//! The way back from playing offline. These go to the server whatever is thought of the network.

use turnstone_client_logic::offline::Call;
use turnstone_shared::api::{OfflineGame, Recorded, Visitor};

use crate::net::Failure;
use crate::net::http::Request;

pub async fn reach_server() -> Result<Visitor, Failure> {
    Request::get("/whoami").known_as(Call::Visitor).fetch_from_server().await
}

pub async fn create_owed_guest() -> Result<(), Failure> {
    Request::post("/guests").fetch_from_server::<serde::de::IgnoredAny>().await?;
    let has_cookie = reach_server().await?.player.is_some();
    has_cookie.then_some(()).ok_or(Failure::CookieRefused { secure_origin: None })
}

pub async fn record_offline_game(game: &OfflineGame) -> Result<Recorded, Failure> {
    Request::post("/offline/games").json(game).fetch_from_server().await
}
