//! The dailies: one level of a game for everyone, each UTC day. A day is written `YYYY-MM-DD`.

use serde::{Deserialize, Serialize};

use super::{LevelSummary, SessionId};

/// One day's dailies, and how the viewer has done.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct DailyDay {
    pub day: String,
    /// The day in words, such as `Friday 25 December 2026`.
    pub name: String,
    /// Until the day ends. Null once it has.
    pub seconds_left: Option<u32>,
    pub items: Vec<Daily>,
    /// Whether more of them are still being made, as just after a first start.
    pub pending: bool,
    /// Up to seven days that have dailies, around this one and oldest first.
    pub nearby: Vec<DayMark>,
    pub streak: Streak,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Daily {
    pub game_name: String,
    pub level: LevelSummary,
    /// Null until the viewer has made a move in it.
    pub own: Option<DailyResult>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct DailyResult {
    /// The session of the first try.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub session: SessionId,
    pub first_try: FirstTry,
    /// The fewest turns of a win on any try.
    pub best: Option<u32>,
    /// The result in a sentence.
    pub summary: String,
    /// Lines of plain text that give nothing away. Null until the first try is over.
    pub share: Option<String>,
}

/// What came of a player's first try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub enum FirstTry {
    Playing,
    /// The only kind that is ranked.
    Won,
    /// Won, but after a hint, a spoiler or a move in another session.
    Aided,
    /// Lost, drawn, resigned or restarted.
    Failed,
    /// Not over when its day ended.
    Late,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct DayMark {
    pub day: String,
    pub name: String,
    /// Whether the viewer won a daily of that day before it ended.
    pub won: bool,
}

/// Days in a row on which the viewer won a daily, as of today.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct Streak {
    pub current: u32,
    pub longest: u32,
}
