//! The pages and their addresses.

use leptos::prelude::*;
use leptos_router::components::{FlatRoutes, Route, Router};
use leptos_router::path;

use crate::kit::sound;
use crate::{pages, settings};

#[component]
pub fn App() -> impl IntoView {
    settings::follow_theme();
    sound::start_on_first_gesture();
    view! {
        <Router>
            <FlatRoutes fallback=pages::not_found>
                <Route path=path!("/") view=pages::home />
                <Route path=path!("/games/:id") view=pages::levels />
                <Route path=path!("/play/:id") view=pages::open_level />
                <Route path=path!("/new/:id") view=pages::new_game />
                <Route path=path!("/join/:id") view=pages::accept_invitation />
                <Route path=path!("/sessions/:id") view=pages::play />
            </FlatRoutes>
        </Router>
    }
}
