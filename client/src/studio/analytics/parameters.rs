//! A field for each named parameter of some queries.

use leptos::prelude::*;
use turnstone_client_logic::analytics::parameters::TypedValues;
use turnstone_client_logic::analytics::words::in_words;
use turnstone_shared::api::GameSummary;

use crate::ui::{group, menu};

/// The names that the starters use get a menu or a calendar.
pub fn fields(names: &[String], values: RwSignal<TypedValues>, games: &[GameSummary]) -> AnyView {
    let games = games.iter().map(|game| (&*game.id, &*game.name));
    let games: Vec<_> = [("", "All games")].into_iter().chain(games).collect();
    let field = |name: &String| {
        let value = values.read_untracked().get(name).to_owned();
        let own_name = name.clone();
        let set = move |text: String| values.write().set(&own_name, &text);
        let input = match name.as_str() {
            "bots" => menu("Bots", &[("", "People"), ("1", "Bots")], &value, Box::new(set)),
            "game" => menu("Game", &games, &value, Box::new(set)),
            _ => {
                let kind = if matches!(name.as_str(), "from" | "to") { "date" } else { "text" };
                view! { <input class="input" type=kind value=value on:change=move |event| set(event_target_value(&event)) /> }.into_any()
            }
        };
        view! { <label class="labelled">{in_words(name)}{input}</label> }.into_any()
    };
    group("fields", names.iter().map(field).collect())
}
