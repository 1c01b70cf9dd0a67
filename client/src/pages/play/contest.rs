//! The play page's parts for two seats: the opponent, the clock, resigning and waiting.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::InvitationCode;
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::Status;
use turnstone_shared::engine::contest::Mode;

use super::Play;
use super::stakes::Warning;
use crate::kit::chip;
use crate::kit::session::Contest;
use crate::net::api::ContestRequest;
use crate::ui::{Icon, absolute_url, copy_field, icon_button, live, paragraph};

const RESIGNING: Warning = Warning {
    title: "Resign?",
    cost: "Resigning ends the game as a loss, and cannot be taken back.",
    verb: "Resign the game",
};
const WITHDRAWING: Warning = Warning {
    title: "Withdraw?",
    cost: "Nobody has joined yet. The invitation link will stop working.",
    verb: "Withdraw the invitation",
};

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

pub(super) fn tools(play: Play, contest: Contest) -> Vec<AnyView> {
    let session = play.session;
    // In hot-seat the server resigns for the seat to move, whose player must have the device. After
    // a move that is unanswered, that would be the other.
    let can_resign = Memo::new(move |_| {
        let state = session.state.get();
        let is_changing_hands = contest.is_handing_over.get() || !state.is_confirmed;
        state.status == Status::Playing
            && !is_resigning(play)
            && !(contest.is_hot_seat() && is_changing_hands)
    });
    let is_inviting = Memo::new(move |_| contest.state.read().invitation.is_some());
    Effect::watch(
        move || (can_resign.get(), is_inviting.get()),
        move |_, _, _| play.stakes.stop_asking(),
        false,
    );
    let resign = move || {
        let warning = if is_inviting.get_untracked() { WITHDRAWING } else { RESIGNING };
        play.stakes.warn(Some(warning), move || {
            if session.ask(ShellAction::Resign) {
                play.resigned_at.set(Some(session.state.get_untracked().seq));
            } else {
                session.stage.refuse("The game is catching up. Try again in a moment.");
            }
        });
    };
    vec![
        icon_button(Icon::FLAG, "Resign", "", can_resign, resign),
        icon_button(Icon::RESTART, "Restart", "", true, move || play.go_to_new_game()),
    ]
}

/// Whether a resignation is on its way to the server. Reactive.
fn is_resigning(play: Play) -> bool {
    let state = play.session.state.get();
    !state.is_confirmed && play.resigned_at.get() == Some(state.seq)
}

/// The invitation, and for both players how soon the one who waits can claim the win.
pub(super) fn waiting_notice(play: Play, contest: Contest) -> AnyView {
    let invitation = Memo::new(move |_| contest.state.read().invitation.clone());
    let claim = Memo::new(move |_| {
        let state = contest.state.read();
        let is_ours = state.to_move? == play.session.stage.seat();
        let left = state.claim_at? - contest.now.get();
        (left < CLAIM_NOTICE_MILLIS).then_some((is_ours, left.max(0)))
    });
    let countdown = live(move || {
        let (is_our_move, left) = claim.get()?;
        let time = minutes_and_seconds(left);
        let text = match (is_our_move, left) {
            (false, 0) => return Some(claim_button(play)),
            (false, _) => format!("No move yet. You can claim the win in {time}"),
            (true, 0) => "Move now: your opponent can claim the win.".to_owned(),
            (true, _) => format!("Your move. Your opponent can claim the win in {time}"),
        };
        Some(paragraph("notice lasting", &text))
    });
    let resigning =
        live(move || is_resigning(play).then(|| paragraph("notice lasting", "Resigning…")));
    vec![live(move || invitation.get().map(|code| invite(&code))), countdown, resigning].into_any()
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
