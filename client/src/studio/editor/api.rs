//! The routes that the editor uses.

use turnstone_shared::api::{
    DRAFT_SUFFIX, Draft, DraftEdit, NewDraft, NewSession, OwnLevel, Playtest, Publication,
    PublishRequest, Session, SessionOptions,
};

use crate::net::http::{Empty, escape, get, post, put};
use crate::net::{Failure, routes};

pub async fn create(game: &str, text: String) -> Result<Draft, Failure> {
    post("/drafts", &NewDraft { game: game.to_owned(), text }).await
}

pub async fn draft(id: &str) -> Result<Draft, Failure> {
    get(&format!("/drafts/{}", escape(id))).await
}

pub async fn save(id: &str, edit: &DraftEdit) -> Result<OwnLevel, Failure> {
    put(&format!("/drafts/{}", escape(id)), edit).await
}

/// A game of a frozen copy of the draft.
pub async fn test(id: &str) -> Result<Session, Failure> {
    let level = format!("{id}{DRAFT_SUFFIX}");
    routes::create_session(&NewSession { level, options: SessionOptions::default() }).await
}

pub async fn publish(id: &str, request: &PublishRequest) -> Result<Publication, Failure> {
    post(&format!("/levels/{}/publish", escape(id)), request).await
}

pub async fn playtest(id: &str) -> Result<Playtest, Failure> {
    post(&format!("/levels/{}/playtests", escape(id)), &Empty {}).await
}

pub fn explain(failure: Failure) -> String {
    failure.message().to_owned()
}
