//! A level's address, which leads on to the player's session of it.

use leptos::prelude::*;
use turnstone_shared::api::{NewSession, SessionOptions};

use super::record::is_unfinished;
use super::{id_in_address, redirect};
use crate::net::{Failure, routes};
use crate::ui::when_loaded;

pub fn open_level() -> AnyView {
    let id = id_in_address();
    when_loaded(move || session_of(id.get()), |session| redirect(format!("/sessions/{session}")))
}

/// The session that the player left unfinished, or a new one.
async fn session_of(level: String) -> Result<String, Failure> {
    routes::ensure_player().await?;
    let latest = routes::recent_sessions(Some(&level)).await?.into_iter().next();
    match latest.filter(is_unfinished) {
        Some(session) => Ok(session.id),
        None => {
            Ok(routes::create_session(&NewSession { level, options: SessionOptions::default() })
                .await?
                .id)
        }
    }
}
