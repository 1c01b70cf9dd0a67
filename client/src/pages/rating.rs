//! How hard a level is: the solver's estimate, and beside it how people have fared.

use leptos::prelude::*;
use turnstone_shared::api::{LevelRef, Rating, Turnout};

use crate::net::api;
use crate::ui::{Latest, count, group, live, paragraph, rating_line};

/// Only a public level has a players' figure.
pub fn rating_summary(level: &LevelRef, rating: Rating, is_public: bool) -> AnyView {
    let turnout = RwSignal::new(None::<Turnout>);
    if is_public {
        let level = level.clone();
        let request = move || {
            let level = level.clone();
            async move { api::turnout(&level).await }
        };
        // The page is whole without it, so a failure shows nothing.
        Latest::default().load(request, move |answer| turnout.set(Some(answer)));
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
