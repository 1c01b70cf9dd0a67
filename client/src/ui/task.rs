//! Something that the player has asked the server for, and what came of it.

use std::pin::Pin;

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::advice::failure_line;
use crate::net::Failure;

pub(super) type Work = Pin<Box<dyn Future<Output = Result<(), Failure>>>>;

/// A one-off action, such as publishing. Pressing again while it runs does not repeat it. For a
/// request that a later one should replace, see [`Latest`](super::Latest).
#[derive(Clone, Copy, Default)]
pub struct Task {
    is_running: RwSignal<bool>,
    failure: RwSignal<Option<Failure>>,
}

impl Task {
    pub fn run(self, work: impl Future<Output = Result<(), Failure>> + 'static) {
        self.start(Box::pin(work));
    }

    pub(super) fn start(self, work: Work) {
        if self.is_running.get_untracked() {
            return;
        }
        self.is_running.set(true);
        self.failure.set(None);
        spawn_local(async move {
            self.failure.try_set(work.await.err());
            self.is_running.try_set(false);
        });
    }

    pub fn is_running(self) -> bool {
        self.is_running.get()
    }

    /// Says why the last request failed, if it did.
    pub fn error_message(self) -> AnyView {
        super::live(move || self.failure.read().as_ref().map(|failure| failure_line(failure, None)))
    }
}
