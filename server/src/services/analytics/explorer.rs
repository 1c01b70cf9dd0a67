//! A position that someone reached: its picture, and the moves that lead on from it.
//!
//! A position's name is a hash, so it is drawn by replaying a session that reached it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Context;
use rusqlite::{Connection, OptionalExtension};
use turnstone_shared::api::{
    Example, LevelId, Picture, PlayedMove, PositionReport, PositionRequest, ReachedPosition,
    ReplayRef, Shot, Vantage,
};
use turnstone_shared::core::game::{Seat, Setup};
use turnstone_shared::core::json::{Json, parse};
use turnstone_shared::engine::erased::AnyRun;

use super::outlooks::{Outlooks, SEARCH_TIME};
use super::plays::{Plays, Sample, Tally};
use super::source::Source;
use super::tracker::position_name;
use super::{Analytics, Scope};
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{Priority, Work};
use crate::services::catalog::Revision;
use crate::store::Stretch;

const MOVES_LISTED: usize = 20;
const SPELLINGS_PLAYED: usize = 2 * MOVES_LISTED;
/// A search for a name makes way for other work after each so many.
const SESSIONS_AT_ONCE: i64 = 200;
const NO_POSITION: Error = Error::NotFound("position");

/// A session, played again as far as one of its positions.
struct Replayed {
    revision: Arc<Revision>,
    run: Box<dyn AnyRun>,
    session: i64,
    after: u32,
}

/// A move, and where it leads.
struct Branch {
    seat: Seat,
    action: Json,
    tally: Tally,
    run: Box<dyn AnyRun>,
}

impl Analytics {
    /// The scope must be within the level.
    pub async fn explore(
        &self,
        level: LevelId,
        scope: Scope,
        request: PositionRequest,
    ) -> Result<PositionReport> {
        let choose = move |db: &Connection| {
            let sample = Sample::take(db, &scope)?;
            let place = match request.session {
                Some(session) => db
                    .prepare(
                        "SELECT 1 FROM sessions WHERE session = ? AND level = ? AND actions >= ?",
                    )?
                    .exists((session, level.as_str(), request.after))?
                    .then_some((session, request.after)),
                None => sample.commonest_opening(db)?.map(|session| (session, 0)),
            };
            Ok((sample, place))
        };
        let (sample, place) = self.read(choose).await?;
        let replayed = self.replay(place.ok_or(NO_POSITION)?).await?;
        let outlooks = request.solve.then(|| Arc::clone(&self.outlooks));
        self.work_on(move |db, work| {
            let reached = replayed.describe();
            let plays = sample.plays_from(db, &reached.position, work)?;
            let spellings = plays.commonest_first();
            let total: u32 = spellings.iter().map(|(.., tally)| tally.count).sum();
            let mut branches = replayed.branches(&spellings, work)?;
            branches.truncate(MOVES_LISTED);
            let listed: u32 = branches.iter().map(|branch| branch.tally.count).sum();
            work.limit_time(SEARCH_TIME);
            let judge = |branch| replayed.judge(branch, outlooks.as_deref(), work);
            let Plays { searched, has_older, sessions, retreats, .. } = plays;
            Ok(PositionReport {
                reached,
                sample: searched,
                has_older,
                sessions,
                retreats,
                moves: branches.into_iter().map(judge).collect(),
                other_moves: total - listed,
            })
        })
        .await
    }

    /// Searches the newest sessions first.
    pub(super) async fn find_position(&self, name: String) -> Result<ReachedPosition> {
        let search = move |db: &Connection, work: &mut Work| {
            let newest = "SELECT coalesce(max(session), 0) FROM sessions";
            let mut end: i64 = db.query_row(newest, [], |row| row.get(0))?;
            let mut find = db.prepare(
                "SELECT session, number - 1 FROM actions
                 WHERE session > ? AND session <= ? AND position = ? LIMIT 1",
            )?;
            let mut place = None;
            while place.is_none() && end > 0 {
                work.check()?;
                let wanted = (end - SESSIONS_AT_ONCE, end, &name);
                place = find.query_row(wanted, |row| row.try_into()).optional()?;
                end -= SESSIONS_AT_ONCE;
            }
            Ok(place)
        };
        self.wait_for_latest().await;
        let place = self.work_on(search).await?.ok_or(NO_POSITION)?;
        Ok(self.replay(place).await?.describe())
    }

    async fn replay(&self, (session, after): (i64, u32)) -> Result<Replayed> {
        let mut source = Source::new(&self.live, &self.levels);
        let replay = move |work: &mut Work| {
            let stretch = Stretch { session, after: 0, most: after };
            let stored = source.sessions(&[stretch], work)?.pop().ok_or(NO_POSITION)?.1?;
            let revision = source.revision(&stored.setup, work)??;
            let mut run = revision.level.start(&Setup { seed: stored.setup.seed });
            for (number, entry) in (1..).zip(&stored.entries) {
                work.check()?;
                entry.repeat_as(number, &*revision.level, &mut *run).context("replaying")?;
            }
            Ok(Replayed { revision, run, session, after })
        };
        self.scheduler.run(Priority::Interactive, replay).await
    }
}

impl Replayed {
    fn describe(&self) -> ReachedPosition {
        let record = &self.revision.record;
        let Shot { status, view, .. } = Shot::of(&*self.run, Vantage::Full);
        ReachedPosition {
            position: position_name(&self.revision, &*self.run),
            game: record.game.clone(),
            level: record.level.clone(),
            level_name: record.name.clone(),
            revision: record.number,
            picture: Picture { board: self.revision.board.clone(), view, miniature: None },
            status,
            session: self.session,
            after: self.after,
        }
    }

    /// The commonest first. One move can be spelt in several ways, such as with and without a
    /// field's default, so those with the same events and result count as one.
    fn branches(
        &self,
        spellings: &[(Seat, &str, Tally)],
        work: &mut Work,
    ) -> anyhow::Result<Vec<Branch>> {
        let mut branches: Vec<Branch> = Vec::new();
        let mut places = HashMap::new();
        for &(seat, action, tally) in spellings.iter().take(SPELLINGS_PLAYED) {
            work.check()?;
            let action: Json = serde_json::from_str(action)?;
            let mut run = self.run.duplicate();
            run.replay(seat, &parse(&action)?).context("a move does not fit its position")?;
            let effect = (seat, run.digest(), serde_json::to_string(&run.all_events())?);
            let place = *places.entry(effect).or_insert(branches.len());
            match branches.get_mut(place) {
                Some(known) => known.tally.absorb(tally),
                None => branches.push(Branch { seat, action, tally, run }),
            }
        }
        branches.sort_by_key(|branch| Reverse((branch.tally.count, branch.tally.wins)));
        Ok(branches)
    }

    fn judge(&self, branch: Branch, outlooks: Option<&Outlooks>, work: &mut Work) -> PlayedMove {
        let Branch { seat, action, tally: Tally { cell, count, wins, example }, run } = branch;
        let level = &self.revision.level;
        let outlook = |outlooks: &Outlooks| {
            let position = (self.revision.record.key, Some(run.digest()));
            let history = run.as_puzzle()?.history();
            outlooks.of(position, history.moves().iter(), &*level.solver()?, work)
        };
        let side = level.contest().map(|contest| contest.info.seat_names[usize::from(seat.0)]);
        PlayedMove {
            action,
            seat,
            side: side.map(str::to_owned),
            cell,
            count,
            wins,
            status: run.status(seat),
            outlook: outlooks.and_then(outlook),
            example: Example { replay: ReplayRef::Alias(example.0), action: example.1 },
        }
    }
}
