//! How hard a level is: the solver's estimate, and beside it how people have fared.

use leptos::prelude::*;
use turnstone_shared::api::{LevelRef, Rating, Turnout};
use wasm_bindgen_futures::spawn_local;

use crate::net::api;
use crate::ui::{count, group, live, paragraph, rating_line};

/// Only a public level has a players' figure.
pub fn rating_summary(level: &LevelRef, rating: Rating, is_public: bool) -> AnyView {
    let turnout = RwSignal::new(None::<Turnout>);
    if is_public {
        let level = level.clone();
        // The page is whole without it, so a failure shows nothing.
        spawn_local(async move { _ = turnout.try_set(api::turnout(&level).await.ok()) });
    }
    let players = live(move || {
        let Turnout { players, winners, attempts, .. } =
            turnout.get().filter(|it| it.players > 0)?;
        let players = count(players, "player");
        let attempts = count(attempts, "attempt");
        Some(paragraph("muted", &format!("Won by {winners} of {players}, in {attempts}")))
    });
    group("difficulty", vec![rating_line(rating, "by the solver"), players])
}
