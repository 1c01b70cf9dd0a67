//! Training.

use turnstone_client_logic::query::segment;
use turnstone_shared::api::{Miss, NextPuzzle, Session, SessionId, TrainingOverview};

use crate::net::Failure;
use crate::net::http::Request;

pub async fn training(game: &str) -> Result<TrainingOverview, Failure> {
    Request::get(&format!("/training/{}", segment(&game))).fetch().await
}

pub async fn next_puzzle(game: &str, request: &NextPuzzle) -> Result<Session, Failure> {
    Request::post(&format!("/training/{}/next", segment(&game))).json(request).fetch().await
}

pub async fn miss(id: &SessionId) -> Result<Miss, Failure> {
    Request::get(&format!("/sessions/{}/miss", segment(id))).fetch().await
}
