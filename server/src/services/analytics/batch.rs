//! Chooses the sessions that the follower reads next.
//!
//! A session is always read whole. So one that was read beyond the cursor need not be read again,
//! and a batch is bounded by the lengths of its sessions rather than by its rows of the feed.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::store::{Feed, FeedCursor, SessionActivity};

/// Each half of the feed stops at the session that brings it to so many entries.
const ENTRIES_IN_MEMORY: u32 = 10_000;

pub struct Batch {
    pub sessions: Vec<i64>,
    /// Where the follower stands once they are stored.
    pub to: FeedCursor,
}

impl Batch {
    /// `stored` says how many of a session's actions the database has.
    pub fn choose(
        from: FeedCursor,
        feed: &Feed,
        stored: impl Fn(i64) -> Result<u32>,
    ) -> Result<Self> {
        let mut sessions = BTreeSet::new();
        let mut follow = |activities: &[SessionActivity], mut cursor: i64| {
            let mut entries = 0;
            for activity in activities {
                if entries >= ENTRIES_IN_MEMORY {
                    return Ok(activity.first - 1);
                }
                let is_new = match activity.number {
                    Some(number) => number > stored(activity.session)?,
                    None => true,
                };
                if is_new && sessions.insert(activity.session) {
                    entries += activity.length;
                }
                cursor = cursor.max(activity.last);
            }
            anyhow::Ok(cursor)
        };
        let entry = follow(&feed.entries, from.entry)?;
        let change = follow(&feed.changes, from.change)?;
        Ok(Self { sessions: sessions.into_iter().collect(), to: FeedCursor { entry, change } })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FROM: FeedCursor = FeedCursor { entry: 100, change: 10 };

    fn activity(
        session: i64,
        [first, last]: [i64; 2],
        number: Option<u32>,
        length: u32,
    ) -> SessionActivity {
        SessionActivity { first, last, session, number, length }
    }

    #[test]
    fn entries_that_are_stored_are_passed_over_but_changes_never() {
        let feed = Feed {
            entries: vec![activity(1, [101, 109], Some(5), 9), activity(2, [102, 104], Some(6), 6)],
            changes: vec![activity(3, [11, 11], None, 5)],
        };
        let batch = Batch::choose(FROM, &feed, |_| Ok(5)).unwrap();
        assert_eq!((batch.sessions, batch.to), (vec![2, 3], FeedCursor { entry: 109, change: 11 }));
    }

    #[test]
    fn a_full_batch_ends_before_the_first_session_that_it_leaves_out() {
        let long = |session, keys| activity(session, keys, Some(1), ENTRIES_IN_MEMORY / 2);
        let entries = vec![long(1, [101, 190]), long(2, [102, 191]), long(3, [105, 192])];
        let batch = Batch::choose(FROM, &Feed { entries, changes: vec![] }, |_| Ok(0)).unwrap();
        assert_eq!((batch.sessions, batch.to), (vec![1, 2], FeedCursor { entry: 104, ..FROM }));
    }
}
