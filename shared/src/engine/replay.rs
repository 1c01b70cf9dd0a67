//! The entries of a session's log, and the file that carries a whole log with its level.
//!
//! Loading that level takes the registry, so `games::verify_replay` is the usual way in.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::core::command::Refusal;
use crate::core::digest::Digest;
use crate::core::game::{Seat, Setup, Status};
use crate::core::id::LevelId;
use crate::core::json::Json;
use crate::core::problem::Problem;
use crate::core::{limits, text};
use crate::engine::contest::Mode;
use crate::engine::erased::{AnyLevel, AnyRun};

/// Who made an entry.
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
pub enum Actor {
    Player,
    Bot,
    /// The seat's time ran out.
    Clock,
    /// The server ended the game, on a claim or because nobody was playing.
    Referee,
}

impl Actor {
    /// Whether such an entry raises the `seq` of the player in its seat.
    pub fn raises_seq(self) -> bool {
        matches!(self, Self::Player | Self::Clock)
    }
}

/// One accepted action, with what it led to.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub seat: Seat,
    pub actor: Actor,
    /// Milliseconds since 1970.
    pub at: i64,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub action: Json,
    /// How the game then stood for the first seat.
    pub status: Status,
    pub turns: u32,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub digest: Digest,
}

/// How an entry differs from what the rules make of it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Difference {
    #[error("this game has no seat {0}")]
    Seat(u8),
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    #[error("the rules refuse it with `{}`", .0.code)]
    Refused(Refusal),
    #[error("it leads to digest {replayed}, but {recorded} is recorded")]
    Digest { recorded: Digest, replayed: Digest },
    #[error("it leads to another status or count of turns than is recorded")]
    StatusOrTurns,
}

impl Entry {
    /// The entry for an action that `run` has just accepted.
    pub fn after(run: &dyn AnyRun, seat: Seat, actor: Actor, at: i64, action: Json) -> Self {
        let status = run.status(Seat::FIRST);
        let turns = run.turns();
        let digest = run.digest();
        Self { seat, actor, at, action, status, turns, digest }
    }

    /// Carries out the entry again, and checks that it leads where it did before.
    ///
    /// # Errors
    /// The first way in which it does not. The run may have moved on by then.
    pub fn repeat(&self, run: &mut dyn AnyRun) -> Result<(), Difference> {
        let action: Value = serde_json::from_str(self.action.get())
            .map_err(|error| Difference::Unreadable(error.to_string()))?;
        run.replay(self.seat, &action).map_err(Difference::Refused)?;
        let replayed = run.digest();
        if replayed != self.digest {
            return Err(Difference::Digest { recorded: self.digest, replayed });
        }
        if (run.status(Seat::FIRST), run.turns()) != (self.status, self.turns) {
            return Err(Difference::StatusOrTurns);
        }
        Ok(())
    }

    /// As [`Entry::repeat`], for the entry of this number in a file that may come from anywhere.
    ///
    /// # Errors
    /// If it differs, or names a seat that the game lacks.
    pub fn repeat_as(
        &self,
        number: usize,
        level: &dyn AnyLevel,
        run: &mut dyn AnyRun,
    ) -> Result<(), ReplayError> {
        let has_seat = level.game().kind.seats().contains(&self.seat);
        let repeated = if has_seat { self.repeat(run) } else { Err(Difference::Seat(self.seat.0)) };
        repeated.map_err(|difference| ReplayError::Differs { number, difference })
    }
}

/// The layout of a replay file. A release reads every layout before its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub enum ReplayFormat {
    #[serde(rename = "turnstone-replay-1")]
    First,
}

/// A session with all that is needed to play it again. It names no player.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    pub format: ReplayFormat,
    pub game: String,
    pub rules_version: u32,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub level_id: LevelId,
    pub revision: u32,
    /// The level file.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub level: Json,
    pub seed: String,
    /// Null for a puzzle.
    pub mode: Option<Mode>,
    /// Milliseconds since 1970.
    pub started_at: i64,
    /// The whole log, undone moves included.
    pub actions: Vec<Entry>,
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("this is not a replay: {0}")]
    Unreadable(String),
    #[error("this release does not have version {rules_version} of the rules of `{game}`")]
    UnknownRules { game: String, rules_version: u32 },
    #[error("its level is not valid: {}", sentences(.0))]
    Level(Vec<Problem>),
    #[error("action {number} differs: {difference}")]
    Differs { number: usize, difference: Difference },
}

fn sentences(problems: &[Problem]) -> String {
    problems.iter().map(|problem| problem.message.as_str()).collect::<Vec<_>>().join(" ")
}

impl Replay {
    /// Reads a replay file as it was saved.
    ///
    /// # Errors
    /// If it is too large, or is not a replay.
    pub fn read(bytes: &[u8]) -> Result<Self, ReplayError> {
        if bytes.len() > limits::REPLAY_FILE_BYTES {
            return Err(ReplayError::Unreadable("a replay may be at most 64 MiB".to_owned()));
        }
        let text =
            text::decode(bytes).map_err(|problem| ReplayError::Unreadable(problem.to_string()))?;
        serde_json::from_str(&text).map_err(|error| ReplayError::Unreadable(error.to_string()))
    }

    /// Plays every action again on the replay's own level, and returns the run at its end.
    /// `watch` is shown the run at the start and after each numbered action.
    ///
    /// # Errors
    /// The first action that does not lead where it is recorded to.
    pub fn play_through(
        &self,
        level: &dyn AnyLevel,
        mut watch: impl FnMut(usize, &dyn AnyRun),
    ) -> Result<Box<dyn AnyRun>, ReplayError> {
        let mut run = level.start(&Setup { seed: self.seed.clone() });
        watch(0, &*run);
        for (number, entry) in (1..).zip(&self.actions) {
            entry.repeat_as(number, level, &mut *run)?;
            watch(number, &*run);
        }
        Ok(run)
    }
}
