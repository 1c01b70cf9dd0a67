//! The addresses of a level and of an invitation, which lead on to a session.

use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use turnstone_shared::api::{InvitationCode, LevelRef, NewSession, SessionId, SessionOptions};
use turnstone_shared::core::game::GameKind;
use wasm_bindgen_futures::spawn_local;

use super::progress::is_unfinished;
use super::{destination, id_in_address, redirect};
use crate::games;
use crate::net::{Failure, api};
use crate::ui::{Icon, Task, group, link, message, text_button, when_loaded};

enum Way {
    Straight(Address),
    /// The player's unfinished session is of the level as it was before it was changed.
    OldOrNew {
        old: SessionId,
        level: LevelRef,
    },
}

pub fn open_level() -> AnyView {
    let id = id_in_address();
    when_loaded(
        move || resume_or_start(id.get().into()),
        |way| match way {
            Way::Straight(address) => redirect(address.clone()),
            Way::OldOrNew { old, level } => old_or_new(old, level.clone()),
        },
    )
}

pub fn accept_invitation() -> AnyView {
    let code = id_in_address();
    when_loaded(move || join(code.get().into()), |address| redirect(address.clone()))
}

/// The session that the player left unfinished, or else a new one.
async fn resume_or_start(level: LevelRef) -> Result<Way, Failure> {
    api::ensure_player().await?;
    Ok(match api::latest_session(&level).await?.filter(is_unfinished) {
        Some(session) if !session.superseded => Way::Straight(address::session(&session.id)),
        Some(session) if session.seq > 0 => Way::OldOrNew { old: session.id, level },
        _ => Way::Straight(start(level).await?),
    })
}

fn old_or_new(old: &SessionId, level: LevelRef) -> AnyView {
    let task = Task::default();
    let next = destination();
    let start_new = move || {
        let level = level.clone();
        task.run(async move { start(level).await.map(|address| _ = next.try_set(Some(address))) });
    };
    let choices = vec![
        text_button("primary", "Play the new version", start_new),
        link("button", None, "Finish the old one", address::session(old)),
    ];
    let detail = "You left a game unfinished on an earlier version. You can still finish it, but \
                  only a win on the new version counts for its leaderboard.";
    let action = vec![group("row centred", choices), task.error_message()].into_any();
    message(Icon::WARNING, "This level has changed", detail, Some(action))
}

/// A contest has options first, unless it is a daily.
async fn start(level: LevelRef) -> Result<Address, Failure> {
    let game = api::level(&level).await?.game;
    let is_contest = games::find(&game).is_some_and(|game| game.kind == GameKind::Contest);
    // Its code arrives while the session opens. The play page reports a failure.
    spawn_local(async move { _ = games::load(&game).await });
    if is_contest && !matches!(level, LevelRef::Daily(_)) {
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
