//! Where a game leads back and on to: the list that its level was reached from.

use serde::{Deserialize, Serialize};
use turnstone_client_logic::address::{self, Address};
use turnstone_shared::api::{
    Collection, CollectionId, GameSummary, LevelId, LevelRef, Purpose, Session,
};

use super::{daily, training};
use crate::browser::storage;

const KEY: &str = "turnstone.collection";

/// The collection that was last looked at, as the browser stores it.
#[derive(Serialize, Deserialize)]
struct LastCollection {
    id: CollectionId,
    levels: Vec<LevelId>,
}

pub fn remember_collection(collection: &Collection) {
    let levels = collection.levels.iter().filter_map(|level| level.id.level()).collect();
    storage::write(KEY, &LastCollection { id: collection.id.clone(), levels });
}

pub fn forget_collection() {
    storage::remove(KEY);
}

/// The page to return to from a session.
pub fn back_from(session: &Session) -> Address {
    let Session { game, level, reference, .. } = session;
    if let Some(day) = daily::address_of(level) {
        return day;
    }
    if level.is_training() {
        return address::training(game);
    }
    let is_paced = session.contest.as_ref().is_some_and(|contest| contest.pace.is_some());
    if is_paced && session.purpose == Purpose::Play {
        return address::lobby();
    }
    match (session.purpose, reference, last_collection_with(level)) {
        (Purpose::Test, ..) => address::editor(level),
        (Purpose::Playtest, LevelRef::Playtest(code), _) => address::playtest(code),
        (.., Some(collection)) => address::collection(&collection.id),
        // A session does not say whether its level is shipped, but only the ids of shipped levels
        // start with their game's.
        _ if level.as_str().starts_with(&format!("{game}-")) => address::campaign(game),
        _ => address::level(level),
    }
}

/// The page to go on to after a win: the next level of the collection or campaign, if there is one.
pub fn after_win(session: &Session, game: Option<&GameSummary>) -> Address {
    if session.level.is_training() {
        let is_solved = session.training.as_ref().is_some_and(|it| it.won == Some(true));
        return training::another_puzzle(&session.game, is_solved);
    }
    next_level(session, game).unwrap_or_else(|| back_from(session))
}

/// The page of the level after this one. No level is locked, so it is open without a win too.
pub fn next_level(session: &Session, game: Option<&GameSummary>) -> Option<Address> {
    let collection =
        last_collection_with(&session.level).filter(|_| session.purpose == Purpose::Play);
    let levels = match &collection {
        Some(collection) => &collection.levels,
        None => game?.series_of(&session.level),
    };
    let next = levels.iter().skip_while(|id| **id != session.level).nth(1)?;
    Some(address::play(next))
}

fn last_collection_with(level: &LevelId) -> Option<LastCollection> {
    storage::read::<LastCollection>(KEY).filter(|collection| collection.levels.contains(level))
}
