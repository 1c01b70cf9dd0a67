//! What a game for two seats adds to [`Game`]: its modes, its clock and its bots.

mod bot;
mod result;
mod run;

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

pub use self::bot::{Bot, BotSkill, UnknownBotSkill};
pub use self::result::{Cause, ContestResult};
pub use self::run::ContestRun;
use crate::core::digest::Encoder;
use crate::core::game::{Game, Seat, Transition};

/// A game whose kind is [`crate::core::game::GameKind::Contest`]. The registry lists it as
/// `Erased::<G>::CONTEST`.
pub trait Contest: Game {
    const CONTEST: ContestInfo;

    type Bot: Bot<Self>;
    /// Why the rules ended a game. Serialises as one word.
    type Cause: Serialize + Debug;

    /// Every action that [`Game::apply`] accepts from the seat whose view this is; none unless it
    /// may move. An action that bundles independent choices is listed once for each choice, and not
    /// in every combination. This has no state to look at, so it cannot give a secret away.
    fn legal_moves(board: &Self::Board, view: &Self::View) -> Vec<Self::Action>;

    /// Resolves the turn of a seat that may move, and whose clock has run out.
    fn time_out(level: &Self::Level, state: &Self::State, seat: Seat) -> Transition<Self>;

    /// The view for someone with no seat. A player may be watching too, so it must tell neither
    /// seat anything new.
    fn onlooker_view(level: &Self::Level, state: &Self::State) -> Self::View;

    /// Each seat's points. They may be secret, so the platform asks only once the game is over.
    fn points(level: &Self::Level, state: &Self::State) -> [u32; 2];

    /// `None` until the rules have ended the game.
    fn cause(level: &Self::Level, state: &Self::State) -> Option<Self::Cause>;

    /// Writes what tells positions apart for analytics, secrets included. The count of moves
    /// belongs in it only as far as it bears on what follows.
    fn encode_position(level: &Self::Level, state: &Self::State, encoder: &mut Encoder);

    /// The seconds allowed for a turn, where the level itself sets a clock.
    fn level_clock(_level: &Self::Level) -> Option<u32> {
        None
    }

    /// Whether the level file holds something that a player must not know.
    fn is_secret(_level: &Self::Level) -> bool {
        false
    }
}

/// What a game offers when a session is opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ContestInfo {
    pub seat_names: [&'static str; 2],
    /// The first is the default.
    pub modes: &'static [Mode],
    /// The seats that a person may take. The first is the default.
    pub sides: &'static [Seat],
    /// The seconds allowed for a turn, where a session may ask for a clock.
    pub optional_clock: Option<u32>,
    /// A seed to offer, where the seed makes the layout and so is worth choosing.
    pub sample_seed: Option<&'static str>,
    /// Whether its levels have leaderboards, which is fair only if every player meets one layout.
    pub ranked: bool,
}

/// What one level of a contest adds to its game's [`ContestInfo`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ContestSettings {
    pub info: ContestInfo,
    /// See [`Contest::level_clock`].
    pub level_clock: Option<u32>,
    /// See [`Contest::is_secret`].
    pub secret_file: bool,
}

impl ContestSettings {
    /// The seconds allowed for a turn in a session that did or did not ask for a clock.
    pub fn turn_seconds(&self, asked: bool) -> Option<u32> {
        self.level_clock.or(self.info.optional_clock.filter(|_| asked))
    }
}

/// Who takes the other seat.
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
pub enum Mode {
    #[default]
    Bot,
    /// The same player, passing the device across.
    #[serde(alias = "hotseat", alias = "hot-seat")]
    #[strum(to_string = "hotSeat", serialize = "hotseat", serialize = "hot-seat")]
    HotSeat,
    /// Whoever accepts an invitation.
    Online,
}

/// A log entry that only the server makes. No player's action can be read as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[serde(tag = "type", rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Call {
    /// The clock of the entry's seat ran out.
    Timeout,
    /// The entry's seat wins, its opponent having been gone too long.
    Claim,
    /// Nobody played for so long that the game is closed as a draw.
    Expire,
}
