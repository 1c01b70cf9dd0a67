//! The server's time, in milliseconds since 1970.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tokio::sync::watch;

/// The system's clock, which a test can set. Clones keep the same time.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    ahead: watch::Sender<i64>,
}

impl Clock {
    pub fn now(&self) -> i64 {
        let system = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        millis(system) + *self.ahead.borrow()
    }

    /// The clock runs on from this time.
    pub fn set(&self, time: i64) {
        let change = time - self.now();
        self.ahead.send_modify(|ahead| *ahead += change);
    }

    pub async fn sleep_until(&self, time: i64) {
        let mut wound = self.ahead.subscribe();
        while let Ok(left @ 1..) = u64::try_from(time - self.now()) {
            tokio::time::timeout(Duration::from_millis(left), wound.changed()).await.ok();
        }
    }
}

pub const fn millis(duration: Duration) -> i64 {
    duration.as_millis() as i64
}
