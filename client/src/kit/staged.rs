//! A move that the player has set up but not played, kept across a reload.

use leptos::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use turnstone_shared::api::SessionId;

use crate::browser::storage;

/// Where a session keeps its staged move.
#[derive(Clone)]
pub(super) struct StagedSlot {
    key: String,
    seq: Signal<u32>,
}

/// A staged move as the browser stores it.
#[derive(Serialize, Deserialize)]
struct Stored<T> {
    /// Of the position that it was staged in.
    seq: u32,
    staged: T,
}

impl StagedSlot {
    pub fn new(session: &SessionId, seq: Signal<u32>) -> Self {
        Self { key: format!("turnstone.staged.{session}"), seq }
    }

    /// A slot beside this one, which is kept however the game moves on.
    pub fn for_notes(&self) -> Self {
        Self { key: format!("{}.notes", self.key), seq: Signal::stored(0) }
    }

    /// See [`LiveGame::staged`](super::LiveGame::staged).
    pub fn keep<T>(self, staged: RwSignal<T>)
    where
        T: Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        let Self { key, seq } = self;
        match storage::read::<Stored<T>>(&key) {
            Some(stored) if stored.seq == seq.get_untracked() => staged.set(stored.staged),
            _ => storage::remove(&key),
        }
        Effect::new(move || {
            let staged = staged.read();
            if *staged == T::default() {
                storage::remove(&key);
            } else {
                storage::write(&key, &Stored { seq: seq.get(), staged: &*staged });
            }
        });
    }
}
