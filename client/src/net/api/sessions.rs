//! Playing.

use turnstone_client_logic::offline::Call;
use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::{
    ActionReply, ActionRequest, Hint, HintRequest, InvitationCode, LevelRef, NewSession, Purpose,
    Session, SessionId, SessionSummary,
};

use crate::net::http::Request;
use crate::net::{Failure, Listing, Url};

/// Most recently played first.
pub fn own_sessions(page_size: u32) -> Listing<SessionSummary> {
    Listing::new("/me/sessions", Query::new().with("limit", &page_size))
}

/// The first few of [`own_sessions`], or offline those that this device has.
pub async fn recent_sessions() -> Result<Vec<SessionSummary>, Failure> {
    own_sessions(20).known_as(Call::Sessions(None)).first_page().await
}

/// The one that the player last played, of those that were opened by this reference.
pub async fn latest_session(level: &LevelRef) -> Result<Option<SessionSummary>, Failure> {
    let purpose = match level {
        LevelRef::Level(_) => Purpose::Play,
        LevelRef::Daily(_) => Purpose::Daily,
        LevelRef::Playtest(_) => Purpose::Playtest,
        // Each test starts afresh, since the draft may have changed.
        LevelRef::Draft(_) => return Ok(None),
    };
    let query = Query::new().with("limit", &1).with("level", level).with("purpose", &purpose);
    let call = Call::Sessions(Some(level.to_string().into()));
    Ok(Listing::new("/me/sessions", query).known_as(call).first_page().await?.pop())
}

pub async fn create_session(request: &NewSession) -> Result<Session, Failure> {
    let call = Call::Open(request.level.to_string().into());
    Request::post("/sessions").json(request).known_as(call).fetch().await
}

pub async fn accept_invitation(code: &InvitationCode) -> Result<Session, Failure> {
    Request::post(&format!("/invitations/{}", segment(code))).fetch().await
}

pub async fn session(id: &SessionId) -> Result<Session, Failure> {
    Request::get(&format!("/sessions/{}", segment(id)))
        .known_as(Call::Session(id.clone()))
        .fetch()
        .await
}

pub fn session_events(id: &SessionId, after_step: u32) -> Url {
    let query = Query::new().with("after", &after_step).with("pings", &true);
    Url::new(&format!("/sessions/{}/events{query}", segment(id)))
}

pub async fn act(id: &SessionId, request: &ActionRequest) -> Result<ActionReply, Failure> {
    let call = Call::Act(id.clone(), request.clone());
    Request::post(&format!("/sessions/{}/actions", segment(id)))
        .json(request)
        .known_as(call)
        .fetch()
        .await
}

pub async fn hint(id: &SessionId, request: HintRequest) -> Result<Hint, Failure> {
    Request::post(&format!("/sessions/{}/hints", segment(id))).json(&request).fetch().await
}

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum ContestRequest {
    Claim,
    Rematch,
    Withdraw,
}

/// Answers with the next session for a rematch, and otherwise with the same one.
pub async fn request_in_contest(
    id: &SessionId,
    request: ContestRequest,
) -> Result<Session, Failure> {
    Request::post(&format!("/sessions/{}/{request}", segment(id))).fetch().await
}
