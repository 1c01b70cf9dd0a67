//! The frame around every page but the board's.

use leptos::prelude::*;
use leptos_router::hooks::use_location;

use super::{Icon, icon_link, preferences_button};

/// An entry of the navigation.
struct Place {
    name: &'static str,
    icon: Icon,
    /// Where it leads, and then the first segments of the other addresses that belong to it.
    addresses: &'static [&'static str],
}

static PLACES: &[Place] = &[
    Place { name: "Play", icon: Icon::PLAY, addresses: &["/", "/games", "/new"] },
    Place { name: "Daily", icon: Icon::CALENDAR, addresses: &["/daily"] },
    Place {
        name: "Community",
        icon: Icon::PEOPLE,
        addresses: &["/community", "/levels", "/collections", "/playtests"],
    },
    Place { name: "Replays", icon: Icon::CLOCK, addresses: &["/replays"] },
    Place { name: "Create", icon: Icon::PENCIL, addresses: &["/studio"] },
];

pub fn page(title: Option<&str>, content: AnyView) -> AnyView {
    set_title(title);
    view! {
        <div class="page">
            <header class="masthead">
                <a class="brand" href="/">
                    <svg viewBox="0 0 32 32" aria-hidden="true">
                        <path class="stone" d="M4 2h9a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM4 17h9a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2v-9a2 2 0 0 1 2-2zM19 17h9a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2v-9a2 2 0 0 1 2-2z" />
                        <rect class="turned" x="18" y="3" width="11" height="11" rx="2" transform="rotate(45 23.5 8.5)" />
                    </svg>
                    "Turnstone"
                </a>
                <nav class="places" aria-label="Site">{PLACES.iter().map(place).collect_view()}</nav>
                {icon_link(Icon::PERSON, "Account", "/account".to_owned())}
                {preferences_button()}
            </header>
            <main>{content}</main>
        </div>
    }
    .into_any()
}

fn place(place: &'static Place) -> AnyView {
    let path = use_location().pathname;
    let is_current = move || {
        let path = path.read();
        place.addresses.iter().any(|address| address.split('/').nth(1) == path.split('/').nth(1))
    };
    view! {
        <a href=place.addresses[0] aria-current=move || is_current().then_some("true")>
            {place.icon.view()}
            {place.name}
        </a>
    }
    .into_any()
}

pub fn set_title(title: Option<&str>) {
    document()
        .set_title(&title.map_or("Turnstone".to_owned(), |title| format!("{title} · Turnstone")));
}
