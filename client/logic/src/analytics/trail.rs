//! The positions that someone has clicked through in the explorer, as its address holds them.

use std::fmt::{self, Display};

use turnstone_shared::api::{Example, PositionRequest, ReplayRef};

/// Earlier steps are forgotten, so that the address stays short.
const LONGEST: usize = 100;

/// Each step is a session, and how many of its actions lead to the position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trail(Vec<(i64, u32)>);

impl Trail {
    /// The key of an address that holds one.
    pub const KEY: &str = "trail";

    pub fn at(session: i64, after: u32) -> Self {
        Self(vec![(session, after)])
    }

    /// Passes over any step that makes no sense.
    pub fn read(text: &str) -> Self {
        let step = |text: &str| {
            let (session, after) = text.split_once('_')?;
            Some((session.parse().ok()?, after.parse().ok()?))
        };
        Self(text.split('.').filter_map(step).collect())
    }

    pub fn go_on(&mut self, Example { replay, action }: &Example) {
        if let ReplayRef::Alias(session) = *replay {
            self.0.push((session, *action));
            self.0.drain(..self.0.len().saturating_sub(LONGEST));
        }
    }

    pub fn go_back(&mut self) {
        self.0.pop();
    }

    pub fn is_at_start(&self) -> bool {
        self.0.is_empty()
    }

    pub fn request(&self, solve: bool) -> PositionRequest {
        let (session, after) = self.0.last().copied().unzip();
        PositionRequest { session, after: after.unwrap_or(0), solve }
    }
}

impl Display for Trail {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let steps = self.0.iter().map(|(session, after)| format!("{session}_{after}"));
        f.write_str(&steps.collect::<Vec<_>>().join("."))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trail_is_read_back_and_retraced() {
        let mut trail = Trail::read("12_1.x._");
        trail.go_on(&Example { replay: ReplayRef::Alias(7), action: 2 });
        assert_eq!(trail.to_string(), "12_1.7_2");
        assert_eq!(
            trail.request(true),
            PositionRequest { session: Some(7), after: 2, solve: true }
        );
        trail.go_back();
        assert_eq!(trail, Trail::at(12, 1));
        trail.go_back();
        assert_eq!(trail.request(false), PositionRequest::default());
    }
}
