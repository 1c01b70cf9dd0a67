//! Times, counts and logs each request.
//!
//! A request is known by its route's pattern and never by its path, which can hold a secret code.

use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::http::Method;
use axum::response::Response;
use futures_util::future::BoxFuture;
use tower::Service;

use super::problem::Failure;
use crate::platform::metrics::{Metrics, RequestLabels};

#[derive(Clone)]
pub struct Observed<S> {
    pub routes: S,
    pub metrics: Arc<Metrics>,
}

impl<S> Service<Request> for Observed<S>
where
    S: Service<Request, Response = Response, Future: Send + 'static>,
{
    type Response = Response;
    type Error = S::Error;
    type Future = BoxFuture<'static, Result<Response, S::Error>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.routes.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let began = Instant::now();
        let method = method_name(request.method());
        let route = request.extensions().get().map_or("other", MatchedPath::as_str).to_owned();
        let response = self.routes.call(request);
        let metrics = Arc::clone(&self.metrics);
        Box::pin(async move {
            let response = response.await?;
            let status = response.status().as_u16();
            let seconds = began.elapsed().as_secs_f64();
            let failure = response.extensions().get::<Failure>();
            let code = failure.map(|failure| failure.code.as_str());
            match failure.and_then(|failure| failure.cause.as_deref()) {
                Some(cause) => {
                    tracing::error!(method, route, status, code, cause, "request failed")
                }
                None => tracing::debug!(method, route, status, code, seconds, "request"),
            }
            metrics.count_request(&RequestLabels { method, route, status }, seconds, code);
            Ok(response)
        })
    }
}

/// Clients can make methods up, and each new label would be kept for ever.
fn method_name(method: &Method) -> &'static str {
    let known = ["POST", "GET", "PUT", "PATCH", "DELETE", "HEAD"];
    known.into_iter().find(|&name| method == name).unwrap_or("other")
}
