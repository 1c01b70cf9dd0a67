//! Takes one batch of the feed into the analytics database.
//!
//! Each session goes on from its [`Tracker`], or from its start if that has been forgotten. One
//! that needs more than a moment joins a backlog, whose first session gets a little more work with
//! every batch. So no session holds up the others.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::batch::{Batch, ENTRIES_OF_A_SESSION};
use super::database::{Database, Update};
use super::source::Source;
use super::tracker::{Subject, Tracker};
use crate::platform::lru::Lru;
use crate::platform::scheduler::Work;
use crate::store::{Feed, FeedCursor, FeedSession, KeyedSession, Stretch};

const TIME_FOR_A_SESSION: Duration = Duration::from_millis(50);
const TIME_FOR_THE_BACKLOG: Duration = Duration::from_millis(200);

pub struct Intake<'a> {
    pub source: Source,
    pub trackers: &'a Lru<i64, Tracker>,
    pub salt: &'a [u8],
    pub work: &'a mut Work,
}

enum Outcome {
    UpToDate,
    /// It has come so far in a log of this length.
    Behind {
        reached: u32,
        length: u32,
    },
    Unreadable(anyhow::Error),
}

impl Intake<'_> {
    pub fn take(mut self, database: &mut Database, from: FeedCursor, feed: &Feed) -> Result<()> {
        let followed = |session| self.trackers.peek(&session, Tracker::length).unwrap_or(0);
        let Batch { sessions, changed, to } =
            Batch::choose(from, feed, |session| database.actions_of(session), followed)?;
        let Some(update) = database.update(from, to)? else { return Ok(()) };
        changed.iter().try_for_each(|&session| update.forget_attempts(session))?;

        // It is taken first and put back last, so that no other can push it out of the cache.
        let oldest = update.first_in_backlog()?;
        let oldest = oldest.map(|(session, goal)| (session, goal, self.trackers.take(&session)));
        let held_up = update.held_up()?;
        let fresh = sessions.into_iter().filter(|session| !held_up.contains(session));
        let fresh: Vec<_> = fresh.map(|session| (session, self.trackers.take(&session))).collect();
        for (session, outcome) in self.advance_all(&update, fresh, TIME_FOR_A_SESSION)? {
            settle(&update, session, outcome, 0)?;
        }
        if let Some((session, goal, tracker)) = oldest {
            let done = self.advance_all(&update, vec![(session, tracker)], TIME_FOR_THE_BACKLOG)?;
            match done.into_iter().next() {
                None | Some((_, Outcome::UpToDate)) => update.leave_backlog(session)?,
                Some((_, outcome)) => settle(&update, session, outcome, goal)?,
            }
        }
        update.commit()
    }

    /// The sessions must be in order. Those that analysts may not see are left out, and lose any
    /// rows that they had.
    fn advance_all(
        &mut self,
        update: &Update,
        mut trackers: Vec<(i64, Option<Tracker>)>,
        time_each: Duration,
    ) -> Result<Vec<(i64, Outcome)>> {
        let stretch = |(session, tracker): &(i64, Option<Tracker>)| Stretch {
            session: *session,
            after: tracker.as_ref().map_or(0, Tracker::length),
            most: ENTRIES_OF_A_SESSION,
        };
        let stretches: Vec<_> = trackers.iter().map(stretch).collect();
        let mut sessions = self.source.sessions(&stretches, self.work)?;
        let shown: HashSet<i64> = sessions.iter().map(|&(key, _)| key).collect();
        for Stretch { session, .. } in stretches.iter().filter(|it| !shown.contains(&it.session)) {
            update.remove(*session)?;
        }
        // Together, the sessions of a level need it loaded only once.
        sessions.sort_by_key(|(_, it)| it.as_ref().ok().map(|session| session.setup.revision));
        let advance = |(key, session): KeyedSession| {
            let place = trackers.binary_search_by_key(&key, |&(session, _)| session);
            let tracker = place.ok().and_then(|place| trackers[place].1.take());
            Ok(match session {
                Ok(session) => (key, self.advance(update, &session, tracker, time_each)?),
                Err(error) => (key, Outcome::Unreadable(error.into())),
            })
        };
        sessions.into_iter().map(advance).collect()
    }

    fn advance(
        &mut self,
        update: &Update,
        session: &FeedSession,
        tracker: Option<Tracker>,
        time: Duration,
    ) -> Result<Outcome> {
        let subject = match self.source.revision(&session.setup, self.work)? {
            Ok(revision) => Subject { session, revision, salt: self.salt },
            Err(error) => return Ok(Outcome::Unreadable(error)),
        };
        let mut tracker = tracker.unwrap_or_else(|| Tracker::start(&subject));
        let length = session.length;
        let stored = update.actions_of(session.key)?;
        if tracker.length() > stored {
            // The database has lost rows since the tracker made them.
            return Ok(Outcome::Behind { reached: 0, length });
        }
        if session.entries.is_empty() && tracker.length() != length {
            return Ok(Outcome::Unreadable(anyhow!("its log has a gap")));
        }

        let mut writer = update.entry_writer()?;
        let time_is_up = self.work.spent() + time;
        for entry in &session.entries {
            let rows = catch_unwind(AssertUnwindSafe(|| tracker.follow(&subject, entry)));
            match rows.unwrap_or_else(|_| Err(anyhow!("the rules panicked"))) {
                Ok(rows) if rows.action.number > stored => writer.put(&rows)?,
                Ok(_) => {}
                Err(error) => return Ok(Outcome::Unreadable(error)),
            }
            self.work.check()?;
            if self.work.spent() >= time_is_up {
                break;
            }
        }
        let reached = tracker.length();
        if reached >= stored {
            update.put_session(&tracker.sum_up(&subject, update.attempts_of(session.key)?))?;
        }
        let weight = tracker.weight();
        self.trackers.insert(session.key, tracker, weight);
        Ok(if reached < length { Outcome::Behind { reached, length } } else { Outcome::UpToDate })
    }
}

/// A session stays first in the backlog until it reaches its goal, which is the length that its log
/// had when it joined. If it has been played on since, it then joins again at the end.
fn settle(update: &Update, session: i64, outcome: Outcome, goal: u32) -> Result<()> {
    match outcome {
        Outcome::Behind { reached, length } if reached >= goal => {
            update.join_backlog(session, length)
        }
        Outcome::Behind { .. } | Outcome::UpToDate => Ok(()),
        Outcome::Unreadable(error) => {
            let reason = format!("{error:#}");
            tracing::error!(
                session,
                reason,
                "a session cannot be read, and is left out of analytics"
            );
            update.set_aside(session, &reason)
        }
    }
}
