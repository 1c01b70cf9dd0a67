//! What a player searches for, and the text that it is looked for in.

use turnstone_shared::api::About;

use super::{about, names};

/// The words of a search that count.
const MOST_WORDS: usize = 16;

/// The default finds everything.
#[derive(Clone, Debug, Default)]
pub struct SearchTerms {
    /// Folded, and without apostrophes, so that `wardens` finds "Warden’s".
    pub words: Vec<String>,
    pub tag: Option<String>,
}

impl SearchTerms {
    /// Both are as they were typed.
    pub fn new(words: Option<&str>, tag: Option<&str>) -> Self {
        let folded = names::fold(words.unwrap_or_default());
        Self {
            words: folded.split_whitespace().take(MOST_WORDS).map(bare).collect(),
            tag: tag.map(about::fold_tag).filter(|tag| !tag.is_empty()),
        }
    }
}

/// A word of nothing but marks stays as it is, since an empty one would be found everywhere.
fn bare(word: &str) -> String {
    let bare = word.trim_start_matches('#').replace('\'', "");
    if bare.is_empty() { word.to_owned() } else { bare }
}

/// What is stored for words to be looked for in. `name` is empty if that is stored apart.
pub fn search_text(name: &str, About { description, tags }: &About) -> String {
    names::fold(&format!("{name} {description} {}", tags.join(" ")))
}
