//! Requests to Turnstone's API, over one connection that is kept open.

use std::io::Write;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::wire::Wire;

pub struct Client {
    wire: Wire,
    pub token: String,
}

pub struct Head {
    pub status: u16,
    pub retry_after: Option<Duration>,
    length: usize,
}

impl Client {
    pub async fn connect(address: SocketAddr, token: &str) -> Result<Self> {
        Ok(Self { wire: Wire::connect(address).await?, token: token.to_owned() })
    }

    pub async fn guest(address: SocketAddr) -> Result<Self> {
        let mut client = Self::connect(address, "").await?;
        client.become_new_guest().await?;
        Ok(client)
    }

    pub async fn become_new_guest(&mut self) -> Result<()> {
        self.token.clear();
        let (head, body) = self.request("POST", "/guests", "{}").await?;
        self.token = text_field(head.require_success(body)?, "token")?;
        Ok(())
    }

    pub async fn get(&mut self, path: &str) -> Result<()> {
        let (head, body) = self.request("GET", path, "").await?;
        head.require_success(body).map(drop).with_context(|| format!("getting {path}"))
    }

    pub async fn request(&mut self, method: &str, path: &str, body: &str) -> Result<(Head, &[u8])> {
        write!(
            self.wire.outbox,
            "{method} /api/v1{path} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {}\r\n\
             content-type: application/json\r\ncontent-length: {}\r\n\r\n{body}",
            self.token,
            body.len()
        )?;
        self.wire.flush().await?;
        let head = Head::read(&mut self.wire).await?;
        let body = self.wire.take(head.length).await?;
        Ok((head, body))
    }

    /// Reads on in an event stream until it has had a step.
    pub async fn await_step(&mut self) -> Result<()> {
        while !String::from_utf8_lossy(self.wire.unread()).contains("event: step") {
            self.wire.receive().await?;
        }
        Ok(())
    }
}

impl Head {
    pub async fn read(wire: &mut Wire) -> Result<Self> {
        loop {
            if let Some((head, bytes)) = Self::parse(wire.unread())? {
                wire.take(bytes).await?;
                return Ok(head);
            }
            wire.receive().await?;
        }
    }

    fn parse(bytes: &[u8]) -> Result<Option<(Self, usize)>> {
        let mut headers = [httparse::EMPTY_HEADER; 32];
        let mut reply = httparse::Response::new(&mut headers);
        let httparse::Status::Complete(bytes) = reply.parse(bytes)? else { return Ok(None) };
        let number = |name: &str| {
            let header = reply.headers.iter().find(|header| header.name == name)?;
            str::from_utf8(header.value).ok()?.parse::<u64>().ok()
        };
        let head = Self {
            status: reply.code.context("a reply has no status")?,
            retry_after: number("retry-after").map(Duration::from_secs),
            length: number("content-length").unwrap_or(0).try_into()?,
        };
        Ok(Some((head, bytes)))
    }

    pub fn require_success<'a>(&self, body: &'a [u8]) -> Result<&'a [u8]> {
        ensure!(self.status < 300, "{}: {}", self.status, String::from_utf8_lossy(body));
        Ok(body)
    }
}

pub fn text_field(json: &[u8], name: &str) -> Result<String> {
    let object: Value = serde_json::from_slice(json)?;
    Ok(object[name].as_str().with_context(|| format!("a reply has no `{name}`"))?.to_owned())
}
