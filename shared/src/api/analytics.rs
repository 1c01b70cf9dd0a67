//! What the log says about a level.

use serde::{Deserialize, Serialize};

use super::{LevelId, Picture, ReplayRef};
use crate::core::cell::Cell;
use crate::engine::contest::Cause;

/// Whose attempts are counted.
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
pub enum Bots {
    #[default]
    Exclude,
    Include,
    Only,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default)]
pub struct Filter {
    /// The first UTC day, as `2026-01-31`.
    pub from: Option<String>,
    /// The last UTC day.
    pub to: Option<String>,
    pub revision: Option<u32>,
    /// `exclude` if left out, except in an export.
    pub bots: Option<Bots>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Outcomes {
    pub attempts: u32,
    pub won: u32,
    pub lost: u32,
    pub drawn: u32,
    pub restarted: u32,
    pub abandoned: u32,
}

/// How often something came to a number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Frequency {
    pub value: u32,
    pub count: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Heat {
    pub cell: Cell,
    pub count: u32,
}

/// A place in a replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Example {
    /// An id for the replay routes that says nothing of its player.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub replay: ReplayRef,
    pub action: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema), schema(as = Cause))]
#[serde(rename_all = "camelCase")]
pub struct CauseCount {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub cause: Cause,
    pub count: u32,
    pub example: Example,
}

/// One sequence of moves that won.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct WinningLine {
    pub turns: u32,
    pub count: u32,
    pub example: Example,
}

/// A contest's results from one side against one kind of opponent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Matchup {
    pub side: String,
    /// A bot's difficulty, or the mode if the opponent was a person.
    pub against: String,
    pub outcomes: Outcomes,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct LevelReport {
    pub game: String,
    pub name: String,
    /// Every revision that has been played.
    pub revisions: Vec<u32>,
    /// Of the revision that the report is about: the one asked for, or else the published one, or
    /// else the latest that was played.
    pub picture: Picture,
    pub par: Option<u32>,
    /// The solver's estimate, for the same revision.
    pub difficulty: Option<super::Rating>,
    /// Of every attempt that the filter admits.
    pub outcomes: Outcomes,
    /// Empty for a puzzle.
    pub matchups: Vec<Matchup>,
    #[serde(flatten)]
    pub detail: Detail,
}

/// The figures that come from the latest attempts alone, so that a report's cost is bounded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Detail {
    /// How many attempts that is.
    pub sample: u32,
    /// Players, by the attempt on which they first won.
    pub tries_to_win: Vec<Frequency>,
    pub players_without_win: u32,
    pub turns_of_wins: Vec<Frequency>,
    /// Abandoned attempts, by their last turn.
    pub quit_turns: Vec<Frequency>,
    pub quits: Vec<Heat>,
    pub moves: Vec<Heat>,
    pub losses: Vec<Heat>,
    pub causes: Vec<CauseCount>,
    /// The commonest five.
    pub solutions: Vec<WinningLine>,
}

/// One level in a campaign's funnel, or in the list of levels that have been played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Stage {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub level: LevelId,
    pub name: String,
    pub players: u32,
    pub winners: u32,
    /// Of the same revisions as the level's report.
    pub outcomes: Outcomes,
    /// The attempts that the other figures leave out, since they were on other revisions.
    pub other_attempts: u32,
}

/// Where a sample of failed attempts lost their last chance.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct NoReturn {
    pub sample: u32,
    /// Given up while a win was still there.
    pub winnable: u32,
    /// The solver could not tell.
    pub unknown: u32,
    /// Not looked at for lack of time. Asking again goes on with them.
    pub pending: u32,
    /// Commonest first.
    pub points: Vec<FatalMove>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct FatalMove {
    pub cell: Option<Cell>,
    pub count: u32,
    /// At most five.
    pub examples: Vec<Example>,
}

/// What a draft would make of the attempts on its level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Impact {
    pub wins: u32,
    pub losses: u32,
    /// The wins that no longer win, each at the action where it goes wrong.
    pub broken: Vec<Example>,
    /// The losses that now win, each at the action that wins.
    pub now_won: Vec<Example>,
}
