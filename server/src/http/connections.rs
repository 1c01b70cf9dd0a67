//! Accepting connections, and letting go of those that stall.

use std::convert::Infallible;
use std::future::ready;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use axum::response::IntoResponse;
use axum::serve::Listener;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio_io_timeout::TimeoutWriter;
use tower::ServiceExt;

use super::caller::Address;
use super::occupancy::{NoRoom, Occupancy};
use super::{Client, TrustedProxies, headers, unread_body};
use crate::platform::error::Error;
use crate::services::App;

/// Room for the longest SQL query in an address, with every byte escaped.
const HEADER_BYTES: usize = 32 << 10;
/// Connections past the limit are told why, this many at a time. The rest are simply closed.
const REFUSALS_AT_ONCE: usize = 64;
const REFUSAL_TIME: Duration = Duration::from_secs(2);
/// How long requests have to finish once the server is told to stop.
const DRAIN_TIME: Duration = Duration::from_secs(10);

pub struct ConnectionRules {
    pub most: usize,
    /// How long a client may take to send its next headers, or leave a reply unread.
    pub idle_timeout: Duration,
    pub proxies: TrustedProxies,
}

/// Serves until `stop`, and then until the open requests are answered.
pub async fn serve(
    app: &Arc<App>,
    client: &'static Client,
    mut listener: TcpListener,
    rules: ConnectionRules,
    stop: impl Future<Output = ()>,
) {
    let occupancy = Occupancy::new(rules.most, app.metrics.connections.clone());
    let router = super::router(app, client);
    let rules = Arc::new(rules);
    let refusals = Arc::new(Semaphore::new(REFUSALS_AT_ONCE));
    let draining = watch::Sender::new(());
    let mut stop = pin!(stop);
    loop {
        let (stream, peer) = tokio::select! {
            // Unlike the listener's own method, this one waits out errors.
            accepted = Listener::accept(&mut listener) => accepted,
            () = &mut stop => break,
        };
        let peer = peer.ip();
        let is_rationed = app.config.rate_limits && !rules.proxies.includes(peer);
        match occupancy.enter(is_rationed.then(|| Address::from(peer))) {
            Ok(place) => {
                let router = router.clone();
                let rules = Arc::clone(&rules);
                let draining = draining.subscribe();
                tokio::spawn(async move {
                    answer(stream, peer, &router, &rules, draining).await;
                    drop(place);
                });
            }
            Err(refusal) => {
                app.metrics.refused_connections.inc();
                if let Ok(turn) = Arc::clone(&refusals).try_acquire_owned() {
                    tokio::spawn(async move {
                        refuse(stream, refusal, client).await;
                        drop(turn);
                    });
                }
            }
        }
    }
    drop(listener);
    draining.send_replace(());
    app.end_streams();
    if tokio::time::timeout(DRAIN_TIME, draining.closed()).await.is_err() {
        tracing::warn!(connections = draining.receiver_count(), "some did not finish in time");
    }
}

async fn answer(
    stream: TcpStream,
    peer: IpAddr,
    router: &Router,
    rules: &ConnectionRules,
    mut draining: watch::Receiver<()>,
) {
    // Replies and events are small, and must not wait to fill a packet.
    _ = stream.set_nodelay(true);
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(rules.idle_timeout));
    let service = service_fn(|mut request: Request<Incoming>| {
        let address = Address::from(rules.proxies.client(peer, request.headers()));
        request.extensions_mut().insert(address);
        let (parts, body) = request.into_parts();
        let (body, lender) = unread_body::lend(body);
        let response = router.clone().oneshot(Request::from_parts(parts, body));
        async move {
            let response = response.await;
            lender.discard_if_unread().await;
            response
        }
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(rules.idle_timeout)
            .max_header_size(HEADER_BYTES)
            .serve_connection(TokioIo::new(Box::pin(stream)), service)
    );
    let outcome = tokio::select! {
        biased;
        outcome = &mut connection => outcome,
        _ = draining.changed() => {
            connection.as_mut().graceful_shutdown();
            connection.await
        }
    };
    if let Err(error) = outcome {
        tracing::debug!(%peer, %error, "a connection was dropped");
    }
}

/// Reads the request first, since closing on unread bytes can destroy the reply in transit.
async fn refuse(stream: TcpStream, refusal: NoRoom, client: &'static Client) {
    let service = service_fn(move |_| {
        ready(Ok::<_, Infallible>(headers::add_standard(
            Error::from(refusal).into_response(),
            client,
        )))
    });
    let connection = http1::Builder::new()
        .keep_alive(false)
        .max_header_size(HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    _ = tokio::time::timeout(REFUSAL_TIME, connection).await;
}
