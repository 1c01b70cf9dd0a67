//! The one place where a request is made.

use std::fmt::{self, Display};
use std::pin::pin;

use gloo_net::http::{Method, RequestBuilder};
use js_sys::Uint8Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use turnstone_client_logic::offline::Call;
use web_sys::AbortSignal;

use super::{Failure, offline, upgrade};

/// A connection can die without a word, and would otherwise hold up the moves behind it.
const TIMEOUT_MILLIS: u32 = 15_000;
const PATIENT_TIMEOUT_MILLIS: u32 = 120_000;

/// A place in the API, such as a file for the browser to download.
pub struct Url(String);

impl Url {
    /// `path` starts after the API's own prefix.
    pub(super) fn new(path: &str) -> Self {
        Self(format!("/api/v1{path}"))
    }
}

impl Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[must_use]
pub(super) struct Request {
    method: Method,
    url: Url,
    body: serde_json::Result<Option<Vec<u8>>>,
    call: Option<Call>,
    timeout_millis: u32,
}

impl Request {
    pub fn get(path: &str) -> Self {
        Self {
            method: Method::GET,
            url: Url::new(path),
            body: Ok(None),
            call: None,
            timeout_millis: TIMEOUT_MILLIS,
        }
    }

    pub fn post(path: &str) -> Self {
        Self::change(Method::POST, path)
    }

    pub fn put(path: &str) -> Self {
        Self::change(Method::PUT, path)
    }

    pub fn patch(path: &str) -> Self {
        Self::change(Method::PATCH, path)
    }

    pub fn delete(path: &str) -> Self {
        Self::change(Method::DELETE, path)
    }

    /// Its body is an empty object until it is given another.
    fn change(method: Method, path: &str) -> Self {
        Self { method, body: Ok(Some(b"{}".to_vec())), ..Self::get(path) }
    }

    /// Lets the device keep the reply, and answer in the server's place where it can.
    pub fn known_as(self, call: impl Into<Option<Call>>) -> Self {
        Self { call: call.into(), ..self }
    }

    /// For work on a whole pack, which the server may take a minute over.
    pub fn patient(self) -> Self {
        Self { timeout_millis: PATIENT_TIMEOUT_MILLIS, ..self }
    }

    pub fn json(self, body: &impl Serialize) -> Self {
        Self { body: serde_json::to_vec(body).map(Some), ..self }
    }

    /// Sends a file as it is.
    pub fn file(self, bytes: &[u8]) -> Self {
        Self { body: Ok(Some(bytes.to_vec())), ..self }
    }

    /// The reply as it was sent.
    pub async fn text(self) -> Result<String, Failure> {
        self.exchange().await
    }

    pub async fn fetch<T: DeserializeOwned>(self) -> Result<T, Failure> {
        Ok(serde_json::from_str(&self.exchange().await?)?)
    }

    /// For a request whose reply holds nothing that is needed.
    pub async fn send(self) -> Result<(), Failure> {
        self.exchange().await.map(drop)
    }

    /// Asks the server even if it is thought to be away.
    pub async fn fetch_from_server<T: DeserializeOwned>(mut self) -> Result<T, Failure> {
        let call = self.call.take();
        let text = self.ask_server().await?;
        if let Some(call) = call {
            offline::observe(&call, &text);
        }
        Ok(serde_json::from_str(&text)?)
    }

    /// Not generic, so that it is compiled once.
    async fn exchange(mut self) -> Result<String, Failure> {
        let call = self.call.take();
        offline::exchange(call.as_ref(), pin!(self.ask_server())).await
    }

    async fn ask_server(self) -> Result<String, Failure> {
        let request = RequestBuilder::new(&self.url.0)
            .method(self.method)
            .abort_signal(Some(&AbortSignal::timeout_with_u32(self.timeout_millis)));
        let request = match self.body? {
            Some(body) => {
                request.header("content-type", "application/json").body(Uint8Array::from(&*body))
            }
            None => request.build(),
        };
        let unreachable = |_| Failure::Unreachable;
        let response = request.map_err(unreachable)?.send().await.map_err(unreachable)?;
        if let Some(build) = response.headers().get("x-turnstone-build") {
            upgrade::follow_build(&build);
        }
        let text = response.text().await.map_err(unreachable)?;
        if response.ok() {
            return Ok(text);
        }
        // An error that is no problem document comes from something in between, such as a proxy.
        Err(serde_json::from_str(&text).map_or(Failure::Unreachable, Failure::Refused))
    }
}
