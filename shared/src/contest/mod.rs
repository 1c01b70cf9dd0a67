//! What a game for two seats adds to [`Game`]: its modes, its clock and its bots.

mod erased;
mod table;

use std::fmt::{self, Debug};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub(crate) use self::erased::ContestAdapter;
pub use self::table::Table;
use crate::game::{Game, Seat, Transition};
use crate::random::Random;

/// A game whose kind is [`crate::game::GameKind::Contest`]. The registry lists it as
/// `Erased::<G>::CONTEST`.
pub trait Contest: Game {
    const CONTEST: ContestInfo;

    type Bot: Bot<Self>;
    /// Why the rules ended a game. Serialises as one word.
    type Cause: Serialize + Debug;

    /// Every action that [`Game::apply`] accepts from the seat whose view this is; none unless it
    /// is to move. It has no state to look at, so it cannot give a secret away.
    fn legal_moves(board: &Self::Board, view: &Self::View) -> Vec<Self::Action>;

    /// Resolves the turn of the seat that is to move, whose clock has run out.
    fn time_out(level: &Self::Level, state: &Self::State) -> Transition<Self>;

    /// Each seat's points. They may be secret, so the platform asks only once the game is over.
    fn points(level: &Self::Level, state: &Self::State) -> [u32; 2];

    /// `None` until the rules have ended the game.
    fn cause(level: &Self::Level, state: &Self::State) -> Option<Self::Cause>;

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
}

/// What one level of a contest adds to its game's [`ContestInfo`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub info: ContestInfo,
    /// See [`Contest::level_clock`].
    pub level_clock: Option<u32>,
    /// See [`Contest::is_secret`].
    pub secret_file: bool,
}

impl Terms {
    /// The seconds allowed for a turn in a session that did or did not ask for a clock.
    pub fn turn_seconds(&self, asked: bool) -> Option<u32> {
        self.level_clock.or(self.info.optional_clock.filter(|_| asked))
    }
}

/// A player for either seat. It is handed what a person in that seat is shown and nothing else.
///
/// The value is the bot's memory, which replaying a log rebuilds. Difficulty comes in only when it
/// chooses, and choosing changes nothing, so tuning a bot breaks no stored game.
pub trait Bot<G: Game>: Send + Sync {
    /// `random` is for habits that last the whole game.
    fn new(board: &G::Board, seat: Seat, random: &mut Random) -> Self;

    /// Called with the opening view, and again after every turn of either seat.
    fn observe(&mut self, _board: &G::Board, _view: &G::View, _events: &[&G::Event]) {}

    /// A legal action. Called only when this seat is to move. Any search is bounded by nodes.
    fn choose(
        &self,
        board: &G::Board,
        view: &G::View,
        difficulty: Difficulty,
        random: &mut Random,
    ) -> G::Action;
}

/// Who takes the other seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    #[default]
    Bot,
    /// The same player, passing the device across.
    #[serde(alias = "hotseat", alias = "hot-seat")]
    HotSeat,
    /// Whoever accepts an invitation.
    Online,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub enum Difficulty {
    #[default]
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the difficulties are easy, medium and hard")]
pub struct UnknownDifficulty;

impl FromStr for Difficulty {
    type Err = UnknownDifficulty;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|known| known.as_str() == text).ok_or(UnknownDifficulty)
    }
}

/// A log entry that only the server makes. No player's action can be read as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Call {
    /// The clock of the entry's seat ran out.
    Timeout,
    /// The entry's seat wins, its opponent having been gone too long.
    Claim,
    /// Nobody played for so long that the game is closed as a draw.
    Expire,
}

/// How a contest ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// `resigned`, `claimed`, `expired`, or one of the game's own causes.
    pub cause: String,
    /// By seat.
    pub points: [u32; 2],
}
