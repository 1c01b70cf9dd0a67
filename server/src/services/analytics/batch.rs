//! Chooses the sessions that the follower reads next.
//!
//! A session is read up to its end, even beyond the cursor, and is then not read again for those
//! entries. So a batch is bounded by what its sessions have unread, and not by its rows of the feed.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::store::{Feed, FeedCursor, SessionActivity};

/// Each half of the feed stops at the session that brings it to so many entries.
const ENTRIES_IN_MEMORY: u32 = 10_000;
/// The most that one batch reads of a session.
pub const ENTRIES_OF_A_SESSION: u32 = 5_000;

pub struct Batch {
    /// In order.
    pub sessions: Vec<i64>,
    /// Those of them that have changed outside their logs.
    pub changed: Vec<i64>,
    /// Where the follower stands once they are stored.
    pub to: FeedCursor,
}

impl Batch {
    /// `stored` says how many of a session's actions the database has, and `followed` how many need
    /// not be read again.
    pub fn choose(
        from: FeedCursor,
        feed: &Feed,
        stored: impl Fn(i64) -> Result<u32>,
        followed: impl Fn(i64) -> u32,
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
                    let unread = activity.length.saturating_sub(followed(activity.session));
                    entries += unread.min(ENTRIES_OF_A_SESSION);
                }
                cursor = cursor.max(activity.last);
            }
            anyhow::Ok(cursor)
        };
        let entry = follow(&feed.entries, from.entry)?;
        let change = follow(&feed.changes, from.change)?;
        let changes = feed.changes.iter().take_while(|activity| activity.first <= change);
        let changed = changes.map(|activity| activity.session).collect();
        Ok(Self {
            sessions: sessions.into_iter().collect(),
            changed,
            to: FeedCursor { entry, change },
        })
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
        let batch = Batch::choose(FROM, &feed, |_| Ok(5), |_| 0).unwrap();
        assert_eq!((batch.sessions, batch.to), (vec![2, 3], FeedCursor { entry: 109, change: 11 }));
        assert_eq!(batch.changed, [3]);
    }

    #[test]
    fn a_full_batch_ends_before_the_first_session_that_it_leaves_out() {
        let long = |session, keys| activity(session, keys, Some(1), ENTRIES_IN_MEMORY / 2);
        let entries = vec![long(1, [101, 190]), long(2, [102, 191]), long(3, [105, 192])];
        let batch =
            Batch::choose(FROM, &Feed { entries, changes: vec![] }, |_| Ok(0), |_| 0).unwrap();
        assert_eq!((batch.sessions, batch.to), (vec![1, 2], FeedCursor { entry: 104, ..FROM }));
    }
}
