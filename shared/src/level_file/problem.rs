//! What is wrong with a level, and where.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::cell::Cell;

/// Past this many errors or warnings, the rest are only counted.
const MOST_LISTED: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[cfg_attr(not(target_arch = "wasm32"), schema(as = LevelProblem))]
pub struct Problem {
    pub message: String,
    /// The line of the file, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// A JSON Pointer to the value at fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
}

impl Problem {
    /// A problem with the file as a whole.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), line: None, path: None, cell: None }
    }

    /// A problem with the value at a JSON Pointer such as `/guards/2`. The reader finds its line.
    pub fn at(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { path: Some(path.into()), ..Self::new(message) }
    }

    #[must_use]
    pub fn in_cell(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    #[must_use]
    pub fn on_line(self, line: u32) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.cell) {
            (Some(line), Some(cell)) => write!(f, "line {line}, cell {cell}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, Some(cell)) => write!(f, "cell {cell}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

/// The problems found so far. Errors block playing; warnings do not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl Findings {
    pub fn error(&mut self, problem: Problem) {
        self.errors.push(problem);
    }

    pub fn warn(&mut self, problem: Problem) {
        self.warnings.push(problem);
    }

    pub fn is_empty(&self) -> bool {
        self.errors.is_empty() && self.warnings.is_empty()
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whether the value at a JSON Pointer, or one inside it, has an error. The reader leaves such
    /// values out of a draft, so a check uses this to avoid reporting the gap as a second fault.
    pub fn has_error_under(&self, path: &str) -> bool {
        self.errors
            .iter()
            .filter_map(|error| error.path.as_deref()?.strip_prefix(path))
            .any(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// The errors and the warnings, each with its line and in the order of the file.
    pub(super) fn located(self, lines: &Lines) -> (Vec<Problem>, Vec<Problem>) {
        (lines.locate(self.errors), lines.locate(self.warnings))
    }
}

/// Where the value at each JSON Pointer of the draft was written.
#[derive(Debug, Default)]
pub(super) struct Lines(BTreeMap<String, Written>);

#[derive(Debug)]
struct Written {
    line: u32,
    /// Differs from the draft's pointer if a faulty list entry before it was left out.
    path: String,
}

impl Lines {
    pub fn insert(&mut self, path: &str, line: u32) {
        self.0.insert(path.to_owned(), Written { line, path: path.to_owned() });
    }

    /// Follows a list entry that moved up because a faulty one before it was left out.
    pub fn moved(&mut self, from: &str, to: &str) {
        self.take(to);
        for (path, written) in self.take(from) {
            self.0.insert(path.replacen(from, to, 1), written);
        }
    }

    /// Removes a path and all below it. `0` is the character after `/`.
    fn take(&mut self, path: &str) -> Vec<(String, Written)> {
        self.0.extract_if(path.to_owned()..format!("{path}0"), |_, _| true).collect()
    }

    fn locate(&self, mut problems: Vec<Problem>) -> Vec<Problem> {
        for problem in problems.iter_mut().filter(|problem| problem.line.is_none()) {
            if let Some(written) = problem.path.as_deref().and_then(|path| self.nearest(path)) {
                (problem.line, problem.path) = (Some(written.line), Some(written.path));
            }
        }
        problems.sort_by_key(|problem| problem.line);
        if problems.len() > MOST_LISTED {
            let unlisted = problems.len() - MOST_LISTED;
            problems.truncate(MOST_LISTED);
            problems.push(Problem::new(format!("There are {unlisted} more problems.")));
        }
        problems
    }

    /// A value that was left to its default has no line, so the nearest one around it stands in.
    fn nearest(&self, path: &str) -> Option<Written> {
        let mut around = path;
        loop {
            if let Some(written) = self.0.get(around) {
                let path = format!("{}{}", written.path, &path[around.len()..]);
                return Some(Written { line: written.line, path });
            }
            around = around.rsplit_once('/')?.0;
        }
    }
}
