//! A pack in a list. The home page has it, so it is part of the first download.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::PackSummary;

use crate::games;
use crate::pages::credit::byline;
use crate::pages::progress::PlayerProgress;
use crate::ui::{count, group, paragraph};

pub fn card(pack: &PackSummary, progress: &PlayerProgress) -> AnyView {
    let tally = match pack.levels.iter().filter(|level| progress.has_won(*level)).count() {
        0 => count(pack.levels.len(), "level"),
        won => format!("{won} of {} won", pack.levels.len()),
    };
    let lines = vec![
        paragraph("strong", &pack.name),
        paragraph("byline", &byline(&pack.owner.name, pack.claimed_author.as_deref())),
        paragraph("blurb", &pack.description),
        paragraph("tally", &tally),
    ];
    let parts = vec![games::picture(&pack.game, &pack.picture), group("caption", lines)];
    view! { <a class="card" href=address::collection(&pack.id).to_string()>{parts}</a> }.into_any()
}
