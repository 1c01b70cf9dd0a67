//! Where a game leads back and on to: the list that its level was reached from.

use serde::{Deserialize, Serialize};
use turnstone_client_logic::address::{self, Address};
use turnstone_shared::api::{
    Collection, CollectionId, GameSummary, LevelId, LevelRef, PlaytestCode, Purpose, Session,
};

use super::{daily, training};
use crate::browser::storage;

const KEY: &str = "turnstone.collection";

/// The collection that was last looked at, as the browser stores it.
#[derive(Serialize, Deserialize)]
struct LastCollection {
    id: CollectionId,
    levels: Vec<LevelRef>,
    /// The link by which it was, if it was being tested.
    playtest: Option<PlaytestCode>,
}

impl LastCollection {
    fn address(&self) -> Address {
        self.playtest.as_ref().map_or_else(|| address::collection(&self.id), address::pack_playtest)
    }
}

pub fn remember_collection(collection: &Collection, playtest: Option<PlaytestCode>) {
    let levels = collection.levels.iter().map(|level| level.id.clone()).collect();
    storage::write(KEY, &LastCollection { id: collection.id.clone(), levels, playtest });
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
    match (session.purpose, reference, last_collection_with(reference)) {
        (Purpose::Test, ..) => address::editor(level),
        (.., Some(collection)) => collection.address(),
        (Purpose::Playtest, LevelRef::Playtest(code), _) => address::playtest(code),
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
    let Session { level, reference, purpose, .. } = session;
    let is_in_order = matches!(purpose, Purpose::Play | Purpose::Playtest);
    Some(match last_collection_with(reference).filter(|_| is_in_order) {
        Some(pack) => address::play(pack.levels.iter().skip_while(|id| *id != reference).nth(1)?),
        None => address::play(game?.series_of(level).iter().skip_while(|id| *id != level).nth(1)?),
    })
}

/// The published levels of the pack in which a level was played, if it was in one.
pub fn pack_around(level: &LevelId) -> Vec<LevelRef> {
    let pack = last_collection_with(&level.clone().into()).filter(|pack| pack.playtest.is_none());
    pack.map(|pack| pack.levels).unwrap_or_default()
}

fn last_collection_with(level: &LevelRef) -> Option<LastCollection> {
    storage::read::<LastCollection>(KEY).filter(|collection| collection.levels.contains(level))
}
