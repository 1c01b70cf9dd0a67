//! Moving a collection with its levels out of the site and into it, as a pack file.

mod export;
mod import;
mod placing;
mod reading;

use std::sync::Arc;

use anyhow::Context;
use turnstone_shared::api::pack_file::level_title;

pub use self::reading::check_pack;
use self::reading::refusal;
use super::Levels;
use crate::platform::clock::Clock;
use crate::platform::error::Error;
use crate::platform::scheduler::Scheduler;
use crate::services::access::Access;
use crate::services::catalog::Catalog;
use crate::services::catalog::shipped::Campaign;
use crate::store::Store;

/// A command loads each level once.
const COMMAND_CACHE_BYTES: usize = 1 << 20;

pub struct PackFiles {
    access: Arc<Access>,
    levels: Arc<Levels>,
}

impl PackFiles {
    pub fn new(access: &Arc<Access>, levels: &Arc<Levels>) -> Self {
        Self { access: access.clone(), levels: levels.clone() }
    }

    /// For a command, which may run beside a server of the same release.
    pub async fn standalone(store: &Store, campaigns: &[Campaign]) -> anyhow::Result<Self> {
        let clock = Clock::default();
        let catalog = Arc::new(Catalog::install(store, campaigns, clock.now()).await?);
        let access = Access::new(store, &catalog, &clock);
        let scheduler = Scheduler::default();
        let levels = Levels::new(store, &catalog, &scheduler, COMMAND_CACHE_BYTES, &clock);
        Ok(Self { access: access.into(), levels: levels.into() })
    }

    pub fn access(&self) -> &Access {
        &self.access
    }

    /// Returns once every level that has been imported has its difficulty.
    pub async fn finish_rating(&self) -> anyhow::Result<()> {
        self.levels.update_ratings().await.context("rating the levels")
    }
}

/// Has a refusal say which of a pack's levels it is about.
fn naming(index: usize, name: &str) -> impl Fn(Error) -> Error {
    move |cause| {
        if cause.is_server_failure() {
            return cause;
        }
        Error::InPack { level: level_title(index, name), cause: Box::new(cause) }
    }
}
