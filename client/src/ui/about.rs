//! The description and the tags of a level or a collection: showing them, and asking for them.

use leptos::prelude::*;
use turnstone_client_logic::address::Address;
use turnstone_shared::api::About;
use turnstone_shared::core::limits;

use super::{InputKind, group, link, paragraph, text_area, text_field};

/// Nothing, if both are empty. `search` gives the page that a tag leads to.
pub fn about(description: &str, tags: &[String], search: fn(&str) -> Address) -> AnyView {
    let mut parts = Vec::new();
    if !description.is_empty() {
        parts.push(paragraph("prose", description));
    }
    if !tags.is_empty() {
        let tag = |tag: &String| link("tag", None, &format!("#{tag}"), search(tag));
        parts.push(group("row tags", tags.iter().map(tag).collect()));
    }
    (!parts.is_empty()).then(|| group("stack about", parts)).into_any()
}

/// The two fields of a form.
#[derive(Clone, Copy, Default)]
pub struct AboutFields {
    description: RwSignal<String>,
    /// With commas between them.
    tags: RwSignal<String>,
}

impl AboutFields {
    pub fn new(description: &str, tags: &[String]) -> Self {
        let fields = Self::default();
        fields.fill(description, tags);
        fields
    }

    /// For fields that are not yet on show.
    pub fn fill(self, description: &str, tags: &[String]) {
        self.description.set(description.to_owned());
        self.tags.set(tags.join(", "));
    }

    /// Not reactive. The server tidies and checks it.
    pub fn typed(self) -> About {
        let tags = self.tags.read_untracked();
        let tags = tags.split([',', '，', '、', ';', '#']).map(str::trim);
        About {
            description: self.description.get_untracked(),
            tags: tags.filter(|tag| !tag.is_empty()).map(str::to_owned).collect(),
        }
    }

    pub fn view(self) -> AnyView {
        vec![
            text_area("Description", limits::DESCRIPTION_CHARS, self.description),
            text_field("Tags, with commas between them", InputKind::OptionalText, self.tags),
        ]
        .into_any()
    }
}
