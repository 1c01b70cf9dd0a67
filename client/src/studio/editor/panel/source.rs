//! The Source tab: the level file itself.

use leptos::html::Textarea;
use leptos::prelude::*;
use web_sys::HtmlTextAreaElement;

use super::check;
use crate::net::api;
use crate::studio::editor::Editor;
use crate::studio::editor::document::{UndoMode, files};
use crate::studio::editor::parts::row;
use crate::ui::live;

pub fn sections(editor: Editor) -> Vec<AnyView> {
    let document = editor.document;
    let area = NodeRef::<Textarea>::new();
    Effect::new(move || {
        if let (Some(area), Some(line)) = (area.get(), editor.panel.sought_line.get()) {
            editor.panel.sought_line.set(None);
            // A text area that has just been made does not have its text yet.
            request_animation_frame(move || select_line(&area, line));
        }
    });
    let text = view! {
        <textarea
            class="input source-text"
            node_ref=area
            aria-label="Source"
            spellcheck="false"
            autocapitalize="off"
            wrap="off"
            prop:value=move || document.text.read().to_string()
            on:input=move |event| document.set_text(&event_target_value(&event), UndoMode::Typing)
        ></textarea>
    };
    let schema = api::level_schema(editor.game.read_value().info.id).to_string();
    let schema = view! { <a class="button quiet" href=schema target="_blank">"Schema"</a> };
    vec![
        row(vec![files::picker(editor), files::download(editor), schema.into_any()]),
        text.into_any(),
        live(move || check::problems(editor)),
    ]
}

fn select_line(area: &HtmlTextAreaElement, line: u32) {
    let text = area.value();
    let lengths: Vec<_> = text.split('\n').map(|line| line.encode_utf16().count() as u32).collect();
    let index = (line as usize).clamp(1, lengths.len()) - 1;
    let start = lengths[..index].iter().map(|length| length + 1).sum();
    _ = area.focus();
    _ = area.set_selection_range(start, start + lengths[index]);
    let top = f64::from(area.scroll_height()) * index as f64 / lengths.len() as f64;
    area.set_scroll_top(top as i32 - area.client_height() / 2);
}
