//! How hard a level is: the solver's estimate, and beside it how people have fared.

use leptos::prelude::*;
use turnstone_shared::api::{Rating, Turnout};
use wasm_bindgen_futures::spawn_local;

use crate::net::http::{escape, get};
use crate::ui::{count, group, live, paragraph, rating_line};

/// Only a public level has a players' figure.
pub fn difficulty(id: &str, rating: Rating, is_public: bool) -> AnyView {
    let (turnout, path) =
        (RwSignal::new(None::<Turnout>), format!("/levels/{}/turnout", escape(id)));
    if is_public {
        // The page is whole without it, so a failure shows nothing.
        spawn_local(async move { _ = turnout.try_set(get(&path).await.ok()) });
    }
    let players = live(move || {
        let Turnout { players, winners, attempts, .. } =
            turnout.get().filter(|it| it.players > 0)?;
        let (players, attempts) = (count(players, "player"), count(attempts, "attempt"));
        Some(paragraph("muted", &format!("Won by {winners} of {players}, in {attempts}")))
    });
    group("difficulty", vec![rating_line(rating, "by the solver"), players])
}
