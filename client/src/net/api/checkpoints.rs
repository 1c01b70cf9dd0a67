//! Named positions of a puzzle.

use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::{Checkpoint, CheckpointId, NewCheckpoint, Session, SessionId};

use crate::net::http::Request;
use crate::net::{Failure, Listing};

pub fn checkpoints(id: &SessionId) -> Listing<Checkpoint> {
    Listing::new(&format!("/sessions/{}/checkpoints", segment(id)), Query::new())
}

pub async fn set_checkpoint(id: &SessionId, checkpoint: &NewCheckpoint) -> Result<(), Failure> {
    Request::post(&format!("/sessions/{}/checkpoints", segment(id))).json(checkpoint).send().await
}

pub async fn return_to_checkpoint(id: &CheckpointId) -> Result<Session, Failure> {
    Request::post(&format!("/checkpoints/{}/return", segment(id))).fetch().await
}

pub async fn delete_checkpoint(id: &CheckpointId) -> Result<(), Failure> {
    Request::delete(&format!("/checkpoints/{}", segment(id))).send().await
}
