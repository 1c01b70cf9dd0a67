//! Sessions, and the actions played in them.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use super::{ContestState, Ending, History, LevelId, LevelRef, Purpose, SessionId, TrainingTry};
use crate::core::game::{Seat, Status};
use crate::core::json::Json;
use crate::engine::contest::{BotSkill, Mode};
use crate::engine::replay::Actor;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewSession {
    /// A level's id, the same with `@draft` after it, or the code of a playtest link.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub level: LevelRef,
    #[serde(default, deserialize_with = "from_object")]
    pub options: SessionOptions,
}

/// Left to itself, serde would also take an array of the fields in order.
fn from_object<'de, D: Deserializer<'de>>(json: D) -> Result<SessionOptions, D::Error> {
    struct Object;

    impl<'de> de::Visitor<'de> for Object {
        type Value = SessionOptions;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: de::MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
            SessionOptions::deserialize(de::value::MapAccessDeserializer::new(fields))
        }
    }

    json.deserialize_map(Object)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[serde(deny_unknown_fields)]
pub struct SessionOptions {
    /// The text that the game's randomness comes from. The server draws one if it is left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
    /// Who takes the other seat of a contest. The game's first mode if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    /// How well the bot plays. `easy` if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<BotSkill>,
    /// The seat to take. The game's first side if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Seat>,
    /// Whether to play against the game's optional clock.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub timed: bool,
    /// Online, the seconds that a player has for a move before the other may claim the win. It
    /// takes the place of a level's own clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(not(target_arch = "wasm32"), schema(minimum = 30, maximum = 259_200))]
    pub pace: Option<u32>,
    /// Online, whether to put the game in the lobby as a challenge that anyone may take.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub listed: bool,
}

/// A session as one of its players sees it now.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Session {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: SessionId,
    pub game: String,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub level: LevelId,
    pub level_name: String,
    pub revision: u32,
    pub purpose: Purpose,
    /// What to send as `level` to open another session like this one.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub reference: LevelRef,
    pub par: Option<u32>,
    /// Whether the player has taken a hint on this revision, or on one that plays like it.
    pub hinted: bool,
    /// What keeps the player's win off the leaderboard: the one on the board, or else their next.
    pub unranked: Option<Unranked>,
    /// The seat that `status` and `view` are for. In hot-seat, the seat that is to move.
    pub seat: Seat,
    /// How many of this player's actions were accepted, and turns passed by their clock.
    pub seq: u32,
    pub status: Status,
    /// Whether nothing more can happen, not even an undo, as after a resignation.
    pub closed: bool,
    /// The turns that the present line has cost.
    pub turns: u32,
    /// The part of the picture that never changes.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub board: Json,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub view: Json,
    /// Null for a contest.
    pub history: Option<History>,
    /// The number of the latest step, from which to follow the event stream. 0 before the first.
    pub step: u32,
    /// What this seat witnessed of the latest step.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<Object>))]
    pub events: Vec<Json>,
    /// Null for a puzzle.
    pub contest: Option<ContestState>,
    /// Null unless the purpose is `training` or `review`.
    pub training: Option<TrainingTry>,
    /// Whether the player can leave a note for the level's author.
    #[serde(default)]
    pub takes_notes: bool,
}

/// Why a player's win is not on a leaderboard. The first four follow the player to every session
/// of the level.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Unranked {
    /// They took a hint.
    Hint,
    /// They watched another's replay of it.
    Replay,
    /// They took a copy into the editor, whose solver shows the way.
    Remix,
    /// They made it.
    Author,
    /// The session began partway through a replay.
    Fork,
    /// It is a test of a draft, or a playtest.
    Unpublished,
    /// It is hot-seat or online.
    NotAgainstBot,
    /// The bot's answers on a known seed could be learnt by heart.
    ChosenSeed,
    /// The game has none outside its daily, or the level is a puzzle of training.
    NoLeaderboard,
    /// The daily's day has ended.
    DayOver,
    /// Only a daily's first try is ranked.
    FirstTryOver,
}

/// A session as a list shows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct SessionSummary {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: SessionId,
    pub game: String,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub level: LevelId,
    pub level_name: String,
    pub revision: u32,
    pub purpose: Purpose,
    pub seq: u32,
    pub status: Status,
    /// Whether it has been won at some point, even if the player has since gone back to retry.
    pub won: bool,
    /// Whether the level that players get plays otherwise than this revision.
    pub superseded: bool,
    pub closed: bool,
    /// Whether it is an online game that ended before anyone took the other seat.
    pub withdrawn: bool,
    /// Null for a puzzle.
    pub mode: Option<Mode>,
    /// When it was last played, in milliseconds since 1970.
    pub updated_at: i64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct ActionRequest {
    /// The last `seq` that the player saw.
    pub seq: u32,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub action: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct ActionReply {
    pub seq: u32,
    pub status: Status,
    pub turns: u32,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub view: Json,
    /// What the player witnessed of the action and of any answers to it, in order.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<Object>))]
    pub events: Vec<Json>,
    /// In a contest, the action and each answer to it, so that they can be shown one by one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

/// One entry of a session's log as a player sees it: its result, and never the action itself.
/// In hot-seat, it is as the seat that moved sees it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// Its place in the log, from 1, and its id in the event stream.
    pub number: u32,
    /// The seat that moved.
    pub mover: Seat,
    pub actor: Actor,
    pub seq: u32,
    pub status: Status,
    pub turns: u32,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub view: Json,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<Object>))]
    pub events: Vec<Json>,
    /// The caller's seat if it may move, and otherwise the other. Null once the game is over.
    pub to_move: Option<Seat>,
    /// When the clock of the seat to move runs out, in milliseconds since 1970.
    pub deadline: Option<i64>,
    /// Set on the last step of a contest, unless that came while its daily was running.
    pub ending: Option<Ending>,
}

impl Step {
    pub fn bytes(&self) -> usize {
        self.events.iter().chain([&self.view]).map(|json| json.get().len()).sum()
    }
}
