//! The History dialog: a level's revisions and its draft's snapshots, and the way back to one.

mod entry;
mod row;

use std::cmp::Reverse;

use leptos::prelude::*;
use turnstone_shared::api::LevelId;

use self::entry::{Entry, Origin, Workers};
use super::Editor;
use super::parts::note;
use crate::net::{Failure, api};
use crate::ui::{Icon, Latest, Task, dialog, icon_button, live, text_button};

const ICON: Icon = Icon::drawn("M3.6 14a8.6 8.6 0 1 0 1.3-7L3.5 9M3.5 4.5V9H8M12 8v4.5l3 1.8");
/// Each row is downloaded, drawn and solved, so they come a few at a time.
const ROWS_AT_A_TIME: usize = 8;

/// What the rows of an open dialog share.
#[derive(Clone, Copy)]
struct History {
    editor: Editor,
    is_open: RwSignal<bool>,
    workers: Workers,
    restoring: Task,
}

pub fn button(editor: Editor) -> AnyView {
    let is_open = RwSignal::new(false);
    let parts = vec![
        icon_button(ICON, "History", "quiet", true, move || is_open.set(true)),
        dialog("History", is_open, move || untrack(|| content(editor, is_open))),
    ];
    parts.into_any()
}

fn content(editor: Editor, is_open: RwSignal<bool>) -> AnyView {
    let history = History { editor, is_open, workers: Workers::new(), restoring: Task::default() };
    let origins = RwSignal::new(None::<Vec<Origin>>);
    let listing = Latest::default();
    let request = move || {
        let autosave = editor.autosave();
        async move {
            autosave.settled().await;
            list(&autosave.level).await
        }
    };
    listing.load(request, move |listed| origins.set(Some(listed)));
    let rows = live(move || match origins.get() {
        Some(origins) => untrack(|| rows(history, origins)),
        None if listing.is_pending() => note("Loading"),
        None => ().into_any(),
    });
    vec![listing.error_message(), rows].into_any()
}

/// The draft, and then all that it has been, the newest first.
async fn list(level: &LevelId) -> Result<Vec<Origin>, Failure> {
    let mut origins = vec![Origin::Draft];
    origins.extend(api::revisions(level).all().await?.into_iter().map(Origin::Revision));
    origins.extend(api::draft_snapshots(level).all().await?.into_iter().map(Origin::Snapshot));
    origins.sort_by_key(|origin| Reverse(origin.time().unwrap_or(i64::MAX)));
    Ok(origins)
}

fn rows(history: History, origins: Vec<Origin>) -> AnyView {
    let about = note(if origins.len() > 1 {
        "Marked cells changed since the version before. Restoring can be undone."
    } else {
        "Snapshots are taken as you work. Testing or publishing makes a revision."
    });
    let entries = StoredValue::new(Vec::from_iter(origins.into_iter().map(Entry::new)));
    view! { {about}<ul class="history">{rows_from(history, entries, 0)}</ul> }.into_any()
}

/// A few rows, and a button that gives way to the next few.
fn rows_from(history: History, entries: StoredValue<Vec<Entry>>, first: usize) -> AnyView {
    let all = entries.get_value();
    let next = all.len().min(first + ROWS_AT_A_TIME);
    let mut rows: Vec<_> = (first..next).map(|index| row::row(history, &all, index)).collect();
    let shows_older = RwSignal::new(false);
    let older = move || {
        if shows_older.get() {
            return untrack(|| rows_from(history, entries, next));
        }
        view! { <li>{text_button("", "Show older", move || shows_older.set(true))}</li> }.into_any()
    };
    rows.extend((next < all.len()).then(|| live(older)));
    rows.into_any()
}

impl History {
    fn restore(self, text: String, name: String) {
        let Self { editor, is_open, .. } = self;
        let autosave = editor.autosave();
        self.restoring.run(async move {
            // This outlasts a reload, which Undo does not. If it fails, Undo is still there.
            if autosave.until_saved().await.is_ok() {
                _ = api::take_draft_snapshot(&autosave.level).await;
            }
            if is_open.try_get_untracked() == Some(true) {
                editor.toolbox.select(None);
                editor.replace(&text, &format!("Restored {name}"));
                is_open.set(false);
            }
            Ok(())
        });
    }
}
