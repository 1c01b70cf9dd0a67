//! Games, and the levels that can be played.

use turnstone_client_logic::address::AnyLevelId;
use turnstone_client_logic::offline::Call;
use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::{
    DailyDay, GameSummary, Leaderboard, LevelSummary, NewReport, Shelf, Turnout,
};
use turnstone_shared::engine::contest::BotSkill;

use crate::net::http::Request;
use crate::net::{Failure, Listing, Url};

pub fn games() -> Listing<GameSummary> {
    Listing::new("/games", Query::new()).known_as(Call::Games)
}

pub async fn game(id: &str) -> Result<Option<GameSummary>, Failure> {
    Ok(games().all().await?.into_iter().find(|game| game.id == id))
}

pub fn level_schema(game: &str) -> Url {
    Url::new(&format!("/games/{}/schema", segment(&game)))
}

/// The shipped levels of one game or of all, in the order of play.
pub fn campaign_levels(game: Option<&str>) -> Listing<LevelSummary> {
    Listing::new("/levels", Query::new().with("source", &"campaign").with_optional("game", game))
        .known_as(game.map(|game| Call::Campaign(game.to_owned())))
}

pub fn community_levels(filters: &Query, page_size: u32) -> Listing<LevelSummary> {
    let query = Query::new().with("source", &"community").with("limit", &page_size);
    Listing::new("/levels", query.followed_by(filters))
}

pub fn liked_levels() -> Listing<LevelSummary> {
    Listing::new("/levels", Query::new().with("shelf", &Shelf::Liked))
}

pub async fn level(level: &dyn AnyLevelId) -> Result<LevelSummary, Failure> {
    let call = Call::Level(level.to_string().into());
    Request::get(&format!("/levels/{}", segment(level))).known_as(call).fetch().await
}

pub fn level_file(level: &dyn AnyLevelId) -> Url {
    Url::new(&format!("/levels/{}/file", segment(level)))
}

pub async fn turnout(level: &dyn AnyLevelId) -> Result<Turnout, Failure> {
    Request::get(&format!("/levels/{}/turnout", segment(level))).fetch().await
}

/// A contest has a leaderboard for each bot. Without a revision, it is the current one.
pub async fn leaderboard(
    level: &dyn AnyLevelId,
    revision: Option<u32>,
    bot: Option<BotSkill>,
) -> Result<Leaderboard, Failure> {
    let query = Query::new().with_optional("revision", revision).with_optional("difficulty", bot);
    Request::get(&format!("/levels/{}/leaderboard{query}", segment(level))).fetch().await
}

pub async fn set_liked(level: &dyn AnyLevelId, is_liked: bool) -> Result<(), Failure> {
    let request = if is_liked { Request::put } else { Request::delete };
    request(&format!("/levels/{}/like", segment(level))).send().await
}

pub async fn report_level(level: &dyn AnyLevelId, report: &NewReport) -> Result<(), Failure> {
    Request::post(&format!("/levels/{}/reports", segment(level))).json(report).send().await
}

/// Today's, if no day is given.
pub async fn dailies(day: Option<&str>) -> Result<DailyDay, Failure> {
    let day = day.unwrap_or("today");
    Request::get(&format!("/dailies/{}", segment(&day))).fetch().await
}
