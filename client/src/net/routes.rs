//! The API's routes, typed.

use serde::de::DeserializeOwned;
use turnstone_shared::api::{
    ActionReply, ActionRequest, DailyDay, GameSummary, Guest, Hint, HintRequest, LevelSummary,
    NewSession, Page, Progress, Session, SessionSummary, Visitor,
};

use super::http::{Failure, escape, get, post};

pub async fn games() -> Result<Vec<GameSummary>, Failure> {
    every_page("/games?").await
}

pub async fn levels(game: &str) -> Result<Vec<LevelSummary>, Failure> {
    every_page(&format!("/levels?source=campaign&game={}&", escape(game))).await
}

pub async fn level(id: &str) -> Result<LevelSummary, Failure> {
    get(&format!("/levels/{}", escape(id))).await
}

/// Today's, if no day is given.
pub async fn dailies(day: &str) -> Result<DailyDay, Failure> {
    get(&format!("/dailies/{}", escape(if day.is_empty() { "today" } else { day }))).await
}

pub async fn visitor() -> Result<Visitor, Failure> {
    get("/whoami").await
}

/// Whether this browser has a player yet. Merely looking around makes none.
pub async fn has_player() -> Result<bool, Failure> {
    Ok(visitor().await?.player.is_some())
}

pub async fn ensure_player() -> Result<(), Failure> {
    if !has_player().await? {
        post::<Guest>("/guests", &serde_json::Map::new()).await?;
    }
    Ok(())
}

pub async fn progress() -> Result<Vec<Progress>, Failure> {
    every_page("/me/progress?").await
}

/// The player's latest sessions, of one level or of any.
pub async fn recent_sessions(level: Option<&str>) -> Result<Vec<SessionSummary>, Failure> {
    let filter = level.map(|level| format!("&level={}", escape(level))).unwrap_or_default();
    Ok(get::<Page<_>>(&format!("/me/sessions?limit=20{filter}")).await?.items)
}

pub async fn create_session(request: &NewSession) -> Result<Session, Failure> {
    post("/sessions", request).await
}

pub async fn session(id: &str) -> Result<Session, Failure> {
    get(&format!("/sessions/{}", escape(id))).await
}

pub async fn act(session: &str, request: &ActionRequest) -> Result<ActionReply, Failure> {
    post(&format!("/sessions/{}/actions", escape(session)), request).await
}

pub async fn hint(session: &str, request: HintRequest) -> Result<Hint, Failure> {
    post(&format!("/sessions/{}/hints", escape(session)), &request).await
}

pub async fn accept_invitation(code: &str) -> Result<Session, Failure> {
    post(&format!("/invitations/{}", escape(code)), &serde_json::Map::new()).await
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ContestRequest {
    Claim,
    Rematch,
}

/// Answers with the same session after a claim, and with the next one for a rematch.
pub async fn request(session: &str, request: ContestRequest) -> Result<Session, Failure> {
    let verb = match request {
        ContestRequest::Claim => "claim",
        ContestRequest::Rematch => "rematch",
    };
    post(&format!("/sessions/{}/{verb}", escape(session)), &serde_json::Map::new()).await
}

/// `path` ends in `?` or `&`, ready for a cursor.
pub async fn every_page<T: DeserializeOwned>(path: &str) -> Result<Vec<T>, Failure> {
    let mut all: Page<T> = get(path.trim_end_matches(['?', '&'])).await?;
    while let Some(cursor) = all.next {
        let page: Page<T> = get(&format!("{path}cursor={}", escape(&cursor))).await?;
        all.items.extend(page.items);
        all.next = page.next;
    }
    Ok(all.items)
}
