//! Making and sharing levels. Playing depends on nothing in here.

mod admin;
mod analytics;
mod editor;
mod levels;

use leptos::prelude::*;
use leptos_router::hooks::use_location;

/// The pages that a player's first download leaves out.
#[derive(Clone, Copy)]
pub enum StudioPage {
    MyLevels,
    Remix,
    Collection,
    Insights,
    Analytics,
    Console,
    Admin,
    NewLevel,
    Editor,
}

pub fn show(page: StudioPage) -> AnyView {
    match page {
        StudioPage::MyLevels => levels::my_levels(),
        StudioPage::Remix => levels::remix(),
        StudioPage::Collection => levels::edit_collection(),
        StudioPage::Insights => analytics::insights(),
        StudioPage::Analytics => analytics::overview(),
        StudioPage::Console => analytics::console(),
        StudioPage::Admin => admin::admin(),
        StudioPage::NewLevel => editor::new_level(),
        StudioPage::Editor => editor::edit_level(),
    }
}

/// Asks the server for the address instead, which answers with the bundle that has the studio.
pub fn load(_: StudioPage) -> AnyView {
    let location = use_location();
    let path = location.pathname.get_untracked();
    let query = location.search.get_untracked();
    let address = if query.is_empty() { path } else { format!("{path}?{query}") };
    // The router has yet to add this page to the history, which would cancel the request.
    set_timeout(move || _ = window().location().assign(&address), std::time::Duration::ZERO);
    view! { <main class="loading" role="status" aria-label="Loading"></main> }.into_any()
}
