//! Keeps the check and the study of the draft up with its text.

pub mod generator;
pub mod queue;
mod worker;

use std::time::Duration;

use leptos::prelude::*;
use serde_json::Value;
use turnstone_shared::api::review::{CheckResult, Job, Preview, Reply, Solvability, Study, Task};
use turnstone_shared::core::problem::Problem;
use turnstone_shared::engine::generate::GeneratorOffer;

pub use self::worker::Worker;
use super::document::{Document, ParseState};

/// A study waits this long, so that a run of quick edits does not start a worker for each.
const STUDY_DELAY: Duration = Duration::from_millis(250);
const RETRY_DELAY: Duration = Duration::from_secs(1);
const USUAL_SECONDS: u32 = 10;
const PATIENT_SECONDS: u32 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewPhase {
    Checking,
    Invalid,
    Studying,
    Stopped,
    Done,
    /// A worker could not be loaded, or failed.
    Broken,
}

#[derive(Clone, Copy)]
pub struct Review {
    game: &'static str,
    document: Document,
    pub phase: RwSignal<ReviewPhase>,
    /// Null until the first check.
    pub schema: RwSignal<Value>,
    /// What the game's generator can make, if it has one.
    pub offer: RwSignal<Option<GeneratorOffer>>,
    pub errors: RwSignal<Vec<Problem>>,
    pub warnings: RwSignal<Vec<Problem>>,
    /// Always of the present text.
    pub study: RwSignal<Study>,
    /// The level that was last checked, less its name.
    checked: StoredValue<Option<Value>>,
    /// For short jobs. It is never cancelled, so its answers need not wait for a new thread.
    checker: StoredValue<Worker, LocalStorage>,
    solver: StoredValue<Worker, LocalStorage>,
    delay: StoredValue<Option<TimeoutHandle>>,
    /// Whether a worker has already failed on the present text.
    has_failed: StoredValue<bool>,
}

impl Review {
    pub fn follow(game: &'static str, document: Document) -> Self {
        let review = Self {
            game,
            document,
            phase: RwSignal::new(ReviewPhase::Checking),
            schema: RwSignal::default(),
            offer: RwSignal::default(),
            errors: RwSignal::default(),
            warnings: RwSignal::default(),
            study: RwSignal::default(),
            checked: StoredValue::default(),
            checker: StoredValue::new_local(Worker::default()),
            solver: StoredValue::new_local(Worker::default()),
            delay: StoredValue::new(None),
            has_failed: StoredValue::new(false),
        };
        Effect::new(move || {
            document.text.track();
            review.has_failed.set_value(false);
            let level = untrack(|| untitled(document));
            // Naming a level is the last thing done before publishing, and must not cost its proof.
            if level.is_none()
                || *review.checked.read_value() != level
                || !untrack(|| review.is_valid())
            {
                untrack(|| review.check());
            }
        });
        review
    }

    pub fn check(self) {
        self.halt(ReviewPhase::Checking);
        self.study.set(Study::default());
        self.checker.read_value().run(self.job(Task::Check), move |reply| match reply {
            Some(Reply::Checked(checked)) => self.take_check(checked),
            Some(_) => {}
            None => self.break_down(),
        });
    }

    fn take_check(self, CheckResult { schema, offer, salvage, errors, warnings }: CheckResult) {
        self.document.take_parsed(&salvage);
        self.checked.set_value(untrack(|| untitled(self.document)));
        if self.schema.read_untracked().is_null() {
            self.offer.set(offer);
            self.schema.set(schema);
        }
        if errors.is_empty() {
            self.phase.set(ReviewPhase::Studying);
            let start = move || self.start_study(USUAL_SECONDS);
            self.delay.set_value(set_timeout_with_handle(start, STUDY_DELAY).ok());
        } else {
            self.phase.set(ReviewPhase::Invalid);
        }
        self.errors.set(errors);
        self.warnings.set(warnings);
    }

    fn start_study(self, seconds: u32) {
        // The page may have gone since the timer was set.
        let Some(solver) = self.solver.try_read_value() else { return };
        solver.run(self.job(Task::Study { seconds }), move |reply| match reply {
            // A longer search starts afresh, and must not take away a proof that is already found.
            Some(Reply::Studied(study)) => self.study.update(|known| {
                let solvability = study.solvability.clone().or(known.solvability.take());
                *known = Study { solvability, ..study };
            }),
            Some(_) => self.phase.set(ReviewPhase::Done),
            None => self.break_down(),
        });
    }

    /// A worker's download may have failed, which is worth one more try unasked.
    fn break_down(self) {
        self.phase.set(ReviewPhase::Broken);
        if !self.has_failed.get_value() {
            self.has_failed.set_value(true);
            let retry = move || {
                if !self.phase.is_disposed() {
                    self.check();
                }
            };
            self.delay.set_value(set_timeout_with_handle(retry, RETRY_DELAY).ok());
        }
    }

    pub fn study_longer(self) {
        self.halt(ReviewPhase::Studying);
        self.start_study(PATIENT_SECONDS);
    }

    pub fn stop(self) {
        self.halt(ReviewPhase::Stopped);
    }

    fn halt(self, phase: ReviewPhase) {
        if let Some(delay) = self.delay.get_value() {
            delay.clear();
        }
        self.solver.read_value().cancel();
        self.phase.set(phase);
    }

    /// The actions of the solver's win, if it has one.
    pub fn proof(self) -> Option<Vec<Value>> {
        match &self.study.read_untracked().solvability {
            Some(Solvability::Solved { line, .. }) => Some(line.concat()),
            _ => None,
        }
    }

    /// Whether the present text is known to be free of errors.
    pub fn is_valid(self) -> bool {
        matches!(self.phase.get(), ReviewPhase::Studying | ReviewPhase::Stopped | ReviewPhase::Done)
    }

    /// Plays a script of actions on the level, if it has no errors.
    pub fn preview(self, script: Vec<Value>, show: impl Fn(Preview) + 'static) {
        if untrack(|| self.is_valid()) {
            self.checker.read_value().run(self.job(Task::Preview(script)), move |reply| {
                if let Some(Reply::Previewed(preview)) = reply {
                    show(preview);
                }
            });
        }
    }

    pub fn job(self, task: Task) -> Job {
        Job {
            game: self.game.to_owned(),
            text: self.document.text.get_untracked().to_string(),
            task,
        }
    }
}

/// The level less its name, if the draft says all that the text does.
fn untitled(document: Document) -> Option<Value> {
    let mut file = document.file.get();
    file.as_object_mut()?.remove("name");
    (document.parse_state.get() == ParseState::Whole).then_some(file)
}
