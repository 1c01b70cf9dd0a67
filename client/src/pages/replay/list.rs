//! The player's own replays, and a place to open a replay file.

use leptos::ev;
use leptos::prelude::*;
use turnstone_client_logic::address::{self, OpenedFile};
use turnstone_shared::api::SessionSummary;
use turnstone_shared::core::game::Status;
use turnstone_shared::core::limits::REPLAY_UPLOAD_BYTES;
use wasm_bindgen_futures::spawn_local;

use super::source::ReplaySource;
use crate::browser::files;
use crate::net::api;
use crate::pages::redirect;
use crate::ui::{
    Icon, badge, count, date, empty, group, heading, link, list, live, page, paragraph, when_loaded,
};

const PAGE_SIZE: u32 = 30;
const NONE_YET: &str = "Every game that you play is kept here.";

pub fn replays() -> AnyView {
    when_loaded(api::has_player, |&has_player| {
        let none = empty(NONE_YET).then("Play a game", address::home());
        let own = if has_player {
            list("rows", api::own_sessions(PAGE_SIZE), none, row)
        } else {
            none.view()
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
        _ if session.withdrawn => badge("", "Withdrawn"),
        Status::Lost if !session.won => badge("", "Lost"),
        Status::Playing if !session.won => badge("", "In progress"),
        Status::Draw => badge("", "Draw"),
        _ => badge("good", "Won"),
    };
    // A contest keeps its secrets until it ends.
    let open = if session.mode.is_some() && !session.closed {
        link("button", None, "Continue", address::session(&session.id))
    } else {
        link("button", Some(Icon::PLAY), "Watch", address::replay(&session.id))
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
            open,
        ],
    )
}

fn file_picker() -> AnyView {
    let was_read = RwSignal::new(None);
    let open = move |file: Option<web_sys::File>| {
        let Some(file) = file else { return };
        spawn_local(async move {
            let bytes = files::read(&file, REPLAY_UPLOAD_BYTES).await;
            was_read.try_set(Some(bytes.map(ReplaySource::remember_file).is_some()));
        });
    };
    let outcome = live(move || {
        Some(if was_read.get()? {
            redirect(address::replay(&OpenedFile))
        } else {
            paragraph("error-message", "That could not be read as a file.")
        })
    });
    let hovering = window_event_listener(ev::dragover, |event| event.prevent_default());
    let dropping = window_event_listener(ev::drop, move |event| {
        event.prevent_default();
        open(files::transferred(event.data_transfer()));
    });
    on_cleanup(move || [hovering, dropping].into_iter().for_each(WindowListenerHandle::remove));
    view! {
        <label class="button picker">
            "Open a file"
            <input type="file" class="unseen" on:change=move |event| open(files::picked(&event_target(&event))) />
        </label>
        {outcome}
    }
    .into_any()
}
