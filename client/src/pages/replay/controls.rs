//! The scrubber, the buttons and the keys of the replay viewer.

use std::fmt::Write;

use leptos::ev;
use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{Film, ForkRequest, Mark, MarkKind, Sharing, Vantage};
use turnstone_shared::core::game::Status;

use super::gif;
use super::viewer::Viewer;
use crate::kit::replay::{ButtonStyle, ReplayPlayer};
use crate::kit::{is_inside, path};
use crate::net::api;
use crate::pages::redirect;
use crate::ui::{
    Latest, Task, absolute_url, choice, copy_field, dialog_button, download, group,
    is_any_dialog_open, live, paragraph, speed_choice, text_button, toggle,
};

const BUTTONS: ButtonStyle =
    ButtonStyle { back_label: "Step back", forward_label: "Step forward", play_class: "primary" };

pub fn toolbar(viewer: Viewer, film: &Film, notes: Option<AnyView>) -> AnyView {
    let seat_names = film.seat_names.clone();
    let mut buttons = viewer.player.buttons(BUTTONS);
    buttons.push(dialog_button("", "Options", move || options(viewer, &seat_names)));
    buttons.extend(fork_button(viewer, film));
    let warning = live(move || {
        let is_here = viewer.no_return == Some(viewer.player.position());
        is_here.then(|| paragraph("error-message", "After this move, no win was left."))
    });
    let parts =
        vec![warning, viewer.fetching.error_message(), scrubber(viewer), group("tools", buttons)];
    view! { <footer class="toolbar deck">{notes}{parts}</footer> }.into_any()
}

/// A slider over a strip that shows the kept line, what was taken back, and where it was lost.
fn scrubber(viewer: Viewer) -> AnyView {
    let Viewer { player, no_return, .. } = viewer;
    let outline = viewer.outline.read_value();
    let strip = |class, wanted: &dyn Fn(u32, &Mark) -> bool| {
        let numbers = (1..).zip(outline.iter()).filter(|(number, mark)| wanted(*number, mark));
        path(
            class,
            numbers.fold(String::new(), |mut data, (number, _)| {
                _ = write!(data, "M{} 0h1v1h-1z", number - 1);
                data
            }),
        )
    };
    // The outline gives the first seat's status.
    let (won, lost) = match viewer.vantage.get_untracked() {
        Vantage::Second => (Status::Lost, Status::Won),
        Vantage::First | Vantage::Full => (Status::Won, Status::Lost),
    };
    let strips = vec![
        strip("undone", &|_, mark| !mark.kept && mark.kind == MarkKind::Move),
        strip("kept", &|_, mark| mark.kept),
        strip("won", &|_, mark| mark.status == won),
        strip("lost", &|number, mark| mark.status == lost || no_return == Some(number)),
    ];
    view! {
        <div class="scrubber">
            <svg viewBox=format!("0 0 {} 1", outline.len().max(1)) preserveAspectRatio="none" aria-hidden="true">{strips}</svg>
            <input
                type="range"
                min="0"
                max=outline.len().to_string()
                aria-label="Action"
                aria-valuetext=move || viewer.caption(player.position())
                prop:value=move || player.position().to_string()
                on:input=move |event| player.go_to(event_target_value(&event).parse().ok())
            />
        </div>
    }
    .into_any()
}

fn options(viewer: Viewer, seat_names: &[String]) -> AnyView {
    let other = match seat_names {
        [first, second] => {
            let vantages = [
                (Vantage::First, first.as_str()),
                (Vantage::Second, second),
                (Vantage::Full, "In full"),
            ];
            choice(
                "Watch as",
                &vantages,
                move || viewer.vantage.get(),
                move |vantage| viewer.vantage.set(vantage),
            )
        }
        _ => toggle("Skip what was taken back".to_owned(), viewer.player.skips_undone),
    };
    vec![speed_choice(), other].into_any()
}

/// A file need not be of a level that this server has, so only a session can be played on from.
fn fork_button(viewer: Viewer, film: &Film) -> Option<AnyView> {
    let replay = viewer.source.read_value().stored()?;
    let task = Task::default();
    let opened = RwSignal::new(None);
    let watched = match viewer.vantage.get_untracked() {
        Vantage::Full => film.seat,
        vantage => vantage.seat(),
    };
    // Nobody plays the miner, and a puzzle has no sides.
    let side = Some(watched).filter(|seat| film.sides.contains(seat));
    let fork = move || {
        let request = ForkRequest { at: untrack(|| viewer.player.position()), side, spoil: false };
        let replay = replay.clone();
        task.run(async move {
            opened.try_set(Some(address::session(&api::fork(&replay, request).await?.id)));
            Ok(())
        });
    };
    let leave = live(move || opened.get().map(redirect));
    Some(vec![text_button("", "Play from here", fork), task.error_message(), leave].into_any())
}

/// A file has no link, and can be passed on only as a GIF.
pub fn share_button(viewer: Viewer, film: &Film) -> AnyView {
    let Some(replay) = viewer.source.read_value().stored() else {
        return gif::button(viewer, &film.level_name, "quiet", "GIF");
    };
    let shared = film.shared;
    let level_name = film.level_name.clone();
    let storing = Latest::default();
    let is_shared = RwSignal::new(shared.unwrap_or(false));
    let file = api::replay_file(&replay);
    let store = move |&shared: &bool, _: Option<&bool>, _| {
        let replay = replay.clone();
        storing.store(move || {
            let replay = replay.clone();
            async move { api::set_sharing(&replay, Sharing { shared }).await }
        });
    };
    Effect::watch(move || is_shared.get(), store, false);
    let link =
        move || copy_field("Link to this position", absolute_url(&untrack(|| viewer.address())));
    let link_or_caveat = move || {
        let is_stored = !storing.is_pending() && !storing.has_failed();
        match (is_shared.get(), is_stored) {
            (true, true) => link(),
            (true, false) => paragraph("caveat", "Not shared yet: the server has to confirm it."),
            (false, true) => paragraph("caveat", "Turn this on to get a link."),
            (false, false) => paragraph("caveat", "Still shared until the server confirms it."),
        }
    };
    dialog_button("quiet", "Share", move || {
        let mut parts = if shared.is_some() {
            let switch = toggle("Anyone with the link can watch".to_owned(), is_shared);
            vec![switch, live(link_or_caveat), storing.error_message()]
        } else {
            vec![link()]
        };
        parts.push(download("Replay file", &file));
        parts.push(gif::button(viewer, &level_name, "", "Save as a GIF"));
        parts.into_any()
    })
}

pub fn listen_to_keys(player: ReplayPlayer) {
    let listener = window_event_listener(ev::keydown, move |event| {
        if untrack(is_any_dialog_open)
            || is_inside(&event, "input")
            || event.alt_key()
            || event.ctrl_key()
            || event.meta_key()
        {
            return;
        }
        match event.key().as_str() {
            "ArrowLeft" => player.go_to(player.previous_position()),
            "ArrowRight" => player.go_to(player.next_position()),
            "Home" => player.go_to(Some(0)),
            "End" => player.go_to(Some(player.last_position())),
            " " if !event.repeat() && !is_inside(&event, "a, button") => player.play_or_pause(),
            _ => return,
        }
        event.prevent_default();
    });
    on_cleanup(move || listener.remove());
}
