//! Saying whose a level or a pack is.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::Credit;

use crate::ui::{group, link, paragraph};

/// `by Ada`. A name from a pack file is never put in the place of a player's.
pub fn byline(player: &str, claimed_author: Option<&str>) -> String {
    match claim(player, claimed_author) {
        Some(claim) => format!("imported by {player} · {claim}"),
        None => format!("by {player}"),
    }
}

/// For a level's card, which has room for one name.
pub fn short_byline(Credit { author, claimed_author, .. }: &Credit) -> String {
    claim(&author.name, claimed_author.as_deref()).unwrap_or_else(|| byline(&author.name, None))
}

/// As [`byline`], where only the player's name leads to their levels.
pub fn linked_byline(Credit { author, claimed_author, .. }: &Credit) -> AnyView {
    let claim = claim(&author.name, claimed_author.as_deref());
    let by = if claim.is_some() { "imported by" } else { "by" };
    let player =
        link("byline", None, &format!("{by} {}", author.name), address::levels_by(&author.id));
    (player, claim.map(|claim| group("", vec![paragraph("byline", &claim)]))).into_any()
}

fn claim(player: &str, claimed_author: Option<&str>) -> Option<String> {
    claimed_author.filter(|&name| name != player).map(|name| format!("its file credits {name}"))
}
