//! Tells, on any page, what became of moves whose game had moved on elsewhere.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::SessionId;

use super::{Icon, count, group, icon_button, link, live, paragraph};
use crate::net::outbox::{Overtaken, overtaken};

const CAUSE: &str = "A game moved on elsewhere before your moves arrived";

pub fn overtaken_notice() -> AnyView {
    let dismiss = || overtaken().set(None);
    let kept = move |how: &str, see: &str, session: &SessionId| {
        let see = link("button", None, see, address::session(session));
        vec![
            paragraph("", &format!("{CAUSE}. {how}.")),
            view! { <span on:click=move |_| dismiss()>{see}</span> }.into_any(),
        ]
    };
    let notice = live(move || {
        let mut parts = match overtaken().get()? {
            Overtaken::WinKept(session) => {
                kept("Your win is kept as a game of its own", "See the win", &session)
            }
            Overtaken::SecondGame { second, .. } => {
                kept("What you played here is kept as a second game", "Open it", &second)
            }
            Overtaken::Dropped { had_won: true, .. } => {
                let why = "since no second game of that level could be opened.";
                vec![paragraph("", &format!("{CAUSE}. Your win could not be kept, {why}"))]
            }
            Overtaken::Dropped { moves, .. } => {
                let moves = count(moves, "move");
                vec![paragraph("", &format!("{CAUSE}, so {moves} could not be played."))]
            }
        };
        parts.push(icon_button(Icon::CLOSE, "Dismiss", "quiet", true, dismiss));
        Some(group("bulletin", parts))
    });
    view! { <div aria-live="polite">{notice}</div> }.into_any()
}
