//! The player's own replays, and a place to open a replay file.

use leptos::ev;
use leptos::prelude::*;
use turnstone_shared::api::SessionSummary;
use turnstone_shared::game::Status;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;

use super::source::{DROPPED, Source};
use crate::files::{Delivery, Parcel};
use crate::net::{Failure, routes};
use crate::pages::redirect;
use crate::ui::{
    Icon, Task, badge, count, date, group, heading, link, list, live, page, paragraph, when_loaded,
};

const NONE_YET: &str = "Every game that you play is kept here.";

pub fn replays() -> AnyView {
    when_loaded(routes::has_player, |&has_player| {
        let own = match has_player {
            true => list("rows", "/me/sessions?limit=30".to_owned(), NONE_YET, row),
            false => paragraph("empty", NONE_YET),
        };
        let title = heading(
            "Replays",
            "Watch your games again, or drop a replay file here.",
            Some(file_picker()),
        );
        page(Some("Replays"), vec![title, own].into_any())
    })
}

fn row(session: SessionSummary) -> AnyView {
    let result = match session.status {
        Status::Won => badge("good", "Won"),
        Status::Lost => badge("", "Lost"),
        Status::Draw => badge("", "Draw"),
        Status::Playing => badge("", "In progress"),
    };
    // A contest keeps its secrets until it ends.
    let way_in = match session.mode.is_some() && !session.closed {
        true => link("button", None, "Continue", format!("/sessions/{}", session.id)),
        false => link("button", Some(Icon::PLAY), "Watch", format!("/replays/{}", session.id)),
    };
    let details = format!("{} · {}", date(session.updated_at), count(session.seq, "action"));
    group(
        "entry",
        vec![
            group(
                "what",
                vec![
                    group("row", vec![paragraph("name", &session.level_name), result]),
                    paragraph("muted", &details),
                ],
            ),
            way_in,
        ],
    )
}

fn file_picker() -> AnyView {
    let (task, is_read) = (Task::default(), RwSignal::new(false));
    let open = move |parcel: Option<Parcel>| {
        let Some(file) = parcel.and_then(|parcel| parcel.first_file()) else { return };
        task.run(async move {
            let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
            Source::remember_file(&text.ok_or(Failure::Unreadable)?);
            is_read.try_set(true);
            Ok(())
        });
    };
    let hovering = window_event_listener(ev::dragover, |event| event.prevent_default());
    let dropping = window_event_listener(ev::drop, move |event| {
        event.prevent_default();
        open(event.unchecked_ref::<Delivery>().dropped());
    });
    on_cleanup(move || [hovering, dropping].into_iter().for_each(WindowListenerHandle::remove));
    view! {
        <label class="button picker">
            "Open a file"
            <input type="file" class="unseen" on:change=move |event| open(Some(event_target(&event))) />
        </label>
        {task.complaint()}
        {live(move || if is_read.get() { redirect(format!("/replays/{DROPPED}")) } else { ().into_any() })}
    }
    .into_any()
}
