//! What the play page says when the server cannot be reached, or turns a request down.

use leptos::prelude::*;
use turnstone_client_logic::address;

use super::Play;
use crate::kit::session::LiveSession;
use crate::net::offline;
use crate::net::outbox::{Overtaken, has_unstored_moves, overtaken};
use crate::ui::{Icon, group, icon_button, live, paragraph};

const MOVES_KEPT: &str = "Offline. Your moves are kept, and will be sent.";

/// Reactive.
fn offline_meaning(session: LiveSession) -> Option<&'static str> {
    if !session.is_offline.get() {
        return None;
    }
    let is_timed = session.contest.is_some_and(|contest| {
        let state = contest.state.read();
        state.deadline.or(state.claim_at).is_some()
    });
    Some(if has_unstored_moves() {
        "Offline, and this browser will not store your moves. Keep this tab open until they are sent."
    } else if is_timed {
        "Offline, and trying to reconnect. The game's time runs on meanwhile."
    } else {
        MOVES_KEPT
    })
}

/// Stays in the header after its notice has been dismissed. While the stand-in answers, nothing is
/// amiss, so there is only this.
pub(super) fn mark(session: LiveSession) -> AnyView {
    live(move || {
        let label = offline_meaning(session).or(offline::is_away().then_some(MOVES_KEPT))?;
        Some(
            view! { <span class="offline" role="img" aria-label=label title=label>{Icon::OFFLINE.view()}</span> },
        )
    })
}

pub(super) fn notices(session: LiveSession) -> AnyView {
    let meaning = Memo::new(move |_| offline_meaning(session));
    let dismissed = RwSignal::new(None);
    let offline = live(move || {
        let text = meaning.get().filter(|&text| dismissed.get() != Some(text))?;
        Some(notice(Icon::OFFLINE, text, Box::new(move || dismissed.set(Some(text)))))
    });
    let failed = live(move || {
        let failure = session.failure.get()?;
        Some(notice(Icon::WARNING, failure.message(), Box::new(move || session.failure.set(None))))
    });
    vec![offline, failed].into_any()
}

/// Goes with the moves on the board if they become a second game, since the first has others now.
pub(super) fn follow_second_game(play: Play) {
    let follow = move |news: &Option<Overtaken>, _: Option<&_>, _| {
        if let Some(Overtaken::SecondGame { first, second }) = news
            && *first == play.session.id()
        {
            play.destination.set(Some(address::session(second)));
        }
    };
    Effect::watch(|| overtaken().get(), follow, false);
}

fn notice(icon: Icon, text: &str, dismiss: Box<dyn Fn()>) -> AnyView {
    let close = icon_button(Icon::CLOSE, "Dismiss", "quiet", true, dismiss);
    group("notice lasting", vec![icon.view(), paragraph("", text), close])
}
