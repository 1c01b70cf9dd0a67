//! The page for each address. [`turnstone_client_logic::address`] writes the addresses.

use leptos::prelude::*;
use leptos_router::components::{FlatRoutes, Route, Router};
use leptos_router::path;

use crate::browser::{leaving, settings, storage};
use crate::kit::sound;
use crate::net::{my_games, offline, outbox};
use crate::pages::SidePage;
use crate::studio::StudioPage;
use crate::{pages, ui};

pub fn app() -> impl IntoView {
    let side = |page: SidePage| move || page.view();
    let studio = |page: StudioPage| move || page.view();
    settings::follow_theme();
    settings::follow_other_tabs();
    storage::reload_once_cleared_elsewhere();
    leaving::ask_while(|| outbox::has_unstored_moves() || leaving::has_unconfirmed_changes());
    ui::ignore_second_clicks();
    ui::follow_title();
    my_games::follow();
    offline::follow();
    sound::start_on_first_gesture();
    view! {
        <Router>
            <FlatRoutes fallback=pages::not_found>
                <Route path=path!("/") view=pages::home />
                <Route path=path!("/games/:id") view=pages::campaign />
                <Route path=path!("/daily") view=pages::daily />
                <Route path=path!("/daily/:id") view=pages::daily />
                <Route path=path!("/training/:id") view=side(SidePage::Training) />
                <Route path=path!("/training/:id/next") view=side(SidePage::NextPuzzle) />
                <Route path=path!("/community") view=side(SidePage::Community) />
                <Route path=path!("/levels/:id") view=side(SidePage::Level) />
                <Route path=path!("/playtests/:id") view=side(SidePage::Playtest) />
                <Route path=path!("/collections/:id") view=side(SidePage::Collection) />
                <Route path=path!("/pack-playtests/:id") view=side(SidePage::PackPlaytest) />
                <Route path=path!("/groups/:id") view=side(SidePage::GroupInvitation) />
                <Route path=path!("/me") view=side(SidePage::OwnProfile) />
                <Route path=path!("/players/:id") view=side(SidePage::Profile) />
                <Route path=path!("/account") view=side(SidePage::Account) />
                <Route path=path!("/account/recover") view=side(SidePage::Recover) />
                <Route path=path!("/account/recover/:id") view=side(SidePage::Recover) />
                <Route path=path!("/account/admin/:id") view=side(SidePage::AdminLink) />
                <Route path=path!("/play/:id") view=pages::open_level />
                <Route path=path!("/new/:id") view=side(SidePage::NewGame) />
                <Route path=path!("/join/:id") view=pages::accept_invitation />
                <Route path=path!("/sessions/:id") view=pages::play />
                <Route path=path!("/lobby") view=side(SidePage::Lobby) />
                <Route path=path!("/watch/:id") view=side(SidePage::Broadcast) />
                <Route path=path!("/replays") view=side(SidePage::Replays) />
                <Route path=path!("/replays/:id") view=side(SidePage::Replay) />
                <Route path=path!("/studio") view=studio(StudioPage::MyLevels) />
                <Route path=path!("/studio/notes") view=studio(StudioPage::Notes) />
                <Route path=path!("/studio/remix/:id") view=studio(StudioPage::Remix) />
                <Route path=path!("/studio/collections") view=studio(StudioPage::Collection) />
                <Route path=path!("/studio/collections/:id") view=studio(StudioPage::Collection) />
                <Route path=path!("/studio/packs/:id") view=studio(StudioPage::Pack) />
                <Route path=path!("/studio/groups/:id") view=studio(StudioPage::Group) />
                <Route path=path!("/studio/insights/:id") view=studio(StudioPage::Insights) />
                <Route path=path!("/studio/analytics") view=studio(StudioPage::Analytics) />
                <Route path=path!("/studio/console") view=studio(StudioPage::Console) />
                <Route path=path!("/studio/dashboards/:id") view=studio(StudioPage::Dashboard) />
                <Route path=path!("/studio/admin") view=studio(StudioPage::Admin) />
                <Route path=path!("/studio/new/:id") view=studio(StudioPage::NewLevel) />
                <Route path=path!("/studio/levels/:id") view=studio(StudioPage::Editor) />
            </FlatRoutes>
            {ui::overtaken_notice()}
            {ui::unsent_notice()}
        </Router>
    }
}
