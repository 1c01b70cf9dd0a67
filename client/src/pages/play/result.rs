//! What is shown when a game has ended.

use leptos::html::A;
use leptos::prelude::*;
use turnstone_shared::api;
use turnstone_shared::command::ShellAction;
use turnstone_shared::game::Status;

use super::Play;
use super::hints::Hints;
use crate::kit::sound;
use crate::ui::{Icon, count, icon_button, stars};

/// How the game ended, once the last turn has played out. A win waits for the server, which
/// alone decides it.
pub(super) fn ending(play: Play) -> Memo<Option<Status>> {
    let ending = Memo::new(move |_| {
        let standing = play.link.standing.get();
        let is_settled = play.link.surface.beat().is_none()
            && (standing.is_confirmed || standing.status == Status::Lost);
        (standing.status != Status::Playing && is_settled).then_some(standing.status)
    });
    let chime = |ending: &Option<Status>, _: Option<&Option<Status>>, _| match ending {
        Some(Status::Won) => sound::play(sound::WIN),
        Some(_) => sound::play(sound::LOSS),
        None => {}
    };
    Effect::watch(move || ending.get(), chime, false);
    ending
}

pub(super) fn card(play: Play, hints: Hints, status: Status) -> AnyView {
    let verdict = play.link.surface.verdict.get_untracked();
    let verdict = verdict.map(|verdict| view! { <p class="verdict">{verdict}</p> });
    let (class, label, content) = match status {
        Status::Won => ("result won", "Won", win(play, hints)),
        _ => ("result lost", "Lost", loss(play)),
    };
    view! { <section class=class aria-label=label>{verdict}{content}</section> }.into_any()
}

fn win(play: Play, hints: Hints) -> AnyView {
    let turns = play.link.standing.get_untracked().turns;
    let par = play.link.session.read_untracked().par;
    let hinted = hints.taken.get_untracked().then(|| view! { <span class="badge">"Hinted"</span> });
    view! {
        <div class="score">{stars(api::stars(turns, par))}<p>{count(turns, "turn")}{hinted}</p></div>
        <button class="button" on:click=move |_| play.travel(ShellAction::Restart)>{Icon::RESTART.view()}"Retry"</button>
        {next_link(play)}
    }
    .into_any()
}

fn loss(play: Play) -> AnyView {
    let can_undo = untrack(|| play.can(ShellAction::Undo));
    let (icon, label, action) = if can_undo {
        (Icon::UNDO, "Take it back", ShellAction::Undo)
    } else {
        (Icon::RESTART, "Retry", ShellAction::Restart)
    };
    if untrack(|| play.can(action)) {
        return icon_button(icon, label, "primary main", true, move || play.travel(action));
    }
    // A resigned session cannot even be restarted.
    let afresh = format!("/play/{}", play.link.session.read_untracked().level);
    view! { <a class="button primary" href=afresh>{icon.view()}"Retry"</a> }.into_any()
}

/// Leads to the game's next level, or to its list if there is none.
fn next_link(play: Play) -> AnyView {
    let address = move || {
        play.next_level
            .get()
            .map_or(format!("/games/{}", play.game.id), |next| format!("/play/{next}"))
    };
    let link = NodeRef::<A>::new();
    link.on_load(|link| _ = link.focus());
    view! { <a class="button primary" node_ref=link href=address>"Next"{Icon::NEXT.view()}</a> }
        .into_any()
}
