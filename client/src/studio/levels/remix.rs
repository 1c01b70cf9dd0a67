//! The step between a level's page and a copy of it in the editor.

use leptos::prelude::*;
use turnstone_shared::api::{Draft, LevelSummary};

use crate::net::http::{Empty, post};
use crate::net::{Failure, routes};
use crate::pages::{id_in_address, redirect};
use crate::ui::{Icon, form, link, live, message, when_loaded};

pub fn remix() -> AnyView {
    let id = id_in_address();
    when_loaded(move || load(id.get()), |(level, unranks)| show(level, *unranks))
}

/// The level, and whether remixing it would cost the player their ranking there.
async fn load(id: String) -> Result<(LevelSummary, bool), Failure> {
    let level = routes::level(&id).await?;
    let Some(player) = routes::visitor().await?.player else { return Ok((level, true)) };
    let is_own = level.credit.as_ref().is_some_and(|credit| credit.author.id == player.id);
    let has_won = routes::progress().await?.iter().any(|record| record.level == id && record.won);
    Ok((level, !is_own && !has_won))
}

fn show(level: &LevelSummary, unranks: bool) -> AnyView {
    let (id, copy) = (StoredValue::new(level.id.clone()), RwSignal::new(None::<String>));
    let remix = move || {
        let path = format!("/levels/{}/remix", id.read_value());
        async move {
            routes::ensure_player().await?;
            copy.try_set(Some(post::<Draft>(&path, &Empty {}).await?.level.id));
            Ok(())
        }
    };
    let mut ways = vec![form(Vec::new(), "Remix", "primary", remix)];
    let detail = if unranks {
        ways.push(link("button", None, "Play it first", format!("/play/{}", level.id)));
        "You have not won this level, and the editor shows solutions. \
         If you remix it now, you stay off its leaderboard."
    } else {
        "You get a copy of your own to edit. The original stays as it is."
    };
    ways.push(live(move || {
        copy.get().map(|id| redirect(format!("/studio/levels/{id}"))).into_any()
    }));
    message(Icon::PENCIL, &format!("Remix {}", level.name), detail, Some(ways.into_any()))
}
