//! From the bytes of a file to its JSON, whatever saved it.

use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast};
use serde_json::Value;

use super::conform::{Conformed, conform};
use super::rows;
use crate::core::json::Json;
use crate::core::problem::{Findings, Problem};
use crate::core::{limits, text};

/// The text of a level file, with plain line feeds and no byte-order mark.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    text: String,
    line_starts: Vec<usize>,
    pub(super) is_stored: bool,
}

impl Source {
    /// Takes a file as it was saved.
    ///
    /// # Errors
    /// If it is too large, or [is not text](text::decode).
    pub fn decode(bytes: &[u8]) -> Result<Self, Problem> {
        check_size(bytes)?;
        text::decode(bytes).map(Self::of_normalised)
    }

    /// As [`Source::decode`], by [another decoder](text::decode_with).
    ///
    /// # Errors
    /// As [`Source::decode`].
    pub fn decode_with(bytes: &[u8], decoder: text::Decoder) -> Result<Self, Problem> {
        check_size(bytes)?;
        text::decode_with(bytes, decoder).map(Self::of_normalised)
    }

    /// Takes a file that is text already.
    ///
    /// # Errors
    /// If it is too large.
    pub fn new(file: &str) -> Result<Self, Problem> {
        check_size(file.as_bytes())?;
        Ok(Self::of_normalised(text::normalise(file)))
    }

    /// Takes the level of a revision or a replay, which passed the checks of the release that
    /// stored it.
    ///
    /// # Errors
    /// If it is too large.
    pub fn stored(file: &str) -> Result<Self, Problem> {
        Ok(Self { is_stored: true, ..Self::new(file)? })
    }

    pub(super) fn of_normalised(text: String) -> Self {
        let text = unfenced(&text).unwrap_or(text);
        let line_starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { text, line_starts, is_stored: false }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The game that the file says it is for, in lower case, and the line that says so.
    pub fn declared_game(&self) -> Option<(String, u32)> {
        let (id, place) = self.declared("game")?;
        Some((id.to_lowercase(), self.line_at(place.start)))
    }

    /// A name to list the file by, however much else is wrong with it.
    pub fn name(&self) -> String {
        let name = self.declared("name").map(|(name, _)| name).filter(|name| !name.is_empty());
        let one_line = |name: String| {
            name.chars().filter(|letter| !letter.is_control()).take(limits::NAME_CHARS).collect()
        };
        name.map_or_else(super::untitled, one_line)
    }

    /// The text with another name and no other change. `None` if it gives no name.
    pub fn renamed(&self, name: &str) -> Option<String> {
        let mut text = self.text.clone();
        text.replace_range(self.declared("name")?.1, &Value::from(name).to_string());
        Some(text)
    }

    /// The JSON without its comments and other liberties. `None` if there are only comments.
    pub(crate) fn plain_json(&self) -> Result<Option<Json>, Problem> {
        let invalid = |error| Problem::new(format!("This is not valid JSON: {error}."));
        let plain = |root| serde_json::from_str(&plainly(&root)).map_err(invalid);
        self.parse_if_any()?.map(plain).transpose()
    }

    /// The string under a key of the outermost object, and where it is written.
    pub(super) fn declared(&self, key: &str) -> Option<(String, Range<usize>)> {
        let root = self.parse().ok()?;
        let mut properties = root.as_object()?.properties.iter();
        let found =
            properties.find(|property| property.name.as_str().trim().eq_ignore_ascii_case(key))?;
        let text = found.value.as_string_lit()?;
        Some((text.value.trim().to_owned(), text.range.start..text.range.end))
    }

    pub(super) fn conform(
        &self,
        schema: &Value,
        is_row: fn(&str) -> bool,
        findings: &mut Findings,
    ) -> Conformed {
        let read = if self.text.trim().is_empty() {
            Err(Problem::new("The file is empty.").on_line(1))
        } else if self.looks_like_json() {
            self.parse().map(|root| conform(&root, schema, self, findings))
        } else {
            rows::read_plain(&self.text, is_row, findings)
        };
        read.unwrap_or_else(|problem| {
            findings.error(problem);
            Conformed::default()
        })
    }

    pub(super) fn line_at(&self, offset: usize) -> u32 {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        u32::try_from(line).unwrap_or(u32::MAX)
    }

    fn looks_like_json(&self) -> bool {
        self.text.trim_start().starts_with('[') || self.text.contains('{')
    }

    pub(super) fn parse(&self) -> Result<ast::Value<'_>, Problem> {
        self.parse_if_any()?.ok_or_else(|| Problem::new("The file holds only comments.").on_line(1))
    }

    fn parse_if_any(&self) -> Result<Option<ast::Value<'_>>, Problem> {
        self.check_depth()?;
        // A missing comma might hide a slip such as `1 2` for `12`, so it is not forgiven.
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        let parsed = jsonc_parser::parse_to_ast(&self.text, &CollectOptions::default(), &options)
            .map_err(|error| {
            let message = format!(
                "This is not valid JSON: {} (column {}).",
                error.kind(),
                error.column_display()
            );
            Problem::new(message).on_line(self.line_at(error.range().start))
        })?;
        Ok(parsed.value)
    }

    /// Runs before the parser, which recurses.
    fn check_depth(&self) -> Result<(), Problem> {
        let mut scanner = Scanner::new(&self.text, &ScannerOptions::default());
        let mut depth = 0_usize;
        while let Ok(Some(token)) = scanner.scan() {
            match token {
                Token::OpenBrace | Token::OpenBracket => depth += 1,
                Token::CloseBrace | Token::CloseBracket => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth > limits::JSON_DEPTH {
                let message = format!("JSON may be nested at most {} deep.", limits::JSON_DEPTH);
                return Err(Problem::new(message).on_line(self.line_at(scanner.token_start())));
            }
        }
        Ok(())
    }
}

/// Compact JSON, with keys in the order in which they were written.
fn plainly(node: &ast::Value) -> String {
    match node {
        ast::Value::Object(object) => {
            let field = |it: &ast::ObjectProp| {
                format!("{}:{}", Value::from(it.name.as_str()), plainly(&it.value))
            };
            format!("{{{}}}", Vec::from_iter(object.properties.iter().map(field)).join(","))
        }
        ast::Value::Array(array) => {
            format!("[{}]", Vec::from_iter(array.elements.iter().map(plainly)).join(","))
        }
        ast::Value::StringLit(text) => Value::from(&*text.value).to_string(),
        ast::Value::NumberLit(number) => number.value.to_owned(),
        ast::Value::BooleanLit(flag) => flag.value.to_string(),
        ast::Value::NullKeyword(_) => Value::Null.to_string(),
    }
}

fn check_size(file: &[u8]) -> Result<(), Problem> {
    if file.len() > limits::LEVEL_FILE_BYTES {
        return Err(Problem::new("A level file may be at most 1 MiB."));
    }
    Ok(())
}

/// Removes a Markdown code fence from around the text. Its lines keep their numbers.
fn unfenced(text: &str) -> Option<String> {
    let (above, rest) = text.split_once("```").filter(|(above, _)| above.trim().is_empty())?;
    let (language, body) = rest.split_once('\n')?;
    let body = body.trim_end().strip_suffix("```")?;
    language.trim().chars().all(char::is_alphanumeric).then(|| format!("{above}\n{body}"))
}
