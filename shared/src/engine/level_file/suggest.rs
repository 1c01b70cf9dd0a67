//! Matching what someone typed against the words that were expected.

/// Whether two spellings differ only in letter case or in how their words are joined.
pub(super) fn same_word(typed: &str, expected: &str) -> bool {
    letters(typed).eq(letters(expected))
}

/// Names the likeliest of the `expected` words if one is close, and otherwise lists them all.
pub(super) fn advice(typed: &str, expected: &[&str]) -> String {
    let typed: String = letters(typed).take(64).collect();
    let closest = expected
        .iter()
        .filter_map(|word| {
            let plain: String = letters(word).collect();
            let edits = strsim::osa_distance(&typed, &plain);
            // One slip in three letters at most, or any two short words would pass for each other.
            let is_slip = edits <= 2 && 3 * edits <= typed.len().max(plain.len());
            let is_part = typed.len() > 3 && plain.contains(&typed);
            (is_slip || is_part).then_some((edits, word))
        })
        .min();
    match closest {
        Some((_, word)) => format!("Did you mean `{word}`?"),
        None => format!("Expected one of `{}`.", expected.join("`, `")),
    }
}

fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars()
        .filter(|letter| !matches!(letter, '_' | '-' | ' '))
        .map(|letter| letter.to_ascii_lowercase())
}
