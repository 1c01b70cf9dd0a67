//! Requests to a test server.

use std::sync::{Arc, RwLock};

use axum::Router;
use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, Request};
use axum::response::Response;
use http_body_util::BodyExt;
use serde_json::{Value, json};
use tower::ServiceExt;

use super::assert_has;
use super::events::Events;

#[derive(Clone)]
pub struct Client {
    router: Arc<RwLock<Router>>,
    headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Bytes,
}

/// One player's side of a session, which keeps track of their `seq`.
pub struct Table {
    pub client: Client,
    pub id: String,
    /// The session as it was first received.
    pub opening: Value,
    pub seq: u64,
}

impl Client {
    pub(super) fn new(router: Arc<RwLock<Router>>) -> Self {
        Self { router, headers: Vec::new() }
    }

    pub fn with_header(&self, name: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name, value.to_owned()));
        client
    }

    pub fn with_token(&self, token: &str) -> Self {
        self.with_header("authorization", &format!("Bearer {token}"))
    }

    /// Gets a path under `/api/v1`.
    pub async fn get(&self, path: &str) -> Reply {
        self.send("GET", &format!("/api/v1{path}"), Body::empty()).await
    }

    /// Posts to a path under `/api/v1`.
    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", &format!("/api/v1{path}"), body.to_string()).await
    }

    pub async fn send(&self, method: &str, uri: &str, body: impl Into<Body>) -> Reply {
        let (head, body) = self.respond(method, uri, body.into()).await.into_parts();
        let body = body.collect().await.unwrap().to_bytes();
        Reply { status: head.status.as_u16(), headers: head.headers, body }
    }

    pub async fn open(&self, level: &str) -> Table {
        self.open_with(level, json!({})).await
    }

    pub async fn open_with(&self, level: &str, options: Value) -> Table {
        let reply = self.post("/sessions", json!({"level": level, "options": options})).await;
        self.sit(reply.created())
    }

    /// Accepts the invitation to a session that someone else has opened.
    pub async fn join(&self, host: &Table) -> Table {
        self.sit(self.post(&host.invitation(), json!({})).await.ok())
    }

    /// Takes a challenge from the lobby.
    pub async fn accept(&self, host: &Table) -> Table {
        self.sit(self.post(&host.challenge(), json!({})).await.ok())
    }

    pub fn sit(&self, opening: Value) -> Table {
        let id = opening["id"].as_str().unwrap().into();
        let seq = opening["seq"].as_u64().unwrap();
        Table { client: self.clone(), id, opening, seq }
    }

    pub async fn progress(&self) -> Value {
        self.get("/me/progress").await.ok()["items"].take()
    }

    pub async fn events(&self, path: &str) -> Events {
        Events::new(self.respond("GET", &format!("/api/v1{path}"), Body::empty()).await)
    }

    /// Returns at the head of the response, whose body may never end.
    pub async fn respond(&self, method: &str, uri: &str, body: Body) -> Response {
        let mut request = Request::builder().method(method).uri(uri).header("host", "games.test");
        for (name, value) in &self.headers {
            request = request.header(*name, value.as_bytes());
        }
        let router = self.router.read().unwrap().clone();
        router.oneshot(request.body(body).unwrap()).await.unwrap()
    }
}

impl Reply {
    #[track_caller]
    pub fn ok(&self) -> Value {
        self.json(200, "application/json")
    }

    #[track_caller]
    pub fn created(&self) -> Value {
        self.json(201, "application/json")
    }

    /// Asserts that this is a whole problem document, and returns its detail.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> String {
        let problem = self.json(status, "application/problem+json");
        assert_has(&problem, json!({"type": "about:blank", "status": status, "code": code}));
        assert!(problem["title"].is_string());
        problem["detail"].as_str().unwrap().to_owned()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    fn json(&self, status: u16, media_type: &str) -> Value {
        let head = (self.status, self.header("content-type"));
        assert_eq!(head, (status, media_type), "{:?}", self.body);
        serde_json::from_slice(&self.body).unwrap()
    }
}

impl Table {
    /// Plays an action that must be accepted.
    pub async fn play(&mut self, action: Value) -> Value {
        let reply = self.send(self.seq, action).await.ok();
        self.seq = reply["seq"].as_u64().unwrap();
        reply
    }

    /// Plays actions that must be accepted, and returns the reply to the last.
    pub async fn play_all(&mut self, actions: impl IntoIterator<Item = Value>) -> Value {
        let mut reply = Value::Null;
        for action in actions {
            reply = self.play(action).await;
        }
        reply
    }

    pub async fn send(&self, seq: u64, action: Value) -> Reply {
        self.post("actions", json!({"seq": seq, "action": action})).await
    }

    pub async fn hint(&self, step: &str) -> Reply {
        self.post("hints", json!({"seq": self.seq, "step": step})).await
    }

    /// Posts to a path under the session's own.
    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.client.post(&format!("/sessions/{}/{path}", self.id), body).await
    }

    pub async fn session(&self) -> Value {
        self.client.get(&format!("/sessions/{}", self.id)).await.ok()
    }

    pub async fn replay(&self) -> Reply {
        self.client.get(&format!("/replays/{}", self.id)).await
    }

    pub async fn events(&self, query: &str) -> Events {
        self.client.events(&format!("/sessions/{}/events{query}", self.id)).await
    }

    pub async fn allow_watching(&self, allowed: bool) -> Reply {
        let path = format!("/sessions/{}/watching", self.id);
        self.client.put(&path, json!({"allowed": allowed})).await
    }

    /// The path that takes this session from the lobby.
    pub fn challenge(&self) -> String {
        format!("/challenges/{}", self.id)
    }

    /// The path that accepts this session's invitation.
    pub fn invitation(&self) -> String {
        format!("/invitations/{}", self.opening["contest"]["invitation"].as_str().unwrap())
    }
}
