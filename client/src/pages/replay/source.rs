//! Where a replay comes from: a session on the server, or a file that was dropped on the page.

use std::cell::RefCell;
use std::sync::Arc;

use turnstone_shared::api::{Film, FilmRequest, Vantage};

use crate::net::Failure;
use crate::net::http::{Empty, escape, post, post_text};

/// Stands for the dropped file in the viewer's address.
pub const DROPPED: &str = "file";

thread_local! {
    static FILE: RefCell<Arc<str>> = RefCell::default();
}

#[derive(Clone)]
pub enum Source {
    Session(String),
    File(Arc<str>),
}

impl Source {
    pub fn named(id: &str) -> Self {
        match FILE.with_borrow(Arc::clone) {
            file if id == DROPPED && !file.is_empty() => Self::File(file),
            _ => Self::Session(id.to_owned()),
        }
    }

    pub fn remember_file(text: &str) {
        FILE.set(text.into());
    }

    pub fn session(&self) -> Option<&str> {
        if let Self::Session(id) = self { Some(id) } else { None }
    }

    pub async fn film(
        &self,
        FilmRequest { vantage, from, spoil }: FilmRequest,
    ) -> Result<Film, Failure> {
        let query = format!("vantage={}&from={from}&spoil={spoil}", vantage_word(vantage));
        match self {
            Self::Session(id) => {
                post(&format!("/replays/{}/film?{query}", escape(id)), &Empty {}).await
            }
            Self::File(text) => post_text(&format!("/films?{query}"), text).await,
        }
    }
}

pub fn vantage_word(vantage: Vantage) -> &'static str {
    match vantage {
        Vantage::First => "first",
        Vantage::Second => "second",
        Vantage::Full => "full",
    }
}
