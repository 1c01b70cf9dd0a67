//! What is shown when a game has ended.

use leptos::html::A;
use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_client_logic::comparison::against_par;
use turnstone_shared::api::{self, Ending, Purpose};
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::engine::contest::{Cause, Mode};

use super::comparison::comparison;
use super::{Play, daily, ending};
use crate::games;
use crate::kit::session::Contest;
use crate::kit::sound;
use crate::net::api::ContestRequest;
use crate::pages::navigation;
use crate::ui::{
    Icon, badge, group, icon_button, link, live, paragraph, settled, stars, text_button,
};

/// How the game ended, once the last turn has played out. A win waits for the server, which
/// alone decides it, unless that cannot be reached.
pub(super) fn final_status(play: Play) -> Memo<Option<Status>> {
    let status = Memo::new(move |shown: Option<&Option<Status>>| {
        let state = play.session.state.get();
        let is_known = state.is_confirmed
            || state.status == Status::Lost
            || play.session.is_offline.get()
            || shown == Some(&Some(state.status));
        let is_at_rest = play.session.stage.beat().is_none();
        (state.status != Status::Playing && is_known && is_at_rest).then_some(state.status)
    });
    let chime = move |status: &Option<Status>, _: Option<&Option<Status>>, _| match status {
        Some(Status::Won) => sound::play(sound::WIN),
        Some(_) if !is_withdrawn(play) => sound::play(sound::LOSS),
        _ => {}
    };
    Effect::watch(move || status.get(), chime, false);
    status
}

fn is_withdrawn(play: Play) -> bool {
    play.session.contest.is_some_and(|contest| contest.state.read_untracked().withdrawn)
}

pub(super) fn card(play: Play, status: Status) -> AnyView {
    let is_settled = settled();
    let is_withdrawn = is_withdrawn(play);
    let verdict = play.session.stage.verdict.get_untracked();
    let verdict = verdict.map(|verdict| view! { <p class="verdict">{verdict}</p> });
    let label = match status {
        _ if is_withdrawn => "Withdrawn",
        Status::Won => "Won",
        Status::Draw => "Draw",
        _ => "Lost",
    };
    let (class, content) = match (play.session.contest, status) {
        _ if is_withdrawn => ("result final", withdrawal(play)),
        (Some(contest), _) => ("result final", contest_result(play, contest, status)),
        (None, Status::Won) => ("result won", win(play, is_settled)),
        (None, _) => ("result lost", vec![loss(play), play.skip_link()].into_any()),
    };
    let class = move || format!("{class}{}", if is_settled.get() { "" } else { " settling" });
    view! { <section class=class aria-label=label>{verdict}{content}</section> }.into_any()
}

fn win(play: Play, is_settled: Signal<bool>) -> AnyView {
    let turns = play.session.state.get_untracked().turns;
    let par = play.session.loaded.read_untracked().par;
    let hinted = play.stakes.is_hinted().then(|| badge("", "Hinted"));
    let versus = par.map(|par| view! { <span class="muted">{against_par(turns, par)}</span> });
    let score = view! { <div class="score">{stars(api::stars(turns, par))}<p>{games::count_turns(play.game.id, turns)}" "{versus}" "{hinted}</p></div> };
    let unsent = live(move || {
        let caveat = "Not recorded yet. It will be once you are back online.";
        (!play.session.is_recorded()).then(|| paragraph("caveat", caveat))
    });
    let restart = move |_| play.move_in_history(ShellAction::Restart);
    let retry =
        view! { <button class="button" on:click=restart>{Icon::RESTART.view()}"Retry"</button> };
    let mut parts = vec![ending::of_win(play), score.into_any()];
    parts.extend(comparison(play).into_iter().chain([unsent]));
    parts.extend(play.stakes.why_unranked().map(|reason| paragraph("caveat", reason)));
    if play.is_daily() {
        parts.push(daily::result(play, Some(retry.into_any())));
    } else {
        parts.extend([retry.into_any(), next_link(play, is_settled)]);
    }
    parts.push(more(play));
    parts.into_any()
}

/// Links to the replay, and to the level's leaderboard, the lobby or a contest's next level.
fn more(play: Play) -> AnyView {
    let session = play.session.loaded.read_untracked();
    let mut links = vec![link("", None, "Replay", address::replay(&session.id))];
    if session.purpose == Purpose::Play && play.is_puzzle() {
        links.push(link("", None, "Leaderboard", address::level(&session.level)));
    }
    if session.contest.as_ref().is_some_and(|contest| contest.mode == Mode::Online) {
        links.push(link("", None, "Lobby", address::lobby()));
    }
    let is_against_bot = session.contest.as_ref().is_some_and(|it| it.mode == Mode::Bot);
    if is_against_bot && matches!(session.purpose, Purpose::Play | Purpose::Playtest) {
        links.push(live(move || {
            let session = play.session.loaded.read_untracked();
            let next = navigation::next_level(&session, play.summary.read().as_ref())?;
            Some(link("", None, "Next level", next))
        }));
    }
    if session.takes_notes {
        links.push(text_button("quiet", "Leave a note", move || play.shows_note.set(true)));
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
    let unranked = play.stakes.why_unranked().filter(|_| status == Status::Won);
    let unranked = unranked.map(|reason| paragraph("caveat", reason));
    let rating = live(move || {
        let own = contest.state.read().ratings?[usize::from(seat.0)];
        let change = own.change?;
        Some(paragraph("strong", &format!("Rating {} ({change:+})", own.rating + change)))
    });
    let outcome =
        view! { <h2>{headline}</h2>{rating}<p class="muted">{details}</p>{unranked} }.into_any();
    if play.is_daily() {
        return vec![outcome, daily::result(play, None)].into_any();
    }
    view! {
        {(status == Status::Won).then(|| ending::of_win(play))}
        {outcome}
        {(status == Status::Won).then(|| comparison(play))}
        <button class="button" on:click=move |_| play.go_to_new_game()>"New game"</button>
        <button class="button primary" on:click=move |_| play.request(ContestRequest::Rematch)>{rematch}</button>
        {more(play)}
    }
    .into_any()
}

fn withdrawal(play: Play) -> AnyView {
    view! {
        <h2>"Invitation withdrawn"</h2>
        <p class="muted">"Nobody joined, so no game was played."</p>
        <div>{text_button("primary", "New game", move || play.go_to_new_game())}</div>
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
fn next_link(play: Play, is_settled: Signal<bool>) -> AnyView {
    let href = move || play.after_win().to_string();
    let link = NodeRef::<A>::new();
    // Not at once, since a second Enter that was meant for the board would follow it.
    Effect::new(move || _ = link.get().filter(|_| is_settled.get()).map(|link| link.focus()));
    view! { <a class="button primary" node_ref=link href=href>"Next"{Icon::NEXT.view()}</a> }
        .into_any()
}
