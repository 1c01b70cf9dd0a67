//! Writing a pack so that an edit to one level is a small diff.
//!
//! It holds nothing that follows from a level, such as a par, a revision or a date.

use serde::Serialize;

use super::{Carried, Entry, FORMAT, Label, Pack, PackedLevel};
use crate::core::json::json;
use crate::engine::level_file::{indent_at, inline};

const ENTRY_MARGIN: &str = "    ";

/// A level that is in a file of its own, beside the pack's.
pub struct FileName(pub String);

/// A key, and its value as it is to be written.
type Field = (&'static str, String);

impl Pack<PackedLevel> {
    /// The whole pack as one file.
    pub fn write(&self) -> String {
        self.write_with(|packed| {
            let level = ("level", indent_at(packed.file().get(), &format!("{ENTRY_MARGIN}  ")));
            let proof = packed.win.as_ref().map(|win| field("proof", &win.proof.actions()));
            [level].into_iter().chain(proof).collect()
        })
    }
}

impl Pack<FileName> {
    /// The file that lists a folder's levels.
    pub fn write_list(&self) -> String {
        self.write_with(|FileName(name)| vec![field("file", name)])
    }
}

impl<L> Pack<L> {
    fn write_with(&self, level_fields: impl Fn(&L) -> Vec<Field>) -> String {
        let write_entry = |entry: &Entry<L>| {
            let fields = match entry {
                Entry::Shipped { id, name } => vec![field("shipped", id), field("name", name)],
                Entry::Carried(Carried { label, is_draft, level }) => {
                    let mut fields = label_fields(label);
                    fields.extend(is_draft.then(|| field("draft", &true)));
                    fields.extend(level_fields(level));
                    fields
                }
            };
            format!("\n{ENTRY_MARGIN}{}", object(&fields, ENTRY_MARGIN))
        };
        let entries: Vec<_> = self.entries.iter().map(write_entry).collect();
        let mut fields = vec![field("format", &FORMAT), field("name", &self.name)];
        fields.extend(label_fields(&self.label));
        fields.push(("levels", format!("[{}\n  ]", entries.join(","))));
        object(&fields, "") + "\n"
    }
}

fn label_fields(Label { id, author, about }: &Label) -> Vec<Field> {
    let mut fields = vec![field("id", id)];
    fields.extend(author.iter().map(|author| field("author", author)));
    fields.extend([field("description", &about.description), field("tags", &about.tags)]);
    fields
}

fn field(key: &'static str, value: &impl Serialize) -> Field {
    (key, inline(json(value).get()))
}

fn object(fields: &[Field], margin: &str) -> String {
    let lines = fields.iter().map(|(key, value)| format!("{margin}  \"{key}\": {value}"));
    format!("{{\n{}\n{margin}}}", Vec::from_iter(lines).join(",\n"))
}
