//! Lays JSON out as a person would write a level: a row or a piece to a line.

const LONGEST_INLINE: usize = 96;

/// `compact` is JSON without white space, as serde writes it. Keys keep their order.
pub fn indent(compact: &str) -> String {
    lay_out(compact, 0) + "\n"
}

fn lay_out(value: &str, depth: usize) -> String {
    if !value.starts_with(['{', '[']) || value.len() <= 2 {
        return value.to_owned();
    }
    let (open, rest) = value.split_at(1);
    let (inside, close) = rest.split_at(rest.len() - 1);
    let entry = |entry| match split(entry, ':')[..] {
        [key, value] => format!("{key}: {}", lay_out(value, depth + 1)),
        _ => lay_out(entry, depth + 1),
    };
    let entries: Vec<_> = split(inside, ',').into_iter().map(entry).collect();
    let is_main_list = depth == 1 && open == "[";
    if depth > 0 && !is_main_list && value.len() <= LONGEST_INLINE {
        let pad = if open == "{" { " " } else { "" };
        return format!("{open}{pad}{}{pad}{close}", entries.join(", "));
    }
    let margin = "  ".repeat(depth);
    format!("{open}\n{margin}  {}\n{margin}{close}", entries.join(&format!(",\n{margin}  ")))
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
    use super::indent;

    #[test]
    fn rows_and_pieces_get_a_line_each_and_text_is_untouched() {
        let compact = r##"{"name":"a\\\",:{é","tiles":["#.",".#"],"guards":[{"x":1,"y":2}],"bombs":{},"win":{"all":true}}"##;
        let expected = r##"{
  "name": "a\\\",:{é",
  "tiles": [
    "#.",
    ".#"
  ],
  "guards": [
    { "x": 1, "y": 2 }
  ],
  "bombs": {},
  "win": { "all": true }
}
"##;
        assert_eq!(indent(compact), expected);
    }
}
