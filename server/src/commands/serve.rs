//! `turnstone serve`

use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::serve::ListenerExt;
use clap::ValueEnum;
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::analytics::Sandbox;
use crate::app::{App, Config};
use crate::clock::Clock;
use crate::http::{self, PublicUrl};
use crate::{shipped, text};

const SWEEP_INTERVAL: Duration = Duration::from_mins(10);
/// How long requests have to finish once the server is told to stop.
const DRAIN_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[group(id = "serve")]
pub struct Options {
    /// The address to listen on; port 0 takes a free one
    #[arg(long, env = "TURNSTONE_LISTEN", value_name = "HOST:PORT", value_parser = host_and_port,
        default_value = "127.0.0.1:8080")]
    listen: String,
    /// The folder for everything that the server stores; made if missing
    #[arg(long, env = "TURNSTONE_DATA", value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// The address that players use, if a proxy stands in front
    #[arg(long, env = "TURNSTONE_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Whether to limit how fast each player and address may ask
    #[arg(long, env = "TURNSTONE_RATE_LIMITS", default_value = "on")]
    rate_limits: Switch,
    /// Close the site to all but those who give this code, or have an account
    #[arg(long, env = "TURNSTONE_JOIN_CODE", value_name = "CODE", hide_env_values = true,
        value_parser = join_code)]
    join_code: Option<String>,
    /// The memory for sessions in play; the rest are replayed when needed
    #[arg(long, env = "TURNSTONE_CACHE_MIB", value_name = "MIB", default_value_t = 96)]
    cache_mib: u16,
    /// How long an online opponent may take over a move before the win can be claimed
    #[arg(long, env = "TURNSTONE_CLAIM_SECONDS", value_name = "SECONDS", default_value_t = 300)]
    claim_seconds: u32,
    /// How long an analyst's query may run
    #[arg(long, env = "TURNSTONE_QUERY_SECONDS", value_name = "SECONDS", default_value_t = 2,
        value_parser = clap::value_parser!(u16).range(1..))]
    query_seconds: u16,
    /// The memory that an analyst's query may use
    #[arg(long, env = "TURNSTONE_QUERY_MIB", value_name = "MIB", default_value_t = 256,
        value_parser = clap::value_parser!(u16).range(8..))]
    query_mib: u16,
    /// What to log on standard error: a level, or a filter such as warn,turnstone=debug
    #[arg(long, env = "TURNSTONE_LOG", value_name = "FILTER", default_value = "info")]
    log: Targets,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Switch {
    On,
    Off,
}

fn host_and_port(text: &str) -> Result<String, &'static str> {
    match text.rsplit_once(':') {
        Some((host, port)) if !host.is_empty() && port.parse::<u16>().is_ok() => Ok(text.into()),
        _ => Err("expected a host and a port, such as 0.0.0.0:8080"),
    }
}

fn join_code(text: &str) -> Result<String, &'static str> {
    if text::fold(text).is_empty() {
        Err("expected some letters or digits")
    } else {
        Ok(text.into())
    }
}

#[tokio::main]
pub async fn run(options: Options) -> Result<()> {
    let log = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal());
    tracing_subscriber::registry().with(log).with(options.log).init();
    let stop = stop_signal().context("cannot listen for signals")?;
    let config = Config {
        data: options.data,
        public_url: options.public_url,
        rate_limits: options.rate_limits == Switch::On,
        join_code: options.join_code,
        cache_bytes: usize::from(options.cache_mib) << 20,
        claim_after: Duration::from_secs(options.claim_seconds.into()),
        sandbox: Sandbox {
            program: std::env::current_exe().context("cannot find this program's own file")?,
            time: Duration::from_secs(options.query_seconds.into()),
            memory_mib: options.query_mib,
        },
        clock: Clock::default(),
    };
    let app = App::open(config, shipped::campaigns()?).await?;
    let served = serve(&app, &options.listen, stop).await;
    app.close().await?;
    served
}

async fn serve(app: &Arc<App>, listen: &str, stop: impl Future<Output = ()>) -> Result<()> {
    let listener =
        TcpListener::bind(listen).await.with_context(|| format!("cannot listen on {listen}"))?;
    writeln!(io::stdout(), "Turnstone is at http://{}", listener.local_addr()?)?;
    tracing::info!(data = %app.config.data.display(), "serving");

    offer_admin_link(app, listener.local_addr()?).await;

    // Replies and events are small, and must not wait to fill a packet.
    let listener = listener.tap_io(|connection| _ = connection.set_nodelay(true));
    let service = http::router(app).into_make_service_with_connect_info::<SocketAddr>();
    let (drain, draining) = oneshot::channel::<()>();
    let server =
        axum::serve(listener, service).with_graceful_shutdown(async { _ = draining.await });
    let server = tokio::spawn(server.into_future());
    tokio::spawn(sweep_for_ever(Arc::clone(app)));
    let followed = Arc::clone(app);
    let following = tokio::spawn(async move { followed.analytics.follow_for_ever().await });

    stop.await;
    tracing::info!("stopping");
    following.abort();
    drop(drain);
    app.end_streams();
    if tokio::time::timeout(DRAIN_TIME, server).await.is_err() {
        tracing::warn!("some connections did not finish in time");
    }
    Ok(())
}

/// Not through the log, so that no filter hides it. A site can be played on without an admin.
async fn offer_admin_link(app: &App, mut address: SocketAddr) {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let public_url = app.config.public_url.as_ref().map(PublicUrl::to_string);
    match app.first_admin_link(&public_url.unwrap_or(format!("http://{address}"))).await {
        Ok(Some(link)) => {
            _ = writeln!(io::stderr(), "There is no admin yet. To become one: {link}")
        }
        Ok(None) => {}
        Err(error) => tracing::error!(?error, "could not make an admin link"),
    }
}

async fn sweep_for_ever(app: Arc<App>) {
    loop {
        app.sweep().await;
        tokio::time::sleep(SWEEP_INTERVAL).await;
    }
}

/// Starts listening at once, so that a signal sent during start-up is not fatal.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
