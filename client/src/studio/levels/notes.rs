//! The notes that players have left on the author's levels.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{LevelId, Note, NoteCount, NoteId, ReadNotes, ReportReason};

use crate::net::api;
use crate::pages::filters;
use crate::pages::notes::turn_of;
use crate::ui::{
    Icon, Latest, badge, date, dialog_button, empty, form, group, heading, link, list, live, page,
    paragraph, report_form, when_loaded,
};

const PAGE_SIZE: u32 = 20;
const NONE_YET: &str = "No notes yet. Whoever plays a level of yours can leave one as they play.";

const REASONS: [(ReportReason, &str); 3] = [
    (ReportReason::Offensive, "It is offensive"),
    (ReportReason::Spam, "It is spam"),
    (ReportReason::Other, "Something else"),
];

pub fn notes() -> AnyView {
    when_loaded(api::has_player, |&has_player| {
        let query = filters::watch(&["level"]);
        let content = live(move || {
            let level = query.read().get("level").map(LevelId::from);
            untrack(|| inbox(level.as_ref(), has_player))
        });
        page(Some("Notes"), content)
    })
}

/// Leads to the notes on one level, or on all.
pub fn notes_link(level: Option<&LevelId>, NoteCount { total, unread }: NoteCount) -> AnyView {
    let (class, text) = match (total, unread) {
        (0, _) => ("button", "Notes".to_owned()),
        (_, 0) => ("button", format!("Notes · {total}")),
        _ => ("button primary", format!("Notes · {unread} new")),
    };
    link(class, None, &text, address::notes(level))
}

fn inbox(level: Option<&LevelId>, has_player: bool) -> AnyView {
    let none = empty(NONE_YET).then("My levels", address::my_levels());
    let rows = if has_player {
        let shown = mark_read_once_shown();
        list("rows notes", api::received_notes(level, PAGE_SIZE), none, move |note: Note| {
            if note.unread {
                shown.write().push(note.id.clone());
            }
            row(note)
        })
    } else {
        none.view()
    };
    let (under, all) = match level {
        Some(_) => (
            "From the players of one level.",
            Some(link("button", None, "All notes", address::notes(None))),
        ),
        None => ("From the players of your levels.", None),
    };
    vec![heading("Notes", under, all), rows].into_any()
}

/// Takes the ids of the unread notes as they are shown, and sends a page of them at a time.
fn mark_read_once_shown() -> RwSignal<Vec<NoteId>> {
    let shown = RwSignal::new(Vec::new());
    let marking = Latest::default();
    Effect::new(move || {
        let read = ReadNotes { ids: shown.get() };
        if !read.ids.is_empty() {
            marking.store(move || {
                let read = read.clone();
                async move { api::mark_notes_read(&read).await }
            });
        }
    });
    shown
}

/// Deleting one changes only its own row, so that the others keep their places and their marks.
fn row(note: Note) -> AnyView {
    let id = StoredValue::new(note.id.clone());
    let is_deleted = RwSignal::new(false);
    let is_reported = RwSignal::new(note.reported);
    live(move || {
        if is_deleted.get() {
            return paragraph("muted", "Deleted.");
        }
        let mut title = vec![paragraph("strong", &note.writer)];
        title.extend(note.unread.then(|| badge("good", "New")));
        title.push(live(move || is_reported.get().then(|| badge("bad", "Reported"))));
        let words = vec![group("row", title), body(&note)];
        let buttons = vec![
            replay_link(&note),
            dialog_button("quiet", "Report", move || report(id, is_reported)),
            dialog_button("quiet", "Delete", move || deletion(id, is_deleted)),
        ];
        vec![group("grow", words), group("row", buttons)].into_any()
    })
}

/// Where and when it was written, and what it says.
pub fn body(note: &Note) -> AnyView {
    let Note { level_name, revision, created_at, text, .. } = note;
    let source = format!("{level_name} · revision {revision} · {}", date(*created_at));
    vec![paragraph("byline", &source), paragraph("prose", text)].into_any()
}

pub fn replay_link(note: &Note) -> AnyView {
    if note.in_progress {
        return paragraph("caveat", &format!("{} · no replay until the game ends", turn_of(note)));
    }
    link("button", Some(Icon::PLAY), &turn_of(note), address::noted_position(note))
}

fn report(id: StoredValue<NoteId>, is_reported: RwSignal<bool>) -> AnyView {
    report_form(&REASONS, move |report| {
        let id = id.get_value();
        async move { api::report_note(&id, &report).await.map(|()| _ = is_reported.try_set(true)) }
    })
}

fn deletion(id: StoredValue<NoteId>, is_deleted: RwSignal<bool>) -> AnyView {
    let warning = paragraph("", "The note will be gone for its writer too.");
    form(vec![warning], "Delete for good", "danger", move || {
        let id = id.get_value();
        async move { api::delete_note(&id).await.map(|()| _ = is_deleted.try_set(true)) }
    })
}
