//! Queries that outlast a request. One runs at a time, and their rows are kept in memory.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context;
use tokio::sync::watch;
use tokio::task::JoinSet;
use turnstone_shared::api::{BackgroundQuery, BackgroundQueryId, Query, QueryState, Rows};
use turnstone_shared::core::json::{Json, json, parse};

use super::sandbox::Job;
use super::{Console, process};
use crate::platform::error::{Error, Result};
use crate::platform::random;
use crate::services::access::Analyst;
use crate::store::PlayerKey;

const MOST_EACH: usize = 4;
const MOST_IN_ALL: usize = 12;
/// From when it was sent.
const KEPT_FOR: Duration = Duration::from_hours(24);
const NO_QUERY: Error = Error::NotFound("background query");

#[derive(Default)]
pub struct Background {
    /// The oldest first.
    entries: Mutex<Vec<Entry>>,
    turn: Arc<tokio::sync::Mutex<()>>,
}

struct Entry {
    id: BackgroundQueryId,
    owner: PlayerKey,
    query: Query,
    sent_at: i64,
    progress: watch::Receiver<Progress>,
    /// Dropping it ends the query.
    _task: JoinSet<()>,
}

#[derive(Default)]
struct Progress {
    began: Option<Instant>,
    steps: u64,
    /// How long it took, and its rows or its error. As text, rows take a fraction of the memory.
    end: Option<(Duration, Result<Json, String>)>,
}

impl Console {
    /// To make room, it forgets the oldest that has ended.
    pub async fn start(&self, analyst: &Analyst, query: Query) -> Result<BackgroundQuery> {
        let job = self.job(query.clone()).await?;
        let job = Job { time: self.sandbox.background_time, is_background: true, ..job };
        let owner = analyst.key();
        let mut entries = self.entries();
        let too_many =
            Error::TooMany { what: "unfinished background queries", most: MOST_EACH as u32 };
        make_room(&mut entries, MOST_EACH, |entry| entry.owner == owner).ok_or(too_many)?;
        make_room(&mut entries, MOST_IN_ALL, |_| true).ok_or(Error::Overloaded)?;

        let (report, progress) = watch::channel(Progress::default());
        let mut task = JoinSet::new();
        task.spawn(run(self.sandbox.program.clone(), job, self.background.turn.clone(), report));
        let entry = Entry {
            id: random::id(),
            owner,
            query,
            sent_at: self.clock.now(),
            progress,
            _task: task,
        };
        let started = entry.describe();
        entries.push(entry);
        Ok(started)
    }

    /// The caller's own, the newest first.
    pub fn background_queries(&self, analyst: &Analyst) -> Vec<BackgroundQuery> {
        let entries = self.entries();
        entries.iter().rev().filter(|it| it.owner == analyst.key()).map(Entry::describe).collect()
    }

    pub fn background_query(
        &self,
        analyst: &Analyst,
        id: &BackgroundQueryId,
    ) -> Result<BackgroundQuery> {
        let entries = self.entries();
        Ok(entries[place_of(&entries, analyst, id)?].describe())
    }

    pub fn background_rows(&self, analyst: &Analyst, id: &BackgroundQueryId) -> Result<Rows> {
        let entries = self.entries();
        let progress = entries[place_of(&entries, analyst, id)?].progress.borrow();
        match &progress.end {
            Some((_, Ok(rows))) => Ok(parse(rows).context("reading kept rows")?),
            Some((_, Err(reason))) => Err(Error::BadQuery(reason.clone())),
            None => Err(Error::QueryRunning),
        }
    }

    /// Stops a query if it has not ended, and forgets it.
    pub fn cancel(&self, analyst: &Analyst, id: &BackgroundQueryId) -> Result<()> {
        let mut entries = self.entries();
        let place = place_of(&entries, analyst, id)?;
        entries.remove(place);
        Ok(())
    }

    fn entries(&self) -> MutexGuard<'_, Vec<Entry>> {
        let mut entries = self.background.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let oldest = self.clock.now() - KEPT_FOR.as_millis() as i64;
        entries.retain(|entry| entry.sent_at > oldest);
        entries
    }
}

fn place_of(entries: &[Entry], analyst: &Analyst, id: &BackgroundQueryId) -> Result<usize> {
    entries.iter().position(|it| it.id == *id && it.owner == analyst.key()).ok_or(NO_QUERY)
}

/// Leaves fewer than `most` of those that count. `None` if none of them has ended.
fn make_room(entries: &mut Vec<Entry>, most: usize, counts: impl Fn(&Entry) -> bool) -> Option<()> {
    if entries.iter().filter(|entry| counts(entry)).count() >= most {
        let has_ended = |entry: &Entry| counts(entry) && entry.progress.borrow().end.is_some();
        entries.remove(entries.iter().position(has_ended)?);
    }
    Some(())
}

async fn run(
    program: PathBuf,
    job: Job,
    turn: Arc<tokio::sync::Mutex<()>>,
    report: watch::Sender<Progress>,
) {
    let _turn = turn.lock().await;
    let began = Instant::now();
    report.send_modify(|progress| progress.began = Some(began));
    let count = |steps| report.send_modify(|progress| progress.steps = steps);
    let answer = process::run(&program, &job, count).await.unwrap_or_else(|error| {
        tracing::error!(?error, "a background query failed");
        Err(Error::Internal(error).to_string())
    });
    let end = (began.elapsed(), answer.map(|rows| json(&rows)));
    report.send_modify(|progress| progress.end = Some(end));
}

impl Entry {
    fn describe(&self) -> BackgroundQuery {
        let Progress { began, steps, end } = &*self.progress.borrow();
        let (state, time, error) = match (began, end) {
            (_, Some((time, Ok(_)))) => (QueryState::Done, *time, None),
            (_, Some((time, Err(reason)))) => (QueryState::Failed, *time, Some(reason.clone())),
            (Some(began), None) => (QueryState::Running, began.elapsed(), None),
            (None, None) => (QueryState::Waiting, Duration::ZERO, None),
        };
        BackgroundQuery {
            id: self.id.clone(),
            query: self.query.clone(),
            state,
            millis: time.as_millis() as u32,
            steps: *steps,
            error,
        }
    }
}
