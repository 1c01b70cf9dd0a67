//! The play page's parts for two seats: the opponent, the clock, resigning and handing over.

use std::time::Duration;

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::InvitationCode;
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::engine::contest::Mode;

use super::Play;
use crate::kit::chip;
use crate::kit::session::Contest;
use crate::net::api::ContestRequest;
use crate::ui::{Icon, absolute_url, copy_field, dialog, icon_button};

/// How long a hot-seat player sees their own move before the board is covered.
const LAST_LOOK: Duration = Duration::from_millis(450);
/// The wait for a claim is mentioned once no more than this is left of it.
const CLAIM_NOTICE_MILLIS: i64 = 4 * 60_000;

/// Who is playing against whom, for the header.
pub(super) fn opponent(contest: Contest) -> String {
    let state = contest.state.read();
    match (state.mode, state.difficulty, &state.opponent) {
        (Mode::HotSeat, ..) => " · hot-seat".to_owned(),
        (_, Some(difficulty), _) => format!(" · {difficulty} bot"),
        (_, _, Some(name)) => format!(" · against {name}"),
        _ => String::new(),
    }
}

pub(super) fn clock(contest: Contest) -> Option<AnyView> {
    let seconds = contest.state.read_untracked().turn_seconds?;
    let left = Memo::new(move |_| {
        let deadline = contest.state.read().deadline;
        deadline.map_or(i64::from(seconds) * 1000, |deadline| deadline - contest.now.get())
    });
    let reading =
        chip(Icon::CLOCK, "Time left", Signal::derive(move || minutes_and_seconds(left.get())));
    Some(view! { <span class:urgent={move || left.get() < 6000}>{reading}</span> }.into_any())
}

fn minutes_and_seconds(millis: i64) -> String {
    let seconds = (millis.max(0) + 999) / 1000;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(super) fn tools(play: Play) -> Vec<AnyView> {
    let is_asking = RwSignal::new(false);
    // In hot-seat the server resigns for the seat to move, whose player must have the device.
    let can_resign = Memo::new(move |_| {
        play.session.state.get().status == Status::Playing
            && !play.session.contest.is_some_and(|contest| contest.is_handing_over.get())
    });
    Effect::new(move || {
        if !can_resign.get() {
            is_asking.set(false);
        }
    });
    let resign = move |_| {
        is_asking.set(false);
        play.session.ask(ShellAction::Resign);
    };
    let question = move || {
        view! {
            <p>"Resigning ends the game as a loss, and cannot be taken back."</p>
            <button class="button primary" on:click=resign>"Resign the game"</button>
        }
        .into_any()
    };
    vec![
        icon_button(Icon::FLAG, "Resign", "", can_resign, move || is_asking.set(true)),
        icon_button(Icon::RESTART, "Restart", "", true, move || play.go_to_new_game()),
        dialog("Resign?", is_asking, question),
    ]
}

/// What a player who is waiting for a person can do about it.
pub(super) fn waiting_notice(play: Play, contest: Contest) -> impl IntoView {
    let invitation = Memo::new(move |_| contest.state.read().invitation.clone());
    let claim_in = Memo::new(move |_| {
        let state = contest.state.read();
        let is_their_move = state.to_move.is_some_and(|seat| seat != play.session.stage.seat());
        let left = state.claim_at.filter(|_| is_their_move)? - contest.now.get();
        (left < CLAIM_NOTICE_MILLIS).then_some(left.max(0))
    });
    let claim = move || {
        match claim_in.get()? {
        0 => Some(claim_button(play)),
        left => Some(view! { <p class="notice">"No move yet. You can claim the win in "{minutes_and_seconds(left)}</p> }.into_any()),
    }
    };
    (move || invitation.get().map(|code| invite(&code)), claim)
}

fn claim_button(play: Play) -> AnyView {
    view! {
        <div class="notice">
            "Your opponent has gone."
            <button class="button primary" on:click=move |_| play.request(ContestRequest::Claim)>"Claim the win"</button>
        </div>
    }
    .into_any()
}

fn invite(code: &InvitationCode) -> AnyView {
    let url = absolute_url(&address::invitation(code));
    view! {
        <section class="notice invitation">
            <h2>"Invite your opponent"</h2>
            <p class="muted">"The game starts when they open this link."</p>
            {copy_field("Invitation link", url)}
        </section>
    }
    .into_any()
}

/// Hides the board while the device changes hands, so that neither sees through the other's fog.
pub(super) fn hand_over(play: Play, contest: Contest) -> impl IntoView {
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
    let name = move || play.seat_name(contest.state.read().to_move.unwrap_or(Seat::FIRST));
    let cover = move || {
        let button = NodeRef::<leptos::html::Button>::new();
        button.on_load(|button| _ = button.focus());
        view! {
            <section class="hand-over" aria-label="Hand over">
                <h2>"Pass the device to "{name}</h2>
                <button class="button primary main" node_ref=button on:click=move |_| play.session.take_over()>
                    "I am "{name}
                </button>
            </section>
        }
    };
    let is_covered = Memo::new(move |_| is_covered.get());
    move || is_covered.get().then(cover)
}
