//! The one place where a request is made.

use std::fmt::{self, Display};

use gloo_net::http::{Method, RequestBuilder, Response};
use js_sys::Uint8Array;
use leptos::prelude::{document, window};
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::AbortSignal;

use super::Failure;

/// A connection can die without a word, and would otherwise hold up the moves behind it.
const TIMEOUT_MILLIS: u32 = 15_000;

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
}

impl Request {
    pub fn get(path: &str) -> Self {
        Self { method: Method::GET, url: Url::new(path), body: Ok(None) }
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
        Self { method, url: Url::new(path), body: Ok(Some(b"{}".to_vec())) }
    }

    pub fn json(self, body: &impl Serialize) -> Self {
        Self { body: serde_json::to_vec(body).map(Some), ..self }
    }

    /// Sends a file as it is.
    pub fn file(self, bytes: &[u8]) -> Self {
        Self { body: Ok(Some(bytes.to_vec())), ..self }
    }

    pub async fn fetch<T: DeserializeOwned>(self) -> Result<T, Failure> {
        Ok(serde_json::from_str(&self.exchange().await?)?)
    }

    /// For a request whose reply holds nothing that is needed.
    pub async fn send(self) -> Result<(), Failure> {
        self.exchange().await.map(drop)
    }

    /// Not generic, so that it is compiled once.
    async fn exchange(self) -> Result<String, Failure> {
        let request = RequestBuilder::new(&self.url.0)
            .method(self.method)
            .abort_signal(Some(&AbortSignal::timeout_with_u32(TIMEOUT_MILLIS)));
        let request = match self.body? {
            Some(body) => {
                request.header("content-type", "application/json").body(Uint8Array::from(&*body))
            }
            None => request.build(),
        };
        let unreachable = |_| Failure::Unreachable;
        let response = request.map_err(unreachable)?.send().await.map_err(unreachable)?;
        reload_if_outdated(&response);
        let text = response.text().await.map_err(unreachable)?;
        if response.ok() {
            return Ok(text);
        }
        // An error that is no problem document comes from something in between, such as a proxy.
        Err(serde_json::from_str(&text).map_or(Failure::Unreachable, Failure::Refused))
    }
}

/// Unsent moves are in local storage, and where that refused them the browser asks first.
fn reload_if_outdated(response: &Response) {
    let ours = document().document_element().and_then(|root| root.get_attribute("data-build"));
    if let (Some(ours), Some(theirs)) = (ours, response.headers().get("x-turnstone-build"))
        && ours != theirs
    {
        _ = window().location().reload();
    }
}
