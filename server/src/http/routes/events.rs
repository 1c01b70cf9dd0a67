//! A session's server-sent events.

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use turnstone_shared::api::SessionId;
use utoipa::{IntoParams, ToSchema};

use crate::http::caller::Caller;
use crate::http::extract::{Id, Params};
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::play::{Notice, Sessions};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Resume {
    /// The last step that the caller has seen. A `Last-Event-ID` header overrides it.
    after: Option<u32>,
}

/// One event of a stream, as its reader parses it.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what `event` writes")]
struct ServerSentEvent {
    /// `step` or `contest`.
    event: String,
    id: Option<String>,
    /// JSON.
    data: String,
}

/// Follows a session.
///
/// A `step` event carries a `Step`, and has its number as id. A `contest` event carries a
/// `ContestState`, and is sent on connecting and after every change.
#[utoipa::path(get, path = "/sessions/{id}/events", tag = "sessions",
    params(("id" = String, Path), Resume),
    responses((status = OK, description = "Server-sent events", body = ServerSentEvent,
        content_type = "text/event-stream")))]
pub async fn follow_session(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
    Params(resume): Params<Resume>,
    headers: HeaderMap,
) -> Result<impl IntoResponse> {
    let last_seen = headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok());
    let notices = sessions.follow(&id, caller.key(), last_seen.or(resume.after)).await?;
    // Something is sent at once, so that proxies pass the headers on.
    let greeting = stream::iter([Ok(Event::default().comment("connected"))]);
    let events = Sse::new(greeting.chain(notices.map(event))).keep_alive(KeepAlive::default());
    Ok(([("x-accel-buffering", "no")], events))
}

fn event(notice: Notice) -> Result<Event, axum::Error> {
    match notice {
        Notice::Step(step) => {
            Event::default().event("step").id(step.number.to_string()).json_data(step)
        }
        Notice::Contest(state) => Event::default().event("contest").json_data(state),
    }
}
