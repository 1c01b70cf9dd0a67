//! The frame around every page but the board's.

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use turnstone_client_logic::address::{self, Address};
use turnstone_client_logic::query::Query;

use super::{Icon, icon_link, live, move_cue, paragraph, preferences_button, set_title};
use crate::browser::site_name;

/// An entry of the navigation.
struct Section {
    name: &'static str,
    icon: Icon,
    address: fn() -> Address,
    /// The first segments of the addresses that belong to it.
    segments: &'static [&'static str],
}

static SECTIONS: &[Section] = &[
    Section {
        name: "Play",
        icon: Icon::PLAY,
        address: address::home,
        segments: &["", "games", "new", "training"],
    },
    Section {
        name: "Daily",
        icon: Icon::CALENDAR,
        address: address::todays_dailies,
        segments: &["daily"],
    },
    Section { name: "Lobby", icon: Icon::FLAG, address: address::lobby, segments: &["lobby"] },
    Section {
        name: "Community",
        icon: Icon::PEOPLE,
        address: || address::community(&Query::new()),
        segments: &["community", "levels", "collections", "playtests", "pack-playtests", "groups"],
    },
    Section {
        name: "Replays",
        icon: Icon::CLOCK,
        address: address::replays,
        segments: &["replays"],
    },
    Section {
        name: "Create",
        icon: Icon::PENCIL,
        address: address::my_levels,
        segments: &["studio"],
    },
];

pub fn page(title: Option<&str>, content: AnyView) -> AnyView {
    set_title(title);
    view! {
        <div class="page">
            <header class="masthead">
                <a class="brand" href=address::home().to_string()>
                    <svg viewBox="0 0 32 32" aria-hidden="true">
                        <path class="stone" d="M4 2h9a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM4 17h9a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2v-9a2 2 0 0 1 2-2zM19 17h9a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2v-9a2 2 0 0 1 2-2z" />
                        <rect class="turned" x="18" y="3" width="11" height="11" rx="2" transform="rotate(45 23.5 8.5)" />
                    </svg>
                    {live(|| paragraph("", &site_name::shown()))}
                </a>
                <nav class="places" aria-label="Site">{SECTIONS.iter().map(section_link).collect_view()}</nav>
                {move_cue(None)}
                {icon_link(Icon::STAR, "My progress", address::own_profile())}
                {icon_link(Icon::PERSON, "Account", address::account())}
                {preferences_button()}
            </header>
            <main>{content}</main>
        </div>
    }
    .into_any()
}

fn section_link(section: &'static Section) -> AnyView {
    let path = use_location().pathname;
    let is_current = move || {
        let path = path.read();
        path.split('/').nth(1).is_some_and(|first| section.segments.contains(&first))
    };
    view! {
        <a href=(section.address)().to_string() aria-current=move || is_current().then_some("true")>
            {section.icon.view()}
            {section.name}
        </a>
    }
    .into_any()
}
