//! Where a game leads back and on to: the list that its level was reached from.

use serde::{Deserialize, Serialize};
use turnstone_shared::api::{Collection, Purpose, Session};

use super::daily;
use crate::storage;

const KEY: &str = "turnstone.collection";

/// The collection that was last looked at.
#[derive(Serialize, Deserialize)]
struct Trail {
    id: String,
    levels: Vec<String>,
}

pub fn follow(collection: &Collection) {
    let levels = collection.levels.iter().map(|level| level.id.clone()).collect();
    storage::write(KEY, &Trail { id: collection.id.clone(), levels });
}

pub fn forget() {
    storage::remove(KEY);
}

/// The page to return to from a session.
pub fn way_back(session: &Session) -> String {
    let Session { game, level, reference, .. } = session;
    if let Some(day) = daily::address_of(level) {
        return day;
    }
    match (session.purpose, through(level)) {
        (Purpose::Test, _) => format!("/studio/levels/{level}"),
        (Purpose::Playtest, _) => format!("/playtests/{reference}"),
        (_, Some(trail)) => format!("/collections/{}", trail.id),
        // Only the ids of shipped levels start with their game's.
        _ if level.starts_with(&format!("{game}-")) => format!("/games/{game}"),
        _ => format!("/levels/{level}"),
    }
}

/// The page to go on to after a win: the next level of the collection or campaign, if there is one.
pub fn way_on(session: &Session, campaign: &[String]) -> String {
    next_level(session, campaign).unwrap_or_else(|| way_back(session))
}

/// The page of the level after this one. No level is locked, so it is open without a win too.
pub fn next_level(session: &Session, campaign: &[String]) -> Option<String> {
    let trail = through(&session.level).filter(|_| session.purpose == Purpose::Play);
    let levels = trail.as_ref().map_or(campaign, |trail| &trail.levels);
    let next = levels.iter().skip_while(|id| **id != session.level).nth(1)?;
    Some(format!("/play/{next}"))
}

fn through(level: &str) -> Option<Trail> {
    storage::read::<Trail>(KEY).filter(|trail| trail.levels.iter().any(|id| id == level))
}
