//! A player's own page: all that they have done, across the games.

use serde::{Deserialize, Serialize};

use super::{MechanicRecord, PlayerId, Streak};
use crate::engine::contest::BotSkill;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: PlayerId,
    pub name: String,
    /// Whether anyone may see it.
    pub shared: bool,
    /// One for each game.
    pub games: Vec<GameProfile>,
    pub streak: Streak,
    /// From the site's first daily to the present, oldest first and twelve at most.
    pub calendar: Vec<CalendarMonth>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct GameProfile {
    pub id: String,
    pub name: String,
    /// The levels of its campaign, without the extras.
    pub levels: u32,
    pub won: u32,
    /// Of three a level. Null for a contest.
    pub stars: Option<u32>,
    /// The starting rating, then that after each rated puzzle or game, thinned to 200 at most. Empty
    /// before the first.
    pub ratings: Vec<DatedRating>,
    /// First tries in training, for each mechanic that has been met, the best first.
    pub strengths: Vec<MechanicRecord>,
    /// Finished contests, the bots first and then people.
    pub records: Vec<ContestRecord>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct DatedRating {
    /// In milliseconds since 1970.
    pub at: i64,
    pub rating: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct ContestRecord {
    /// Null for people, online.
    pub against: Option<BotSkill>,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct CalendarMonth {
    /// Such as `December 2026`.
    pub name: String,
    /// The weekday of its first day, from 0 for Monday.
    pub first_weekday: u8,
    pub days: Vec<CalendarDay>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct CalendarDay {
    /// `YYYY-MM-DD`
    pub day: String,
    /// Null if it is still to come or had no dailies.
    pub won: Option<bool>,
}
