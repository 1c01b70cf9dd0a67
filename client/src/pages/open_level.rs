//! The addresses of a level and of an invitation, which lead on to a session.

use leptos::prelude::*;
use turnstone_shared::api::{NewSession, Purpose, SessionOptions, split_daily_id};
use turnstone_shared::game::GameKind;

use super::record::is_unfinished;
use super::{id_in_address, redirect};
use crate::games;
use crate::net::{Failure, routes};
use crate::ui::when_loaded;

pub fn open_level() -> AnyView {
    let id = id_in_address();
    when_loaded(move || way_into(id.get()), |address| redirect(address.clone()))
}

pub fn accept_invitation() -> AnyView {
    let code = id_in_address();
    when_loaded(move || seat_by(code.get()), |address| redirect(address.clone()))
}

/// The session that the player left unfinished, or else a new one. A contest has options first,
/// unless it is a daily.
async fn way_into(level: String) -> Result<String, Failure> {
    routes::ensure_player().await?;
    let latest = routes::recent_sessions(Some(&level)).await?.into_iter().next();
    let is_ordinary = |purpose| matches!(purpose, Purpose::Play | Purpose::Daily);
    if let Some(session) = latest.filter(|it| is_unfinished(it) && is_ordinary(it.purpose)) {
        return Ok(format!("/sessions/{}", session.id));
    }
    let game = games::find(&routes::level(&level).await?.game);
    if game.is_some_and(|game| game.kind == GameKind::Contest) && split_daily_id(&level).is_none() {
        return Ok(format!("/new/{level}"));
    }
    let session =
        routes::create_session(&NewSession { level, options: SessionOptions::default() }).await?;
    Ok(format!("/sessions/{}", session.id))
}

async fn seat_by(code: String) -> Result<String, Failure> {
    routes::ensure_player().await?;
    Ok(format!("/sessions/{}", routes::accept_invitation(&code).await?.id))
}
