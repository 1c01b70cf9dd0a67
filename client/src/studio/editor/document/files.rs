//! Level files in, by picker, drop or paste, and out.

use leptos::ev;
use leptos::prelude::*;
use turnstone_shared::core::limits::LEVEL_FILE_BYTES;
use turnstone_shared::engine::level_file::{Source, indent};

use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlInputElement};

use super::{Document, ParseState};
use crate::browser::files;
use crate::kit::is_inside;
use crate::studio::editor::Editor;
use crate::studio::editor::arranging::clipboard;
use crate::studio::editor::drawing::keys::TEXT_ENTRY;

pub fn listen(editor: Editor) {
    let listeners = [
        window_event_listener(ev::dragover, |event| event.prevent_default()),
        window_event_listener(ev::drop, move |event| {
            if let Some(file) = files::transferred(event.data_transfer()) {
                event.prevent_default();
                editor.attempt(open(editor, file));
            }
        }),
        window_event_listener(ev::paste, move |event| {
            let Some(pasted) = event.clipboard_data() else { return };
            let text = pasted.get_data("text/plain").unwrap_or_default();
            if let Some(file) = files::transferred(Some(pasted)) {
                event.prevent_default();
                editor.attempt(open(editor, file));
            } else if !is_inside(&event, TEXT_ENTRY) {
                if text.trim().is_empty() {
                    clipboard::paste(editor);
                } else {
                    editor.attempt(async move { take(editor, text.as_bytes()) });
                }
            }
        }),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
}

async fn open(editor: Editor, file: File) -> Result<(), String> {
    let unreadable = |_| "The file could not be read.".to_owned();
    // One byte past the limit is enough for the reader to refuse it.
    let head = file.slice_with_i32_and_i32(0, LEVEL_FILE_BYTES as i32 + 1).map_err(unreadable)?;
    let buffer = JsFuture::from(head.array_buffer()).await.map_err(unreadable)?;
    take(editor, &js_sys::Uint8Array::new(&buffer).to_vec())
}

fn take(editor: Editor, bytes: &[u8]) -> Result<(), String> {
    let source =
        Source::decode_with(bytes, files::decode).map_err(|problem| problem.to_string())?;
    if !editor.is_open() {
        return Ok(());
    }
    let text = source.text();
    if clipboard::paste_text(editor, text) {
        return Ok(());
    }
    // A slip of the clipboard must not cost the draft.
    let is_row = editor.game.read_value().is_text_row;
    if !text.contains('{') && !text.lines().any(|line| is_row(line.trim())) {
        return Err("That is not a level, so the draft is as it was.".to_owned());
    }
    editor.replace(text, "Opened");
    Ok(())
}

pub fn picker(editor: Editor) -> AnyView {
    let pick = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        if let Some(file) = files::picked(&input) {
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
        format!("{}.{}", document.draft().name(), if is_json { "json" } else { "txt" })
    };
    let contents = move || {
        format!("data:application/json,{}", js_sys::encode_uri_component(&laid_out(document)))
    };
    view! { <a class="button" download=name href=contents>"Download"</a> }.into_any()
}

/// The draft as drawing would write it, so that two downloads differ by the edit alone. Plain rows
/// stay as they are, and so does text that would lose something by it, such as a comment.
fn laid_out(document: Document) -> String {
    let text = document.text.get();
    let may_have_comments = text.contains("//") || text.contains("/*");
    if document.parse_state.get() != ParseState::Whole || may_have_comments || !text.contains('{') {
        return text.to_string();
    }
    indent(document.draft().write_with_blank_rows().get())
}
