//! Puts the services together.

use std::fs::File;
use std::sync::Arc;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use super::access::Access;
use super::accounts::{Accounts, Players};
use super::analytics::{Analytics, Console};
use super::catalog::shipped::Campaign;
use super::catalog::{self, Catalog};
use super::community::Community;
use super::dailies::Dailies;
use super::groups::Groups;
use super::insights::Insights;
use super::levels::{Levels, PackFiles};
use super::lobby::Lobby;
use super::monitoring::Monitoring;
use super::packs::Packs;
use super::play::Sessions;
use super::player_ratings::PlayerRatings;
use super::profiles::Profiles;
use super::ranking::Ranking;
use super::replays::Replays;
use super::site::Site;
use super::training::Training;
use super::unfurls::Unfurls;
use crate::platform::config::{CacheBudgets, Config};
use crate::platform::data_folder;
use crate::platform::metrics::Metrics;
use crate::platform::scheduler::Scheduler;
use crate::store::{Litestream, Store};

/// A server on its data folder, which no other server can use while this one exists.
pub struct App {
    /// Tells this site from others, and is no secret.
    pub(crate) site_id: String,
    pub(crate) config: Arc<Config>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) access: Arc<Access>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) analytics: Arc<Analytics>,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) community: Arc<Community>,
    pub(crate) console: Arc<Console>,
    pub(crate) dailies: Arc<Dailies>,
    pub(crate) groups: Arc<Groups>,
    pub(crate) insights: Arc<Insights>,
    pub(crate) levels: Arc<Levels>,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) monitoring: Arc<Monitoring>,
    pub(crate) packs: Arc<Packs>,
    pub(crate) pack_files: Arc<PackFiles>,
    pub(crate) player_ratings: Arc<PlayerRatings>,
    pub(crate) players: Arc<Players>,
    pub(crate) profiles: Arc<Profiles>,
    pub(crate) ranking: Arc<Ranking>,
    pub(crate) replays: Arc<Replays>,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) scheduler: Arc<Scheduler>,
    pub(crate) site: Arc<Site>,
    pub(crate) training: Arc<Training>,
    pub(crate) unfurls: Arc<Unfurls>,
    store: Store,
    lock: File,
}

impl App {
    /// Creates or upgrades the database, and stores the campaigns' levels that are new or changed.
    pub async fn open(config: Config, campaigns: &[Campaign]) -> Result<Arc<Self>> {
        let lock = data_folder::lock(&config.data)?;
        let mut store = Store::open(&config.data).await?;
        store.write.set_quota(config.quota_bytes);
        store.refold_names().await.context("folding the stored names")?;
        catalog::shrink_stored_pictures(&store).await.context("shrinking the stored pictures")?;
        let clock = &config.clock;
        let scheduler = Scheduler::default();
        let budgets = CacheBudgets::of(config.cache_bytes);
        let metrics = Arc::default();
        let catalog = Arc::new(Catalog::install(&store, campaigns, clock.now()).await?);
        let access = Arc::new(Access::new(&store, &catalog, clock));
        let levels = Arc::new(Levels::new(&store, &catalog, &scheduler, budgets.levels, clock));
        let players = Arc::new(Players::new(&store, clock));
        let sessions =
            Arc::new(Sessions::new(&store, &access, &catalog, &levels, &scheduler, &config));
        let training =
            Arc::new(Training::new(&store, &levels, &sessions, campaigns, &scheduler, clock));
        let community = Arc::new(Community::new(&store, &access, &catalog, clock));
        let unfurls =
            Unfurls::new(&store, &access, &catalog, &community, &levels, &scheduler, &config);
        let live = store.read.clone();
        let analytics =
            Analytics::open(&config.data, live, levels.cache(), &scheduler, budgets.analytics);
        let analytics = Arc::new(analytics.await?);
        Ok(Arc::new(Self {
            site_id: site_id(&store.read.salt().await?),
            accounts: Accounts::new(&store, &players, &sessions, &analytics, &scheduler, clock)
                .into(),
            console: Console::new(&store, &analytics, &config).into(),
            dailies: Dailies::new(&store, &access, &levels, campaigns, &scheduler, clock).into(),
            groups: Groups::new(&store, &analytics, &community, clock).into(),
            insights: Insights::new(&store, &access, &analytics, &catalog, &community, &levels)
                .into(),
            lobby: Lobby::new(&access, &sessions, clock).into(),
            monitoring: Monitoring::new(&store, &analytics, &sessions, &metrics).into(),
            packs: Packs::new(&store, &access, &catalog, &community, &levels, clock).into(),
            pack_files: PackFiles::new(&access, &levels).into(),
            player_ratings: PlayerRatings::new(&store, clock).into(),
            profiles: Profiles::new(&store, &catalog, &training, clock).into(),
            ranking: Ranking::new(&store).into(),
            replays: Replays::new(&store, &access, &sessions, &scheduler, budgets.films, clock)
                .into(),
            site: Site::load(&store).await?.into(),
            config: config.into(),
            metrics,
            access,
            analytics,
            catalog,
            community,
            levels,
            players,
            sessions,
            scheduler: scheduler.into(),
            training,
            unfurls: unfurls.into(),
            store,
            lock,
        }))
    }

    /// While the site has no admin, a new link that makes one.
    pub async fn first_admin_link(&self, site: &str) -> Result<Option<String>> {
        Ok(self.accounts.first_admin_link(site).await?)
    }

    /// Brings up to date the contests and dailies whose time ran out with nobody looking, and
    /// erases what is unused or has been deleted.
    pub async fn sweep(&self) {
        if let Err(error) = self.sessions.sweep().await {
            tracing::error!(?error, "could not look for overdue contests");
        }
        if let Err(error) = self.dailies.release().await {
            tracing::error!(?error, "could not hand past dailies to analytics");
        }
        if let Err(error) = self.sessions.collect_revisions().await {
            tracing::error!(?error, "could not collect unused revisions");
        }
        if let Err(error) = self.store.finish_deletions(self.config.clock.now()).await {
            tracing::error!(?error, "could not finish deleting levels");
        }
        self.accounts.erase_traces().await;
    }

    /// Holds the write-ahead log for Litestream, and returns the task that has it checkpoint.
    pub async fn work_with_litestream(&self) -> Result<impl Future<Output = ()> + use<>> {
        let litestream = Litestream::hold_log(&self.store, &self.config.data).await;
        Ok(litestream.context("holding the log for Litestream")?.checkpoint_for_ever())
    }

    /// Makes today's and tomorrow's dailies, if they are missing.
    pub async fn prepare_dailies(&self) -> Result<()> {
        self.dailies.prepare().await
    }

    /// Prepares the dailies now, and again as each day begins.
    pub async fn keep_dailies(self: Arc<Self>) {
        self.dailies.keep_for_ever().await;
    }

    /// Makes puzzles for the players of training who have asked lately, and are running short.
    pub async fn top_up_puzzles(&self) {
        self.training.pool.top_up().await;
    }

    /// Tops up the puzzles whenever a player asks for one.
    pub async fn keep_puzzles(self: Arc<Self>) {
        self.training.pool.keep_for_ever().await;
    }

    /// Rates anew the levels whose difficulty an earlier release worked out.
    pub async fn update_ratings(self: Arc<Self>) {
        if let Err(error) = self.levels.update_ratings().await {
            tracing::error!(?error, "could not look for outdated ratings");
        }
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

fn site_id(salt: &[u8]) -> String {
    hex::encode(&Sha256::digest(salt)[..4])
}
