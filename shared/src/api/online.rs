//! Games between people: finding one, keeping up with one's own, and watching those of others.

use serde::{Deserialize, Serialize};

use super::{Ending, SeatRating, SessionId, Shot};
use crate::core::json::Json;

/// What is open to everyone just now.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct Lobby {
    /// Games that wait for a second player, the oldest first. The caller's own are left out.
    pub challenges: Vec<LobbyGame>,
    /// Games under way that anyone may watch, the oldest first.
    pub broadcasts: Vec<LobbyGame>,
    /// The server's time, in milliseconds since 1970.
    pub now: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct LobbyGame {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: SessionId,
    pub game: String,
    pub level_name: String,
    /// The seconds allowed for a move, by its pace, its level's clock or the site's setting.
    pub move_seconds: u32,
    /// One for a challenge, and both, by seat, for a broadcast.
    pub players: Vec<Contestant>,
    /// How many are watching.
    pub audience: u32,
}

/// A player of an online game, as others see them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct Contestant {
    pub name: String,
    /// The name of their seat, such as `Blue`.
    pub side: String,
    /// Null for a guest, and in a game that is not rated.
    pub rating: Option<SeatRating>,
}

/// One of the caller's online games, as their list shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct OnlineGame {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: SessionId,
    pub game: String,
    pub level_name: String,
    pub stage: OnlineStage,
    /// Null until one has joined, and once they have deleted their data.
    pub opponent: Option<Contestant>,
    /// The seconds allowed for a move, by its pace, its level's clock or the site's setting.
    pub move_seconds: u32,
    /// When that time is up for the present move, in milliseconds since 1970.
    pub due_at: Option<i64>,
    /// The caller's own. Null unless the game is rated.
    pub rating: Option<SeatRating>,
    /// The session of the rematch, once either player has asked for one.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Option<String>))]
    pub rematch: Option<SessionId>,
}

/// How an online game stands for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub enum OnlineStage {
    YourMove,
    TheirMove,
    /// It is a challenge in the lobby.
    Listed,
    /// It waits for someone to open its invitation.
    Inviting,
    Won,
    Lost,
    Draw,
    /// It ended before anyone joined. Only the stream tells of these.
    Withdrawn,
}

impl OnlineStage {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Won | Self::Lost | Self::Draw | Self::Withdrawn)
    }
}

/// One player's word on whether others may watch their game.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct WatchingConsent {
    pub allowed: bool,
}

/// A game as an onlooker sees it now.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Broadcast {
    pub game: String,
    pub level_name: String,
    /// By seat.
    pub players: Vec<Contestant>,
    /// The number of the latest step. 0 before the first.
    pub step: u32,
    pub turns: u32,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub board: Json,
    /// What both sides know of the position and of the latest step, until the game's end lifts
    /// every secret. Its status is the first seat's.
    pub shot: Shot,
    /// Null until the game is over.
    pub ending: Option<Ending>,
}

/// Whether a pace is slow enough that a player can leave the site and still move in time.
pub fn is_slow_pace(pace: Option<u32>) -> bool {
    pace.is_some_and(|seconds| seconds >= 60 * 60)
}
