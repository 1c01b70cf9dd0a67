//! Autosave as the author meets it: a mark, and a choice when two versions meet.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::Editor;
use super::api::{self, explain};
use super::document::Pace;
use super::parts::banner;
use super::saver::Standing;
use crate::ui::{Icon, text_button};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Keep {
    Mine,
    Theirs,
    Both,
}

pub fn follow(editor: Editor) {
    Effect::new(move || editor.saver().save(&editor.document.text.get()));
    let catch_up = move |_| spawn_local(async move { _ = catch_up(editor).await });
    let listeners = [
        window_event_listener_untyped("focus", catch_up),
        window_event_listener_untyped("visibilitychange", catch_up),
        window_event_listener(ev::beforeunload, move |event| {
            if editor.saver().is_at_risk() {
                event.prevent_default();
            }
        }),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
}

/// Shows what another tab has saved, unless this one has work of its own to send.
async fn catch_up(editor: Editor) -> Option<()> {
    let saver = editor.saver.try_get_value()?;
    let is_saved = || (saver.standing.get_untracked() == Standing::Saved).then_some(());
    is_saved().filter(|()| !document().hidden())?;
    let theirs = api::draft(&saver.id).await.ok()?;
    is_saved().filter(|()| editor.is_open() && theirs.level.version > saver.version())?;
    saver.rebase(&theirs, &theirs.text);
    editor.document.set_text(&theirs.text, Pace::Step);
    Some(())
}

pub fn mark(editor: Editor) -> AnyView {
    let (icon, word) = match editor.saver().standing.get() {
        Standing::Saved => (Icon::CHECK, "Saved"),
        Standing::Saving => (Icon::CLOCK, "Saving"),
        Standing::Offline => (Icon::OFFLINE, "Kept on this device"),
        Standing::Conflict | Standing::Refused(_) => (Icon::WARNING, "Not saved"),
    };
    view! { <span class="save-mark" title=word>{icon.view()}<span>{word}</span></span> }.into_any()
}

pub fn trouble(editor: Editor) -> Option<AnyView> {
    let choice =
        |label, keep| text_button("", label, move || editor.attempt(resolve(editor, keep)));
    match editor.saver().standing.get() {
        Standing::Conflict => Some(banner(
            "This draft was also changed in another tab or on another device.".to_owned(),
            vec![
                choice("Keep both", Keep::Both),
                choice("Keep this one", Keep::Mine),
                choice("Load the other", Keep::Theirs),
            ],
        )),
        Standing::Refused(reason) => Some(banner(format!("Not saved. {reason}"), Vec::new())),
        _ => None,
    }
}

/// Whichever version is not kept is one Undo away.
async fn resolve(editor: Editor, keep: Keep) -> Result<(), String> {
    let saver = editor.saver();
    let theirs = api::draft(&saver.id).await.map_err(explain)?;
    let mine = saver.text();
    if keep == Keep::Both {
        api::create(&theirs.level.game, mine.clone()).await.map_err(explain)?;
    }
    let kept = if keep == Keep::Mine { &mine } else { &theirs.text };
    saver.rebase(&theirs, kept);
    if editor.is_open() {
        editor.document.set_text(&theirs.text, Pace::Step);
        editor.document.set_text(kept, Pace::Step);
        if keep == Keep::Both {
            editor.tell("Your version is now a draft of its own, in My levels.");
        }
    }
    Ok(())
}
