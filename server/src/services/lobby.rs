//! The lobby: challenges that anyone may take, and games that anyone may watch.

use std::sync::Arc;

use turnstone_shared::api::{self, Contestant, LobbyGame, SeatRating, Session, SessionId};
use turnstone_shared::games;

use super::access::{Access, NO_CHALLENGE};
use super::play::Sessions;
use super::player_ratings::player_rating;
use crate::platform::clock::Clock;
use crate::platform::error::{Error, Result};
use crate::store::{OnlinePlayer, OnlineRecord, PlayerKey, PlayerRecord};

/// Of challenges, and of broadcasts. The newest are shown.
const MOST_SHOWN: usize = 100;

pub struct Lobby {
    access: Arc<Access>,
    sessions: Arc<Sessions>,
    clock: Clock,
}

impl Lobby {
    pub fn new(access: &Arc<Access>, sessions: &Arc<Sessions>, clock: &Clock) -> Self {
        Self { access: access.clone(), sessions: sessions.clone(), clock: clock.clone() }
    }

    pub async fn show(&self, viewer: Option<PlayerKey>) -> Result<api::Lobby> {
        let now = self.clock.now();
        let mut challenges = Vec::new();
        let mut broadcasts = Vec::new();
        for facts in self.access.lobby().await? {
            let game = facts.record();
            let is_own = game.players.iter().any(|seated| Some(seated.player) == viewer);
            if facts.broadcast().is_ok() {
                broadcasts.push(self.describe(game, now));
            } else if !is_own && facts.is_open_challenge(|host| self.sessions.is_present(host)) {
                challenges.push(self.describe(game, now));
            }
        }
        Ok(api::Lobby { challenges: newest(challenges), broadcasts: newest(broadcasts), now })
    }

    pub async fn accept(&self, id: &SessionId, player: &PlayerRecord) -> Result<Session> {
        let facts = self.access.online_game(id).await?.ok_or(NO_CHALLENGE)?;
        let challenge = facts.challenge(player.key, |host| self.sessions.is_present(host))?;
        match self.sessions.accept_challenge(&challenge, player).await {
            // Another player got there after the facts were read.
            Err(Error::InvitationClosed) => Err(Error::ChallengeClosed),
            joined => joined,
        }
    }

    fn describe(&self, game: &OnlineRecord, now: i64) -> LobbyGame {
        LobbyGame {
            id: game.id.clone(),
            game: game.game.clone(),
            level_name: game.level_name.clone(),
            move_seconds: self.sessions.move_seconds(game.pace, game.turn_seconds),
            players: game.players.iter().map(|player| contestant(game, player, now)).collect(),
            audience: self.sessions.audience(&game.id),
        }
    }
}

fn contestant(game: &OnlineRecord, player: &OnlinePlayer, now: i64) -> Contestant {
    let may_be_rated = game.is_rated || (game.seats_taken == 1 && player.has_account);
    let rating = may_be_rated.then(|| player_rating(&game.game, player.rating, now));
    let info = games::find(&game.game).and_then(|game| game.contest());
    Contestant {
        name: player.name.clone(),
        side: info.map_or("", |info| info.seat_names[usize::from(player.seat.0)]).to_owned(),
        rating: rating.as_ref().map(SeatRating::from),
    }
}

fn newest(mut games: Vec<LobbyGame>) -> Vec<LobbyGame> {
    games.split_off(games.len().saturating_sub(MOST_SHOWN))
}
