//! Extractors that enforce the limits on requests, and fail with problem documents.

use std::time::Duration;

use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use serde_json::Value;
use turnstone_shared::api::OfflineGame;
use turnstone_shared::core::limits;

use crate::platform::error::{Error, Result};

const BODY_TIME: Duration = Duration::from_secs(10);
/// So much of an oversize body is read and thrown away. Many clients send it all before they
/// listen, and would otherwise see a broken connection instead of the refusal.
const DRAINED_BYTES: usize = 16 << 20;

/// A body that is a JSON object, whatever its content type claims. No body counts as `{}`.
pub struct Body<T>(pub T);

/// As [`Body`], with room for the text of a level file or for a long solution.
pub struct LargeBody<T>(pub T);

/// As [`Body`], with room for a long game.
pub struct GameBody(pub OfflineGame);

/// A body that is a level file, as it was saved.
pub struct LevelFile(pub Vec<u8>);

/// A body that is a pack file, as it was saved.
pub struct PackFile(pub Vec<u8>);

/// A body that is a replay file.
pub struct ReplayFile(pub Vec<u8>);

/// The variable part of a route's path, or a tuple of them.
pub struct Id<T>(pub T);

/// A query string.
pub struct Params<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        fields(&read(request, limits::REQUEST_BYTES, Error::BodyTooLarge).await?).map(Self)
    }
}

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for LargeBody<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        // Quotes and line breaks are twice as long inside a JSON string.
        let limit = 2 * limits::LEVEL_FILE_BYTES + limits::REQUEST_BYTES;
        fields(&read(request, limit, Error::LevelTooLarge).await?).map(Self)
    }
}

impl<S: Sync> FromRequest<S> for GameBody {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        fields(&read(request, limits::OFFLINE_GAME_BYTES, Error::GameTooLong).await?).map(Self)
    }
}

impl<S: Sync> FromRequest<S> for LevelFile {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        read(request, limits::LEVEL_FILE_BYTES, Error::LevelTooLarge).await.map(Self)
    }
}

impl<S: Sync> FromRequest<S> for PackFile {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        read(request, limits::PACK_FILE_BYTES, Error::PackTooLarge).await.map(Self)
    }
}

impl<S: Sync> FromRequest<S> for ReplayFile {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        read(request, limits::REPLAY_UPLOAD_BYTES, Error::ReplayTooLarge).await.map(Self)
    }
}

fn fields<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let fields = serde_path_to_error::deserialize(parse(bytes)?);
    fields.map_err(|error| Error::InvalidRequest(error.to_string()))
}

async fn read(request: Request, limit: usize, too_large: Error) -> Result<Vec<u8>> {
    let read = tokio::time::timeout(BODY_TIME, collect(request.into_body(), limit));
    read.await.map_err(|_| Error::SlowBody)??.ok_or(too_large)
}

/// Reads a body and keeps none of it, within the limits of any other.
pub async fn discard(body: axum::body::Body) {
    _ = tokio::time::timeout(BODY_TIME, collect(body, 0)).await;
}

/// `None` if the limit is passed.
async fn collect(body: axum::body::Body, limit: usize) -> Result<Option<Vec<u8>>> {
    let mut chunks = body.into_data_stream();
    let mut bytes = Vec::new();
    let mut length = 0;
    while length <= DRAINED_BYTES
        && let Some(chunk) = chunks.next().await
    {
        let chunk = chunk.map_err(|_| Error::MalformedJson("it was cut short".to_owned()))?;
        length += chunk.len();
        if length <= limit {
            bytes.extend_from_slice(&chunk);
        }
    }
    Ok((length <= limit).then_some(bytes))
}

fn parse(bytes: &[u8]) -> Result<Value> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let bytes = if bytes.is_empty() { b"{}" } else { bytes };
    if depth(bytes) > limits::JSON_DEPTH {
        return Err(Error::TooDeep);
    }
    let object = serde_json::from_slice(bytes).map(Value::Object);
    object.map_err(|error| Error::MalformedJson(error.to_string()))
}

/// The deepest nesting in JSON text.
fn depth(json: &[u8]) -> usize {
    let mut depth = 0_usize;
    let mut deepest = 0;
    let mut in_string = false;
    let mut bytes = json.iter();
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Id<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        match Path::from_request_parts(parts, state).await {
            Ok(Path(id)) => Ok(Self(id)),
            Err(rejection) => Err(Error::MalformedUrl(rejection.body_text())),
        }
    }
}

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Params<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        match Query::try_from_uri(&parts.uri) {
            Ok(Query(params)) => Ok(Self(params)),
            Err(rejection) => Err(Error::MalformedUrl(rejection.body_text())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::depth;

    #[test]
    fn brackets_in_strings_are_not_nesting() {
        assert_eq!(depth(br#"{"a": "[[\"{{\\", "b": [[], [{}]]}"#), 4);
    }
}
