//! Hides the board while a hot-seat device changes hands, so that neither player sees through the
//! other's fog.

use std::time::Duration;

use leptos::html::Section;
use leptos::prelude::*;
use turnstone_shared::core::game::Seat;

use super::Play;
use crate::kit::session::Contest;
use crate::ui::{live, settled};

/// How long a player sees their own move before the board is covered.
const LAST_LOOK: Duration = Duration::from_millis(450);

pub(super) fn cover(play: Play, contest: Contest) -> AnyView {
    let is_covered = RwSignal::new(contest.is_handing_over.get_untracked());
    Effect::new(move || {
        if !contest.is_handing_over.get() {
            is_covered.set(false);
        } else if play.session.stage.beat().is_none() {
            let cover = move || {
                _ = is_covered.try_set(contest.is_handing_over.try_get_untracked() == Some(true))
            };
            set_timeout(cover, LAST_LOOK);
        }
    });
    let is_covered = Memo::new(move |_| is_covered.get());
    live(move || is_covered.get().then(|| untrack(|| screen(play, contest))))
}

fn screen(play: Play, contest: Contest) -> AnyView {
    let stage = play.session.stage;
    let name =
        Memo::new(move |_| play.seat_name(contest.state.read().to_move.unwrap_or(Seat::FIRST)));
    // The live region would otherwise still hold the last player's move.
    Effect::new(move || stage.announce(format!("Pass the device to {}.", name.get())));
    let take_over = move |_| {
        stage.announce(format!("{} to move.", name.get_untracked()));
        play.session.take_over();
    };
    stage.refusal.set(None);
    // With the focus on the button, a second press of the key that moved would lift the cover.
    let section = NodeRef::<Section>::new();
    section.on_load(|section| _ = section.focus());
    let is_settled = settled();
    view! {
        <section class="hand-over" class:settling=move || !is_settled.get() aria-label="Hand over" tabindex="-1" node_ref=section>
            <h2>"Pass the device to "{name}</h2>
            <button class="button primary main" on:click=take_over>
                "I am "{name}
            </button>
        </section>
    }
    .into_any()
}
