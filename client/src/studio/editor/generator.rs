//! Starts the draft afresh from a generated level, which a worker of its own makes.

use leptos::prelude::*;
use turnstone_shared::generate::{Headway, Request};
use turnstone_shared::review::{Report, Task};

use super::Editor;
use super::worker::Worker;

#[derive(Clone, PartialEq)]
pub enum Activity {
    Idle,
    Working(Headway),
    /// With the reason.
    Failed(String),
}

#[derive(Clone, Copy)]
pub struct Generator {
    /// `None` until the author has seen the form. It outlasts a visit to another tab.
    pub request: StoredValue<Option<Request>>,
    pub activity: RwSignal<Activity>,
    worker: StoredValue<Worker, LocalStorage>,
}

impl Generator {
    pub fn new() -> Self {
        Self {
            request: StoredValue::new(None),
            activity: RwSignal::new(Activity::Idle),
            worker: StoredValue::new_local(Worker::default()),
        }
    }

    pub fn start(self, editor: Editor, request: Request) {
        self.cancel();
        self.activity.set(Activity::Working(Headway::default()));
        self.worker.read_value().run(editor.review.job(Task::Generate(request)), move |report| {
            self.activity.set(match report {
                Some(Report::Generating(headway)) => Activity::Working(headway),
                Some(Report::Generated(Ok(file))) => {
                    editor.replace(&file, "Generated");
                    Activity::Idle
                }
                Some(Report::Generated(Err(reason))) => Activity::Failed(reason),
                Some(_) => return,
                None => Activity::Failed("The generator stopped. Your draft is safe.".to_owned()),
            });
        });
    }

    pub fn cancel(self) {
        self.worker.read_value().cancel();
        self.activity.set(Activity::Idle);
    }
}
