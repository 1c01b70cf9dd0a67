//! The step between a level's page and a copy of it in the editor.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{LevelId, LevelRef, LevelSummary};

use crate::net::{Failure, api};
use crate::pages::{id_in_address, redirect};
use crate::ui::{Icon, form, link, live, message, when_loaded};

pub fn remix() -> AnyView {
    let id = id_in_address();
    when_loaded(move || load(id.get().into()), |(level, unranks)| show(level, *unranks))
}

/// The level, and whether remixing it would cost the player their ranking there.
async fn load(id: LevelRef) -> Result<(LevelSummary, bool), Failure> {
    let level = api::level(&id).await?;
    let Some(player) = api::visitor().await?.player else { return Ok((level, true)) };
    let is_own = level.credit.as_ref().is_some_and(|credit| credit.author.id == player.id);
    let progress = api::progress().all().await?;
    let has_won = progress.into_iter().any(|it| it.won && LevelRef::from(it.level) == id);
    Ok((level, !is_own && !has_won))
}

fn show(level: &LevelSummary, unranks: bool) -> AnyView {
    let id = StoredValue::new(level.id.clone());
    let copy = RwSignal::new(None::<LevelId>);
    let remix = move || {
        let level = id.get_value();
        async move {
            api::ensure_player().await?;
            copy.try_set(Some(api::remix(&level).await?.level.id));
            Ok(())
        }
    };
    let mut actions = vec![form(Vec::new(), "Remix", "primary", remix)];
    let detail = if unranks {
        actions.push(link("button", None, "Play it first", address::play(&level.id)));
        "You have not won this level, and the editor shows solutions. \
         If you remix it now, you stay off its leaderboard."
    } else {
        "You get a copy of your own to edit. The original stays as it is."
    };
    actions.push(live(move || copy.get().map(|id| redirect(address::editor(&id))).into_any()));
    message(Icon::PENCIL, &format!("Remix {}", level.name), detail, Some(actions.into_any()))
}
