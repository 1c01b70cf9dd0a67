//! The real router on a database of its own, with a clock that the test controls.

use std::path::Path;
use std::sync::{Arc, LazyLock, RwLock};
use std::time::Duration;

use axum::Router;
use include_dir::{Dir, include_dir};
use serde_json::{Value, json};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, SqliteConnection};
use tempfile::TempDir;
use turnstone_server::platform::clock::{Clock, millis};
use turnstone_server::platform::config::{Config, Sandbox};
use turnstone_server::services::App;
use turnstone_server::services::catalog::shipped::{self, Campaign};
use turnstone_server::store::Reader;
use turnstone_shared::engine::contest::BotSkill;
use turnstone_shared::games;

use super::Client;

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../tests/levels");

pub fn test_level_file(path: &str) -> Option<&'static str> {
    LEVELS.get_file(path)?.contents_utf8()
}

/// Small levels, which stay as they are when the shipped ones are tuned.
pub fn test_campaigns() -> &'static [Campaign] {
    static CAMPAIGNS: LazyLock<Vec<Campaign>> =
        LazyLock::new(|| shipped::read_campaigns(&test_level_file).unwrap());
    &CAMPAIGNS
}

pub struct Server {
    pub config: Config,
    pub app: Arc<App>,
    /// Shared with the clients, so that they outlive a restart.
    router: Arc<RwLock<Router>>,
    _folder: TempDir,
}

impl Server {
    pub async fn start() -> Self {
        Self::start_with(test_campaigns(), |_| {}).await
    }

    pub async fn start_with(campaigns: &[Campaign], adjust: impl FnOnce(&mut Config)) -> Self {
        let folder = TempDir::new().unwrap();
        let mut config = Config {
            data: folder.path().to_owned(),
            public_url: None,
            rate_limits: false,
            join_code: None,
            cache_bytes: 1 << 20,
            quota_bytes: 128 << 20,
            claim_after: Duration::from_mins(5),
            sandbox: Sandbox {
                program: env!("CARGO_BIN_EXE_turnstone").into(),
                time: Duration::from_secs(2),
                background_time: Duration::from_mins(10),
                memory_mib: 256,
            },
            clock: Clock::default(),
        };
        adjust(&mut config);
        let app = App::open(config.clone(), campaigns).await.unwrap();
        let router =
            Arc::new(RwLock::new(turnstone_server::http::router(&app, &turnstone::CLIENT)));
        Self { config, app, router, _folder: folder }
    }

    pub async fn restart(&mut self) {
        self.restart_with(test_campaigns()).await;
    }

    pub async fn restart_with(&mut self, campaigns: &[Campaign]) {
        self.app.close().await.unwrap();
        self.app = App::open(self.config.clone(), campaigns).await.unwrap();
        *self.router.write().unwrap() =
            turnstone_server::http::router(&self.app, &turnstone::CLIENT);
    }

    pub fn data(&self) -> &Path {
        &self.config.data
    }

    pub fn pass_seconds(&self, seconds: u64) {
        self.config.clock.set(self.config.clock.now() + millis(Duration::from_secs(seconds)));
    }

    /// A client without a token.
    pub fn visitor(&self) -> Client {
        Client::new(Arc::clone(&self.router))
    }

    pub async fn guest(&self) -> Client {
        let guest = self.visitor().post("/guests", json!({})).await.created();
        self.visitor().with_token(guest["token"].as_str().unwrap())
    }

    /// A connection behind the server's back, to look at the database or to spoil it.
    pub async fn database(&self) -> SqliteConnection {
        let file = self.data().join("turnstone.db");
        SqliteConnectOptions::new().filename(file).connect().await.unwrap()
    }

    /// What a bot would play next in a contest, worked out from the stored log.
    pub async fn sensible_move(&self, id: &str) -> Value {
        self.bot_move(id, BotSkill::Easy).await
    }

    pub async fn bot_move(&self, id: &str, skill: BotSkill) -> Value {
        let store = Reader::open(self.data()).await.unwrap();
        let session = store.session(&id.into()).await.unwrap().unwrap();
        let revision = store.revision(session.setup.revision).await.unwrap();
        let replay = session.replay(&revision, store.log(session.key).await.unwrap());
        store.close().await;
        games::verify_replay(&replay).unwrap().as_contest().unwrap().bot_move(skill).unwrap()
    }
}
