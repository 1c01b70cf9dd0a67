//! Plays stored attempts again: to find where each was lost, and to see what an edit does to them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Context;
use serde_json::Value;
use turnstone_shared::api::{
    Example, FatalMove, Impact, KeptMoves, MarkKind, NoReturn, Outlook, ReplayRef,
};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::{Seat, Setup, Status};
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::engine::replay::Entry;
use turnstone_shared::engine::search::AnySolver;

use super::attempts::AttemptOutcome;
use super::outlooks::{Outlooks, SEARCH_TIME};
use super::reports::{self, Sampled};
use super::source::Source;
use super::{Analytics, Scope};
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{Priority, Stop, Work};
use crate::store::{FeedSession, Stretch};

const FAILURES_SAMPLED: usize = 200;
const ATTEMPTS_RERUN: usize = 500;
const EXAMPLES: usize = 5;

/// An attempt, and the indices in its session's log of the moves that led to its end.
struct SampledLine {
    session: FeedSession,
    indices: Vec<usize>,
}

impl SampledLine {
    /// `None` if the session has gone from analytics.
    fn read(attempt: &Sampled, source: &Source, work: &mut Work) -> Result<Option<Self>> {
        if work.check() == Err(Stop::Unwanted) {
            return Err(Stop::Unwanted.into());
        }
        let stretch = Stretch { session: attempt.session, after: 0, most: attempt.last_action };
        let Some((_, Ok(session))) = source.sessions(&[stretch], work)?.pop() else {
            return Ok(None);
        };
        let kinds: Vec<_> = session.entries.iter().map(MarkKind::of).collect();
        let mut kept = KeptMoves::default();
        kinds.iter().enumerate().for_each(|(index, &kind)| kept.follow(index, kind));
        let mut indices = kept.moves();
        indices.retain(|&index| kinds[index] == MarkKind::Move);
        Ok(Some(Self { session, indices }))
    }

    fn moves(&self, count: usize) -> impl DoubleEndedIterator<Item = &Entry> {
        self.indices[..count].iter().map(|&index| &self.session.entries[index])
    }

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
        let mut source = Source::new(&self.live, &self.levels);
        let outlooks = Arc::clone(&self.outlooks);
        let search = move |work: &mut Work| {
            work.limit_time(SEARCH_TIME);
            let mut report = NoReturn::default();
            let mut fatal = Vec::new();
            for attempt in &sample {
                let Some(sampled) = SampledLine::read(attempt, &source, work)? else { continue };
                let revision = source.revision(&sampled.session.setup, work)??;
                let solver = revision.level.solver().ok_or(Error::NoSolver)?;
                report.sample += 1;
                let is_proven = revision.record.par.is_some();
                match find_fatal_move(&sampled, &*solver, is_proven, &outlooks, work) {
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
        let (report, fatal) = self.scheduler.run(Priority::Interactive, search).await?;
        Ok(NoReturn { points: self.read(move |db| group_by_cell(db, fatal)).await?, ..report })
    }

    /// Plays the latest wins and losses in the scope on another level.
    pub async fn impact(&self, scope: Scope, draft: Arc<dyn AnyLevel>) -> Result<Impact> {
        // A game that was resigned or claimed did not end on the board, so an edit cannot change it.
        let played_out =
            "outcome IN ('won', 'lost') AND coalesce(cause, '') NOT IN ('resigned', 'claimed')";
        let sample = self.gather(scope, played_out, ATTEMPTS_RERUN).await?;
        let source = Source::new(&self.live, &self.levels);
        let compare = move |work: &mut Work| {
            let mut impact = Impact::default();
            for attempt in &sample {
                let Some(sampled) = SampledLine::read(attempt, &source, work)? else { continue };
                let (wins_now, at) = rerun(&sampled, Seat(attempt.seat), &*draft, work)?;
                if attempt.outcome == AttemptOutcome::Won {
                    impact.wins += 1;
                    impact.broken.extend((!wins_now).then(|| sampled.example(at)));
                } else {
                    impact.losses += 1;
                    impact.now_won.extend(wins_now.then(|| sampled.example(at)));
                }
            }
            Ok(impact)
        };
        self.scheduler.run(Priority::Interactive, compare).await
    }

    async fn gather(
        &self,
        scope: Scope,
        condition: &'static str,
        most: usize,
    ) -> Result<Vec<Sampled>> {
        self.read(move |db| reports::sample(db, &scope, condition, most)).await
    }
}

/// Every position before a winnable one is winnable too, so the edge is found by halving.
fn find_fatal_move(
    sampled: &SampledLine,
    solver: &dyn AnySolver,
    is_proven: bool,
    outlooks: &Outlooks,
    work: &mut Work,
) -> Finding {
    let mut outlook_after = |moves: usize| {
        let digest = sampled.moves(moves).next_back().map(|entry| entry.digest);
        let line = sampled.moves(moves).map(|entry| &entry.action);
        outlooks.of((sampled.session.setup.revision, digest), line, solver, work)
    };
    // A playtest needs no proof, and if it cannot be won no move is to blame.
    match if is_proven { Some(Outlook::Winnable) } else { outlook_after(0) } {
        Some(Outlook::Winnable) => {}
        Some(_) => return Finding::Unknown,
        None => return Finding::OutOfTime,
    }
    let mut winnable = 0;
    let mut lost = sampled.indices.len() + 1;
    let mut probe = sampled.indices.len();
    while probe > winnable {
        match outlook_after(probe) {
            Some(Outlook::Winnable) => winnable = probe,
            Some(Outlook::Lost) => lost = probe,
            Some(Outlook::Unknown) => return Finding::Unknown,
            None => return Finding::OutOfTime,
        }
        probe = usize::midpoint(winnable, lost);
    }
    sampled.indices.get(lost - 1).map_or(Finding::Winnable, |&index| Finding::Fatal(index))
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

/// Whether the moves win for a seat on `level`, and the index of the last one that was tried.
fn rerun(
    sampled: &SampledLine,
    seat: Seat,
    level: &dyn AnyLevel,
    work: &mut Work,
) -> Result<(bool, usize)> {
    let mut run = level.start(&Setup { seed: sampled.session.setup.seed.clone() });
    let mut last = 0;
    for &index in &sampled.indices {
        work.check()?;
        let entry = &sampled.session.entries[index];
        let action: Value =
            serde_json::from_str(entry.action.get()).context("a logged action is not JSON")?;
        last = index;
        if run.replay(entry.seat, &action).is_err() || run.to_move().is_none() {
            break;
        }
    }
    Ok((run.status(seat) == Status::Won, last))
}
