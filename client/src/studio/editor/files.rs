//! Level files in, by picker, drop or paste, and out.

use leptos::ev;
use leptos::prelude::*;
use turnstone_shared::level_file::Source;
use turnstone_shared::limits::LEVEL_FILE_BYTES;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlInputElement};

use super::Editor;
use super::keys::TEXT_ENTRY;
use crate::files::{Delivery, Parcel};
use crate::kit::is_inside;
use crate::net::http::escape;

pub fn listen(editor: Editor) {
    let listeners = [
        window_event_listener(ev::dragover, |event| event.prevent_default()),
        window_event_listener(ev::drop, move |event| {
            let parcel = event.unchecked_ref::<Delivery>().dropped();
            if let Some(file) = parcel.and_then(|parcel| parcel.first_file()) {
                event.prevent_default();
                editor.attempt(open(editor, file));
            }
        }),
        window_event_listener(ev::paste, move |event| {
            let Some(parcel) = event.unchecked_ref::<Delivery>().pasted() else { return };
            let text = parcel.data("text/plain");
            if let Some(file) = parcel.first_file() {
                event.prevent_default();
                editor.attempt(open(editor, file));
            } else if !text.trim().is_empty() && !is_inside(&event, TEXT_ENTRY) {
                editor.attempt(async move { take(editor, text.as_bytes()) });
            }
        }),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
}

async fn open(editor: Editor, file: Blob) -> Result<(), String> {
    let unreadable = |_| "The file could not be read.".to_owned();
    // One byte past the limit is enough for the reader to refuse it.
    let head = file.slice_with_i32_and_i32(0, LEVEL_FILE_BYTES as i32 + 1).map_err(unreadable)?;
    let buffer = JsFuture::from(head.array_buffer()).await.map_err(unreadable)?;
    take(editor, &js_sys::Uint8Array::new(&buffer).to_vec())
}

fn take(editor: Editor, bytes: &[u8]) -> Result<(), String> {
    let source = Source::decode(bytes).map_err(|problem| problem.to_string())?;
    if !editor.is_open() {
        return Ok(());
    }
    // A slip of the clipboard must not cost the draft.
    let (text, is_row) = (source.text(), editor.game.read_value().is_text_row);
    if !text.contains('{') && !text.lines().any(|line| is_row(line.trim())) {
        return Err("That is not a level, so the draft is as it was.".to_owned());
    }
    editor.replace(text, "Opened");
    Ok(())
}

pub fn picker(editor: Editor) -> AnyView {
    let pick = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        if let Some(file) = input.unchecked_ref::<Parcel>().first_file() {
            editor.attempt(open(editor, file));
        }
        // Otherwise the same file could not be picked twice.
        input.set_value("");
    };
    view! { <label class="button">"Open a file"<input class="unseen" type="file" on:change=pick /></label> }
        .into_any()
}

pub fn download(editor: Editor) -> AnyView {
    let document = editor.document;
    let name = move || {
        let is_json = document.text.read().contains('{');
        format!("{}.{}", document.sheet().name(), if is_json { "json" } else { "txt" })
    };
    let contents = move || format!("data:application/json,{}", escape(&document.text.read()));
    view! { <a class="button" download=name href=contents>"Download"</a> }.into_any()
}
