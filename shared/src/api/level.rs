//! Games and levels as lists show them.

use serde::{Deserialize, Serialize};

use super::{ContestOffer, Credit, LevelId, LevelRef, Rating};
use crate::core::game::GameKind;
use crate::core::json::Json;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct GameSummary {
    pub id: String,
    pub name: String,
    pub kind: GameKind,
    pub rules_version: u32,
    /// The ids of its shipped levels, in the order of play.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<String>))]
    pub levels: Vec<LevelId>,
    /// The last of `levels`, which are on a shelf after the campaign's end.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<String>))]
    pub extras: Vec<LevelId>,
    /// Those of its campaign, in order. The extras are in none.
    #[serde(default)]
    pub chapters: Vec<ChapterSummary>,
    /// What comes after the last chapter. It has no levels.
    pub finale: Option<ChapterSummary>,
    /// A level that shows the game well.
    pub cover: Option<Picture>,
    /// Null for a puzzle.
    pub contest: Option<ContestOffer>,
    /// Whether it has endless rated puzzles.
    pub training: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct ChapterSummary {
    pub name: String,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<String>))]
    pub levels: Vec<LevelId>,
    /// Where it takes place, such as `museum`.
    pub setting: Option<String>,
    /// The drawing that stands for it on the map, such as `lighthouse`.
    pub landmark: Option<String>,
    /// What the player is told at its end.
    pub ending: Option<String>,
}

impl GameSummary {
    /// Its levels without the extras.
    pub fn campaign(&self) -> &[LevelId] {
        &self.levels[..self.levels.len().saturating_sub(self.extras.len())]
    }

    /// The levels that are played in a row with this one: the extras, or else the campaign.
    pub fn series_of(&self, level: &LevelId) -> &[LevelId] {
        if self.extras.contains(level) { &self.extras } else { self.campaign() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct LevelSummary {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: LevelRef,
    pub game: String,
    pub name: String,
    /// Plain text, which may have several lines. Only a level with an author has any.
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub tags: Vec<String>,
    /// 0 for a draft.
    pub revision: u32,
    /// The chapter of the campaign that holds it.
    pub chapter: Option<String>,
    /// Where that chapter takes place, such as `museum`. Left out if it names no setting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setting: Option<String>,
    /// The turns of its proof. Null for a contest.
    pub par: Option<u32>,
    /// The solver's estimate. Null for a contest and for a draft.
    pub difficulty: Option<Rating>,
    /// The mechanics that it cannot be won at par without.
    pub teaches: Vec<String>,
    pub picture: Picture,
    /// Whether its file holds a secret, and so cannot be downloaded.
    pub secret: bool,
    /// Null for a shipped level.
    pub credit: Option<Credit>,
}

/// How hard people have found a level's present revision.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct Turnout {
    pub players: u32,
    pub winners: u32,
    pub attempts: u32,
    pub wins: u32,
}

/// A level's opening position, as the first seat sees it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub board: Json,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub view: Json,
    /// Only in lists, for a large level, whose `board` and `view` are then empty. It is rows of
    /// `.` ground, `#` solid, `!` danger, `*` goal, `@` player and spaces, at most 64 by 64.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub miniature: Option<Vec<String>>,
}

/// The stars that a win in so many turns earns: three at par, two up to 1.5 times par
/// (rounded up), and otherwise one. Where there is no par, a win earns all three.
pub fn stars(turns: u32, par: Option<u32>) -> u8 {
    match par {
        Some(par) if turns > par + par.div_ceil(2) => 1,
        Some(par) if turns > par => 2,
        _ => 3,
    }
}
