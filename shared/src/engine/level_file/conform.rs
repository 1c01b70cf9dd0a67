//! Fits parsed JSON to a draft's schema, reporting each value that cannot be made to fit.

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use serde_json::{Map, Number, Value, json};

use super::lines::Lines;
use super::shape::Shape;
use super::source::Source;
use super::suggest::{advice, same_word};
use crate::core::problem::{Findings, Problem};

/// JSON that holds only what the schema allows, spelt as the schema spells it.
#[derive(Debug, Default)]
pub(super) struct Conformed {
    /// Null when not even the outermost object could be read.
    pub value: Value,
    pub lines: Lines,
    /// The paths of the values that could not be made to fit, as the file has them.
    pub left_out: Vec<String>,
}

impl Conformed {
    /// Whether an error that the rules found may only be the gap that a left-out value made.
    pub fn may_explain(&self, error: &Problem) -> bool {
        let path = error.path.as_deref().filter(|path| !path.is_empty());
        let Some(path) = path.and_then(|path| self.lines.as_written(path)) else { return false };
        let mut rests = self.left_out.iter().filter_map(|gap| gap.strip_prefix(&path));
        rests.any(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

pub(super) fn conform(
    root: &ast::Value,
    schema: &Value,
    source: &Source,
    findings: &mut Findings,
) -> Conformed {
    let mut conformer =
        Conformer { source, findings, lines: Lines::default(), left_out: Vec::new() };
    let value = conformer.value(root, Shape::of(schema), "").unwrap_or_default();
    Conformed { value, lines: conformer.lines, left_out: conformer.left_out }
}

struct Conformer<'a> {
    source: &'a Source,
    findings: &'a mut Findings,
    lines: Lines,
    left_out: Vec<String>,
}

impl Conformer<'_> {
    fn value(&mut self, node: &ast::Value, shape: Shape, path: &str) -> Option<Value> {
        self.lines.insert(path, self.source.line_at(node.start()));
        let fitted = match (shape.kind(), node) {
            ("object", ast::Value::Object(object)) => return self.object(object, shape, path),
            ("array", ast::Value::Array(array)) => return self.array(array, shape, path),
            ("object", _) => Err("must be an object, in `{ }`.".to_owned()),
            ("array", _) => Err("must be a list, in `[ ]`.".to_owned()),
            ("span", _) => Ok(json!({ "start": node.start(), "end": node.end() })),
            ("boolean", _) => boolean(node),
            ("integer" | "number", _) => number(node, shape),
            _ => string(node, shape),
        };
        fitted
            .map_err(|fault| self.report(node.start(), path, format!("{} {fault}", describe(path))))
            .ok()
    }

    fn object(&mut self, object: &ast::Object, shape: Shape, path: &str) -> Option<Value> {
        let known = shape.keys();
        let mut given = Vec::new();
        let mut fields = Map::new();
        for property in &object.properties {
            let typed = property.name.as_str();
            let Some(&key) = known.iter().find(|key| same_word(typed, key)) else {
                // Editors add `$schema` to find their own help.
                if !(path.is_empty() && typed == "$schema") {
                    let message =
                        format!("Unknown key `{}`. {}", shortened(typed), advice(typed, &known));
                    self.report(property.start(), path, message);
                }
                continue;
            };
            let inner = format!("{path}/{key}");
            if given.contains(&key) {
                self.report(
                    property.start(),
                    &inner,
                    format!("{} is given twice.", describe(&inner)),
                );
                continue;
            }
            given.push(key);
            let left_to_default =
                property.value.as_null_keyword().is_some() && !shape.required().contains(&key);
            if left_to_default {
                continue;
            }
            match self.value(&property.value, shape.property(key), &inner) {
                Some(value) => _ = fields.insert(key.to_owned(), value),
                None => self.left_out.push(inner),
            }
        }
        for key in shape.required().into_iter().filter(|key| !given.contains(key)) {
            self.report(object.start(), path, format!("{} needs `{key}`.", describe(path)));
        }
        shape
            .required()
            .iter()
            .all(|key| fields.contains_key(*key))
            .then_some(Value::Object(fields))
    }

    fn array(&mut self, array: &ast::Array, shape: Shape, path: &str) -> Option<Value> {
        let length = array.elements.len();
        if let Err(range) = shape.admits(length as f64, "minItems", "maxItems") {
            self.report(
                array.start(),
                path,
                format!("{} must have {range} entries, not {length}.", describe(path)),
            );
            return None;
        }
        let mut items = Vec::new();
        for (index, element) in array.elements.iter().enumerate() {
            let written_at = format!("{path}/{index}");
            if let Some(item) = self.value(element, shape.items(), &written_at) {
                if items.len() != index {
                    self.lines.moved(&written_at, &format!("{path}/{}", items.len()));
                }
                items.push(item);
            } else {
                self.left_out.push(written_at);
            }
        }
        Some(Value::Array(items))
    }

    fn report(&mut self, offset: usize, path: &str, message: String) {
        self.findings.error(Problem::at(path, message).on_line(self.source.line_at(offset)));
    }
}

fn boolean(node: &ast::Value) -> Result<Value, String> {
    match scalar_text(node).map(|text| text.trim().to_ascii_lowercase()).as_deref() {
        Some("true") => Ok(true.into()),
        Some("false") => Ok(false.into()),
        _ => Err(format!("must be true or false{}.", instead(node))),
    }
}

fn number(node: &ast::Value, shape: Shape) -> Result<Value, String> {
    let whole = shape.kind() == "integer";
    let wanted = if whole { "a whole number" } else { "a number" };
    let value = scalar_text(node)
        .and_then(|text| text.trim().parse::<f64>().ok())
        .filter(|value| value.is_finite() && (!whole || value.fract() == 0.0))
        .ok_or_else(|| format!("must be {wanted}{}.", instead(node)))?;
    shape
        .admits(value, "minimum", "maximum")
        .map_err(|range| format!("must be {range}{}.", instead(node)))?;
    if value.abs() > f64::from(i32::MAX) {
        return Err("is too large.".to_owned());
    }
    Ok(if whole { (value as i64).into() } else { Number::from_f64(value).into() })
}

fn string(node: &ast::Value, shape: Shape) -> Result<Value, String> {
    let text = scalar_text(node).ok_or("must be text, in quotes.")?;
    let choices = shape.choices();
    if choices.is_empty() {
        let length = text.chars().count();
        shape
            .admits(length as f64, "minLength", "maxLength")
            .map_err(|range| format!("must be {range} characters long, not {length}."))?;
        return Ok(text.into());
    }
    let choice = choices.iter().find(|choice| same_word(text, choice));
    choice
        .map(|&choice| choice.into())
        .ok_or_else(|| format!("cannot be `{}`. {}", shortened(text), advice(text, &choices)))
}

/// A scalar as it was written, less its quotes.
fn scalar_text<'a>(node: &'a ast::Value) -> Option<&'a str> {
    match node {
        ast::Value::StringLit(text) => Some(&text.value),
        ast::Value::NumberLit(number) => Some(number.value),
        ast::Value::BooleanLit(flag) => Some(if flag.value { "true" } else { "false" }),
        _ => None,
    }
}

fn instead(node: &ast::Value) -> String {
    scalar_text(node).map(|text| format!(", not `{}`", shortened(text))).unwrap_or_default()
}

/// Keeps a quotation short and on one line.
fn shortened(text: &str) -> String {
    let mut letters =
        text.chars().map(|letter| if letter.is_control() { '\u{fffd}' } else { letter });
    let head: String = letters.by_ref().take(40).collect();
    if letters.next().is_some() { head + "…" } else { head }
}

/// `/guards/2/x` as people write it: `guards[2].x`.
fn describe(path: &str) -> String {
    if path.is_empty() {
        return "A level".to_owned();
    }
    let parts = path.split('/').skip(1).map(|part| match part.parse::<usize>() {
        Ok(index) => format!("[{index}]"),
        Err(_) => format!(".{part}"),
    });
    format!("`{}`", parts.collect::<String>().trim_start_matches('.'))
}
