//! The names that players type: tidying them, and comparing them as people would.

use turnstone_shared::core::limits;
use unicode_normalization::UnicodeNormalization;

use crate::platform::error::{Error, Result};

/// A name as it is stored and shown: composed, trimmed and with single spaces.
pub fn tidy(typed: &str) -> Result<String> {
    let name = single_spaced(&typed.nfc().collect::<String>());
    if fold(&name).is_empty() || name.chars().count() > limits::NAME_CHARS {
        return Err(Error::InvalidText("A name has 1 to 80 characters."));
    }
    if name.chars().any(|character| character.is_control() || redirects_text(character)) {
        return Err(Error::InvalidText("A name cannot hold control characters."));
    }
    Ok(name)
}

/// What two spellings have in common if they differ only in case, width or invisible marks.
pub fn fold(text: &str) -> String {
    // Going by way of capitals makes `ß` one with `ss`, and `ς` with `σ`.
    let letters = text.nfkc().filter(|&character| !is_invisible(character));
    let letters = letters.flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    single_spaced(&letters.nfc().collect::<String>())
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// These would turn round the text that follows a name.
fn redirects_text(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Some scripts need these, so a name may hold them, but they do not make it another name.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{200b}'..='\u{200f}'
            | '\u{2060}'..='\u{2064}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_fold_together() {
        for spelling in ["Zoë Strauß", " ZOE\u{308}\u{a0} STRAUSS", "Ｚoë Strau\u{200b}ss"] {
            assert_eq!(fold(spelling), "zoë strauss");
        }
        assert_ne!(fold("Zoe"), fold("Zoë"));
    }

    #[test]
    fn a_name_is_one_visible_line() {
        assert_eq!(tidy(" Ada \t King\n").unwrap(), "Ada King");
        assert_eq!(tidy(&"語".repeat(80)).unwrap().chars().count(), 80);
        for refused in ["", " \u{200b} ", "a\0b", "a\u{202e}b", &"x".repeat(81)] {
            assert!(tidy(refused).is_err(), "{refused:?}");
        }
    }
}
