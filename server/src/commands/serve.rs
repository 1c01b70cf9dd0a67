//! `turnstone serve`

use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ValueEnum;
use tokio::net::TcpListener;
use tokio::runtime::{self, Runtime};
use tokio::task::JoinSet;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::process;
use crate::http::{self, Client, ConnectionRules, TrustedProxies};
use crate::platform::clock::Clock;
use crate::platform::config::{Config, PublicUrl, Sandbox};
use crate::platform::names;
use crate::services::App;
use crate::services::catalog::shipped;

const SWEEP_INTERVAL: Duration = Duration::from_mins(10);
/// Open files that connections must leave for the databases, queries and refusals.
const SPARE_FILES: u64 = 256;
/// The log target of the first admin's link, which no filter hides.
const ADMIN_LINK: &str = "turnstone::admin_link";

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
    /// The proxies whose X-Forwarded-For is believed, such as 127.0.0.1,10.0.0.0/8
    #[arg(long, env = "TURNSTONE_TRUSTED_PROXIES", value_name = "LIST")]
    trusted_proxies: Option<TrustedProxies>,
    /// How many connections may be open at once
    #[arg(long, env = "TURNSTONE_MAX_CONNECTIONS", value_name = "COUNT", default_value_t = 10_000,
        value_parser = clap::value_parser!(u32).range(1..))]
    max_connections: u32,
    /// How long a client may take to send its next headers, or leave a reply unread
    #[arg(long, env = "TURNSTONE_IDLE_SECONDS", value_name = "SECONDS", default_value_t = 30,
        value_parser = clap::value_parser!(u16).range(1..))]
    idle_seconds: u16,
    /// Whether to limit how fast each player and address may ask
    #[arg(long, env = "TURNSTONE_RATE_LIMITS", default_value = "on")]
    rate_limits: Switch,
    /// Whether to make each day's dailies; those already made stay playable
    #[arg(long, env = "TURNSTONE_DAILIES", default_value = "on")]
    dailies: Switch,
    /// Whether Litestream replicates the data folder, with the configuration in deploy/
    #[arg(long, env = "TURNSTONE_LITESTREAM", default_value = "off")]
    litestream: Switch,
    /// Close the site to all but those who give this code, or have an account
    #[arg(long, env = "TURNSTONE_JOIN_CODE", value_name = "CODE", hide_env_values = true,
        value_parser = join_code)]
    join_code: Option<String>,
    /// The memory for sessions, levels and replays in use; the rest are read again when needed
    #[arg(long, env = "TURNSTONE_CACHE_MIB", value_name = "MIB", default_value_t = 96)]
    cache_mib: u16,
    /// The disk space for one player's levels, forks and offline games
    #[arg(long, env = "TURNSTONE_QUOTA_MIB", value_name = "MIB", default_value_t = 128,
        value_parser = clap::value_parser!(u32).range(1..))]
    quota_mib: u32,
    /// How long an online opponent may take over a move before the win can be claimed
    #[arg(long, env = "TURNSTONE_CLAIM_SECONDS", value_name = "SECONDS", default_value_t = 300)]
    claim_seconds: u32,
    /// How long an analyst's query may run
    #[arg(long, env = "TURNSTONE_QUERY_SECONDS", value_name = "SECONDS", default_value_t = 2,
        value_parser = clap::value_parser!(u16).range(1..))]
    query_seconds: u16,
    /// How long an analyst's query may run in the background
    #[arg(long, env = "TURNSTONE_BACKGROUND_QUERY_SECONDS", value_name = "SECONDS",
        default_value_t = 600, value_parser = clap::value_parser!(u16).range(1..))]
    background_query_seconds: u16,
    /// The memory that an analyst's query may use
    #[arg(long, env = "TURNSTONE_QUERY_MIB", value_name = "MIB", default_value_t = 256,
        value_parser = clap::value_parser!(u16).range(8..))]
    query_mib: u16,
    /// What to log on standard error: a level, or a filter such as warn,turnstone=debug
    #[arg(long, env = "TURNSTONE_LOG", value_name = "FILTER", default_value = "info")]
    log: Targets,
    /// Whether each line of the log is for people or a JSON object
    #[arg(long, env = "TURNSTONE_LOG_FORMAT", default_value = "text")]
    log_format: LogFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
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
    if names::fold(text).is_empty() {
        Err("expected some letters or digits")
    } else {
        Ok(text.into())
    }
}

pub fn run(options: Options, client: &'static Client) -> Result<()> {
    start_threads().context("cannot start threads")?.block_on(open_and_serve(options, client))
}

/// Requests get half of the cores, since SQLite and the scheduler have threads of their own. More
/// threads than can run would only wake each other, and pass connections between their caches.
fn start_threads() -> io::Result<Runtime> {
    match std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2)) {
        1 => runtime::Builder::new_current_thread().enable_all().build(),
        threads => {
            runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build()
        }
    }
}

async fn open_and_serve(options: Options, client: &'static Client) -> Result<()> {
    start_log(options.log, options.log_format);
    let stop = process::stop_signal().context("cannot listen for signals")?;
    process::survive_file_size_limit().context("cannot listen for signals")?;
    let rules = ConnectionRules {
        most: room_for_connections(options.max_connections.into()) as usize,
        idle_timeout: Duration::from_secs(options.idle_seconds.into()),
        proxies: options.trusted_proxies.unwrap_or_default(),
    };
    let config = Config {
        data: options.data,
        public_url: options.public_url,
        rate_limits: options.rate_limits == Switch::On,
        join_code: options.join_code,
        cache_bytes: usize::from(options.cache_mib) << 20,
        quota_bytes: u64::from(options.quota_mib) << 20,
        claim_after: Duration::from_secs(options.claim_seconds.into()),
        sandbox: Sandbox {
            program: std::env::current_exe().context("cannot find this program's own file")?,
            time: Duration::from_secs(options.query_seconds.into()),
            background_time: Duration::from_secs(options.background_query_seconds.into()),
            memory_mib: options.query_mib,
        },
        clock: Clock::default(),
    };
    let app = App::open(config, shipped::campaigns()?).await?;
    let mut chores = JoinSet::new();
    if options.litestream == Switch::On {
        chores.spawn(app.work_with_litestream().await?);
    }
    if options.dailies == Switch::On {
        chores.spawn(app.clone().keep_dailies());
    }
    chores.spawn(app.clone().update_ratings());
    chores.spawn(app.clone().keep_puzzles());
    let served = serve(&app, client, &options.listen, rules, stop).await;
    chores.shutdown().await;
    app.close().await?;
    served
}

fn start_log(filter: Targets, format: LogFormat) {
    let log = tracing_subscriber::fmt::layer().with_writer(io::stderr);
    let log = match format {
        LogFormat::Text => log.with_ansi(io::stderr().is_terminal()).boxed(),
        LogFormat::Json => log.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry()
        .with(log)
        .with(filter.with_target(ADMIN_LINK, Level::INFO))
        .init();
}

/// Connections must never take the last open file, or the database could not open its own.
fn room_for_connections(wanted: u64) -> u64 {
    let files = process::allow_open_files(wanted + SPARE_FILES);
    let room = files - SPARE_FILES.min(files / 2);
    if room < wanted {
        tracing::warn!(wanted, room, "the limit on open files allows fewer connections");
    }
    room.min(wanted)
}

async fn serve(
    app: &Arc<App>,
    client: &'static Client,
    listen: &str,
    rules: ConnectionRules,
    stop: impl Future<Output = ()>,
) -> Result<()> {
    let listener =
        TcpListener::bind(listen).await.with_context(|| format!("cannot listen on {listen}"))?;
    let address = listener.local_addr()?;
    writeln!(io::stdout(), "Turnstone is at http://{address}")?;
    let version = env!("CARGO_PKG_VERSION");
    let data = app.config.data.display();
    tracing::info!(version, %address, %data, "serving");
    offer_admin_link(app, address).await;

    tokio::spawn(sweep_for_ever(Arc::clone(app)));
    let followed = Arc::clone(app);
    let following = tokio::spawn(async move { followed.analytics.follow_for_ever().await });
    let stop = async {
        stop.await;
        tracing::info!("stopping");
        following.abort();
    };
    http::serve(app, client, listener, rules, stop).await;
    Ok(())
}

/// A site can be played on without an admin, so a failure here is only logged.
async fn offer_admin_link(app: &App, mut address: SocketAddr) {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let public_url = app.config.public_url.as_ref().map(PublicUrl::to_string);
    match app.first_admin_link(&public_url.unwrap_or(format!("http://{address}"))).await {
        Ok(Some(link)) => {
            tracing::info!(target: ADMIN_LINK, "There is no admin yet. To become one: {link}");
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
