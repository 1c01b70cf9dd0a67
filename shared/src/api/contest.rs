//! What sessions for two seats add: opponents, clocks and endings.

use serde::{Deserialize, Serialize};

use super::{InvitationCode, SeatRating};
use crate::core::game::Seat;
use crate::engine::contest::{BotSkill, Cause, ContestInfo, Mode};

/// The options that a game for two seats offers when a session is opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct ContestOffer {
    pub seat_names: Vec<String>,
    /// The first is the default.
    pub modes: Vec<Mode>,
    /// The seats that a person may take. The first is the default.
    pub sides: Vec<Seat>,
    /// The seconds allowed for a turn of a `timed` session. Null where there is no such option.
    pub optional_clock: Option<u32>,
    /// A seed to offer, where the seed makes the layout.
    pub sample_seed: Option<String>,
}

impl From<ContestInfo> for ContestOffer {
    fn from(info: ContestInfo) -> Self {
        Self {
            seat_names: info.seat_names.map(str::to_owned).into(),
            modes: info.modes.into(),
            sides: info.sides.into(),
            optional_clock: info.optional_clock,
            sample_seed: info.sample_seed.map(str::to_owned),
        }
    }
}

/// How a contest stands, beside its board. Times are in milliseconds since 1970.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct ContestState {
    pub mode: Mode,
    /// The bot's, if there is one.
    pub difficulty: Option<BotSkill>,
    /// The other player's name in an online game, once they have joined.
    pub opponent: Option<String>,
    /// The code that takes the other seat, while that is empty. Nobody moves until it is taken.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Option<String>))]
    pub invitation: Option<InvitationCode>,
    /// The caller's seat if it may move, and otherwise the other. Null once the game is over.
    pub to_move: Option<Seat>,
    /// Every seat that may move: both at the start of a simultaneous turn.
    #[serde(default)]
    pub awaited: Vec<Seat>,
    /// The seconds allowed for each turn. Null without a clock.
    pub turn_seconds: Option<u32>,
    /// When the clock of the seat to move runs out.
    pub deadline: Option<i64>,
    /// From when the seat that is waiting may claim the win, if the other has still not moved.
    /// Null while both may move.
    pub claim_at: Option<i64>,
    /// The server's time, against which to read the other two.
    pub now: i64,
    /// The seed if a player chose it. One that the server drew is secret until the ending.
    pub seed: Option<String>,
    /// Null until the game is over and, for a daily, until its day is too.
    pub ending: Option<Ending>,
    /// Whether either player has asked for a rematch, and not withdrawn it.
    pub rematch: bool,
    /// Whether it ended before anyone took the other seat.
    pub withdrawn: bool,
    /// The seconds that a player has for a move before `claimAt`, if the game was given a pace.
    pub pace: Option<u32>,
    /// When it lapses, while it is a challenge that waits in the lobby.
    pub listed_until: Option<i64>,
    /// By seat. Null unless the game is rated, which is settled as its second seat is taken.
    pub ratings: Option<[SeatRating; 2]>,
    /// By seat, whether its player lets others watch. Null for a game that cannot be watched.
    pub watching: Option<[bool; 2]>,
}

/// How a contest ended, and what was secret until then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Ending {
    /// `resigned`, `claimed`, `expired`, or one of the game's own causes.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub cause: Cause,
    /// By seat.
    pub points: [u32; 2],
    pub seed: String,
}
