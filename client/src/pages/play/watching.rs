//! A player's say in whether others may watch their online game.

use leptos::prelude::*;
use turnstone_client_logic::address;

use super::Play;
use crate::kit::session::Contest;
use crate::net::api;
use crate::ui::{
    Icon, Task, absolute_url, copy_field, dialog, group, icon_button, live, live_toggle, paragraph,
};

const TERMS: &str = "If you both allow it, the lobby shows this game to everyone. Until it ends, \
                     they see only what both sides know.";

#[derive(Clone, Copy, PartialEq)]
struct Consent {
    own: bool,
    opponent: bool,
}

/// `None` for a game that cannot be watched.
pub(super) fn button(play: Play, contest: Contest) -> Option<AnyView> {
    contest.state.read_untracked().watching?;
    let seat = usize::from(play.session.stage.seat_now().0);
    let consent = Memo::new(move |_| {
        let by_seat = contest.state.read().watching.unwrap_or_default();
        Consent { own: by_seat[seat], opponent: by_seat[1 - seat] }
    });
    let is_open = RwSignal::new(false);
    let button = icon_button(Icon::EYE, "Watching", "", true, move || is_open.set(true));
    let class = move || match consent.get() {
        Consent { own: true, opponent: true } => "watching on-air",
        Consent { own: false, opponent: true } => "watching asked",
        Consent { opponent: false, .. } => "watching",
    };
    let sheet = dialog("Watching", is_open, move || untrack(|| sheet(play, consent)));
    Some(view! { <span class=class>{button}{sheet}</span> }.into_any())
}

fn sheet(play: Play, consent: Memo<Consent>) -> AnyView {
    let task = Task::default();
    // The switch shows what was asked for while that is on its way, and then what the server has.
    let wish = RwSignal::new(false);
    let is_on =
        Signal::derive(move || if task.is_running() { wish.get() } else { consent.get().own });
    let change = move |allowed| {
        let id = play.session.id();
        task.run(async move {
            wish.try_set(allowed);
            let session = api::allow_watching(&id, allowed).await?;
            if play.session.is_open() {
                play.session.adopt(session);
            }
            Ok(())
        });
        wish.notify();
    };
    let standing = live(move || match consent.get() {
        Consent { own: true, opponent: true } => {
            copy_field("Link to watch", absolute_url(&address::broadcast(&play.session.id())))
        }
        Consent { opponent: true, .. } => paragraph("strong", "Your opponent allows it."),
        Consent { opponent: false, .. } => paragraph("strong", "Your opponent has not allowed it."),
    });
    let switch = live_toggle("Let others watch", is_on, Box::new(change));
    group("stack", vec![paragraph("muted", TERMS), switch, task.error_message(), standing])
}
