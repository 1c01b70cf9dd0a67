//! Reading a session's whole log, and playing on from a point of it.

use std::sync::Arc;

use turnstone_shared::api::{ForkRequest, MarkKind, Purpose, Session, SessionId, SessionOptions};
use turnstone_shared::core::command::{Refusal, ShellRefusal};
use turnstone_shared::core::game::Status;
use turnstone_shared::engine::contest::{BotSkill, Mode};
use turnstone_shared::engine::replay::{Actor, Entry, Replay};

use super::{Live, Sessions};
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{Priority, Work};
use crate::services::access::VisibleReplay;
use crate::services::catalog::Revision;
use crate::services::levels::Playable;
use crate::store::{PlayerRecord, SessionRecord};

/// A whole log is stored this many entries at a time, so that no move waits long behind it.
pub(super) const ENTRIES_A_WRITE: usize = 1000;

/// A session with its level and its log.
pub struct Recording {
    record: SessionRecord,
    pub revision: Arc<Revision>,
    log: Vec<Entry>,
}

impl Recording {
    pub fn into_replay(self) -> Replay {
        self.record.replay(&self.revision.record, self.log)
    }
}

impl Sessions {
    pub(in crate::services) async fn recording(&self, replay: &VisibleReplay) -> Result<Recording> {
        let record = replay.session().clone();
        // Holding a session may replay it, which only a contest's clocks make necessary.
        let is_closed =
            record.setup.mode.is_some() && self.hold(&record.setup.id).await?.is_closed();
        replay.require_ended(is_closed)?;
        let revision = self.levels.of_session(&record.setup).await?;
        let log = self.store.read.log(record.key).await?;
        Ok(Recording { record, revision, log })
    }

    pub(in crate::services) async fn fork(
        &self,
        Recording { record, revision, mut log }: Recording,
        player: &PlayerRecord,
        request: ForkRequest,
    ) -> Result<Session> {
        if request.at as usize > log.len() {
            return Err(Error::InvalidOptions("The replay has fewer actions than `at`."));
        }
        log.truncate(request.at as usize);
        let is_contest = record.setup.mode.is_some();
        let is_final = |last: &Entry| {
            MarkKind::of(last) == MarkKind::Resign || (is_contest && last.status != Status::Playing)
        };
        if log.last().is_some_and(is_final) {
            return Err(Refusal::from(ShellRefusal::GameOver).into());
        }
        let options = SessionOptions {
            seed: Some(record.setup.seed.clone()),
            mode: is_contest.then_some(Mode::Bot),
            difficulty: is_contest.then(|| record.bot().unwrap_or(BotSkill::Medium)),
            side: request.side,
            ..SessionOptions::default()
        };
        // A draft stays private, even in a fork.
        let purpose =
            if record.setup.purpose == Purpose::Test { Purpose::Test } else { Purpose::Fork };
        let level = Playable { revision, purpose, daily: None };
        self.store.write.pay_for_entries(player.key, &log).await?;
        let id = self.create(player, level, options, None).await?;
        self.copy_into(&id, log).await?;
        self.get(&id, player.key).await
    }

    async fn copy_into(&self, id: &SessionId, log: Vec<Entry>) -> Result<()> {
        let mut live = self.hold_as_it_is(id, |_| Ok(())).await?.0;
        let now = self.clock.now();
        for entries in log.chunks(ENTRIES_A_WRITE).map(<[Entry]>::to_vec) {
            let copy = move |work: &mut Work| live.copy(entries, now, work).map(|()| live);
            live = self.scheduler.run(Priority::Interactive, copy).await?;
            self.save(&mut live).await?;
        }
        Ok(())
    }
}

impl Live {
    /// Logs the entries again, as the work of whoever now sits in each seat.
    fn copy(&mut self, entries: Vec<Entry>, now: i64, work: &mut Work) -> Result<()> {
        work.outlast_client();
        for entry in entries {
            work.check()?;
            entry.repeat(&mut *self.play.run).map_err(anyhow::Error::from)?;
            let is_bot = self.record.bot_in(entry.seat).is_some();
            let actor = match entry.actor {
                Actor::Player | Actor::Bot if is_bot => Actor::Bot,
                Actor::Player | Actor::Bot => Actor::Player,
                other => other,
            };
            self.log(entry.seat, actor, now, entry.action);
        }
        Ok(())
    }
}
