//! The addresses of a level and of an invitation, which lead on to a session.

use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use turnstone_shared::api::{InvitationCode, LevelRef, NewSession, Purpose, SessionOptions};
use turnstone_shared::core::game::GameKind;

use super::progress::{is_unfinished, recent_sessions};
use super::{id_in_address, redirect};
use crate::games;
use crate::net::{Failure, api};
use crate::ui::when_loaded;

pub fn open_level() -> AnyView {
    let id = id_in_address();
    when_loaded(move || resume_or_start(id.get().into()), |address| redirect(address.clone()))
}

pub fn accept_invitation() -> AnyView {
    let code = id_in_address();
    when_loaded(move || join(code.get().into()), |address| redirect(address.clone()))
}

/// The session that the player left unfinished, or else a new one. A contest has options first,
/// unless it is a daily.
async fn resume_or_start(level: LevelRef) -> Result<Address, Failure> {
    api::ensure_player().await?;
    let latest = recent_sessions(Some(&level)).await?.into_iter().next();
    let is_ordinary = |purpose| matches!(purpose, Purpose::Play | Purpose::Daily);
    if let Some(session) = latest.filter(|it| is_unfinished(it) && is_ordinary(it.purpose)) {
        return Ok(address::session(&session.id));
    }
    let game = games::find(&api::level(&level).await?.game);
    if game.is_some_and(|game| game.kind == GameKind::Contest)
        && !matches!(level, LevelRef::Daily(_))
    {
        return Ok(address::new_game(&level));
    }
    let session =
        api::create_session(&NewSession { level, options: SessionOptions::default() }).await?;
    Ok(address::session(&session.id))
}

async fn join(code: InvitationCode) -> Result<Address, Failure> {
    api::ensure_player().await?;
    Ok(address::session(&api::accept_invitation(&code).await?.id))
}
