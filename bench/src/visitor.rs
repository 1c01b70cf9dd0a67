//! A guest who reads the replies, for the benchmarks whose requests are not known in advance.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::http::Client;

pub struct Visitor(pub Client);

/// A session, and the number of its next action.
pub struct Game {
    pub id: String,
    pub seq: u64,
}

impl Visitor {
    pub async fn arrive(address: SocketAddr) -> Result<Self> {
        Ok(Self(Client::guest(address).await?))
    }

    /// Fails unless the reply is a success. An empty one is null.
    pub async fn ask(&mut self, method: &str, path: &str, body: &Value) -> Result<Value> {
        let reply = self.ask_raw(method, path, &body.to_string()).await?;
        Ok(if reply.is_empty() { Value::Null } else { serde_json::from_slice(reply)? })
    }

    /// As [`Visitor::ask`], for a reply that is not worth parsing.
    pub async fn ask_raw(&mut self, method: &str, path: &str, body: &str) -> Result<&[u8]> {
        let (head, reply) = self.0.request(method, path, body).await?;
        head.require_success(reply).with_context(|| format!("{method} {path}"))
    }

    /// Returns the level's id.
    pub async fn upload(&mut self, level: &Value) -> Result<String> {
        text(&self.ask("POST", "/levels", level).await?["id"])
    }

    pub async fn open(&mut self, level: &str) -> Result<Game> {
        let session = self.ask("POST", "/sessions", &json!({"level": level})).await?;
        Ok(Game { id: text(&session["id"])?, seq: 0 })
    }

    /// Uploads a level, and opens a session on its draft.
    pub async fn test(&mut self, level: &Value) -> Result<Game> {
        let id = self.upload(level).await?;
        self.open(&format!("{id}@draft")).await
    }

    /// Returns the reply.
    pub async fn play(&mut self, game: &mut Game, action: &Value) -> Result<&[u8]> {
        let request = json!({"seq": game.seq, "action": action}).to_string();
        game.seq += 1;
        self.ask_raw("POST", &format!("/sessions/{}/actions", game.id), &request).await
    }

    pub async fn hint(&mut self, game: &Game) -> Result<Value> {
        let request = json!({"seq": game.seq, "step": "move"});
        self.ask("POST", &format!("/sessions/{}/hints", game.id), &request).await
    }
}

pub fn text(value: &Value) -> Result<String> {
    Ok(value.as_str().with_context(|| format!("{value} is not text"))?.to_owned())
}
