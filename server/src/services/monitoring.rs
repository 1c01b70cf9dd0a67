//! What an operator's tools ask of the server.

use std::sync::Arc;

use super::access::Operator;
use super::analytics::Analytics;
use super::play::Sessions;
use crate::platform::error::Result;
use crate::platform::metrics::{Metrics, Readings};
use crate::store::Store;

pub struct Monitoring {
    store: Store,
    analytics: Arc<Analytics>,
    sessions: Arc<Sessions>,
    metrics: Arc<Metrics>,
}

impl Monitoring {
    pub fn new(
        store: &Store,
        analytics: &Arc<Analytics>,
        sessions: &Arc<Sessions>,
        metrics: &Arc<Metrics>,
    ) -> Self {
        Self {
            store: store.clone(),
            analytics: analytics.clone(),
            sessions: sessions.clone(),
            metrics: metrics.clone(),
        }
    }

    /// A full disk leaves this healthy: games can still be read, and a restart would mend nothing.
    pub async fn check_health(&self) -> Result<()> {
        Ok(self.store.read.ping().await?)
    }

    /// In Prometheus's format.
    pub async fn metrics(&self, _: &Operator) -> Result<String> {
        let (cached_sessions, cached_bytes) = self.sessions.cache_usage();
        let followed = self.analytics.entries_followed().await;
        let log_entries = self.store.read.end_of_feed().await?.entry;
        Ok(self.metrics.report(&Readings {
            log_entries,
            analytics_backlog: followed.ok().map(|followed| log_entries - followed),
            database_bytes: self.store.read.bytes().await?,
            waiting_writes: self.store.write.waiting(),
            cached_sessions,
            cached_bytes,
        })?)
    }
}
