//! A player of Turnstone, who plays a script again and again.

use std::net::SocketAddr;

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;

use crate::http::{Client, text_field};
use crate::load::{PLAYERS, Play, Step};
use crate::script::Script;

pub struct Player<'a> {
    pub client: Client,
    script: &'a Script,
    /// The session's id.
    pub session: String,
    pub seq: usize,
}

impl<'a> Player<'a> {
    pub async fn join(address: SocketAddr, script: &'a Script) -> Result<Self> {
        let client = Client::guest(address).await?;
        Ok(Self { client, script, session: String::new(), seq: script.actions.len() })
    }

    /// They arrive a few at a time, so as not to overflow the queue of the listening socket.
    pub async fn crowd(address: SocketAddr, script: &'a Script, size: usize) -> Result<Vec<Self>> {
        let mut players = Vec::new();
        while players.len() < size {
            let arrivals = (players.len()..size).take(PLAYERS).map(|_| Self::join(address, script));
            players.extend(try_join_all(arrivals).await?);
        }
        Ok(players)
    }

    /// Opens a session, and plays the first turns of a script in it.
    pub async fn begin(&mut self, script: &'a Script, turns: usize) -> Result<()> {
        (self.script, self.seq) = (script, script.actions.len());
        for _ in 0..=turns {
            self.advance().await?;
        }
        Ok(())
    }

    /// A step that must not be refused.
    pub async fn advance(&mut self) -> Result<()> {
        ensure!(!matches!(self.step().await?, Step::Refused { .. }), "the server is overloaded");
        Ok(())
    }
}

impl Play for Player<'_> {
    async fn step(&mut self) -> Result<Step> {
        let action = self.script.actions.get(self.seq);
        let (head, reply) = match action {
            Some(action) => {
                let path = format!("/sessions/{}/actions", self.session);
                let body = format!(r#"{{"seq":{},"action":{action}}}"#, self.seq);
                self.client.request("POST", &path, &body).await?
            }
            None => self.client.request("POST", "/sessions", &self.script.opening).await?,
        };
        if let status @ (429 | 503) = head.status {
            let wait = head.retry_after.context("a refusal has no Retry-After")?;
            return Ok(Step::Refused { status, wait });
        }
        head.require_success(reply)?;
        if action.is_some() {
            self.seq += 1;
            return Ok(Step::Turn);
        }
        (self.session, self.seq) = (text_field(reply, "id")?, 0);
        Ok(Step::Opened)
    }
}
