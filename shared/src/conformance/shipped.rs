//! The levels in `levels/`, with their proofs.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::core::game::Game;
use crate::engine::level_file::{self, Header, Loaded};

/// Warnings that say only that there is something left for the player to do.
const THE_PUZZLE: [&str; 2] = ["This reactor is not ready", "This consumer starts starved"];

pub(crate) struct Shipped<G: Game> {
    pub id: String,
    pub header: Header,
    pub level: Arc<G::Level>,
    /// Empty if the level has none.
    pub proof: Vec<G::Action>,
}

impl<G: Game> Shipped<G> {
    /// In the order of their ids.
    pub fn all() -> Vec<Self> {
        let paths = fs::read_dir(Self::folder()).unwrap().map(|entry| entry.unwrap().file_name());
        let mut ids: Vec<_> = paths
            .filter_map(|name| Some(name.to_str()?.strip_suffix(".json")?.to_owned()))
            .collect();
        assert!(!ids.is_empty(), "{} ships no level", G::INFO.id);
        ids.sort();
        ids.iter().map(|id| Self::named(id)).collect()
    }

    pub fn named(id: &str) -> Self {
        let read = |extension| fs::read_to_string(Self::folder().join(format!("{id}.{extension}")));
        let Loaded { header, level, mut warnings } =
            level_file::load_str::<G>(&read("json").unwrap())
                .unwrap_or_else(|problems| panic!("{id}: {problems:#?}"));
        warnings.retain(|warning| !THE_PUZZLE.iter().any(|it| warning.message.starts_with(it)));
        assert_eq!(warnings, [], "{id}");
        assert_eq!(header.id.as_deref(), Some(id), "a shipped level's id is its file's name");
        let proof = read("proof.jsonl").unwrap_or_default();
        let proof = proof.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        Self { id: id.to_owned(), header, level: Arc::new(level), proof }
    }

    fn folder() -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../levels").join(G::INFO.id)
    }

    /// The level's file in its normal form.
    pub fn normalised(&self) -> String {
        level_file::write::<G>(&self.header, &G::normalise(&self.level)).to_string()
    }
}
