//! Small pieces that the editor's panels share.

use leptos::prelude::*;

use crate::ui::{Task, group, paragraph};

/// Something that needs the author's attention, and what can be done about it.
pub fn banner(text: String, buttons: Vec<AnyView>) -> AnyView {
    view! { <div class="editor-banner" role="alert"><p>{text}</p>{buttons}</div> }.into_any()
}

/// A button that starts a task, and is dimmed while that runs.
pub fn task_button(task: Task, label: &'static str, press: impl Fn() + 'static) -> AnyView {
    let is_dimmed = move || task.is_running().then_some("true");
    view! { <button type="button" class="button" aria-disabled=is_dimmed on:click=move |_| press()>{label}</button> }
        .into_any()
}

pub fn section(title: impl Into<String>, content: Vec<AnyView>) -> AnyView {
    let title = title.into();
    view! { <section><h2>{title}</h2>{content}</section> }.into_any()
}

pub fn row(content: Vec<AnyView>) -> AnyView {
    group("button-row", content)
}

pub fn note(text: impl AsRef<str>) -> AnyView {
    paragraph("muted", text.as_ref())
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
