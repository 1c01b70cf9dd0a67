//! The program that can take a seat.

use serde::{Deserialize, Serialize};

use crate::core::game::{Game, Seat};
use crate::core::random::Random;

/// A player for either seat. It is handed what a person in that seat is shown and nothing else.
///
/// The value is the bot's memory, which replaying a log rebuilds. Skill comes in only when it
/// chooses, and choosing changes nothing, so tuning a bot breaks no stored game.
pub trait Bot<G: Game>: Clone + Send + Sync {
    /// `random` is for habits that last the whole game.
    fn new(board: &G::Board, seat: Seat, random: &mut Random) -> Self;

    /// Called with the opening view, and again after every turn of either seat.
    fn observe(&mut self, _board: &G::Board, _view: &G::View, _events: &[&G::Event]) {}

    /// A legal action. Called only when this seat may move. Any search is bounded by nodes.
    fn choose(
        &self,
        board: &G::Board,
        view: &G::View,
        skill: BotSkill,
        random: &mut Random,
    ) -> G::Action;
}

// How well a bot plays. Not a doc comment, which would enter the OpenAPI document.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema), schema(as = Difficulty))]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
#[strum(parse_err_ty = UnknownBotSkill, parse_err_fn = UnknownBotSkill::of)]
pub enum BotSkill {
    #[default]
    Easy,
    Medium,
    Hard,
}

impl BotSkill {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];
}

/// Worded for the command line, whose flag for a bot's skill is `--difficulty`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the difficulties are easy, medium and hard")]
pub struct UnknownBotSkill;

impl UnknownBotSkill {
    fn of(_word: &str) -> Self {
        Self
    }
}
