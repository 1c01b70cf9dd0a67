//! Notes that players leave for a level's author.

use serde::{Deserialize, Serialize};

use super::{LevelId, NoteId, PlayerId, Report, SessionId};
use crate::core::game::Seat;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewNote {
    /// Plain text, which may have several lines.
    pub text: String,
    /// How many of the replay's actions lead to the position that it is about, undos and restarts
    /// included. The present position if left out.
    #[serde(default)]
    pub at: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Note {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: NoteId,
    /// Their name.
    pub writer: String,
    pub text: String,
    pub created_at: i64,
    pub game: String,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub level: LevelId,
    /// The name of the revision that was played.
    pub level_name: String,
    pub revision: u32,
    /// The id of the writer's session, and of its replay.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub session: SessionId,
    /// The writer's seat.
    pub seat: Seat,
    /// How many of the replay's actions lead to the position.
    pub at: u32,
    /// The turns that the position has cost.
    pub turns: u32,
    /// Whether the session is a contest that has yet to end, and so has no replay.
    pub in_progress: bool,
    /// Whether the author has yet to read it. False for anyone else.
    pub unread: bool,
    /// Whether the author's report of it waits for an admin. False for anyone else.
    pub reported: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct NoteCount {
    pub total: u32,
    pub unread: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct ReadNotes {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<String>))]
    pub ids: Vec<NoteId>,
}

/// A note that its level's author has reported.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct FlaggedNote {
    pub note: Note,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub writer_id: PlayerId,
    pub report: Report,
}

/// An admin's decision on a note, which settles its report.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NoteModeration {
    pub removed: bool,
}
