//! Where a copy waits to be pasted.
//!
//! The keys use the system's clipboard. A page may not read that unasked, so for the Paste button a
//! copy is also kept in local storage, which other tabs share.

use std::cell::RefCell;

use leptos::ev;
use leptos::prelude::*;
use turnstone_client_logic::editing::Clip;
use turnstone_shared::core::json::json;
use web_sys::ClipboardEvent;

use crate::browser::{clipboard, storage};
use crate::kit::is_inside;
use crate::studio::editor::Editor;
use crate::studio::editor::document::any_draft::Edit;
use crate::studio::editor::drawing::keys::TEXT_ENTRY;

const STORAGE_KEY: &str = "editor-clipboard";

thread_local! {
    /// For a browser whose storage is full or switched off.
    static UNSTORED: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Pastes are heard in [`files`](crate::studio::editor::document::files), since one may be a level.
pub fn listen(editor: Editor) {
    let is_for_board = move |event: &ClipboardEvent| {
        editor.selected().is_some()
            && !is_inside(event, TEXT_ENTRY)
            && !clipboard::is_text_selected()
    };
    let listeners = [
        window_event_listener(ev::copy, move |event| {
            if is_for_board(&event) {
                copy_to(editor, |text| clipboard::answer(&event, &text));
            }
        }),
        window_event_listener(ev::cut, move |event| {
            if is_for_board(&event) {
                cut_to(editor, |text| clipboard::answer(&event, &text));
            }
        }),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
}

pub fn copy(editor: Editor) {
    copy_to(editor, clipboard::write);
}

pub fn cut(editor: Editor) {
    cut_to(editor, clipboard::write);
}

/// Pastes the latest copy that was made in this browser.
pub fn paste(editor: Editor) {
    let text = UNSTORED.with_borrow(Clone::clone).or_else(|| storage::read(STORAGE_KEY));
    if !text.is_some_and(|text| paste_text(editor, &text)) {
        editor.notify("Nothing has been copied yet.");
    }
}

/// Returns whether the text was a copied selection.
pub fn paste_text(editor: Editor, text: &str) -> bool {
    match Clip::read(text) {
        Some(Ok(clip)) => editor.paste(clip),
        Some(Err(error)) => editor.notify(error.to_string()),
        None => return false,
    }
    true
}

fn copy_to(editor: Editor, give: impl FnOnce(String)) {
    let Some(clip) = editor.clip() else { return };
    let text = json(&clip).to_string();
    let is_stored = storage::try_write(STORAGE_KEY, &text).is_ok();
    UNSTORED.set((!is_stored).then(|| text.clone()));
    give(text);
    editor.notify("Copied. Paste it here, or in another draft.");
}

fn cut_to(editor: Editor, give: impl FnOnce(String)) {
    copy_to(editor, give);
    if let Some(area) = editor.selected() {
        editor.notify("Cut. Paste it here, or in another draft.");
        editor.edit(&Edit::Clear(area));
    }
}
