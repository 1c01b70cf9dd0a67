//! Leaving the editor for a game of a frozen copy of the draft.

use std::rc::Rc;

use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use turnstone_client_logic::saver::SaveStatus;
use turnstone_shared::api::{LevelRef, NewSession, SessionOptions};

use super::Editor;
use super::document::Document;
use super::saving::Autosave;
use crate::net::{Failure, api};
use crate::pages::destination;
use crate::ui::Latest;

#[derive(Clone, Copy)]
pub struct TestGame {
    pub request: Latest,
    address: RwSignal<Option<Address>>,
}

impl TestGame {
    pub fn new(document: Document) -> Self {
        let request = Latest::default();
        // An author who has gone back to drawing must not be carried off when the answer comes.
        Effect::new(move || {
            document.text.track();
            request.load(|| async { Ok(()) }, |()| ());
        });
        Self { request, address: destination() }
    }
}

impl Editor {
    pub fn test(self) {
        let TestGame { request, address } = self.test_game;
        if untrack(|| request.is_pending()) || !self.admits_play() {
            return;
        }
        request.load(
            move || open(self.autosave()),
            move |opened| match opened {
                Some(game) => address.set(Some(game)),
                None => self.notify("The draft must be saved before it can be tested."),
            },
        );
    }
}

/// `None` if the draft cannot be saved until the author does something.
async fn open(autosave: Rc<Autosave>) -> Result<Option<Address>, Failure> {
    match autosave.settled().await {
        SaveStatus::Saved => {}
        SaveStatus::Offline => return Err(Failure::Unreachable),
        _ => return Ok(None),
    }
    let level = LevelRef::Draft(autosave.level.clone());
    match api::create_session(&NewSession { level, options: SessionOptions::default() }).await {
        Err(failure) if failure.is_not_found() => {
            autosave.fetch().await?.map_or(Ok(None), |_| Err(failure))
        }
        answer => Ok(Some(address::session(&answer?.id))),
    }
}
