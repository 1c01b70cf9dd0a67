//! A list of actions that shows that a puzzle can be won.

use std::fmt;
use std::str::FromStr;

use serde_json::Value;

use super::action_file::{self, Lines};
use super::erased::{AnyLevel, AnyRun};
use super::search::{SearchProgress, Watcher, unwatched};
use crate::core::command::Refusal;
use crate::core::game::{Seat, Setup, Status};
use crate::core::json::{Json, json, parse};

/// Actions from the start of a level that are claimed to win it. Only replaying them can tell.
///
/// As text it is JSON Lines. Each action keeps the order of its keys.
#[derive(Clone, Debug, Default)]
pub struct Proof {
    actions: Vec<Json>,
    /// The line that each action was on, counted from 1.
    lines: Vec<usize>,
}

/// Why a proof proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProofError {
    #[error("line {line} of its proof: {reason}")]
    Unreadable { line: usize, reason: String },
    #[error("line {line} of its proof: {refusal}")]
    Refused { line: usize, refusal: Refusal },
    #[error("its proof does not win")]
    NoWin,
    #[error("its proof takes too long to replay")]
    Stopped,
}

impl Proof {
    pub fn actions(&self) -> &[Json] {
        &self.actions
    }

    /// The turns in which it wins the level.
    ///
    /// # Errors
    /// If the rules refuse an action, or the last does not leave the level won.
    pub fn turns(&self, level: &dyn AnyLevel) -> Result<u32, ProofError> {
        Ok(self.play(level, &mut unwatched)?.turns())
    }

    /// The winning actions alone, as a log would spell them, and their turns. Whatever was undone
    /// or came before a restart is left out.
    ///
    /// # Errors
    /// As [`Proof::turns`]. Nothing is a proof of a contest. The watcher is called at each action.
    pub fn trimmed(
        &self,
        level: &dyn AnyLevel,
        watcher: Watcher,
    ) -> Result<(Self, u32), ProofError> {
        let run = self.play(level, watcher)?;
        let history = run.as_puzzle().ok_or(ProofError::NoWin)?.history();
        Ok((history.moves().iter().cloned().collect(), run.turns()))
    }

    fn play(&self, level: &dyn AnyLevel, watcher: Watcher) -> Result<Box<dyn AnyRun>, ProofError> {
        let mut run = level.start(&Setup::default());
        for (&line, action) in self.lines.iter().zip(&self.actions) {
            watcher(&SearchProgress::default()).continue_value().ok_or(ProofError::Stopped)?;
            parse(action)
                .map_err(Refusal::malformed)
                .and_then(|action| run.apply(Seat::FIRST, &action))
                .map_err(|refusal| ProofError::Refused { line, refusal })?;
        }
        if run.status(Seat::FIRST) != Status::Won {
            return Err(ProofError::NoWin);
        }
        Ok(run)
    }
}

impl FromIterator<Json> for Proof {
    fn from_iter<I: IntoIterator<Item = Json>>(actions: I) -> Self {
        let actions = Vec::from_iter(actions);
        Self { lines: (1..=actions.len()).collect(), actions }
    }
}

impl From<&[Value]> for Proof {
    fn from(actions: &[Value]) -> Self {
        actions.iter().map(json).collect()
    }
}

impl FromStr for Proof {
    type Err = ProofError;

    fn from_str(text: &str) -> Result<Self, ProofError> {
        let mut proof = Self::default();
        for (line, text) in (1..).zip(Lines::new(text.as_bytes())) {
            let unreadable = |reason| ProofError::Unreadable { line, reason };
            let text = text.map_err(|error| unreadable(error.to_string()))?;
            let action = action_file::read_line(&text).map_err(|it| unreadable(it.message))?;
            if let Some(action) = action {
                proof.actions.push(action);
                proof.lines.push(line);
            }
        }
        Ok(proof)
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.actions.iter().try_for_each(|action| writeln!(f, "{action}"))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::games;

    const EAST: &str = r#"{"type":"move","direction":"E"}"#;
    const WEST: &str = r#"{"type":"move","direction":"W"}"#;
    const UNDO: &str = r#"{"type":"undo"}"#;
    const RESTART: &str = r#"{"type":"restart"}"#;

    /// Won by two moves east.
    fn corridor() -> Arc<dyn AnyLevel> {
        let file = br#"{
          "game": "grid",
          "nodes": [
            {"id": "a", "x": 0, "y": 0, "type": "start"}, {"id": "b", "x": 1, "y": 0},
            {"id": "c", "x": 2, "y": 0, "type": "goal"}
          ],
          "edges": [{"from": "a", "to": "b"}, {"from": "b", "to": "c"}]
        }"#;
        games::load_level(file).unwrap().level
    }

    fn proof(actions: &[&str]) -> Proof {
        actions.join("\n").parse().unwrap()
    }

    #[test]
    fn it_displays_as_the_lines_that_it_was_read_from() {
        assert_eq!(proof(&[EAST, " \r", WEST]).to_string(), format!("{EAST}\n{WEST}\n"));
    }

    #[test]
    fn an_unreadable_line_is_named() {
        let error = format!("{EAST}\n\nwest").parse::<Proof>().unwrap_err();
        assert!(matches!(error, ProofError::Unreadable { line: 3, .. }), "{error}");
    }

    #[test]
    fn replaying_it_gives_its_turns_or_says_why_not() {
        let turns = |actions| proof(actions).turns(&*corridor()).map_err(|error| error.to_string());
        assert_eq!(turns(&[EAST, WEST, EAST, EAST]), Ok(4));
        assert_eq!(turns(&[EAST]).unwrap_err(), "its proof does not win");
        let refused = turns(&[EAST, "", WEST, WEST]).unwrap_err();
        assert_eq!(refused, "line 4 of its proof: There is no usable path that way.");
    }

    #[test]
    fn trimming_leaves_out_what_was_taken_back() {
        let respelt = r#"{"direction": "E", "type": "move"}"#;
        let wandering = proof(&[EAST, RESTART, EAST, WEST, UNDO, respelt]);
        let (trimmed, turns) = wandering.trimmed(&*corridor(), &mut unwatched).unwrap();
        assert_eq!(trimmed.to_string(), format!("{EAST}\n{EAST}\n"));
        assert_eq!(turns, 2);
    }
}
