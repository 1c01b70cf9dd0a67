//! A session's server-sent events.

use std::time::Duration;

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

const KEEP_ALIVE: Duration = Duration::from_secs(15);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Resume {
    /// The last step that the caller has seen. A `Last-Event-ID` header overrides it.
    after: Option<u32>,
    /// Send a `ping` event at once and after every 15 quiet seconds, in place of a comment.
    pings: Option<bool>,
}

/// One event of a stream, as its reader parses it.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what `event` writes")]
struct ServerSentEvent {
    /// `step`, `contest` or `ping`.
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
    // A browser hides comments from the page. A script that has not asked gets no new event.
    let (greeting, keep_alive) = if resume.pings == Some(true) {
        let ping = Event::default().event("ping").data("{}");
        (ping.clone(), KeepAlive::new().event(ping))
    } else {
        (Event::default().comment("connected"), KeepAlive::new())
    };
    // Something is sent at once, so that proxies pass the headers on.
    let events = stream::iter([Ok(greeting)]).chain(notices.map(event));
    let events = Sse::new(events).keep_alive(keep_alive.interval(KEEP_ALIVE));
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
