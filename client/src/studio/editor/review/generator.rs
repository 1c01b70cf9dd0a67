//! Starts the draft afresh from a generated level, which a worker of its own makes.

use leptos::prelude::*;
use turnstone_shared::api::review::{Reply, Task};
use turnstone_shared::engine::generate::{GeneratorProgress, Request};

use super::worker::Worker;
use crate::studio::editor::Editor;

#[derive(Clone, PartialEq)]
pub enum GeneratorState {
    Idle,
    Working(GeneratorProgress),
    /// With the reason.
    Failed(String),
}

#[derive(Clone, Copy)]
pub struct Generator {
    /// `None` until the author has seen the form. It outlasts a visit to another tab.
    pub request: StoredValue<Option<Request>>,
    pub state: RwSignal<GeneratorState>,
    worker: StoredValue<Worker, LocalStorage>,
}

impl Generator {
    pub fn new() -> Self {
        Self {
            request: StoredValue::new(None),
            state: RwSignal::new(GeneratorState::Idle),
            worker: StoredValue::new_local(Worker::default()),
        }
    }

    pub fn start(self, editor: Editor, request: Request) {
        self.cancel();
        self.state.set(GeneratorState::Working(GeneratorProgress::default()));
        self.worker.read_value().run(editor.review.job(Task::Generate(request)), move |reply| {
            self.state.set(match reply {
                Some(Reply::Generating(progress)) => GeneratorState::Working(progress),
                Some(Reply::Generated(Ok(file))) => {
                    editor.replace(&file, "Generated");
                    GeneratorState::Idle
                }
                Some(Reply::Generated(Err(reason))) => GeneratorState::Failed(reason),
                Some(_) => return,
                None => {
                    GeneratorState::Failed("The generator stopped. Your draft is safe.".to_owned())
                }
            });
        });
    }

    pub fn cancel(self) {
        self.worker.read_value().cancel();
        self.state.set(GeneratorState::Idle);
    }
}
