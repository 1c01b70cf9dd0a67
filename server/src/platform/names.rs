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

/// Raise it with any change to [`fold`], so that stored names are folded again.
pub const FOLDING_VERSION: u32 = 1;

/// What two spellings have in common if they differ only in case, width, accents, invisible marks
/// or the shape of their quotes and dashes.
pub fn fold(text: &str) -> String {
    // The acute accent is often typed for an apostrophe, and would decompose into a space.
    let text = fold_case(&text.replace('´', "'"));
    let mut plain = String::new();
    for character in text.nfd().filter(|&character| !is_accent(character)) {
        match plain_form(character) {
            Some(letters) => plain.push_str(letters),
            None => plain.push(character),
        }
    }
    single_spaced(&plain.nfc().collect::<String>())
}

/// Folds only case, width and invisible marks. It never changes, since it alone tells apart
/// accounts such as Zoe and Zoë, which a site may have from before they counted as one name.
pub fn fold_case(text: &str) -> String {
    // Going by way of capitals makes `ß` one with `ss`, and `ς` with `σ`.
    let letters = text.nfkc().filter(|&character| !is_invisible(character));
    let letters = letters.flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    single_spaced(&letters.nfc().collect::<String>())
}

/// The marks of Latin, Greek and Cyrillic. Those of other scripts are vowels, or make new letters.
fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}')
}

/// What a plain keyboard has for a character that Unicode does not decompose.
fn plain_form(character: char) -> Option<&'static str> {
    Some(match character {
        '‘' | '’' | '‚' | 'ʻ' | 'ʼ' | '′' | '`' => "'",
        '“' | '”' | '„' => "\"",
        '\u{2010}'..='\u{2015}' | '−' => "-",
        'æ' => "ae",
        'đ' | 'ð' => "d",
        'ħ' => "h",
        'ł' => "l",
        'ø' => "o",
        'œ' => "oe",
        'þ' => "th",
        _ => return None,
    })
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// These would turn round the text that follows a name.
pub(super) fn redirects_text(character: char) -> bool {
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
            assert_eq!(fold_case(spelling), "zoë strauss");
            assert_eq!(fold(spelling), "zoe strauss");
        }
    }

    #[test]
    fn a_plain_keyboard_reaches_accents_and_curly_marks() {
        for (written, typed) in [
            ("Étoile", "etoile"),
            ("Warden’s “Keep” – Two", "warden's \"keep\" - two"),
            ("O´Wl", "o'wl"),
            ("Łódź Ørsted Œuf", "lodz orsted oeuf"),
            ("İstanbul", "istanbul"),
            ("Ёлка", "елка"),
        ] {
            assert_eq!(fold(written), typed);
        }
    }

    #[test]
    fn marks_that_spell_another_word_stay() {
        assert_ne!(fold("カギ"), fold("カキ"));
        assert_ne!(fold("कुल"), fold("कल"));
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
