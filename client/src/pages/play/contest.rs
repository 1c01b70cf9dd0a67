//! The play page's parts for two seats: the opponent, the clock, resigning and waiting.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_client_logic::pace::{self, time_left};
use turnstone_shared::api::{InvitationCode, is_slow_pace};
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::Status;
use turnstone_shared::engine::contest::Mode;

use super::stakes::Warning;
use super::{Play, watching};
use crate::kit::chip;
use crate::kit::session::Contest;
use crate::net::api::ContestRequest;
use crate::ui::{Icon, absolute_url, copy_field, icon_button, live, paragraph, rated_name};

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

/// The wait for a claim is mentioned once no more than this is left of it, or a third of the pace.
const CLAIM_NOTICE_MILLIS: i64 = 4 * 60_000;

/// Who is playing against whom, for the header.
pub(super) fn opponent(play: Play, contest: Contest) -> String {
    let state = contest.state.read();
    let seat = play.session.stage.seat_now().opponent();
    let rating = state.ratings.map(|ratings| ratings[usize::from(seat.0)]);
    match (state.mode, state.difficulty, &state.opponent) {
        (Mode::HotSeat, ..) => " · hot-seat".to_owned(),
        (_, Some(difficulty), _) => format!(" · {difficulty} bot"),
        (_, _, Some(name)) => format!(" · against {}", rated_name(name, rating)),
        _ => String::new(),
    }
}

/// The time for this move: by the level's clock, or else by the game's pace.
pub(super) fn clock(contest: Contest) -> Option<AnyView> {
    let state = contest.state.get_untracked();
    let seconds = state.turn_seconds.or(state.pace)?;
    let left = Memo::new(move |_| {
        let state = contest.state.read();
        let due_at = if state.pace.is_some() { state.claim_at } else { state.deadline };
        due_at.map_or(i64::from(seconds) * 1000, |due_at| due_at - contest.now.get())
    });
    let reading = chip(Icon::CLOCK, "Time left", Signal::derive(move || time_left(left.get())));
    let is_over = move || contest.state.read().to_move.is_none();
    Some(
        view! { <span class="turn-clock" hidden=is_over class:urgent={move || left.get() < 6000}>{reading}</span> }
            .into_any(),
    )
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
        if is_inviting.get_untracked() {
            // A resignation would lose the game if someone joined just before it arrived.
            let withdraw = move || play.request(ContestRequest::Withdraw);
            return play.stakes.warn(Some(WITHDRAWING), withdraw);
        }
        play.stakes.warn(Some(RESIGNING), move || {
            if session.ask(ShellAction::Resign) {
                play.resigned_at.set(Some(session.state.get_untracked().seq));
            } else {
                session.stage.refuse("The game is catching up. Try again in a moment.");
            }
        });
    };
    let mut tools = vec![
        icon_button(Icon::FLAG, "Resign", "", can_resign, resign),
        icon_button(Icon::RESTART, "Restart", "", true, move || play.go_to_new_game()),
    ];
    tools.extend(watching::button(play, contest));
    tools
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
        let third_of_pace = state.pace.map_or(i64::MAX, |seconds| i64::from(seconds) * 1000 / 3);
        (left < CLAIM_NOTICE_MILLIS.min(third_of_pace)).then_some((is_ours, left.max(0)))
    });
    let countdown = live(move || {
        let (is_our_move, left) = claim.get()?;
        let time = time_left(left);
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
    vec![live(move || invitation.get().map(|code| invite(&code, contest))), countdown, resigning]
        .into_any()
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

fn invite(code: &InvitationCode, contest: Contest) -> AnyView {
    let state = contest.state.read_untracked();
    let (title, terms) = match state.listed_until {
        None => ("Invite your opponent", "The game starts when they open this link."),
        Some(_) if is_slow_pace(state.pace) => {
            ("Waiting in the lobby", "Anyone can join for a week, there or by this link.")
        }
        Some(_) => (
            "Waiting in the lobby",
            "Anyone can join for half an hour, there or by this link. Keep this site open.",
        ),
    };
    let pace = state.pace.map(|seconds| format!(" You each have {}.", pace::describe(seconds)));
    let url = absolute_url(&address::invitation(code));
    view! {
        <section class="notice invitation">
            <h2>{title}</h2>
            <p class="muted">{terms}{pace}</p>
            {copy_field("Invitation link", url)}
        </section>
    }
    .into_any()
}
