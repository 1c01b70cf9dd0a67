//! Puts the server's parts together.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::accounts::{Accounts, codes};
use crate::analytics::{Analytics, Sandbox};
use crate::catalog::Catalog;
use crate::clock::Clock;
use crate::dailies::Dailies;
use crate::data_folder;
use crate::http::{PublicUrl, RateLimits};
use crate::library::Library;
use crate::metrics::Metrics;
use crate::players::Players;
use crate::sessions::Sessions;
use crate::shipped::Campaign;
use crate::store::Store;

#[derive(Clone, Debug)]
pub struct Config {
    pub data: PathBuf,
    pub public_url: Option<PublicUrl>,
    pub rate_limits: bool,
    /// What a stranger must give to become a player. Until then they see nothing.
    pub join_code: Option<String>,
    /// The memory for sessions that are being played. The rest are replayed when asked for.
    pub cache_bytes: usize,
    /// How long an online opponent may take over a move before the win can be claimed.
    pub claim_after: Duration,
    /// Where and within what limits analysts' queries run.
    pub sandbox: Sandbox,
    pub clock: Clock,
}

/// A server on its data folder, which no other server can use while this one exists.
pub struct App {
    pub(crate) config: Config,
    pub(crate) store: Store,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) library: Arc<Library>,
    pub(crate) players: Arc<Players>,
    pub(crate) accounts: Accounts,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) dailies: Dailies,
    pub(crate) analytics: Analytics,
    pub(crate) limits: RateLimits,
    pub(crate) metrics: Arc<Metrics>,
    lock: File,
}

impl App {
    /// Creates or upgrades the database, and stores the campaigns' levels that are new or changed.
    pub async fn open(config: Config, campaigns: &[Campaign]) -> Result<Arc<Self>> {
        let lock = data_folder::lock(&config.data)?;
        let store = Store::open(&config.data).await?;
        let catalog = Catalog::install(&store, campaigns, config.clock.now()).await?;
        let catalog = Arc::new(catalog);
        let clock = || config.clock.clone();
        let library = Arc::new(Library::new(store.clone(), Arc::clone(&catalog), clock()));
        let players = Arc::new(Players::new(store.clone(), clock()));
        let sessions = Sessions::new(store.clone(), catalog.clone(), library.clone(), &config);
        let sessions = Arc::new(sessions);
        Ok(Arc::new(Self {
            accounts: Accounts::new(store.clone(), players.clone(), sessions.clone(), clock()),
            analytics: Analytics::open(&config.data, store.read.clone()).await?,
            dailies: Dailies::new(store.clone(), library.clone(), campaigns, clock()),
            library,
            players,
            sessions,
            limits: RateLimits::new(config.rate_limits, config.clock.clone()),
            metrics: Arc::default(),
            config,
            store,
            catalog,
            lock,
        }))
    }

    /// While the site has no admin, a new link that makes one.
    pub async fn first_admin_link(&self, site: &str) -> Result<Option<String>> {
        if self.store.read.has_admin().await? {
            return Ok(None);
        }
        Ok(Some(codes::admin_link(&self.store, site, self.config.clock.now()).await?))
    }

    /// Brings up to date the contests and dailies whose time ran out with nobody looking.
    pub async fn sweep(&self) {
        if let Err(error) = self.sessions.sweep().await {
            tracing::error!(?error, "could not look for overdue contests");
        }
        if let Err(error) = self.dailies.release().await {
            tracing::error!(?error, "could not hand past dailies to analytics");
        }
    }

    /// Makes today's and tomorrow's dailies, if they are missing.
    pub async fn prepare_dailies(&self) -> Result<()> {
        self.dailies.prepare().await
    }

    /// Prepares the dailies now, and again as each day begins.
    pub async fn keep_dailies(self: Arc<Self>) {
        self.dailies.keep_for_ever().await;
    }

    /// Ends the event streams, which would otherwise keep their connections open for ever.
    pub fn end_streams(&self) {
        self.sessions.end_streams();
    }

    /// Finishes the writes that are waiting, closes the database and frees the data folder.
    pub async fn close(&self) -> Result<()> {
        self.end_streams();
        self.store.close().await;
        self.lock.unlock().context("unlocking the data folder")
    }
}
