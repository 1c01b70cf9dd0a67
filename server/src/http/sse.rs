//! What every stream of server-sent events has in common.

use std::time::Duration;

use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

const KEEP_ALIVE: Duration = Duration::from_secs(15);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Pings {
    /// Send a `ping` event at once and after every 15 quiet seconds, in place of a comment.
    pings: Option<bool>,
}

/// One event of a stream, as its reader parses it.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what the streams write")]
pub struct ServerSentEvent {
    /// `ping`, or one of the names that the route describes.
    event: String,
    id: Option<String>,
    /// JSON.
    data: String,
}

pub fn reply(
    Pings { pings }: Pings,
    events: impl Stream<Item = Result<Event, axum::Error>> + Send + 'static,
) -> Response {
    // A browser hides comments from the page. A script that has not asked gets no new event.
    let (greeting, keep_alive) = if pings == Some(true) {
        let ping = Event::default().event("ping").data("{}");
        (ping.clone(), KeepAlive::new().event(ping))
    } else {
        (Event::default().comment("connected"), KeepAlive::new())
    };
    // Something is sent at once, so that proxies pass the headers on.
    let events = stream::iter([Ok(greeting)]).chain(events);
    let events = Sse::new(events).keep_alive(keep_alive.interval(KEEP_ALIVE));
    ([("x-accel-buffering", "no")], events).into_response()
}
