//! Has the editor's solver study a pack's puzzles, one after another.

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};
use turnstone_client_logic::pack_study::Findings;
use turnstone_shared::api::review::{Job, Reply, Task};
use turnstone_shared::api::{LevelRef, OverviewLevel};
use turnstone_shared::core::game::GameKind;
use turnstone_shared::engine::search::Estimate;

use crate::browser::storage;
use crate::games;
use crate::net::api;
use crate::studio::editor::Worker;

/// As in the editor, so that the two agree.
const SECONDS: u32 = 10;

#[derive(Clone, Copy)]
pub struct Studies {
    /// For each of the pack's levels. `None` for a contest, for a draft with errors, and until known.
    pub findings: RwSignal<Vec<Option<Findings>>>,
    /// Those that are left, of which the last is being studied.
    waiting: RwSignal<Vec<Subject>>,
    /// Whether any could not be fetched, or the worker broke down.
    pub has_failed: RwSignal<bool>,
    worker: StoredValue<Worker, LocalStorage>,
}

#[derive(Clone)]
struct Subject {
    index: usize,
    game: String,
    level: LevelRef,
    /// The draft's version, or else the number of the revision.
    version: u32,
}

/// A study can take a minute, so the browser keeps each level's latest.
#[derive(Serialize, Deserialize)]
struct Kept {
    version: u32,
    method: u32,
    findings: Findings,
}

impl Subject {
    fn of((index, level): (usize, &OverviewLevel)) -> Option<Self> {
        let (game, level, version) = match (&level.draft, &level.public) {
            (Some(draft), _) if !draft.valid => return None,
            (Some(draft), _) => (&draft.game, LevelRef::Draft(draft.id.clone()), draft.version),
            (None, Some(public)) => (&public.game, public.id.clone(), public.revision),
            (None, None) => return None,
        };
        let is_puzzle = games::find(game)?.kind == GameKind::Puzzle;
        is_puzzle.then(|| Self { index, game: game.clone(), level, version })
    }

    fn key(&self) -> String {
        format!("turnstone.findings.{}", self.level)
    }

    fn recall(&self) -> Option<Findings> {
        let kept: Kept = storage::read(&self.key())?;
        (kept.version == self.version && kept.method == Estimate::VERSION).then_some(kept.findings)
    }

    fn keep(&self, findings: Findings) {
        let kept = Kept { version: self.version, method: Estimate::VERSION, findings };
        storage::write(&self.key(), &kept);
    }
}

impl Studies {
    /// They stop when the page is left.
    pub fn start(levels: &[OverviewLevel]) -> Self {
        let mut findings = vec![None; levels.len()];
        let mut waiting = Vec::new();
        for subject in levels.iter().enumerate().rev().filter_map(Subject::of) {
            match subject.recall() {
                Some(known) => findings[subject.index] = Some(known),
                None => waiting.push(subject),
            }
        }
        let studies = Self {
            findings: RwSignal::new(findings),
            waiting: RwSignal::new(waiting),
            has_failed: RwSignal::new(false),
            worker: StoredValue::new_local(Worker::default()),
        };
        studies.begin_next();
        studies
    }

    /// Reactive.
    pub fn left(self) -> usize {
        self.waiting.read().len()
    }

    fn begin_next(self) {
        let Some(subject) = self.waiting.read_untracked().last().cloned() else { return };
        spawn_local(async move {
            let file = api::file_to_study(&subject.level).await;
            let Some(worker) = self.worker.try_read_value() else { return };
            let Ok(file) = file else { return self.finish(false) };
            let task = Task::Study { seconds: SECONDS };
            let job = Job { game: subject.game.clone(), text: file.get().to_owned(), task };
            worker.run(job, move |reply| self.hear(&subject, reply));
        });
    }

    fn hear(self, subject: &Subject, reply: Option<Reply>) {
        match reply {
            Some(Reply::Studied(study)) => {
                self.findings.write()[subject.index] = Some(Findings::of(&subject.game, &study));
            }
            Some(_) => {
                if let Some(findings) = self.findings.read_untracked()[subject.index].clone() {
                    subject.keep(findings);
                }
                self.finish(true);
            }
            None => self.finish(false),
        }
    }

    fn finish(self, is_done: bool) {
        if !is_done {
            self.has_failed.set(true);
        }
        self.waiting.write().pop();
        self.begin_next();
    }
}
