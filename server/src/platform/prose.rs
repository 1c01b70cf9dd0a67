//! Text of several lines that players write for each other.

use unicode_normalization::UnicodeNormalization;

use super::error::{Error, Result};
use super::names::redirects_text;

/// The text as it is stored and shown: composed, with `\n` between its lines, no space at the end
/// of one, and never two blank lines in a row.
pub fn tidy(typed: &str) -> Result<String> {
    let text: String = typed.trim_start_matches('\u{feff}').nfc().collect();
    let text = text.replace("\r\n", "\n").replace('\t', " ");
    // Word processors have line breaks of their own.
    let breaks = ['\n', '\r', '\u{b}', '\u{2028}', '\u{2029}'];
    let mut lines: Vec<&str> = text.trim().split(breaks).map(str::trim_end).collect();
    lines.dedup_by(|line, previous| line.is_empty() && previous.is_empty());
    let mut characters = lines.iter().flat_map(|line| line.chars());
    if characters.any(|character| character.is_control() || redirects_text(character)) {
        return Err(Error::InvalidText("The text cannot hold control characters."));
    }
    Ok(lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_stored_alike_wherever_it_was_written() {
        for typed in [
            "Café one\n\n  two",
            "\u{feff}Cafe\u{301}\tone \r\n\r\n\r\n  two\r\n",
            "\n Café one\r\u{2028}  two",
        ] {
            assert_eq!(tidy(typed).unwrap(), "Café one\n\n  two", "{typed:?}");
        }
    }

    #[test]
    fn control_characters_are_refused() {
        for refused in ["a\0b", "a\u{1b}[2J", "a\u{202e}b"] {
            assert!(tidy(refused).is_err(), "{refused:?}");
        }
    }
}
