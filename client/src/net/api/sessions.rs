//! Playing.

use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::{
    ActionReply, ActionRequest, Hint, HintRequest, InvitationCode, LevelRef, NewSession, Session,
    SessionId, SessionSummary,
};

use crate::net::http::Request;
use crate::net::{Failure, Listing, Url};

/// Those of one level or of any, most recently played first.
pub fn own_sessions(level: Option<&LevelRef>, page_size: u32) -> Listing<SessionSummary> {
    Listing::new(
        "/me/sessions",
        Query::new().with("limit", &page_size).with_optional("level", level),
    )
}

pub async fn create_session(request: &NewSession) -> Result<Session, Failure> {
    Request::post("/sessions").json(request).fetch().await
}

pub async fn accept_invitation(code: &InvitationCode) -> Result<Session, Failure> {
    Request::post(&format!("/invitations/{}", segment(code))).fetch().await
}

pub async fn session(id: &SessionId) -> Result<Session, Failure> {
    Request::get(&format!("/sessions/{}", segment(id))).fetch().await
}

pub fn session_events(id: &SessionId, after_step: u32) -> Url {
    let query = Query::new().with("after", &after_step);
    Url::new(&format!("/sessions/{}/events{query}", segment(id)))
}

pub async fn act(id: &SessionId, request: &ActionRequest) -> Result<ActionReply, Failure> {
    Request::post(&format!("/sessions/{}/actions", segment(id))).json(request).fetch().await
}

pub async fn hint(id: &SessionId, request: HintRequest) -> Result<Hint, Failure> {
    Request::post(&format!("/sessions/{}/hints", segment(id))).json(&request).fetch().await
}

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum ContestRequest {
    Claim,
    Rematch,
}

/// Answers with the same session after a claim, and with the next one for a rematch.
pub async fn request_in_contest(
    id: &SessionId,
    request: ContestRequest,
) -> Result<Session, Failure> {
    Request::post(&format!("/sessions/{}/{request}", segment(id))).fetch().await
}
