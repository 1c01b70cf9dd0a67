//! Plays stored attempts again: to find where each was lost, and to see what an edit does to them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context;
use serde_json::Value;
use turnstone_shared::api::{Example, FatalMove, Impact, MarkKind, NoReturn, Outlook, ReplayRef};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::{Seat, Setup, Status};
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::engine::replay::Entry;
use turnstone_shared::engine::search::{AnySolver, Budget};

use super::attempts::{AttemptOutcome, divide};
use super::follower::load_revisions;
use super::reports::{self, Sampled};
use super::{Analytics, Outlooks, Scope};
use crate::platform::error::{Error, Result};
use crate::store::FeedSession;

const FAILURES_SAMPLED: usize = 200;
const ATTEMPTS_RERUN: usize = 500;
const EXAMPLES: usize = 5;
/// No search starts after this, so that one request is answered within seconds.
const SEARCH_TIME: Duration = Duration::from_secs(4);
const SEARCH: Budget = Budget { nodes: 300_000, bytes: 64 << 20 };

/// Sampled attempts, with the sessions that they are in.
struct Sample {
    attempts: Vec<Sampled>,
    sessions: Vec<FeedSession>,
}

/// An attempt with the moves that led to its end, each with its index in the log.
struct SampledLine<'a> {
    attempt: &'a Sampled,
    session: &'a FeedSession,
    moves: Vec<(usize, &'a Entry)>,
}

impl Sample {
    fn lines(&self) -> impl Iterator<Item = SampledLine<'_>> {
        self.attempts.iter().filter_map(|attempt| {
            let session = self.sessions.iter().find(|session| session.key == attempt.session)?;
            let line = divide(&session.log).into_iter().nth(attempt.attempt as usize - 1)?.line;
            let moves = line.into_iter().map(|index| (index, &session.log[index]));
            Some(SampledLine {
                attempt,
                session,
                moves: moves.filter(|(_, entry)| MarkKind::of(entry) == MarkKind::Move).collect(),
            })
        })
    }
}

impl SampledLine<'_> {
    fn example(&self, index: usize) -> Example {
        Example { replay: ReplayRef::Alias(self.session.key), action: index as u32 + 1 }
    }
}

enum Finding {
    /// No win was left after the entry at this index.
    Fatal(usize),
    Winnable,
    Unknown,
    OutOfTime,
}

impl Analytics {
    pub async fn points_of_no_return(&self, scope: Scope) -> Result<NoReturn> {
        let sample =
            self.gather(scope, "outcome <> 'won' AND last_action > 0", FAILURES_SAMPLED).await?;
        let revisions = load_revisions(&self.live, &sample.sessions).await?;
        let outlooks = Arc::clone(&self.outlooks);
        let search = move || {
            let mut report = NoReturn::default();
            let mut fatal = Vec::new();
            let deadline = Instant::now() + SEARCH_TIME;
            for sampled in sample.lines() {
                let solver = revisions.of(sampled.session).level.solver().ok_or(Error::NoSolver)?;
                report.sample += 1;
                let is_proven = revisions.of(sampled.session).record.par.is_some();
                match find_fatal_move(&sampled, &*solver, is_proven, &outlooks, deadline) {
                    Finding::Fatal(index) => {
                        fatal.push((sampled.session.key, sampled.example(index)))
                    }
                    Finding::Winnable => report.winnable += 1,
                    Finding::Unknown => report.unknown += 1,
                    Finding::OutOfTime => report.pending += 1,
                }
            }
            Ok((report, fatal))
        };
        let (report, fatal) = self.slow_workers.run(search).await?;
        Ok(NoReturn { points: self.read(move |db| group_by_cell(db, fatal)).await?, ..report })
    }

    /// Plays the latest wins and losses in the scope on another level.
    pub async fn impact(&self, scope: Scope, draft: Arc<dyn AnyLevel>) -> Result<Impact> {
        // A game that was resigned or claimed did not end on the board, so an edit cannot change it.
        let played_out =
            "outcome IN ('won', 'lost') AND coalesce(cause, '') NOT IN ('resigned', 'claimed')";
        let sample = self.gather(scope, played_out, ATTEMPTS_RERUN).await?;
        let compare = move || {
            let mut impact = Impact::default();
            for sampled in sample.lines() {
                let (wins_now, at) = rerun(&sampled, &*draft)?;
                if sampled.attempt.outcome == AttemptOutcome::Won {
                    impact.wins += 1;
                    impact.broken.extend((!wins_now).then(|| sampled.example(at)));
                } else {
                    impact.losses += 1;
                    impact.now_won.extend(wins_now.then(|| sampled.example(at)));
                }
            }
            Ok(impact)
        };
        self.slow_workers.run(compare).await
    }

    async fn gather(&self, scope: Scope, condition: &'static str, most: usize) -> Result<Sample> {
        let attempts = self.read(move |db| reports::sample(db, &scope, condition, most)).await?;
        let keys: Vec<i64> = attempts.iter().map(|attempt| attempt.session).collect();
        Ok(Sample { attempts, sessions: self.live.sessions_for_analysis(&keys).await? })
    }
}

/// Every position before a winnable one is winnable too, so the edge is found by halving.
fn find_fatal_move(
    sampled: &SampledLine,
    solver: &dyn AnySolver,
    is_proven: bool,
    outlooks: &Mutex<Outlooks>,
    deadline: Instant,
) -> Finding {
    let cache = || outlooks.lock().unwrap_or_else(PoisonError::into_inner);
    let outlook_after = |moves: usize| {
        let digest = sampled.moves[..moves].last().map(|(_, entry)| entry.digest);
        let position = (sampled.session.setup.revision, digest);
        let known = cache().get(&position).copied();
        known.or_else(|| {
            let line: Vec<_> =
                sampled.moves[..moves].iter().map(|(_, entry)| &entry.action).collect();
            let outlook = (Instant::now() < deadline).then(|| solver.outlook(&line, SEARCH))?;
            cache().insert(position, outlook);
            Some(outlook)
        })
    };
    // A playtest needs no proof, and if it cannot be won no move is to blame.
    match if is_proven { Some(Outlook::Winnable) } else { outlook_after(0) } {
        Some(Outlook::Winnable) => {}
        Some(_) => return Finding::Unknown,
        None => return Finding::OutOfTime,
    }
    let mut winnable = 0;
    let mut lost = sampled.moves.len() + 1;
    let mut probe = sampled.moves.len();
    while probe > winnable {
        match outlook_after(probe) {
            Some(Outlook::Winnable) => winnable = probe,
            Some(Outlook::Lost) => lost = probe,
            Some(Outlook::Unknown) => return Finding::Unknown,
            None => return Finding::OutOfTime,
        }
        probe = usize::midpoint(winnable, lost);
    }
    sampled.moves.get(lost - 1).map_or(Finding::Winnable, |&(index, _)| Finding::Fatal(index))
}

fn group_by_cell(
    db: &rusqlite::Connection,
    fatal: Vec<(i64, Example)>,
) -> anyhow::Result<Vec<FatalMove>> {
    let mut place = db.prepare("SELECT x, y FROM actions WHERE session = ? AND number = ?")?;
    let mut groups = BTreeMap::<Option<Cell>, Vec<Example>>::new();
    for (session, example) in fatal {
        groups
            .entry(place.query_row((session, example.action), reports::cell)?)
            .or_default()
            .push(example);
    }
    let point = |(cell, examples): (_, Vec<_>)| FatalMove {
        cell,
        count: examples.len() as u32,
        examples: examples.into_iter().take(EXAMPLES).collect(),
    };
    let mut points: Vec<_> = groups.into_iter().map(point).collect();
    points.sort_by_key(|point| Reverse(point.count));
    Ok(points)
}

/// Whether the moves win on `level`, and the index of the last one that was tried.
fn rerun(sampled: &SampledLine, level: &dyn AnyLevel) -> anyhow::Result<(bool, usize)> {
    let mut run = level.start(&Setup { seed: sampled.session.setup.seed.clone() });
    let mut last = 0;
    for &(index, entry) in &sampled.moves {
        let action: Value =
            serde_json::from_str(entry.action.get()).context("a logged action is not JSON")?;
        last = index;
        if run.replay(entry.seat, &action).is_err() || run.to_move().is_none() {
            break;
        }
    }
    Ok((run.status(Seat(sampled.attempt.seat)) == Status::Won, last))
}
