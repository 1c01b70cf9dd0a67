//! Recording a game that was played offline, exactly once however often it is sent.
//!
//! Nothing remembers what was sent. A game is compared with the session's log instead, and only
//! what the log lacks is added.

use std::sync::Arc;

use serde_json::Value;
use turnstone_shared::api::{ID_ALPHABET, ID_CHARS, OfflineGame, Purpose, SessionId};
use turnstone_shared::core::command::Refusal;
use turnstone_shared::core::digest::Digest;
use turnstone_shared::core::game::{Seat, Setup};
use turnstone_shared::core::json::{Json, parse};
use turnstone_shared::core::limits;
use turnstone_shared::engine::erased::{AnyLevel, AnyRun};
use turnstone_shared::engine::replay::{Actor, Entry};

use super::fork::ENTRIES_A_WRITE;
use super::{Held, Live, NO_SESSION, Place, Sessions};
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{Priority, Work};
use crate::services::access::VisibleLevel;
use crate::services::catalog::Revision;
use crate::services::levels::Playable;
use crate::store::{PlayerRecord, SessionRecord};

/// Entries that are to follow the first `seq` of a session's log.
struct Sequel<'a> {
    session: &'a SessionId,
    seq: usize,
    /// Of the position that they follow. `None` for the level's start.
    from: Option<Digest>,
    entries: &'a [Entry],
}

impl Sessions {
    /// Returns the session that holds the game. Nothing is stored unless the rules accept all of it.
    pub async fn record_offline(
        &self,
        player: &PlayerRecord,
        level: &VisibleLevel,
        game: OfflineGame,
    ) -> Result<SessionId> {
        check(&game)?;
        let OfflineGame { session, spare, revision, seq, opening, actions, .. } = game;
        let revision = self.levels.shipped_puzzle(level, revision).await?;
        let opening_length = opening.len();
        let rules = Arc::clone(&revision.level);
        let replay = move |work: &mut Work| play_out(&*rules, &[opening, actions].concat(), work);
        let whole = self.scheduler.run(Priority::Interactive, replay).await?;

        let (opening, entries) = whole.split_at(opening_length);
        let from = opening.last().map(|entry| entry.digest);
        let first = Sequel { session: &session, seq: seq as usize, from, entries };
        // A game that has once become a second one stays that.
        let is_second = self.store.read.has_session(&spare).await?;
        if !is_second && self.add_sequel(player, &revision, first).await? {
            return Ok(session);
        }
        let second = Sequel { session: &spare, seq: 0, from: None, entries: &whole };
        let is_added = self.add_sequel(player, &revision, second).await?;
        if is_added { Ok(spare) } else { Err(Error::SpareTaken) }
    }

    /// Returns whether the session now holds the sequel. It cannot if it has gone another way, or
    /// is not this player's ordinary game of this revision.
    async fn add_sequel(
        &self,
        player: &PlayerRecord,
        revision: &Arc<Revision>,
        sequel: Sequel<'_>,
    ) -> Result<bool> {
        if sequel.seq == 0 {
            self.create_unless_taken(sequel.session, player, revision).await?;
        }
        let admit = |record: &SessionRecord| {
            let is_alike = record.setup.purpose == Purpose::Play
                && record.setup.revision == revision.record.key;
            if is_alike { Place::of(record, player.key) } else { Err(NO_SESSION) }
        };
        let live = match self.hold_as_it_is(sequel.session, admit).await {
            Err(Error::NotFound(_)) => return Ok(false),
            held => held?.0,
        };
        let log = self.store.read.log(live.record.key).await?;
        let Some(missing) = sequel.missing_from(&log) else { return Ok(false) };
        if !missing.is_empty() {
            self.store.write.pay_for_entries(player.key, missing).await?;
            self.append_played(live, missing).await?;
        }
        Ok(true)
    }

    async fn create_unless_taken(
        &self,
        id: &SessionId,
        player: &PlayerRecord,
        revision: &Arc<Revision>,
    ) -> Result<()> {
        // Two tabs may send one game at once. Creating it holds the key of the id itself.
        let _turn = self.cache.hold(&format!("{id}/creating")).await;
        if !self.store.read.has_session(id).await? {
            let level =
                Playable { revision: revision.clone(), purpose: Purpose::Play, daily: None };
            self.create_as(id.clone(), player, level, Default::default(), None).await?;
        }
        Ok(())
    }

    /// They are logged at the server's time, since a device's clock could jump a leaderboard's queue.
    async fn append_played(&self, mut live: Held<Live>, entries: &[Entry]) -> Result<()> {
        let now = self.clock.now();
        for entries in entries.chunks(ENTRIES_A_WRITE).map(<[Entry]>::to_vec) {
            let play = move |work: &mut Work| {
                work.outlast_client();
                for entry in entries {
                    work.check()?;
                    let action = apply(&mut *live.play.run, &entry.action)?;
                    live.log(Seat::FIRST, Actor::Player, now, action);
                }
                Ok(live)
            };
            live = self.scheduler.run(Priority::Interactive, play).await?;
            self.save(&mut live).await?;
        }
        Ok(())
    }
}

impl Sequel<'_> {
    /// The entries that a log still lacks, or `None` if it has gone another way.
    fn missing_from(&self, log: &[Entry]) -> Option<&[Entry]> {
        let (before, since) = log.split_at_checked(self.seq)?;
        let reached = before.last().map(|entry| entry.digest);
        let starts_alike = self.from.is_none_or(|from| Some(from) == reached);
        let mut pairs = since.iter().zip(self.entries);
        let goes_alike = pairs.all(|(logged, sent)| logged.action.get() == sent.action.get());
        (starts_alike && goes_alike).then(|| self.entries.get(since.len()..).unwrap_or_default())
    }
}

fn check(game: &OfflineGame) -> Result<()> {
    let is_id = |id: &SessionId| {
        id.as_str().len() == ID_CHARS && id.as_str().bytes().all(|it| ID_ALPHABET.contains(&it))
    };
    if game.opening.len() + game.actions.len() > limits::OFFLINE_ACTIONS {
        Err(Error::GameTooLong)
    } else if !is_id(&game.session) || !is_id(&game.spare) || game.session == game.spare {
        Err(Error::InvalidOptions(
            "`session` and `spare` are two ids of 16 digits and lower-case letters other than i, l, \
             o and u.",
        ))
    } else if game.opening.len() > game.seq as usize {
        Err(Error::InvalidOptions("`opening` may have at most `seq` actions."))
    } else {
        Ok(())
    }
}

/// Plays from the level's start, and says which action is refused if one is.
fn play_out(level: &dyn AnyLevel, actions: &[Json], work: &mut Work) -> Result<Vec<Entry>> {
    // No puzzle reads its seed.
    let mut run = level.start(&Setup { seed: String::new() });
    let mut entries = Vec::new();
    for (number, action) in (1..).zip(actions) {
        work.check()?;
        let action = apply(&mut *run, action).map_err(|refusal| Refusal {
            message: format!("Action {number} was refused. {refusal}"),
            ..refusal
        })?;
        entries.push(Entry::after(&*run, Seat::FIRST, Actor::Player, 0, action));
    }
    Ok(entries)
}

fn apply(run: &mut dyn AnyRun, action: &Json) -> Result<Json, Refusal> {
    run.apply(Seat::FIRST, &parse::<Value>(action).map_err(Refusal::malformed)?)
}
