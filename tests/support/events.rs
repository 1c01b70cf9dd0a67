//! Reading server-sent events.

use std::time::Duration;

use axum::body::Body;
use axum::response::Response;
use http_body_util::BodyExt;
use serde_json::Value;

/// Turns a hang into a failure. No test depends on how long anything takes.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Events {
    body: Body,
    unread: String,
}

impl Events {
    pub(super) fn new(response: Response) -> Self {
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        Self { body: response.into_body(), unread: String::new() }
    }

    /// The next step, whose event has its number as id.
    pub async fn step(&mut self) -> Value {
        let (id, step) = self.next("step").await.unwrap();
        assert_eq!(id, Some(step["number"].to_string()));
        step
    }

    pub async fn contest(&mut self) -> Value {
        self.next("contest").await.unwrap().1
    }

    /// The id and data of the next event with this name, or `None` if the stream ends first.
    pub async fn next(&mut self, name: &str) -> Option<(Option<String>, Value)> {
        tokio::time::timeout(PATIENCE, async {
            loop {
                let event = self.block().await?;
                let field = |name| event.lines().find_map(|line| line.strip_prefix(name));
                if field("event: ") == Some(name) {
                    let data = serde_json::from_str(field("data: ").unwrap()).unwrap();
                    return Some((field("id: ").map(str::to_owned), data));
                }
            }
        })
        .await
        .expect("an event or the end of the stream")
    }

    async fn block(&mut self) -> Option<String> {
        loop {
            if let Some(end) = self.unread.find("\n\n") {
                return Some(self.unread.drain(..end + 2).collect());
            }
            let chunk = self.body.frame().await?.unwrap().into_data().unwrap();
            self.unread.push_str(str::from_utf8(&chunk).unwrap());
        }
    }
}
