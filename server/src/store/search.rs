//! The conditions that every search is made of. Their parameters are bound to the fields of
//! [`SearchTerms`](crate::platform::search::SearchTerms).

/// Whether folded text holds each of a JSON array of words. Its columns must name their tables.
macro_rules! has_words {
    ($text:literal, $words:literal) => {
        concat!(
            "NOT EXISTS (SELECT 1 FROM json_each(",
            $words,
            ") WHERE NOT instr(replace(",
            $text,
            ", '''', ''), value))"
        )
    };
}

/// Whether a JSON array of tags holds a tag, if one is asked for.
macro_rules! has_tag {
    ($tags:literal, $tag:literal) => {
        concat!("(", $tag, " IS NULL OR ", $tag, " IN (SELECT value FROM json_each(", $tags, ")))")
    };
}

pub(super) use {has_tag, has_words};
