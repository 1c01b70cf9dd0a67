//! What is wrong with a level, and where.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::core::cell::Cell;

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
    /// Errors that some release let through. A level that it stored must still open.
    pub errors_unless_stored: Vec<Problem>,
}

impl Findings {
    pub fn error(&mut self, problem: Problem) {
        self.errors.push(problem);
    }

    pub fn error_unless_stored(&mut self, problem: Problem) {
        self.errors_unless_stored.push(problem);
    }

    pub fn warn(&mut self, problem: Problem) {
        self.warnings.push(problem);
    }

    pub fn is_empty(&self) -> bool {
        self.errors.is_empty() && self.warnings.is_empty() && self.errors_unless_stored.is_empty()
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
}
