//! What differs between two versions of a level, as cells and as words.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use turnstone_shared::api::review::Reading;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::json::json;
use turnstone_shared::engine::level_file::Header;

use super::{Editable, Transform, transform_level};
use crate::geometry::Area;

/// The keys of a level file that are not settings.
const NOT_SETTINGS: [&str; 6] = ["game", "id", "name", "bounds", "width", "height"];

/// The things of one kind: the cells that each is on, and all else about it.
type Things = BTreeMap<Vec<Cell>, BTreeSet<String>>;

/// All that is on a board, by what it is called.
#[derive(Default, PartialEq, Eq)]
pub struct Contents(BTreeMap<&'static str, Things>);

impl Contents {
    /// Things that have nothing to them but their cell.
    pub fn add_all(&mut self, noun: &'static str, cells: impl IntoIterator<Item = Cell>) {
        cells.into_iter().for_each(|cell| self.add(noun, vec![cell], &()));
    }

    pub fn add(&mut self, noun: &'static str, cells: Vec<Cell>, details: &impl Serialize) {
        self.0.entry(noun).or_default().entry(cells).or_default().insert(json(details).to_string());
    }

    pub(super) fn counts_in(&self, area: Area) -> BTreeMap<&'static str, usize> {
        let is_inside = |cells: &&Vec<Cell>| cells.iter().all(|&cell| area.contains(cell));
        self.0
            .iter()
            .map(|(&noun, things)| (noun, things.keys().filter(is_inside).count()))
            .collect()
    }

    pub(super) fn of<G: Editable>(draft: &G::Draft) -> Self {
        let mut contents = Self::default();
        G::list(draft, &mut contents);
        contents
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// Where something came, went or changed.
    pub cells: BTreeSet<Cell>,
    /// Such as `2 walls added`.
    pub phrases: Vec<String>,
}

/// `None` if either is too broken to be drawn.
pub fn changes<G: Editable>(before: &Reading, after: &Reading) -> Option<Changes> {
    let draft = |reading: &Reading| {
        let mut draft = G::Draft::deserialize(&reading.file).ok()?;
        G::tidy(&mut draft);
        Some(draft)
    };
    let mut changes = on_board::<G>(&draft(before)?, &draft(after)?);
    changes.phrases.extend(changed_settings(before, after));
    let title = |reading: &Reading| Header::deserialize(&reading.file).unwrap_or_default().name;
    let is_retitled = title(before) != title(after);
    changes.phrases.extend(is_retitled.then(|| "title changed".to_owned()));
    Some(changes)
}

fn on_board<G: Editable>(before: &G::Draft, after: &G::Draft) -> Changes {
    let old = Contents::of::<G>(before);
    let new = Contents::of::<G>(after);
    let size = |draft: &G::Draft| G::SHORTEST_SIDE.map(|_| G::extent(draft)).map(|it| (it.w, it.h));
    let explains = |&transform: &Transform| {
        let mut turned = before.clone();
        transform_level::<G>(&mut turned, transform);
        size(&turned) == size(after) && Contents::of::<G>(&turned) == new
    };
    let mut changes = Changes::default();
    match Transform::ALL.into_iter().find(explains) {
        Some(Transform::NONE) => {}
        Some(transform) if transform.is_mirror() => changes.phrases.push("mirrored".to_owned()),
        Some(_) => changes.phrases.push("rotated".to_owned()),
        None => {
            let resized = size(after).filter(|&now| Some(now) != size(before));
            changes.phrases.extend(resized.map(|(w, h)| format!("resized to {w} × {h}")));
            changes.compare(&old, &new, G::extent(after));
        }
    }
    changes
}

impl Changes {
    fn compare(&mut self, old: &Contents, new: &Contents, board: Area) {
        let none = Things::new();
        for noun in old.0.keys().chain(new.0.keys()).collect::<BTreeSet<_>>() {
            let [old, new] = [old, new].map(|contents| contents.0.get(noun).unwrap_or(&none));
            let gone = lacking(old, new);
            let come = lacking(new, old);
            let changed = gone.intersection(&come).count();
            let moved = gone.len().min(come.len()) - changed;
            let counts = [
                (come.len() - changed - moved, "added"),
                (gone.len() - changed - moved, "removed"),
                (moved, "moved"),
                (changed, "changed"),
            ];
            let counts = counts.into_iter().filter(|&(count, _)| count > 0);
            self.phrases
                .extend(counts.map(|(count, verb)| format!("{} {verb}", counted(count, noun))));
            let cells = gone.into_iter().chain(come).flatten().copied();
            self.cells.extend(cells.filter(|&cell| board.contains(cell)));
        }
    }
}

/// The places of those `things` that `others` does not have just so.
fn lacking<'a>(things: &'a Things, others: &Things) -> BTreeSet<&'a Vec<Cell>> {
    things.keys().filter(|&cells| others.get(cells) != things.get(cells)).collect()
}

fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None => format!("{count} {noun}s"),
    }
}

fn changed_settings(before: &Reading, after: &Reading) -> Vec<String> {
    let [old, new] = [before, after].map(|reading| settings(&reading.file, ""));
    // Only a normal form says all that it means, so otherwise a missing key proves nothing.
    let are_whole = before.is_valid && after.is_valid;
    let differs = |name: &&String| match (old.get(*name), new.get(*name)) {
        (Some(old), Some(new)) => old != new,
        _ => are_whole,
    };
    let names: BTreeSet<_> = old.keys().chain(new.keys()).filter(differs).collect();
    names.into_iter().map(|name| format!("{name} changed")).collect()
}

/// The values that are not on the board, by their names in words.
fn settings<'a>(object: &'a Value, parent: &str) -> BTreeMap<String, &'a Value> {
    let mut found = BTreeMap::new();
    for (key, value) in object.as_object().into_iter().flatten() {
        let is_on_board = value.get("x").is_some() || value.is_array() && key != "briefing";
        if is_on_board || value.is_null() || NOT_SETTINGS.contains(&key.as_str()) {
            continue;
        }
        if value.is_object() {
            found.append(&mut settings(value, key));
        } else {
            // `blastRange` speaks for itself, and `fuel` needs `required` before it.
            let name = in_words(key);
            let is_clear = parent.is_empty() || name.contains(' ');
            found.insert(if is_clear { name } else { format!("{parent} {name}") }, value);
        }
    }
    found
}

/// `maxPerTurn` as `max per turn`, and `memoryTTL` as `memory TTL`.
pub fn in_words(key: &str) -> String {
    let letters: Vec<_> = key.chars().collect();
    let is_lower = |index: usize| letters.get(index).is_some_and(|letter| letter.is_lowercase());
    let mut words = String::new();
    for (index, letter) in letters.iter().enumerate() {
        if index > 0 && letter.is_uppercase() && is_lower(index - 1) {
            words.push(' ');
        }
        words.push(if is_lower(index + 1) { letter.to_ascii_lowercase() } else { *letter });
    }
    words
}
