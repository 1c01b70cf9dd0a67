//! A session's server-sent events.

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use axum::response::sse::Event;
use futures_util::StreamExt;
use serde::Deserialize;
use turnstone_shared::api::SessionId;
use utoipa::IntoParams;

use crate::http::caller::Caller;
use crate::http::extract::{Id, Params};
use crate::http::sse::{self, Pings, ServerSentEvent};
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::play::{Notice, Sessions};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Resume {
    /// The last step that the caller has seen. A `Last-Event-ID` header overrides it.
    after: Option<u32>,
}

/// Follows a session.
///
/// A `step` event carries a `Step`, and has its number as id. A `contest` event carries a
/// `ContestState`, and is sent on connecting and after every change.
#[utoipa::path(get, path = "/sessions/{id}/events", tag = "sessions",
    params(("id" = String, Path), Resume, Pings),
    responses((status = OK, description = "Server-sent events", body = ServerSentEvent,
        content_type = "text/event-stream")))]
pub async fn follow_session(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
    Params(resume): Params<Resume>,
    Params(pings): Params<Pings>,
    headers: HeaderMap,
) -> Result<impl IntoResponse> {
    let last_seen = headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok());
    let notices = sessions.follow(&id, caller.key(), last_seen.or(resume.after)).await?;
    Ok(sse::reply(pings, notices.map(event)))
}

fn event(notice: Notice) -> Result<Event, axum::Error> {
    match notice {
        Notice::Step(step) => {
            Event::default().event("step").id(step.number.to_string()).json_data(step)
        }
        Notice::Contest(state) => Event::default().event("contest").json_data(state),
    }
}
