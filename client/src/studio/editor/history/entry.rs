//! One version in a level's history, and what is found out about it once it is shown.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::api::review::{Job, Reading, Reply, Solvability, Task};
use turnstone_shared::api::{DraftSnapshotSummary, LevelId, RevisionSummary};
use turnstone_shared::core::game::GameKind;

use super::History;
use crate::net::{Failure, api};
use crate::studio::editor::review::queue::Queue;
use crate::ui::Latest;

/// For each stage of the search for a par that the server does not have.
const SOLVING_SECONDS: u32 = 2;

#[derive(Clone)]
pub enum Origin {
    /// As it is now.
    Draft,
    Revision(RevisionSummary),
    Snapshot(DraftSnapshotSummary),
}

impl Origin {
    pub fn time(&self) -> Option<i64> {
        match self {
            Self::Draft => None,
            Self::Revision(revision) => Some(revision.created_at),
            Self::Snapshot(snapshot) => Some(snapshot.saved_at),
        }
    }

    pub fn revision(&self) -> Option<&RevisionSummary> {
        if let Self::Revision(revision) = self { Some(revision) } else { None }
    }

    async fn text(self, level: LevelId, draft: Arc<str>) -> Result<String, Failure> {
        Ok(match self {
            Self::Draft => draft.to_string(),
            Self::Revision(it) => api::revision_file(&level, it.revision).await?,
            Self::Snapshot(it) => api::draft_snapshot(&level, it.version).await?.text,
        })
    }
}

/// Two, so that no picture waits for a search.
#[derive(Clone, Copy)]
pub struct Workers {
    reader: Queue,
    solver: Queue,
}

impl Workers {
    pub fn new() -> Self {
        Self { reader: Queue::new(), solver: Queue::new() }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub origin: StoredValue<Origin>,
    pub download: Latest,
    pub text: RwSignal<Option<String>>,
    pub reading: RwSignal<Option<Arc<Reading>>>,
    /// Only of a puzzle whose par the server does not have.
    pub solvability: RwSignal<Option<Solvability>>,
    /// Whether the worker failed to read it.
    pub is_unread: RwSignal<bool>,
    is_asked_for: StoredValue<bool>,
}

impl Entry {
    pub fn new(origin: Origin) -> Self {
        Self {
            origin: StoredValue::new(origin),
            download: Latest::default(),
            text: RwSignal::new(None),
            reading: RwSignal::new(None),
            solvability: RwSignal::new(None),
            is_unread: RwSignal::new(false),
            is_asked_for: StoredValue::new(false),
        }
    }

    /// Does nothing the second time.
    pub fn load(self, history: History) {
        if std::mem::replace(&mut *self.is_asked_for.write_value(), true) {
            return;
        }
        let editor = history.editor;
        let request = move || {
            let level = editor.autosave().level.clone();
            self.origin.get_value().text(level, editor.document.text.get_untracked())
        };
        self.download.load(request, move |text| self.examine(history, text));
    }

    fn examine(self, History { editor, workers, .. }: History, text: String) {
        let game = editor.game.read_value().info;
        let job = |task| Job { game: game.id.to_owned(), text: text.clone(), task };
        workers.reader.push(job(Task::Read), move |reply| match reply {
            Some(Reply::Read(reading)) => self.reading.set(Some(Arc::new(reading))),
            Some(_) => {}
            None => self.is_unread.set(true),
        });
        let has_par = self.origin.read_value().revision().is_some_and(|it| it.par.is_some());
        if game.kind == GameKind::Puzzle && !has_par {
            workers.solver.push(job(Task::Solve { seconds: SOLVING_SECONDS }), move |reply| {
                match reply {
                    Some(Reply::Studied(study)) => self.solvability.set(study.solvability),
                    _ => self.solvability.update(|known| {
                        known.get_or_insert(Solvability::Unknown(String::new()));
                    }),
                }
            });
        }
        self.text.set(Some(text));
    }
}
