//! What the browser keeps for offline play: who is playing, their progress and their games.
//!
//! Every change reads and writes one key without a pause between, so tabs can share the storage.

use serde::{Deserialize, Serialize};
use turnstone_shared::api::{
    ActionReply, ActionRequest, OfflineGame, PlayerId, Recorded, Session, SessionId,
    SessionSummary, Visitor,
};
use turnstone_shared::core::game::Status;
use turnstone_shared::core::json::json;

use super::game::is_campaign_game;
use super::{Answer, Call, KeptGame, Question};
use crate::failure::Failure;

const PLAYER_KEY: &str = "turnstone.offline.player";
const PROGRESS_KEY: &str = "turnstone.offline.progress";
/// Followed by the session's id.
const GAME_PREFIX: &str = "turnstone.offline.game.";
/// Followed by the game's `spare`, since one session may be refused twice.
const REFUSED_PREFIX: &str = "turnstone.offline.refused.";
/// Of the games that the server has too. The others are never thrown away.
pub(super) const MOST_COPIES: usize = 40;

/// The browser's storage, clock and randomness.
pub trait Host {
    fn read(&self, key: &str) -> Option<String>;
    /// Returns whether it was stored.
    fn write(&self, key: &str, text: &str) -> bool;
    fn remove(&self, key: &str);
    fn keys_under(&self, prefix: &str) -> Vec<String>;
    fn now(&self) -> i64;
    fn new_id(&self) -> SessionId;
}

#[derive(Serialize, Deserialize)]
struct KnownPlayer {
    id: PlayerId,
    registered: bool,
}

/// What has become of a game that was sent.
#[derive(Debug, PartialEq, Eq)]
pub enum Fate {
    /// The server has it, or else there is more to send at once.
    Settled,
    /// Its session had moved on, so it is now this one.
    SecondGame(SessionId),
    /// It is kept until the player sends it again or discards it.
    SetAside,
    /// It is unchanged, and may get through later.
    Delayed,
}

#[derive(Clone, Copy)]
pub struct Device<'a>(pub &'a dyn Host);

impl Device<'_> {
    /// Takes note of what the server replied to a call.
    pub fn observe(self, call: &Call, reply: &str) {
        match call {
            Call::Visitor | Call::HasPlayer => {
                _ = serde_json::from_str(reply).map(|visitor| self.note_visitor(visitor));
            }
            Call::Progress => self.note_progress(reply),
            Call::Open(_) | Call::Session(_) => {
                _ = serde_json::from_str(reply).map(|session| self.note_session(session));
            }
            Call::Act(id, request) => {
                _ = serde_json::from_str(reply).map(|reply| self.note_action(id, request, &reply));
            }
            Call::Games | Call::Campaign(_) | Call::Level(_) | Call::Sessions(_) => {}
        }
    }

    /// Leaves nothing of the player but their unsent games, which only they will see again.
    pub fn forget_player(self) {
        self.0.remove(PLAYER_KEY);
        self.0.remove(PROGRESS_KEY);
        self.keep_copies(0);
    }

    fn note_visitor(self, Visitor { player, standing, .. }: Visitor) {
        let present = player.map(|it| KnownPlayer { id: it.id, registered: standing.registered });
        if self.player().is_some_and(|last| present.as_ref().is_none_or(|it| it.id != last.id)) {
            self.forget_player();
        }
        if let Some(present) = present {
            self.0.write(PLAYER_KEY, json(&present).get());
        }
    }

    /// Until now, an old copy may have been the only record here of a win.
    fn note_progress(self, reply: &str) {
        if self.0.write(PROGRESS_KEY, reply) {
            self.keep_copies(MOST_COPIES);
        }
    }

    fn keep_copies(self, most: usize) {
        for game in self.all(GAME_PREFIX).iter().filter(|game| !game.is_unsent()).skip(most) {
            self.0.remove(&key_of(&game.log.session));
        }
    }

    fn note_session(self, session: Session) {
        let key = key_of(&session.id);
        let may_replace = match self.read(&key) {
            Some(kept) => !kept.is_unsent() && kept.seq() < session.seq,
            // What cannot be read may be a later release's.
            None => self.0.read(&key).is_none(),
        };
        if may_replace {
            self.replace_copy(&key, KeptGame::copy_of(session, self.0.new_id(), self.0.now()));
        }
    }

    fn note_action(self, id: &SessionId, request: &ActionRequest, reply: &ActionReply) {
        let action = json(&request.action);
        let Some(mut game) = self.game(id) else { return };
        if game.is_unsent() || game.has_played(request.seq, &action) {
            return;
        }
        let follows = request.seq == game.seq() && !game.is_full();
        game.push(action, reply.status, reply.turns, self.0.now());
        game.recorded = Some(game.log.actions.len());
        self.replace_copy(&key_of(id), follows.then_some(game));
    }

    /// No copy is better than one that has fallen behind.
    fn replace_copy(self, key: &str, copy: Option<KeptGame>) {
        if !copy.is_some_and(|copy| self.write(key, &copy)) {
            self.0.remove(key);
        }
    }

    /// Whether a session is worth fetching, to be played on here.
    pub fn lacks(self, session: &SessionSummary) -> bool {
        let is_under_way = session.seq > 0 && !session.closed && session.status != Status::Won;
        let is_wanted = is_campaign_game(session.purpose, &session.game, &session.level)
            && session.mode.is_none()
            && !session.superseded;
        let is_behind = |kept: KeptGame| !kept.is_unsent() && kept.seq() < session.seq;
        is_wanted && self.game(&session.id).map_or(is_under_way, is_behind)
    }

    /// Gives a copy that was only fetched the time at which it was played.
    pub fn backdate(self, session: &SessionSummary) {
        if let Some(game) = self.game(&session.id).filter(|game| !game.is_unsent()) {
            self.write(&key_of(&session.id), &KeptGame { played_at: session.updated_at, ..game });
        }
    }

    /// Whether the call is about a game of which the device knows more than the server.
    pub fn is_ahead_on(self, call: &Call) -> bool {
        call.session().is_some_and(|id| self.is_unsent(id))
    }

    pub fn is_unsent(self, id: &SessionId) -> bool {
        self.game(id).is_some_and(|game| game.is_unsent())
    }

    /// Whether it is worth loading the stand-in for a call.
    pub fn may_answer(self, call: &Call) -> bool {
        !matches!(call, Call::Visitor) && call.session().is_none_or(|id| self.game(id).is_some())
    }

    pub fn question(self, call: Call) -> Question {
        let games = match call.session() {
            Some(id) => Vec::from_iter(self.game(id)),
            None => self.own(GAME_PREFIX),
        };
        Question {
            call,
            has_player: self.has_player() || !games.is_empty(),
            progress: self.0.read(PROGRESS_KEY),
            games,
            now: self.0.now(),
            new_ids: vec![self.0.new_id(), self.0.new_id()],
        }
    }

    /// The reply to give the page. `None` if the browser will not store what was played.
    pub fn accept(self, Answer { reply, played }: Answer) -> Option<Result<String, Failure>> {
        if let Some(game) = played {
            let owner = self.player().filter(|it| it.registered).map(|it| it.id);
            self.write(&key_of(&game.log.session), &KeptGame { owner, ..game }).then_some(())?;
        }
        Some(reply.map(|reply| reply.get().to_owned()).map_err(Failure::Refused))
    }

    pub fn has_player(self) -> bool {
        self.player().is_some()
    }

    /// The games that the present player has yet to send, the earliest first.
    pub fn unsent(self) -> Vec<KeptGame> {
        self.own(GAME_PREFIX).into_iter().rev().filter(KeptGame::is_unsent).collect()
    }

    /// How many games wait for an account that is not signed in here.
    pub fn held_for_others(self) -> usize {
        self.all(GAME_PREFIX).iter().filter(|it| it.is_unsent() && !self.is_own(it)).count()
    }

    /// Takes note of what came of sending a game, which may have been played on meanwhile.
    pub fn settle(self, sent: &OfflineGame, outcome: Result<Recorded, Failure>) -> Fate {
        let key = key_of(&sent.session);
        let Some(mut game) = self.read(&key).filter(|game| game.log.spare == sent.spare) else {
            return Fate::Settled;
        };
        let is_stored = match outcome {
            Ok(Recorded { session }) if session == sent.session => {
                game.recorded = Some(sent.actions.len());
                self.write(&key, &game)
            }
            Ok(_) if game.log.actions.len() > sent.actions.len() => true,
            Ok(Recorded { session }) => {
                self.0.remove(&key);
                return Fate::SecondGame(session);
            }
            Err(failure) if failure.has_code("spare_taken") => {
                game.log.spare = self.0.new_id();
                self.write(&key, &game)
            }
            Err(failure) if failure.is_retryable() || failure.is_signed_out() => false,
            Err(failure) => {
                game.refusal = Some(failure.message().to_owned());
                if self.move_game(&game, &key, &refused_key_of(&game)) {
                    return Fate::SetAside;
                }
                false
            }
        };
        if is_stored { Fate::Settled } else { Fate::Delayed }
    }

    pub fn refused(self) -> Vec<KeptGame> {
        self.own(REFUSED_PREFIX)
    }

    /// Does nothing while later play in the same session is unsent.
    pub fn send_again(self, refused: &KeptGame) {
        let id = &refused.log.session;
        if self.read(&key_of(id)).is_none_or(|later| !later.is_unsent()) {
            let game = KeptGame { refusal: None, ..refused.clone() };
            self.move_game(&game, &refused_key_of(refused), &key_of(id));
        }
    }

    pub fn discard(self, refused: &KeptGame) {
        self.0.remove(&refused_key_of(refused));
    }

    fn move_game(self, game: &KeptGame, from: &str, to: &str) -> bool {
        let is_stored = self.write(to, game);
        if is_stored {
            self.0.remove(from);
        }
        is_stored
    }

    fn player(self) -> Option<KnownPlayer> {
        serde_json::from_str(&self.0.read(PLAYER_KEY)?).ok()
    }

    fn is_own(self, game: &KeptGame) -> bool {
        game.owner.is_none() || game.owner == self.player().map(|player| player.id)
    }

    fn game(self, id: &SessionId) -> Option<KeptGame> {
        self.read(&key_of(id)).filter(|game| self.is_own(game))
    }

    fn own(self, prefix: &str) -> Vec<KeptGame> {
        let mut games = self.all(prefix);
        games.retain(|game| self.is_own(game));
        games
    }

    /// Most recently played first.
    fn all(self, prefix: &str) -> Vec<KeptGame> {
        let mut games: Vec<KeptGame> = Vec::new();
        // Inserting in order spares the download a sort.
        for game in self.0.keys_under(prefix).iter().filter_map(|key| self.read(key)) {
            games.insert(games.partition_point(|it| it.played_at > game.played_at), game);
        }
        games
    }

    fn read(self, key: &str) -> Option<KeptGame> {
        serde_json::from_str(&self.0.read(key)?).ok()
    }

    fn write(self, key: &str, game: &KeptGame) -> bool {
        self.0.write(key, json(game).get())
    }
}

fn key_of(session: &SessionId) -> String {
    format!("{GAME_PREFIX}{session}")
}

fn refused_key_of(game: &KeptGame) -> String {
    format!("{REFUSED_PREFIX}{}", game.log.spare)
}
