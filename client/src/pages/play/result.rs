//! What is shown when a game has ended.

use leptos::html::A;
use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{self, Ending, Purpose};
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::engine::contest::{Cause, Mode};

use super::hints::Hints;
use super::{Play, daily};
use crate::games;
use crate::kit::session::Contest;
use crate::kit::sound;
use crate::net::api::ContestRequest;
use crate::ui::{Icon, group, icon_button, link, stars};

/// How the game ended, once the last turn has played out. A win waits for the server, which
/// alone decides it.
pub(super) fn final_status(play: Play) -> Memo<Option<Status>> {
    let status = Memo::new(move |_| {
        let state = play.session.state.get();
        let is_settled = play.session.stage.beat().is_none()
            && (state.is_confirmed || state.status == Status::Lost);
        (state.status != Status::Playing && is_settled).then_some(state.status)
    });
    let chime = |status: &Option<Status>, _: Option<&Option<Status>>, _| match status {
        Some(Status::Won) => sound::play(sound::WIN),
        Some(_) => sound::play(sound::LOSS),
        None => {}
    };
    Effect::watch(move || status.get(), chime, false);
    status
}

pub(super) fn card(play: Play, hints: Hints, status: Status) -> AnyView {
    let verdict = play.session.stage.verdict.get_untracked();
    let verdict = verdict.map(|verdict| view! { <p class="verdict">{verdict}</p> });
    let label = match status {
        Status::Won => "Won",
        Status::Draw => "Draw",
        _ => "Lost",
    };
    let (class, content) = match (play.session.contest, status) {
        (Some(contest), _) => ("result final", contest_result(play, contest, status)),
        (None, Status::Won) => ("result won", win(play, hints)),
        (None, _) => ("result lost", vec![loss(play), play.skip_link()].into_any()),
    };
    view! { <section class=class aria-label=label>{verdict}{content}</section> }.into_any()
}

fn win(play: Play, hints: Hints) -> AnyView {
    let turns = play.session.state.get_untracked().turns;
    let par = play.session.loaded.read_untracked().par;
    let hinted = hints.taken.get_untracked().then(|| view! { <span class="badge">"Hinted"</span> });
    let score = view! { <div class="score">{stars(api::stars(turns, par))}<p>{games::count_turns(play.game.id, turns)}{hinted}</p></div> };
    if play.is_daily() {
        return vec![score.into_any(), daily::result(play), more(play)].into_any();
    }
    view! {
        {score}
        <button class="button" on:click=move |_| play.move_in_history(ShellAction::Restart)>{Icon::RESTART.view()}"Retry"</button>
        {next_link(play)}
        {more(play)}
    }
    .into_any()
}

/// Links to the replay, and to the level's page with its leaderboard.
fn more(play: Play) -> AnyView {
    let session = play.session.loaded.read_untracked();
    let mut links = vec![link("", None, "Replay", address::replay(&session.id))];
    if session.purpose == Purpose::Play && play.is_puzzle() {
        links.push(link("", None, "Leaderboard", address::level(&session.level)));
    }
    group("more", links)
}

fn loss(play: Play) -> AnyView {
    let can_undo = untrack(|| play.can(ShellAction::Undo));
    let (icon, label, action) = if can_undo {
        (Icon::UNDO, "Take it back", ShellAction::Undo)
    } else {
        (Icon::RESTART, "Retry", ShellAction::Restart)
    };
    if untrack(|| play.can(action)) {
        return icon_button(icon, label, "primary main", true, move || {
            play.move_in_history(action)
        });
    }
    // A resigned session cannot even be restarted.
    link(
        "button primary",
        Some(icon),
        "Retry",
        address::play(&play.session.loaded.read_untracked().reference),
    )
}

fn contest_result(play: Play, contest: Contest, status: Status) -> AnyView {
    let seat = play.session.stage.seat_now();
    let is_hot_seat = contest.state.read_untracked().mode == Mode::HotSeat;
    let headline = move || match (status, is_hot_seat) {
        (Status::Won, true) => format!("{} wins", play.seat_name(seat)),
        (Status::Lost, true) => format!("{} wins", play.seat_name(seat.opponent())),
        (Status::Won, false) => "You win".to_owned(),
        (Status::Lost, false) => "You lose".to_owned(),
        _ => "A draw".to_owned(),
    };
    let details = move || {
        let told = contest.state.read().ending.as_ref().map(|it| ending_details(play, it, status));
        told.or(play.is_daily().then(|| "The rest is revealed when the day ends.".to_owned()))
    };
    let rematch = move || if contest.state.read().rematch { "Join the rematch" } else { "Rematch" };
    let outcome = view! { <h2>{headline}</h2><p class="muted">{details}</p> }.into_any();
    if play.is_daily() {
        return vec![outcome, daily::result(play)].into_any();
    }
    view! {
        {outcome}
        <button class="button" on:click=move |_| play.go_to_new_game()>"New game"</button>
        <button class="button primary" on:click=move |_| play.request(ContestRequest::Rematch)>{rematch}</button>
        {more(play)}
    }
    .into_any()
}

/// The points, the seed where it matters, and how it ended if the rules did not end it.
fn ending_details(play: Play, ending: &Ending, status: Status) -> String {
    let cause = match (&ending.cause, status) {
        (Cause::Resigned, _) => Some("By resignation"),
        (Cause::Claimed, Status::Won) => Some("Claimed in their absence"),
        (Cause::Claimed, _) => Some("Claimed in your absence"),
        (Cause::Expired, _) => Some("Closed after 30 idle days"),
        (Cause::Rules(_), _) => None,
    };
    let points = [Seat::FIRST, Seat::SECOND].into_iter().zip(ending.points);
    let points = points.map(|(seat, points)| format!("{} {points}", play.seat_name(seat)));
    let offer = play.summary.read().as_ref().and_then(|summary| summary.contest.clone());
    let seed = offer.and_then(|offer| offer.sample_seed).map(|_| format!("Seed {}", ending.seed));
    cause.map(str::to_owned).into_iter().chain(points).chain(seed).collect::<Vec<_>>().join(" · ")
}

/// Leads to the next level, or back to where this one came from if there is none.
fn next_link(play: Play) -> AnyView {
    let href = move || play.after_win().to_string();
    let link = NodeRef::<A>::new();
    link.on_load(|link| _ = link.focus());
    view! { <a class="button primary" node_ref=link href=href>"Next"{Icon::NEXT.view()}</a> }
        .into_any()
}
