//! Says that online games wait for the player's move: in a page's header, and in the tab's title.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{OnlineStage, SessionId};

use super::{Icon, count, live};
use crate::browser::site_name;
use crate::net::my_games;

const BELL: Icon = Icon::drawn("M4 17h16c-2-2-2-4-2-7a6 6 0 0 0-12 0c0 3 0 5-2 7zM10 21h4");

thread_local! {
    /// What comes before the site's name.
    static TITLE: ArcRwSignal<Option<String>> = ArcRwSignal::default();
}

/// Reactive.
fn awaiting_move() -> Vec<SessionId> {
    let games = my_games::watch().unwrap_or_default().into_iter();
    games.filter(|game| game.stage == OnlineStage::YourMove).map(|game| game.id).collect()
}

/// Leads to the game that waits, or to the list if several do. `on_show` is not counted.
pub fn move_cue(on_show: Option<SessionId>) -> AnyView {
    let waiting = Memo::new(move |_| {
        let mut waiting = awaiting_move();
        waiting.retain(|id| Some(id) != on_show.as_ref());
        waiting
    });
    live(move || {
        let waiting = waiting.read();
        let to = match &waiting[..] {
            [] => return None,
            [only] => address::session(only),
            _ => address::lobby(),
        };
        let label = format!("Your move in {}", count(waiting.len(), "game"));
        Some(view! {
            <a class="button primary cue" href=to.to_string() aria-label=label.clone() title=label>
                {BELL.view()}
                <span>"Your move"</span>
                {waiting.len().to_string()}
            </a>
        })
    })
}

pub fn set_title(title: Option<&str>) {
    let lead = title.map(|title| format!("{title} · ")).unwrap_or_default();
    TITLE.with(|shown| shown.set(Some(lead)));
}

/// Keeps the tab's title at what [`set_title`] was last given, between the cue and the site's name.
pub fn follow_title() {
    Effect::new(|| {
        let Some(lead) = TITLE.with(ArcRwSignal::get) else { return };
        let title = lead + &site_name::shown();
        match awaiting_move().len() {
            0 => document().set_title(&title),
            games => document().set_title(&format!("({games}) Your move · {title}")),
        }
    });
}
