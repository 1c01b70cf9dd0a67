//! Reading level files as people really save them, for every game.
//!
//! 1. [`Source::decode`] turns bytes into text.
//! 2. The text is parsed as JSON with comments, or taken as plain rows.
//! 3. The JSON is conformed to the schema of the game's draft, which forgives what is
//!    unambiguous (letter case, `"3"` for 3) and reports the rest, each with its line.
//! 4. [`Game::check`] judges the draft.
//!
//! Each stage goes on after a fault, so an author sees every problem at once.
//!
//! A draft may be made of structs, lists, options, scalars and enums without fields. Ranges and
//! lengths given with `#[schemars(...)]` are enforced, and a value that fails is left out, so
//! that the game's check sees its default.

mod conform;
pub(crate) mod envelope;
mod indent;
mod lines;
mod rows;
mod shape;
mod source;
mod suggest;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::conform::Conformed;
pub use self::indent::indent;
pub(crate) use self::indent::{indent_at, inline};
pub use self::rows::{RowError, expand_row};
pub use self::shape::Shape;
pub use self::source::Source;
use crate::core::game::Game;
use crate::core::json::{Json, json};
use crate::core::limits;
use crate::core::problem::{Findings, Problem};

const UNTITLED: &str = "Untitled";

/// What every level file has, whatever its game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Header {
    /// A label for the author's own use. It never selects a level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = limits::NAME_CHARS))]
    pub id: Option<String>,
    /// The title that players see.
    #[serde(default = "untitled")]
    #[schemars(length(max = limits::NAME_CHARS))]
    pub name: String,
}

impl Default for Header {
    fn default() -> Self {
        Self { id: None, name: untitled() }
    }
}

fn untitled() -> String {
    UNTITLED.to_owned()
}

/// A level that can be played, with what its author might still want to know.
pub struct Loaded<L> {
    pub header: Header,
    pub level: L,
    pub warnings: Vec<Problem>,
}

/// A Turnstone level.
#[derive(Serialize, JsonSchema)]
struct LevelFile<'a, D> {
    /// The game that this level is for.
    game: Option<&'a str>,
    #[serde(flatten)]
    header: &'a Header,
    #[serde(flatten)]
    draft: &'a D,
}

/// The JSON Schema of a game's level files.
pub fn schema<G: Game>() -> Value {
    let mut schema = inline_schema::<LevelFile<G::Draft>>();
    schema["title"] = format!("{} level", G::INFO.name).into();
    schema
}

/// A schema without references, which is what a [`Shape`] can follow.
fn inline_schema<T: JsonSchema>() -> Value {
    let settings =
        SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

pub fn write<G: Game>(header: &Header, draft: &G::Draft) -> Json {
    json(&LevelFile { game: Some(G::INFO.id), header, draft })
}

/// Reads and checks a level.
///
/// # Errors
/// Every error in it, in the order of their lines.
pub fn load<G: Game>(source: &Source) -> Result<Loaded<G::Level>, Vec<Problem>> {
    // Every other problem with another game's level would only hide this one.
    let is_foreign = |(id, _): &(String, u32)| id != G::INFO.id && !id.is_empty();
    if let Some((declared, line)) = source.declared_game().filter(is_foreign) {
        return Err(vec![wrong_game(&declared, G::INFO.id).on_line(line)]);
    }
    let mut findings = Findings::default();
    let mut conformed = source.conform(&schema::<G>(), G::is_text_row, &mut findings);
    let header = take_header(&mut conformed, G::INFO.id, &mut findings);
    let found_by_reader = findings.errors.len();
    let level = match G::Draft::deserialize(&conformed.value) {
        Ok(draft) if conformed.value.is_object() => G::check(&draft, &mut findings),
        Err(error) if !findings.has_errors() => {
            findings.error(Problem::new(format!("This is not a level: {error}.")));
            None
        }
        _ => None,
    };
    if !source.is_stored {
        findings.errors.append(&mut findings.errors_unless_stored);
    }
    let by_rules = findings.errors.split_off(found_by_reader);
    findings.errors.extend(by_rules.into_iter().filter(|error| !conformed.may_explain(error)));
    let errors = conformed.lines.locate(findings.errors);
    let warnings = conformed.lines.locate(findings.warnings);
    match level {
        Some(level) if errors.is_empty() => Ok(Loaded { header, level, warnings }),
        _ => Err(errors),
    }
}

/// As much of a file as fits its game's schema, whether or not the rules would accept it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Salvage {
    /// Null if nothing does.
    pub file: Value,
    /// Whether nothing had to be left out.
    pub is_whole: bool,
}

pub fn salvage<G: Game>(source: &Source) -> Salvage {
    let mut findings = Findings::default();
    let mut conformed = source.conform(&schema::<G>(), G::is_text_row, &mut findings);
    let file = conformed.value.clone();
    take_header(&mut conformed, G::INFO.id, &mut findings);
    Salvage { file, is_whole: !findings.has_errors() }
}

/// Reads a level from text that is at hand, as tests and generators have it.
///
/// # Errors
/// As [`load`].
pub fn load_str<G: Game>(text: &str) -> Result<Loaded<G::Level>, Vec<Problem>> {
    load::<G>(&Source::new(text).map_err(|problem| vec![problem])?)
}

/// Removes the keys that all games share, leaving the draft.
fn take_header(conformed: &mut Conformed, game: &str, findings: &mut Findings) -> Header {
    let mut take = |key: &str| {
        let value = conformed.value.as_object_mut()?.remove(key)?;
        value.as_str().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
    };
    if let Some(declared) = take("game").filter(|declared| !declared.eq_ignore_ascii_case(game)) {
        findings.error(wrong_game(&declared, game));
    }
    let id = take("id");
    let name = take("name").unwrap_or_else(untitled);
    if name.chars().any(char::is_control) {
        findings.error(Problem::at("/name", "A name is one line, without control characters."));
    }
    Header { id, name }
}

fn wrong_game(declared: &str, game: &str) -> Problem {
    Problem::at("/game", format!("This is a level for `{declared}`, not for `{game}`."))
}
