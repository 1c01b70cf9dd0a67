//! The frame around every page but the board's.

use leptos::prelude::*;

use super::preferences_button;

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
                {preferences_button()}
            </header>
            <main>{content}</main>
        </div>
    }
    .into_any()
}

pub fn set_title(title: Option<&str>) {
    document()
        .set_title(&title.map_or("Turnstone".to_owned(), |title| format!("{title} · Turnstone")));
}
