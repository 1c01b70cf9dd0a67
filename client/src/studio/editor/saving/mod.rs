//! Autosave as the author meets it: a mark, and a way on whenever the draft cannot be saved.

mod autosave;
mod conflict;
pub mod deleted;

use leptos::prelude::*;
use turnstone_client_logic::saver::SaveStatus;
use turnstone_shared::api::Draft;

pub use self::autosave::Autosave;
use super::Editor;
use super::document::{UndoMode, files};
use super::parts::banner;
use crate::browser::leaving;
use crate::ui::{Icon, Latest, live, text_button};

pub fn follow(editor: Editor) {
    Effect::new(move || editor.autosave().save(&editor.document.text.get()));
    // A phone's header has room for the mark's icon only.
    Effect::new(move || {
        let autosave = editor.autosave();
        if autosave.status.get() == SaveStatus::Offline && autosave.is_backed_up.get() {
            editor.notify("No connection. Your work is kept here, and will be sent.");
        }
    });
    let catching_up = Latest::default();
    let catch_up = move |_| {
        if is_saved(editor) && !document().hidden() {
            let show = move |theirs| show_if_newer(editor, theirs);
            catching_up.load(move || editor.autosave().fetch(), show);
        }
    };
    let listeners = [
        window_event_listener_untyped("focus", catch_up),
        window_event_listener_untyped("visibilitychange", catch_up),
    ];
    leaving::ask_while(move || editor.autosave().is_at_risk());
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
}

fn is_saved(editor: Editor) -> bool {
    editor.autosave().status.get_untracked() == SaveStatus::Saved
}

/// Shows what another tab has saved, unless this one has work of its own to send.
fn show_if_newer(editor: Editor, theirs: Option<Draft>) {
    let autosave = editor.autosave();
    let is_news = |theirs: &Draft| is_saved(editor) && theirs.level.version > autosave.version();
    if let Some(theirs) = theirs.filter(is_news) {
        autosave.rebase(&theirs, &theirs.text);
        editor.document.set_text(&theirs.text, UndoMode::Separate);
    }
}

pub fn mark(editor: Editor) -> AnyView {
    let autosave = editor.autosave();
    let (icon, word) = match autosave.status.get() {
        SaveStatus::Saved => (Icon::CHECK, "Saved"),
        SaveStatus::Saving => (Icon::CLOCK, "Saving"),
        SaveStatus::Offline if autosave.is_backed_up.get() => {
            (Icon::OFFLINE, "Kept on this device")
        }
        _ => (Icon::WARNING, "Not saved"),
    };
    view! { <span class="save-mark" title=word>{icon.view()}<span>{word}</span></span> }.into_any()
}

pub fn problem_banner(editor: Editor) -> AnyView {
    live(move || {
        let autosave = editor.autosave();
        match autosave.status.get() {
            SaveStatus::Conflict => Some(conflict::choices(editor)),
            SaveStatus::Deleted => Some(deleted::offer(editor)),
            SaveStatus::Refused(reason) => {
                let retry = text_button("", "Try again", move || autosave.retry());
                Some(banner(format!("Not saved. {reason}"), vec![retry, files::download(editor)]))
            }
            SaveStatus::Offline if !autosave.is_backed_up.get() => {
                let text = "There is no connection, and this browser will not keep a copy. \
                            Leave this page open until it is saved, or download the level.";
                Some(banner(text.to_owned(), vec![files::download(editor)]))
            }
            SaveStatus::Saved | SaveStatus::Saving | SaveStatus::Offline => None,
        }
    })
}
