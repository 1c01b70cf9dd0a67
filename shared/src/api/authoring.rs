//! Making levels: drafts, playtest links and publishing.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{LevelId, NoteCount, Picture, PlaytestCode, SessionId};
use crate::core::problem::Problem;

/// Why a session was opened. Only `play` and `daily` are ever ranked.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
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
pub enum Purpose {
    #[default]
    Play,
    /// An author trying their own draft.
    Test,
    /// Anyone who came by a playtest link.
    Playtest,
    /// Played on from a position of a replay.
    Fork,
    /// On a daily, which ranks first tries in its own way.
    Daily,
    /// On a puzzle that training served as new. Its first try is rated.
    Training,
    /// On a puzzle of training that the player has met before.
    Review,
}

/// A level file that was accepted, and is now its sender's draft.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Upload {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: LevelId,
    pub revision: u32,
    pub warnings: Vec<Problem>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewDraft {
    pub game: String,
    /// The level file so far. It need not be valid, or even JSON.
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DraftEdit {
    /// The version that the text was edited from.
    pub version: u32,
    pub text: String,
}

/// A level as its author is writing it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub level: OwnLevel,
    /// Exactly as it was saved.
    pub text: String,
}

/// A level as its author's list shows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct OwnLevel {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: LevelId,
    pub game: String,
    /// The name in the draft.
    pub name: String,
    /// Plain text, which may have several lines.
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub tags: Vec<String>,
    /// The draft's version, which rises with each change of its text.
    pub version: u32,
    /// When the draft last changed, in milliseconds since 1970.
    pub updated_at: i64,
    /// Whether the draft is free of errors, and so can be played.
    pub valid: bool,
    /// The draft as it was when it was last valid.
    pub picture: Option<Picture>,
    /// The revision that players get. Null unless it is published.
    pub published: Option<u32>,
    /// Whether the draft differs from the published revision.
    pub changed: bool,
    /// Whether an admin has taken it out of sight.
    pub hidden: bool,
    /// The id of the level that it began as.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Option<String>))]
    pub remix_of: Option<LevelId>,
    pub likes: u32,
    pub plays: u32,
    /// Those that players have left on it.
    pub notes: NoteCount,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PublishRequest {
    /// Actions that win a puzzle. Without them, a win of the author's own is the proof.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Option<Vec<Object>>))]
    pub solution: Option<Vec<Value>>,
    /// Publish only if the draft is still at this version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Publication {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: LevelId,
    pub revision: u32,
    /// The turns of the shortest proof. Null for a contest.
    pub par: Option<u32>,
}

/// What publishing a draft would do to players' records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct RecordsAtStake {
    /// Whether it would start them afresh, since it does not play as the last published revision.
    pub resets: bool,
    /// How many players have won that revision, or one that plays like it. The author is not one.
    pub winners: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct PlaytestRequest {
    /// Make the link only if the draft is still at this version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
}

/// A link to an unlisted revision.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Playtest {
    /// Stands for the revision wherever a level's id is taken to look at it or play it.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub code: PlaytestCode,
    pub revision: u32,
    pub created_at: i64,
    /// How many sessions were opened by the link.
    pub sessions: u32,
}

/// A session that was opened by a playtest link, as the level's author sees it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct PlaytestSession {
    /// The id of the session, and of its replay.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: SessionId,
    /// Null once they have deleted their data.
    pub player: Option<String>,
    /// The turns of that player's best win, if they have one.
    pub won_in: Option<u32>,
    pub actions: u32,
    pub created_at: i64,
}
