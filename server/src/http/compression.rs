//! Compresses JSON replies and pages for the clients that accept it.

use std::io::Write;

use anyhow::Context;
use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::http::header::{ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::Response;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::platform::error::Result;
use crate::platform::scheduler::{Priority, Scheduler, Work};

/// A smaller reply fits in one packet anyway.
const SMALLEST_BYTES: u64 = 1400;
/// So much takes well under a millisecond. A larger reply is a job.
const STEP_BYTES: usize = 64 << 10;

/// Whether a request's `Accept-Encoding` lists a coding without ruling it out by `q=0`.
pub fn accepts(request: &HeaderMap, coding: &str) -> bool {
    let header = request.get(ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    header.unwrap_or_default().split(',').any(|offer| {
        let (name, weight) = offer.split_once(';').unwrap_or((offer, ""));
        let weight = weight.trim().strip_prefix("q=").and_then(|weight| weight.parse().ok());
        name.trim().eq_ignore_ascii_case(coding) && weight != Some(0.0_f32)
    })
}

/// Leaves streams as they are, and any reply that the server is too busy to compress.
pub async fn gzip(
    response: Response,
    is_accepted: bool,
    scheduler: &Scheduler,
) -> Result<Response> {
    let is_large = response.body().size_hint().exact().is_some_and(|size| size >= SMALLEST_BYTES);
    let is_text = |kind: &HeaderValue| {
        kind.as_bytes().ends_with(b"json") || kind.as_bytes().starts_with(b"text/html")
    };
    if !is_large || !response.headers().get(CONTENT_TYPE).is_some_and(is_text) {
        return Ok(response);
    }
    let (mut parts, body) = response.into_parts();
    parts.headers.append(VARY, HeaderValue::from_static("accept-encoding"));
    if !is_accepted {
        return Ok(Response::from_parts(parts, body));
    }
    let plain = to_bytes(body, usize::MAX).await.context("reading a reply")?;
    let compressed = if plain.len() <= STEP_BYTES {
        compress(&plain, None)
    } else {
        let plain = Bytes::clone(&plain);
        scheduler.run(Priority::Turn, move |work| compress(&plain, Some(work))).await
    };
    let Ok(compressed) = compressed else { return Ok(Response::from_parts(parts, plain.into())) };
    parts.headers.remove(CONTENT_LENGTH);
    parts.headers.insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    Ok(Response::from_parts(parts, Body::from(compressed)))
}

fn compress(plain: &[u8], mut work: Option<&mut Work>) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    for step in plain.chunks(STEP_BYTES) {
        work.as_deref_mut().map_or(Ok(()), Work::check)?;
        encoder.write_all(step).context("compressing a reply")?;
    }
    Ok(encoder.finish().context("compressing a reply")?)
}
