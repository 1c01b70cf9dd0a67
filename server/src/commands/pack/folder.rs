//! A pack as a folder: its list, and beside that a file for each level and for each proof.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use turnstone_shared::api::pack_file::{Carried, Faults, FileName, Pack, PackedLevel, Unchecked};
use turnstone_shared::core::limits::PACK_FILE_BYTES;
use turnstone_shared::engine::level_file::indent;
use turnstone_shared::engine::proof::Proof;
use turnstone_shared::engine::search::unwatched;

use super::invalid;
use crate::commands::files;
use crate::platform::data_folder::if_present;
use crate::platform::names;

pub const LIST: &str = "pack.json";
const LONGEST_STEM: usize = 40;

/// Checks a level that is in the list itself, or in a file of the folder.
pub fn check_level(folder: &Path, carried: &Carried<Unchecked>) -> Result<PackedLevel, Faults> {
    let Unchecked::File(name) = &carried.level else { return carried.check(&mut unwatched) };
    if !is_plain(name) {
        return Err(Faults::one(name, "A level's file lies beside the list, and has no path."));
    }
    let faults = |problems| Faults { name: name.clone(), problems };
    let loaded = files::check_level(&folder.join(name)).map_err(faults)?;
    let proof = read_proof(&folder.join(proof_name(name)));
    let proof = proof.map_err(|error| Faults::one(name, format!("{error:#}")))?;
    PackedLevel::prove(loaded, proof, carried.is_draft, &mut unwatched)
        .map_err(|problem| faults(vec![problem]))
}

/// A level keeps the file that the folder's list gives it, even under a new name. The files of
/// levels that have left the pack are removed, and no other file is touched.
pub fn write(folder: &Path, pack: Pack<PackedLevel>) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut listed = listed_files(folder)?;
    let mut taken: BTreeSet<_> = listed.values().map(|name| name.to_lowercase()).collect();
    taken.insert(LIST.to_owned());
    let mut texts = Vec::new();
    let list = pack.try_map(|Carried { label, level, .. }| {
        let name = listed.remove(&label.id);
        let name = name.unwrap_or_else(|| free_name(folder, &level.header.name, &mut taken));
        texts.push((name.clone(), Some(indent(level.file().get()))));
        texts.push((proof_name(&name), level.win.as_ref().map(|win| win.proof.to_string())));
        Ok(FileName(name))
    });
    let list = list.map_err(|problems| invalid(folder, &problems))?.write_list();
    texts.push((LIST.to_owned(), Some(list)));
    texts.extend(listed.into_values().flat_map(|name| [(proof_name(&name), None), (name, None)]));
    for (name, text) in texts {
        let path = folder.join(name);
        replace(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// The file of each level of the pack that is in the folder now, by the level's id.
fn listed_files(folder: &Path) -> Result<BTreeMap<String, String>> {
    let path = folder.join(LIST);
    let bytes = match files::read_up_to(&path, PACK_FILE_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(BTreeMap::new()),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let pack = Pack::read(&bytes).map_err(|problems| invalid(&path, &problems))?;
    // Two levels that began as one file each need their own from now on.
    let mut seen = BTreeSet::from([LIST.to_owned()]);
    let files = pack.carried().filter_map(|carried| match &carried.level {
        Unchecked::File(name) if is_plain(name) && seen.insert(name.to_lowercase()) => {
            Some((carried.label.id.clone(), name.clone()))
        }
        _ => None,
    });
    Ok(files.collect())
}

/// `taken` is in lower case, since some file systems ignore case.
fn free_name(folder: &Path, title: &str, taken: &mut BTreeSet<String>) -> String {
    let folded: String = names::fold(title).replace('\'', "").chars().take(LONGEST_STEM).collect();
    let words = folded.split(|letter: char| !letter.is_alphanumeric());
    let stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    let stem = if stem.is_empty() { "level" } else { &stem };
    let mut name = format!("{stem}.json");
    let is_there = |name: &str| folder.join(name).exists();
    for number in 2.. {
        if !is_there(&name) && !is_there(&proof_name(&name)) && taken.insert(name.clone()) {
            break;
        }
        name = format!("{stem}-{number}.json");
    }
    name
}

fn is_plain(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|file| file == name)
}

/// As in the folders of the shipped levels.
fn proof_name(level: &str) -> String {
    Path::new(level).with_extension("proof.jsonl").to_string_lossy().into_owned()
}

fn read_proof(path: &Path) -> Result<Option<Proof>> {
    Ok(files::read_text(path)?.map(|text| text.parse()).transpose()?)
}

/// `None` removes the file. A link is replaced, and not followed out of the folder.
fn replace(path: &Path, text: Option<String>) -> io::Result<()> {
    if_present(fs::remove_file(path))?;
    text.map_or(Ok(()), |text| fs::File::create_new(path)?.write_all(text.as_bytes()))
}
