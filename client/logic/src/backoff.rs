//! The pauses between tries at a request that keeps failing.

const FIRST_MILLIS: u32 = 250;
const LONGEST_MILLIS: u32 = 3_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Backoff {
    latest_millis: u32,
}

impl Backoff {
    /// Each pause is twice the last, up to a limit.
    pub fn next_millis(&mut self) -> u32 {
        self.latest_millis = (self.latest_millis * 2).clamp(FIRST_MILLIS, LONGEST_MILLIS);
        self.latest_millis
    }
}
