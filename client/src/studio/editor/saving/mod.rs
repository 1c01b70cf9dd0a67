//! Autosave as the author meets it: a mark, and a choice when two versions meet.

mod autosave;

use leptos::ev;
use leptos::prelude::*;
use turnstone_client_logic::saver::SaveStatus;
use turnstone_shared::api::NewDraft;
use wasm_bindgen_futures::spawn_local;

pub use self::autosave::Autosave;
use super::Editor;
use super::document::UndoMode;
use super::parts::banner;
use crate::net::api;
use crate::ui::{Icon, text_button};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Keep {
    Mine,
    Theirs,
    Both,
}

pub fn follow(editor: Editor) {
    Effect::new(move || editor.autosave().save(&editor.document.text.get()));
    let catch_up = move |_| spawn_local(async move { _ = catch_up(editor).await });
    let listeners = [
        window_event_listener_untyped("focus", catch_up),
        window_event_listener_untyped("visibilitychange", catch_up),
        window_event_listener(ev::beforeunload, move |event| {
            if editor.autosave().is_at_risk() {
                event.prevent_default();
            }
        }),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
}

/// Shows what another tab has saved, unless this one has work of its own to send.
async fn catch_up(editor: Editor) -> Option<()> {
    let autosave = editor.autosave.try_get_value()?;
    let is_saved = || (autosave.status.get_untracked() == SaveStatus::Saved).then_some(());
    is_saved().filter(|()| !document().hidden())?;
    let theirs = api::draft(&autosave.level).await.ok()?;
    is_saved().filter(|()| editor.is_open() && theirs.level.version > autosave.version())?;
    autosave.rebase(&theirs, &theirs.text);
    editor.document.set_text(&theirs.text, UndoMode::Separate);
    Some(())
}

pub fn mark(editor: Editor) -> AnyView {
    let (icon, word) = match editor.autosave().status.get() {
        SaveStatus::Saved => (Icon::CHECK, "Saved"),
        SaveStatus::Saving => (Icon::CLOCK, "Saving"),
        SaveStatus::Offline => (Icon::OFFLINE, "Kept on this device"),
        SaveStatus::Conflict | SaveStatus::Refused(_) => (Icon::WARNING, "Not saved"),
    };
    view! { <span class="save-mark" title=word>{icon.view()}<span>{word}</span></span> }.into_any()
}

pub fn problem_banner(editor: Editor) -> Option<AnyView> {
    let choice =
        |label, keep| text_button("", label, move || editor.attempt(resolve(editor, keep)));
    match editor.autosave().status.get() {
        SaveStatus::Conflict => Some(banner(
            "This draft was also changed in another tab or on another device.".to_owned(),
            vec![
                choice("Keep both", Keep::Both),
                choice("Keep this one", Keep::Mine),
                choice("Load the other", Keep::Theirs),
            ],
        )),
        SaveStatus::Refused(reason) => Some(banner(format!("Not saved. {reason}"), Vec::new())),
        _ => None,
    }
}

/// Whichever version is not kept is one Undo away.
async fn resolve(editor: Editor, keep: Keep) -> Result<(), String> {
    let autosave = editor.autosave();
    let theirs = api::draft(&autosave.level).await?;
    let mine = autosave.text();
    if keep == Keep::Both {
        api::create_draft(&NewDraft { game: theirs.level.game.clone(), text: mine.clone() })
            .await?;
    }
    let kept = if keep == Keep::Mine { &mine } else { &theirs.text };
    autosave.rebase(&theirs, kept);
    if editor.is_open() {
        editor.document.set_text(&theirs.text, UndoMode::Separate);
        editor.document.set_text(kept, UndoMode::Separate);
        if keep == Keep::Both {
            editor.notify("Your version is now a draft of its own, in My levels.");
        }
    }
    Ok(())
}
