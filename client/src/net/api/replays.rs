//! Watching, sharing and playing on from replays.

use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::{Film, FilmRequest, ForkRequest, ReplayRef, Session, Sharing};

use crate::net::http::Request;
use crate::net::{Failure, Url};

pub async fn film(replay: &ReplayRef, request: FilmRequest) -> Result<Film, Failure> {
    let query = film_query(request);
    Request::post(&format!("/replays/{}/film{query}", segment(replay))).fetch().await
}

pub async fn film_of_file(file: &[u8], request: FilmRequest) -> Result<Film, Failure> {
    let query = film_query(request);
    Request::post(&format!("/films{query}")).file(file).fetch().await
}

fn film_query(FilmRequest { vantage, from, spoil }: FilmRequest) -> Query {
    Query::new().with("vantage", &vantage).with("from", &from).with("spoil", &spoil)
}

pub fn replay_file(replay: &ReplayRef) -> Url {
    Url::new(&format!("/replays/{}", segment(replay)))
}

pub async fn set_sharing(replay: &ReplayRef, sharing: Sharing) -> Result<(), Failure> {
    Request::post(&format!("/replays/{}/sharing", segment(replay))).json(&sharing).send().await
}

pub async fn fork(replay: &ReplayRef, request: ForkRequest) -> Result<Session, Failure> {
    Request::post(&format!("/replays/{}/fork", segment(replay))).json(&request).fetch().await
}
