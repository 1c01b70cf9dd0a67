//! Two revisions of a level, side by side.

use serde::{Deserialize, Serialize};

use super::{Interval, Picture, Rating};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct RevisionComparison {
    pub game: String,
    pub first: ComparedRevision,
    pub second: ComparedRevision,
    /// They met one revision knowing the other, which the intervals do not allow for.
    pub players_of_both: u32,
    /// That of `winRate`.
    pub verdict: ComparisonVerdict,
    pub measures: Vec<ComparedMeasure>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct ComparedRevision {
    pub revision: u32,
    pub name: String,
    pub picture: Picture,
    pub par: Option<u32>,
    pub difficulty: Option<Rating>,
    /// At most the latest 20,000.
    pub attempts: u32,
    pub players: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct ComparedMeasure {
    pub measure: Measure,
    /// Null for a revision with no players.
    pub first: Option<Interval>,
    pub second: Option<Interval>,
    /// The second less the first.
    pub difference: Option<Interval>,
    pub verdict: ComparisonVerdict,
}

/// Each is a mean over players, so that one who tries a hundred times still counts once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    /// The share of a player's attempts that won.
    WinRate,
    WonFirstTry,
    WonAtAll,
}

/// Of the second revision, against the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub enum ComparisonVerdict {
    Higher,
    Lower,
    /// Any difference is within ten points.
    Alike,
    TooFewToTell,
}
