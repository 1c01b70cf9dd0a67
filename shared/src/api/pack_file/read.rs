//! Reading all of a pack file but its levels.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Carried, Entry, FORMAT, Label, Pack, Unchecked};
use crate::api::About;
use crate::core::limits::{COLLECTION_LEVELS, NAME_CHARS, PACK_FILE_BYTES};
use crate::core::problem::Problem;
use crate::engine::level_file::envelope::{Envelope, Span};

/// What the `format` of every version begins with.
const FORMAT_FAMILY: &str = "turnstone-pack-";

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct WrittenPack {
    /// It is checked before the rest is read.
    #[serde(rename = "format")]
    _format: String,
    #[schemars(length(max = NAME_CHARS))]
    name: String,
    #[serde(flatten)]
    label: WrittenLabel,
    #[schemars(length(max = COLLECTION_LEVELS))]
    levels: Option<Vec<WrittenEntry>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct WrittenLabel {
    #[schemars(length(max = NAME_CHARS))]
    id: String,
    author: String,
    description: String,
    tags: Vec<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct WrittenEntry {
    #[serde(flatten)]
    label: WrittenLabel,
    draft: bool,
    level: Option<Span>,
    proof: Option<Span>,
    #[schemars(length(max = NAME_CHARS))]
    file: Option<String>,
    #[schemars(length(max = NAME_CHARS))]
    shipped: Option<String>,
    #[schemars(length(max = NAME_CHARS))]
    name: Option<String>,
}

impl Pack<Unchecked> {
    /// Takes a file as it was saved.
    ///
    /// # Errors
    /// Everything that is wrong with it outside its levels and their proofs.
    pub fn read(bytes: &[u8]) -> Result<Self, Vec<Problem>> {
        let envelope = open(bytes).map_err(|problem| vec![problem])?;
        let WrittenPack { name, label, levels, .. } = envelope.read()?;
        // Taken for an empty list, it would empty the collection that it updates.
        let levels = levels.ok_or_else(|| vec![Problem::new("A pack needs `levels`.")])?;
        let mut entries: Vec<Entry<Unchecked>> = Vec::new();
        let mut problems = Vec::new();
        if name.trim().is_empty() {
            problems.push(Problem::at("/name", "A pack needs a `name`."));
        }
        for (index, written) in levels.into_iter().enumerate() {
            let fault = match written.into_entry(&envelope) {
                Ok(entry) if entries.iter().all(|earlier| earlier.id() != entry.id()) => {
                    entries.push(entry);
                    continue;
                }
                Ok(entry) => format!("An earlier level has the id `{}` too.", entry.id()),
                Err(fault) => fault.to_owned(),
            };
            let message = format!("Level {}: {fault}", index + 1);
            problems.push(Problem::at(format!("/levels/{index}"), message));
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        Ok(Self { label: label.or_known_as(|| name.trim().to_owned()), name, entries })
    }
}

/// A later format may have other keys, so nothing else is read until this one is known.
fn open(bytes: &[u8]) -> Result<Envelope, Problem> {
    if bytes.len() > PACK_FILE_BYTES {
        let mib = PACK_FILE_BYTES >> 20;
        return Err(Problem::new(format!("A pack file may be at most {mib} MiB.")));
    }
    let envelope = Envelope::decode(bytes)?;
    if envelope.text().trim().is_empty() {
        return Err(Problem::new("The file is empty."));
    }
    let format = if envelope.text().contains('{') { envelope.declared("format")? } else { None };
    let fault = match format.map(|format| format.to_ascii_lowercase()) {
        Some(format) if format == FORMAT => return Ok(envelope),
        Some(format) if format.starts_with(FORMAT_FAMILY) => {
            format!("This pack is from a newer Turnstone. This one reads `{FORMAT}`.")
        }
        _ => format!("This is not a pack file, which has `\"format\": \"{FORMAT}\"`."),
    };
    Err(Problem::new(fault))
}

impl WrittenEntry {
    fn into_entry(self, envelope: &Envelope) -> Result<Entry<Unchecked>, &'static str> {
        let Self { label, draft, level, proof, file, shipped, name } = self;
        let level = match (level, file, shipped) {
            (None, _, _) if proof.is_some() => return Err("A `proof` goes with a `level`."),
            (None, None, Some(id)) => {
                let name = name.unwrap_or_else(|| id.clone());
                return Ok(Entry::Shipped { id: id.trim().into(), name });
            }
            _ if name.is_some() => return Err("Its `name` belongs inside the level."),
            (Some(level), None, None) => Unchecked::Enclosed {
                level: envelope.enclosed(level),
                proof: proof.map(|proof| envelope.enclosed(proof)),
            },
            (None, Some(file), None) => Unchecked::File(file.trim().to_owned()),
            _ => return Err("It needs just one of `level`, `shipped` and, in a folder, `file`."),
        };
        let label = label.or_known_as(|| level.name());
        Ok(Entry::Carried(Carried { label, is_draft: draft, level }))
    }
}

impl WrittenLabel {
    /// `default_id` is for a file that gives none.
    fn or_known_as(self, default_id: impl FnOnce() -> String) -> Label {
        let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        Label {
            id: given(&self.id).unwrap_or_else(default_id),
            author: given(&self.author),
            about: About { description: self.description, tags: self.tags },
        }
    }
}
