//! Boards written as rows of characters.

use serde_json::json;

use super::conform::Conformed;
use super::lines::Lines;
use crate::core::limits;
use crate::core::problem::{Findings, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RowError {
    #[error("The row ends in a number, with no character to repeat.")]
    DanglingCount,
    #[error("A character cannot be repeated 0 times.")]
    ZeroCount,
    #[error("A row may be at most {} cells long.", limits::BOARD_SIDE)]
    TooLong,
}

/// Spells out a run-length row, in which a number repeats the character after it.
///
/// # Errors
/// If a count is 0 or repeats nothing, or the row is longer than a board can be.
pub fn expand_row(row: &str) -> Result<Vec<char>, RowError> {
    let mut cells = Vec::new();
    let mut count: Option<usize> = None;
    for character in row.chars() {
        if let Some(digit) = character.to_digit(10) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            continue;
        }
        match count.take().unwrap_or(1) {
            0 => return Err(RowError::ZeroCount),
            run if cells.len().saturating_add(run) > limits::BOARD_SIDE as usize => {
                return Err(RowError::TooLong);
            }
            run => cells.extend(std::iter::repeat_n(character, run)),
        }
    }
    count.map_or(Ok(cells), |_| Err(RowError::DanglingCount))
}

/// Reads a plain text file as a draft's `tiles`. Empty lines are passed over, and a line of text
/// above the rows is the level's name.
pub(super) fn read_plain(
    text: &str,
    is_row: fn(&str) -> bool,
    findings: &mut Findings,
) -> Result<Conformed, Problem> {
    let written: Vec<(u32, &str)> =
        (1..).zip(text.lines().map(str::trim_end)).filter(|(_, line)| !line.is_empty()).collect();
    let first_row = written.iter().position(|(_, line)| is_row(line)).ok_or_else(|| {
        Problem::new("This is not a level: it holds neither a JSON object nor rows of tiles.")
            .on_line(1)
    })?;
    let (above, rows) = written.split_at(first_row);

    let mut value = json!({ "tiles": rows.iter().map(|(_, row)| *row).collect::<Vec<_>>() });
    let mut lines = Lines::default();
    lines.insert("", rows[0].0);
    for (index, &(line, _)) in rows.iter().enumerate() {
        lines.insert(&format!("/tiles/{index}"), line);
    }
    // A gap after every row is only double spacing.
    let gaps = rows.windows(2).filter(|pair| pair[1].0 > pair[0].0 + 1).map(|pair| pair[1].0);
    if let Some(line) = gaps.clone().next().filter(|_| gaps.count() < rows.len() - 1) {
        let message = "The empty line above is left out, and these rows join the same board.";
        findings.warn(Problem::new(message).on_line(line));
    }
    for (index, &(line, text)) in above.iter().enumerate() {
        let text = text.trim();
        if is_mistyped_row(text, is_row) {
            findings.error(
                Problem::new("This line looks like a row, but holds a character that is no tile.")
                    .on_line(line),
            );
        } else if index > 0 {
            findings.warn(
                Problem::new("This line is neither the title nor a row, and is left out.")
                    .on_line(line),
            );
        } else if text.chars().count() > limits::NAME_CHARS {
            findings.error(
                Problem::new(format!(
                    "A title may be at most {} characters long.",
                    limits::NAME_CHARS
                ))
                .on_line(line),
            );
        } else {
            value["name"] = text.trim_end_matches(':').into();
            lines.insert("/name", line);
        }
    }
    Ok(Conformed { value, lines, ..Conformed::default() })
}

/// A first row with a slip in it must not pass for a title, or the level would lose the row.
fn is_mistyped_row(text: &str, is_row: fn(&str) -> bool) -> bool {
    let marks = || {
        text.chars().filter(|character| !character.is_whitespace() && !character.is_ascii_digit())
    };
    let tiles = marks().filter(|character| is_row(character.encode_utf8(&mut [0; 4]))).count();
    2 * tiles > marks().count()
}
