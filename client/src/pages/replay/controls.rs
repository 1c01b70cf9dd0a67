//! The scrubber, the buttons and the keys of the replay viewer.

use std::fmt::Write;

use leptos::ev;
use leptos::prelude::*;
use turnstone_shared::api::{Film, ForkRequest, Mark, MarkKind, Session, Sharing, Vantage};
use turnstone_shared::game::{Seat, Status};

use super::reel::Reel;
use crate::kit::{is_inside, path};
use crate::net::http::{Method, escape, post, send};
use crate::pages::redirect;
use crate::settings::{self, Speed};
use crate::ui::{
    Icon, Task, choice, copy_field, dialog_button, download, group, icon_button, live, paragraph,
    site_address, text_button, toggle,
};

const PAUSE: Icon = Icon::drawn("M8 5v14M16 5v14");
const FORWARD: Icon = Icon::drawn("M9 5l7 7-7 7");

/// `no_return` is the action after which no win was left, if the address names one.
pub fn deck(reel: Reel, film: &Film, no_return: Option<u32>) -> AnyView {
    let step = move |icon, label, to: fn(Reel) -> Option<u32>| {
        icon_button(icon, label, "", Signal::derive(move || to(reel).is_some()), move || {
            reel.go_to(untrack(|| to(reel)))
        })
    };
    let play = live(move || {
        let (icon, label) =
            if reel.is_playing.get() { (PAUSE, "Pause") } else { (Icon::PLAY, "Play") };
        icon_button(icon, label, "primary", reel.length() > 0, move || reel.play_or_pause())
    });
    let seat_names = film.seat_names.clone();
    let buttons = vec![
        step(Icon::BACK, "Step back", Reel::previous),
        play,
        step(FORWARD, "Step forward", Reel::next),
        dialog_button("", "Options", move || options(reel, &seat_names)),
        fork_button(reel, film.seat_names.is_empty()),
    ];
    let warning = live(move || match no_return == Some(reel.at.get()) {
        true => paragraph("complaint", "After this move, no win was left."),
        false => ().into_any(),
    });
    let parts =
        vec![warning, reel.task.complaint(), scrubber(reel, no_return), group("tools", buttons)];
    view! { <footer class="toolbar deck">{parts}</footer> }.into_any()
}

/// A slider over a strip that shows the kept line, what was taken back, and where it was lost.
fn scrubber(reel: Reel, no_return: Option<u32>) -> AnyView {
    let outline = reel.outline.read_value();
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
    let strips = vec![
        strip("undone", &|_, mark| !mark.kept && mark.kind == MarkKind::Move),
        strip("kept", &|_, mark| mark.kept),
        strip("won", &|_, mark| mark.status == Status::Won),
        strip("lost", &|number, mark| mark.status == Status::Lost || no_return == Some(number)),
    ];
    view! {
        <div class="scrubber">
            <svg viewBox=format!("0 0 {} 1", outline.len().max(1)) preserveAspectRatio="none" aria-hidden="true">{strips}</svg>
            <input
                type="range"
                min="0"
                max=outline.len().to_string()
                aria-label="Action"
                aria-valuetext=move || reel.caption()
                prop:value=move || reel.at.get().to_string()
                on:input=move |event| reel.go_to(event_target_value(&event).parse().ok())
            />
        </div>
    }
    .into_any()
}

fn options(reel: Reel, seat_names: &[String]) -> AnyView {
    let speeds = [(Speed::Slow, "Slow"), (Speed::Normal, "Normal"), (Speed::Quick, "Quick")];
    let speed = choice(
        "Speed",
        &speeds,
        || settings::watch().speed,
        |speed| settings::change(|settings| settings.speed = speed),
    );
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
                move || reel.vantage.get(),
                move |vantage| reel.vantage.set(vantage),
            )
        }
        _ => toggle("Skip what was taken back".to_owned(), reel.skips_undone),
    };
    vec![speed, other].into_any()
}

/// A file need not be of a level that this server has, so only a session can be played on from.
fn fork_button(reel: Reel, is_puzzle: bool) -> AnyView {
    let Some(id) = reel.source.read_value().session().map(escape) else { return ().into_any() };
    let (task, opened) = (Task::default(), RwSignal::new(None::<String>));
    let fork = move || {
        let side =
            (!is_puzzle && reel.vantage.get_untracked() == Vantage::Second).then_some(Seat::SECOND);
        let (address, request) = (
            format!("/replays/{id}/fork"),
            ForkRequest { at: reel.at.get_untracked(), side, spoil: false },
        );
        task.run(async move {
            post(&address, &request)
                .await
                .map(|session: Session| _ = opened.try_set(Some(session.id)))
        });
    };
    let leave =
        live(move || opened.get().map_or(().into_any(), |id| redirect(format!("/sessions/{id}"))));
    vec![text_button("", "Play from here", fork), task.complaint(), leave].into_any()
}

pub fn share_button(reel: Reel, shared: Option<bool>) -> AnyView {
    let Some(id) = reel.source.read_value().session().map(escape) else { return ().into_any() };
    let (task, is_shared) = (Task::default(), RwSignal::new(shared.unwrap_or(false)));
    let address = format!("/replays/{id}/sharing");
    let store = move |&shared: &bool, _: Option<&bool>, _| {
        let address = address.clone();
        task.run(async move { send(Method::POST, &address, &Sharing { shared }).await });
    };
    Effect::watch(move || is_shared.get(), store, false);
    dialog_button("quiet", "Share", move || {
        let switch = shared.map(|_| toggle("Anyone with the link can watch".to_owned(), is_shared));
        let link = copy_field("Link to this turn", site_address(&reel.address()));
        let file = download("Replay file", &format!("/replays/{id}"));
        switch.into_iter().chain([task.complaint(), link, file]).collect::<Vec<_>>().into_any()
    })
}

pub fn listen_to_keys(reel: Reel) {
    let listener = window_event_listener(ev::keydown, move |event| {
        if is_inside(&event, "dialog, input")
            || event.alt_key()
            || event.ctrl_key()
            || event.meta_key()
        {
            return;
        }
        match event.key().as_str() {
            "ArrowLeft" => reel.go_to(reel.previous()),
            "ArrowRight" => reel.go_to(reel.next()),
            "Home" => reel.go_to(Some(0)),
            "End" => reel.go_to(Some(reel.length())),
            " " if !event.repeat() && !is_inside(&event, "a, button") => reel.play_or_pause(),
            _ => return,
        }
        event.prevent_default();
    });
    on_cleanup(move || listener.remove());
}
