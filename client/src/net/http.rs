//! Requests to the API, and the ways that they fail.

pub use gloo_net::http::Method;
use gloo_net::http::{RequestBuilder, Response};
use leptos::prelude::{document, window};
use serde::Serialize;
use serde::de::DeserializeOwned;
use turnstone_shared::api::ProblemDocument;
use web_sys::AbortSignal;

/// A connection can die without a word, and would otherwise hold up the moves behind it.
const TIMEOUT_MILLIS: u32 = 15_000;

#[derive(Clone, Debug)]
pub enum Failure {
    Unreachable,
    Refused(Box<ProblemDocument>),
    /// The server said something that this client cannot read.
    Unreadable,
}

impl Failure {
    pub fn status(&self) -> Option<u16> {
        match self {
            Self::Refused(problem) => Some(problem.status),
            _ => None,
        }
    }

    pub fn has_code(&self, code: &str) -> bool {
        matches!(self, Self::Refused(problem) if problem.code == code)
    }

    /// Whether the same request may well succeed later.
    pub fn is_passing(&self) -> bool {
        self.status().is_none_or(|status| matches!(status, 408 | 429 | 500..))
    }

    pub fn message(&self) -> &str {
        match self {
            Self::Unreachable => "The server cannot be reached. Your progress is safe.",
            Self::Refused(problem) => &problem.detail,
            Self::Unreadable => "The server's answer could not be read. Reloading may help.",
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(_: serde_json::Error) -> Self {
        Self::Unreadable
    }
}

/// The body of a request that has nothing to say.
#[derive(Serialize)]
pub struct Empty {}

/// For a request whose reply holds nothing that is needed.
pub async fn send(method: Method, path: &str, body: &impl Serialize) -> Result<(), Failure> {
    exchange(method, path, Some(serde_json::to_string(body)?)).await.map(drop)
}

pub async fn get<T: DeserializeOwned>(path: &str) -> Result<T, Failure> {
    Ok(serde_json::from_str(&exchange(Method::GET, path, None).await?)?)
}

pub async fn post<T: DeserializeOwned>(path: &str, body: &impl Serialize) -> Result<T, Failure> {
    let body = serde_json::to_string(body)?;
    Ok(serde_json::from_str(&exchange(Method::POST, path, Some(body)).await?)?)
}

/// Sends a file as it is.
pub async fn post_text<T: DeserializeOwned>(path: &str, text: &str) -> Result<T, Failure> {
    Ok(serde_json::from_str(&exchange(Method::POST, path, Some(text.to_owned())).await?)?)
}

pub async fn put<T: DeserializeOwned>(path: &str, body: &impl Serialize) -> Result<T, Failure> {
    let body = serde_json::to_string(body)?;
    Ok(serde_json::from_str(&exchange(Method::PUT, path, Some(body)).await?)?)
}

async fn exchange(method: Method, path: &str, body: Option<String>) -> Result<String, Failure> {
    let request = RequestBuilder::new(&format!("/api/v1{path}"))
        .method(method)
        .abort_signal(Some(&AbortSignal::timeout_with_u32(TIMEOUT_MILLIS)));
    let request = match body {
        Some(body) => request.header("content-type", "application/json").body(body),
        None => request.build(),
    };
    let response = request
        .map_err(|_| Failure::Unreachable)?
        .send()
        .await
        .map_err(|_| Failure::Unreachable)?;
    reload_if_outdated(&response);
    let text = response.text().await.map_err(|_| Failure::Unreachable)?;
    if response.ok() {
        return Ok(text);
    }
    // An error that is no problem document comes from something in between, such as a proxy.
    Err(serde_json::from_str(&text).map_or(Failure::Unreachable, Failure::Refused))
}

/// Unsent moves are already in local storage, so a reload loses nothing.
fn reload_if_outdated(response: &Response) {
    let ours = document().document_element().and_then(|root| root.get_attribute("data-build"));
    if let (Some(ours), Some(theirs)) = (ours, response.headers().get("x-turnstone-build"))
        && ours != theirs
    {
        _ = window().location().reload();
    }
}

/// Makes text safe to stand as one segment of a path, or as one value of a query.
pub fn escape(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}
