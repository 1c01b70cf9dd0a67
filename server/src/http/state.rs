//! What handlers can ask for with `State`. Each names the services that it needs.

use std::sync::Arc;

use axum::extract::{FromRef, State};

use super::cookies::Cookies;
use super::rate_limits::RateLimits;
use crate::platform::config::Config;
use crate::platform::scheduler::Scheduler;
use crate::services::App;
use crate::services::access::Access;
use crate::services::accounts::{Accounts, Players};
use crate::services::analytics::Console;
use crate::services::catalog::Catalog;
use crate::services::community::Community;
use crate::services::dailies::Dailies;
use crate::services::groups::Groups;
use crate::services::insights::Insights;
use crate::services::levels::{Levels, PackFiles};
use crate::services::lobby::Lobby;
use crate::services::monitoring::Monitoring;
use crate::services::packs::Packs;
use crate::services::play::Sessions;
use crate::services::player_ratings::PlayerRatings;
use crate::services::profiles::Profiles;
use crate::services::ranking::Ranking;
use crate::services::replays::Replays;
use crate::services::site::Site;
use crate::services::training::Training;
use crate::services::unfurls::Unfurls;

/// The extractor of one service.
pub type Service<T> = State<Arc<T>>;

/// Each request clones it many times.
#[derive(Clone)]
pub struct AppState(Arc<Parts>);

struct Parts {
    app: Arc<App>,
    cookies: Arc<Cookies>,
    limits: Arc<RateLimits>,
}

impl AppState {
    pub fn new(app: &Arc<App>) -> Self {
        let limits = RateLimits::new(app.config.rate_limits, &app.config.clock);
        let cookies = Cookies::new(&app.site_id, &app.config);
        Self(Arc::new(Parts {
            app: Arc::clone(app),
            cookies: cookies.into(),
            limits: limits.into(),
        }))
    }
}

macro_rules! parts {
    ($($part:ty: $($field:ident).+,)+) => {$(
        impl FromRef<AppState> for Arc<$part> {
            fn from_ref(state: &AppState) -> Self {
                Arc::clone(&state.0.$($field).+)
            }
        }
    )+};
}

parts! {
    Access: app.access,
    Accounts: app.accounts,
    Catalog: app.catalog,
    Community: app.community,
    Config: app.config,
    Console: app.console,
    Cookies: cookies,
    Dailies: app.dailies,
    Groups: app.groups,
    Insights: app.insights,
    Levels: app.levels,
    Lobby: app.lobby,
    Monitoring: app.monitoring,
    Packs: app.packs,
    PackFiles: app.pack_files,
    PlayerRatings: app.player_ratings,
    Players: app.players,
    Profiles: app.profiles,
    Ranking: app.ranking,
    RateLimits: limits,
    Replays: app.replays,
    Scheduler: app.scheduler,
    Sessions: app.sessions,
    Site: app.site,
    Training: app.training,
    Unfurls: app.unfurls,
}
