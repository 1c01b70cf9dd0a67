//! The description and the tags of a level or a collection.

use turnstone_shared::api::About;
use turnstone_shared::core::limits;
use unicode_normalization::char::is_combining_mark;

use super::error::{Error, Result};
use super::{names, prose};

/// As it is stored and shown. Tags keep their order, without blanks and repeats.
pub fn tidy(typed: About) -> Result<About> {
    let description = prose::tidy(&typed.description)?;
    if description.chars().count() > limits::DESCRIPTION_CHARS {
        return Err(Error::InvalidText("A description has at most 1,000 characters."));
    }
    let mut tags = Vec::new();
    for tag in typed.tags.iter().map(|tag| fold_tag(tag)).filter(|tag| !tag.is_empty()) {
        check_tag(&tag)?;
        if !tags.contains(&tag) {
            tags.push(tag);
        }
        if tags.len() > limits::TAGS {
            return Err(Error::TooMany { what: "tags", most: limits::TAGS as u32 });
        }
    }
    Ok(About { description, tags })
}

/// The one form of a tag: `#Ice Floors` and `ice_floors` are both `ice-floors`.
pub fn fold_tag(typed: &str) -> String {
    let folded = names::fold(typed).replace('\'', "");
    let words = folded.trim_start_matches('#').split([' ', '_', '-']);
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

fn check_tag(tag: &str) -> Result<()> {
    let is_allowed = |it: char| it.is_alphanumeric() || is_combining_mark(it) || it == '-';
    if !tag.chars().all(is_allowed) {
        return Err(Error::InvalidText("A tag holds only letters, digits and hyphens."));
    }
    if tag.chars().count() > limits::TAG_CHARS {
        return Err(Error::InvalidText("A tag has at most 24 characters."));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tags(typed: &[&str]) -> Result<Vec<String>> {
        let tags = typed.iter().map(|&tag| tag.to_owned()).collect();
        tidy(About { description: String::new(), tags }).map(|about| about.tags)
    }

    #[test]
    fn spellings_of_one_tag_are_one_tag() {
        let typed = ["#Ice Floors", "Débutant’s", " ", "ice_floors", "ＩＣＥ – floors", "रास्ता"];
        let tidied = tags(&typed).unwrap();
        assert_eq!(tidied, ["ice-floors", "debutants", "रास्ता"]);
        assert!(tidied.iter().all(|tag| fold_tag(tag) == *tag));
    }

    #[test]
    fn a_tag_is_a_short_word() {
        assert!(tags(&[&"語".repeat(24)]).is_ok());
        for refused in ["<b>", "a,b", "a\0", &"x".repeat(25)] {
            assert!(tags(&[refused]).is_err(), "{refused:?}");
        }
    }
}
