//! Something that the player has asked the server for, and what came of it.

use std::pin::Pin;

use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::net::Failure;

pub(super) type Work = Pin<Box<dyn Future<Output = Result<(), Failure>>>>;

/// Runs one request at a time, so that a second click does not repeat it.
#[derive(Clone, Copy, Default)]
pub struct Task {
    is_running: RwSignal<bool>,
    error: RwSignal<Option<String>>,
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
        self.error.set(None);
        spawn_local(async move {
            let error = work.await.err().map(|failure| failure.message().to_owned());
            self.error.try_set(error);
            self.is_running.try_set(false);
        });
    }

    pub fn is_running(self) -> bool {
        self.is_running.get()
    }

    /// Says why the last request failed, if it did.
    pub fn error_message(self) -> AnyView {
        super::live(move || match self.error.get() {
            Some(text) => view! { <p class="error-message" role="alert">{text}</p> }.into_any(),
            None => ().into_any(),
        })
    }
}
