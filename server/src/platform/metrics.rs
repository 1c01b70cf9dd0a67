//! Figures for Prometheus. `docs/deployment.md` lists them.

use anyhow::Result;
use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;

pub const MEDIA_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const BUCKET_SECONDS: [f64; 9] = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 5.0];

/// What is counted as it happens.
pub struct Metrics {
    requests: Family<RequestLabels, Histogram>,
    problems: Family<[(&'static str, String); 1], Counter>,
    pub connections: Gauge,
    pub refused_connections: Counter,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct RequestLabels {
    pub method: &'static str,
    pub route: String,
    pub status: u16,
}

/// What is looked up only when someone asks, and so costs a move nothing.
pub struct Readings {
    pub log_entries: i64,
    /// `None` while the analytics database cannot be read.
    pub analytics_backlog: Option<i64>,
    pub database_bytes: i64,
    pub waiting_writes: usize,
    pub cached_sessions: usize,
    pub cached_bytes: usize,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            requests: Family::new_with_constructor(|| Histogram::new(BUCKET_SECONDS)),
            problems: Family::default(),
            connections: Gauge::default(),
            refused_connections: Counter::default(),
        }
    }
}

impl Metrics {
    pub fn count_request(&self, labels: &RequestLabels, seconds: f64, problem: Option<&str>) {
        self.requests.get_or_create(labels).observe(seconds);
        if let Some(code) = problem {
            self.problems.get_or_create(&[("code", code.to_owned())]).inc();
        }
    }

    pub fn report(&self, now: &Readings) -> Result<String> {
        let mut all = Registry::with_prefix("turnstone");
        let size = |count: usize| ConstGauge::new(count as i64);
        all.register("build", "The release", Info::new([("version", env!("CARGO_PKG_VERSION"))]));
        all.register("request_duration_seconds", "Time to begin a reply", self.requests.clone());
        all.register("problems", "Replies that were problem documents", self.problems.clone());
        all.register("connections", "Open connections", self.connections.clone());
        all.register("refused_connections", "Past a limit", self.refused_connections.clone());
        let log_entries = ConstCounter::new(now.log_entries.unsigned_abs());
        all.register("log_entries", "Actions stored", log_entries);
        all.register("waiting_writes", "Writes waiting for the disk", size(now.waiting_writes));
        all.register("database_bytes", "Size of the database", ConstGauge::new(now.database_bytes));
        all.register("cached_sessions", "Sessions in memory", size(now.cached_sessions));
        all.register("cached_bytes", "Their estimated size", size(now.cached_bytes));
        if let Some(backlog) = now.analytics_backlog.map(ConstGauge::new) {
            all.register("analytics_backlog", "Actions that analytics has yet to read", backlog);
        }

        let mut report = String::new();
        text::encode(&mut report, &all)?;
        Ok(report)
    }
}
