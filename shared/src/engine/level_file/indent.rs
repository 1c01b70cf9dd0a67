//! Lays a level out with a row or a piece to a line, so that an edit is a small diff.
//!
//! Each function takes JSON without white space, as serde writes it. Keys keep their order.

use crate::core::limits;

/// The text of a level file. One that would outgrow the reader's limit stays on one line.
pub fn indent(compact: &str) -> String {
    let text = indent_at(compact, "") + "\n";
    if text.len() > limits::LEVEL_FILE_BYTES { compact.to_owned() } else { text }
}

/// A level inside another file, where its closing brace has this margin.
pub(crate) fn indent_at(compact: &str, margin: &str) -> String {
    let Some(fields) = contents(compact, '{', '}') else { return inline(compact) };
    let inner = format!("{margin}  ");
    let lines: Vec<_> = fields.into_iter().map(|field| lay_out_field(field, &inner)).collect();
    format!("{{\n{}\n{margin}}}", lines.join(",\n"))
}

/// Pieces share their lines with their list's brackets. Otherwise a list's first piece would
/// change four lines or five, and now none changes more than three.
fn lay_out_field(field: &str, margin: &str) -> String {
    let [key, value] = split(field, ':')[..] else { return format!("{margin}{field}") };
    let head = format!("{margin}{key}: ");
    let Some(items) = contents(value, '[', ']') else { return head + &inline(value) };
    let items: Vec<_> = items.into_iter().map(inline).collect();
    if value.starts_with("[{") {
        let under_first = " ".repeat(head.len() + 1);
        format!("{head}[{}]", items.join(&format!(",\n{under_first}")))
    } else {
        format!("{head}[\n{margin}  {}\n{margin}]", items.join(&format!(",\n{margin}  ")))
    }
}

/// A value on one line, however long.
pub(crate) fn inline(compact: &str) -> String {
    let join = |parts: Vec<&str>, by| Vec::from_iter(parts.into_iter().map(inline)).join(by);
    if let Some(fields) = contents(compact, '{', '}') {
        let fields = fields.into_iter().map(|field| join(split(field, ':'), ": "));
        format!("{{ {} }}", Vec::from_iter(fields).join(", "))
    } else if let Some(items) = contents(compact, '[', ']') {
        format!("[{}]", join(items, ", "))
    } else {
        compact.to_owned()
    }
}

/// The fields of an object or the items of a list, unless it is empty or is something else.
fn contents(value: &str, open: char, close: char) -> Option<Vec<&str>> {
    let inside = value.strip_prefix(open)?.strip_suffix(close)?;
    (!inside.is_empty()).then(|| split(inside, ','))
}

/// Splits at each `mark` that is in no string and no bracket.
fn split(text: &str, mark: char) -> Vec<&str> {
    let mut depth = 0;
    let mut in_string = false;
    let mut is_escaped = false;
    let is_cut = |character| {
        match character {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '"' => in_string = !in_string,
            _ if in_string => {}
            '{' | '[' => depth += 1,
            '}' | ']' => depth -= 1,
            _ => return depth == 0 && character == mark,
        }
        false
    };
    text.split(is_cut).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_and_pieces_get_a_line_each_and_text_is_untouched() {
        let compact = r##"{"name":"a\\\",:{é","tiles":["#.",".#"],"guards":[{"x":1,"on":[1,2]},{"x":3}],"doors":[],"bombs":{},"win":{"all":true}}"##;
        let expected = r##"{
  "name": "a\\\",:{é",
  "tiles": [
    "#.",
    ".#"
  ],
  "guards": [{ "x": 1, "on": [1, 2] },
             { "x": 3 }],
  "doors": [],
  "bombs": {},
  "win": { "all": true }
}
"##;
        assert_eq!(indent(compact), expected);
    }

    #[test]
    fn a_level_that_only_just_fits_is_not_made_too_large_to_read() {
        let compact = format!(r#"{{"nodes":[{}{{}}]}}"#, r#"{"x":1},"#.repeat(100_000));
        assert_eq!(indent(&compact), compact);
    }
}
