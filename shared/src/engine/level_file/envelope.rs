//! A file that holds levels among other things, and is read as forgivingly as they are.

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::conform::conform;
use super::{Source, inline_schema};
use crate::core::json::Json;
use crate::core::problem::{Findings, Problem};
use crate::core::text;

/// Its reader sets the limit on its size.
pub struct Envelope(Source);

/// Where a value is written. A field of this type takes any value, to be read later.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[schemars(extend("type" = "span"))]
pub struct Span {
    start: usize,
    end: usize,
}

/// One value of an envelope, as it was written.
#[derive(Debug)]
pub struct Enclosed {
    text: String,
    first_line: u32,
}

impl Envelope {
    pub fn decode(bytes: &[u8]) -> Result<Self, Problem> {
        text::decode(bytes).map(Source::of_normalised).map(Self)
    }

    pub fn text(&self) -> &str {
        self.0.text()
    }

    /// The string under a key of the outermost object.
    pub fn declared(&self, key: &str) -> Result<Option<String>, Problem> {
        match self.0.declared(key) {
            Some((text, _)) => Ok(Some(text)),
            None => self.0.parse().map(|_| None),
        }
    }

    /// Everything that does not fit `T` is reported, with its line.
    pub fn read<T: JsonSchema + DeserializeOwned>(&self) -> Result<T, Vec<Problem>> {
        let root = self.0.parse().map_err(|problem| vec![problem])?;
        let mut findings = Findings::default();
        let conformed = conform(&root, &inline_schema::<T>(), &self.0, &mut findings);
        if findings.has_errors() {
            return Err(conformed.lines.locate(findings.errors));
        }
        T::deserialize(&conformed.value).map_err(|error| vec![Problem::new(error.to_string())])
    }

    pub fn enclosed(&self, Span { start, end }: Span) -> Enclosed {
        Enclosed { text: self.text()[start..end].to_owned(), first_line: self.0.line_at(start) }
    }
}

impl Enclosed {
    /// As a level file. The margins of the envelope do not count towards its size.
    pub fn source(&self) -> Result<Source, Problem> {
        Source::new(&self.text).or_else(|_| Source::new(self.plain_json()?.get()))
    }

    /// Without comments and other liberties.
    pub fn plain_json(&self) -> Result<Json, Problem> {
        let plain = Source::of_normalised(self.text.clone()).plain_json()?;
        plain.ok_or_else(|| Problem::new("There is nothing here."))
    }

    /// Gives a problem with this value its line in the envelope.
    pub fn locate(&self, problem: Problem) -> Problem {
        let lines_above = problem.line.map_or(0, |line| line.saturating_sub(1));
        problem.on_line(self.first_line + lines_above)
    }
}
