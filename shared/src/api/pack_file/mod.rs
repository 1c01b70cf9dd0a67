//! Pack files: a collection with its levels, credits and proofs, as `docs/pack-files.md` has it.
//!
//! [`Pack::read`] gives levels that are [`Unchecked`]. Checking one loads it and replays its proof,
//! which makes a [`PackedLevel`], and a pack of those can be [written](Pack::write).

mod check;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use self::check::{PackedLevel, Unchecked, Win};
pub use self::write::FileName;
use super::{About, LevelId};
use crate::core::problem::Problem;

pub const FORMAT: &str = "turnstone-pack-1";

/// Past this many problems, the levels that follow are not looked at.
const MOST_PROBLEMS: usize = 200;

/// `L` is how it holds a level.
#[derive(Debug)]
pub struct Pack<L> {
    pub name: String,
    pub label: Label,
    /// In the order of play.
    pub entries: Vec<Entry<L>>,
}

/// What a file says about the pack, or about one of its levels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// Tells a later import that this is the same one.
    pub id: String,
    /// Only the file's word.
    pub author: Option<String>,
    pub about: About,
}

#[derive(Debug)]
pub enum Entry<L> {
    /// Every site has it, so the file only names it.
    Shipped {
        id: LevelId,
        name: String,
    },
    Carried(Carried<L>),
}

#[derive(Debug)]
pub struct Carried<L> {
    pub label: Label,
    /// Importing does not publish it, so it needs no proof.
    pub is_draft: bool,
    pub level: L,
}

/// What is wrong with one level, and what its author knows it by.
pub struct Faults {
    pub name: String,
    pub problems: Vec<Problem>,
}

/// How a message names the level at an index of a pack.
pub fn level_title(index: usize, name: &str) -> String {
    format!("Level {}, “{name}”", index + 1)
}

impl Faults {
    pub fn one(name: &str, message: impl Into<String>) -> Self {
        Self { name: name.to_owned(), problems: vec![Problem::new(message)] }
    }

    /// The problems as the whole pack's, for the level at an index.
    pub fn at(self, index: usize) -> impl Iterator<Item = Problem> {
        let title = level_title(index, &self.name);
        self.problems.into_iter().map(move |problem| Problem {
            message: format!("{title}: {}", problem.message),
            path: Some(format!("/levels/{index}{}", problem.path.unwrap_or_default())),
            ..problem
        })
    }
}

impl<L> Pack<L> {
    /// The same pack with each level held in another way.
    ///
    /// # Errors
    /// The faults of all the levels that have any, each problem naming its level.
    pub fn try_map<M>(
        self,
        mut convert: impl FnMut(&mut Carried<L>) -> Result<M, Faults>,
    ) -> Result<Pack<M>, Vec<Problem>> {
        let mut entries = Vec::new();
        let mut problems = Vec::new();
        for (index, entry) in self.entries.into_iter().enumerate() {
            match entry {
                _ if problems.len() >= MOST_PROBLEMS => break,
                Entry::Shipped { id, name } => entries.push(Entry::Shipped { id, name }),
                Entry::Carried(mut carried) => match convert(&mut carried) {
                    Ok(level) => {
                        let Carried { label, is_draft, .. } = carried;
                        entries.push(Entry::Carried(Carried { label, is_draft, level }));
                    }
                    Err(faults) => problems.extend(faults.at(index)),
                },
            }
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        Ok(Pack { name: self.name, label: self.label, entries })
    }

    /// All but the shipped levels.
    pub fn carried(&self) -> impl Iterator<Item = &Carried<L>> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Shipped { .. } => None,
            Entry::Carried(carried) => Some(carried),
        })
    }
}

impl<L> Entry<L> {
    /// No two entries of a pack have the same.
    pub fn id(&self) -> &str {
        match self {
            Self::Shipped { id, .. } => id.as_str(),
            Self::Carried(carried) => &carried.label.id,
        }
    }
}
