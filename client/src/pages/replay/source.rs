//! Where a replay comes from: a session on the server, or a file that was opened on the page.

use std::cell::RefCell;
use std::sync::Arc;

use turnstone_client_logic::address::{AnyReplayId, OpenedFile};
use turnstone_shared::api::{Film, FilmRequest, ReplayRef};

use crate::net::{Failure, api};

thread_local! {
    static OPENED_FILE: RefCell<Option<Arc<[u8]>>> = RefCell::default();
}

#[derive(Clone)]
pub enum ReplaySource {
    Stored(ReplayRef),
    File(Arc<[u8]>),
}

impl ReplaySource {
    /// From the id in the page's address. `None` for a file that a reload has forgotten.
    pub fn named(id: &str) -> Option<Self> {
        if id == OpenedFile::SEGMENT {
            OPENED_FILE.with_borrow(Clone::clone).map(Self::File)
        } else {
            Some(Self::Stored(id.into()))
        }
    }

    /// As bytes, so that the server reads its encoding as `turnstone verify` does.
    pub fn remember_file(bytes: Vec<u8>) {
        OPENED_FILE.set(Some(bytes.into()));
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
            Self::File(bytes) => api::film_of_file(bytes, request).await,
        }
    }
}
