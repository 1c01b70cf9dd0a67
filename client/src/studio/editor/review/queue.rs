//! A web worker that does every job that it is given, in turn.

use std::collections::VecDeque;
use std::rc::Rc;

use leptos::prelude::*;
use turnstone_shared::api::review::{Job, Reply};

use super::worker::{Listener, Worker};

/// Its worker ends with the part of the page that made it.
#[derive(Clone, Copy)]
pub struct Queue {
    worker: StoredValue<Worker, LocalStorage>,
    /// The first is running.
    jobs: StoredValue<VecDeque<(Job, Listener)>, LocalStorage>,
}

impl Queue {
    pub fn new() -> Self {
        Self {
            worker: StoredValue::new_local(Worker::default()),
            jobs: StoredValue::new_local(VecDeque::new()),
        }
    }

    /// The listener hears each reply, or `None` if the worker broke down.
    pub fn push(self, job: Job, listener: impl Fn(Option<Reply>) + 'static) {
        let is_idle = self.jobs.read_value().is_empty();
        self.jobs.write_value().push_back((job, Rc::new(listener)));
        if is_idle {
            self.run_first();
        }
    }

    fn run_first(self) {
        let Some((job, listener)) = self.jobs.read_value().front().cloned() else { return };
        self.worker.read_value().run(job, move |reply| {
            let is_over = matches!(reply, None | Some(Reply::Done));
            listener(reply);
            if is_over {
                self.jobs.write_value().pop_front();
                self.run_first();
            }
        });
    }
}
