//! Where a replay comes from: a session on the server, or a file that was opened on the page.

use std::cell::RefCell;
use std::sync::Arc;

use turnstone_client_logic::address::{AnyReplayId, OpenedFile};
use turnstone_shared::api::{Film, FilmRequest, ReplayRef};

use crate::net::{Failure, api};

thread_local! {
    static OPENED_FILE: RefCell<Arc<str>> = RefCell::default();
}

#[derive(Clone)]
pub enum ReplaySource {
    Stored(ReplayRef),
    File(Arc<str>),
}

impl ReplaySource {
    /// From the id in the page's address.
    pub fn named(id: &str) -> Self {
        match OPENED_FILE.with_borrow(Arc::clone) {
            file if id == OpenedFile::SEGMENT && !file.is_empty() => Self::File(file),
            _ => Self::Stored(id.into()),
        }
    }

    pub fn remember_file(text: &str) {
        OPENED_FILE.set(text.into());
    }

    pub fn id(&self) -> &dyn AnyReplayId {
        match self {
            Self::Stored(replay) => replay,
            Self::File(_) => &OpenedFile,
        }
    }

    pub fn stored(&self) -> Option<ReplayRef> {
        match self {
            Self::Stored(replay) => Some(replay.clone()),
            Self::File(_) => None,
        }
    }

    pub async fn film(&self, request: FilmRequest) -> Result<Film, Failure> {
        match self {
            Self::Stored(replay) => api::film(replay, request).await,
            Self::File(text) => api::film_of_file(text, request).await,
        }
    }
}
