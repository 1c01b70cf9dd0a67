//! Forms, and the fields that they are made of.

use leptos::prelude::*;

use super::task::Work;
use super::{Task, live, paragraph};
use crate::net::Failure;

/// What a text field holds, which tells browsers and password managers how to help.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputKind {
    Text,
    OptionalText,
    Name,
    Password,
    NewPassword,
}

/// Fields above one button, which has `class` added to `button`. A refusal shows between them.
pub fn form<F: Future<Output = Result<(), Failure>> + 'static>(
    fields: Vec<AnyView>,
    verb: &'static str,
    class: &'static str,
    submit: impl Fn() -> F + 'static,
) -> AnyView {
    build(fields, verb, class, Box::new(move || Box::pin(submit())))
}

fn build(
    fields: Vec<AnyView>,
    verb: &'static str,
    class: &'static str,
    submit: Box<dyn Fn() -> Work>,
) -> AnyView {
    let task = Task::default();
    let send = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        task.start(submit());
    };
    view! {
        <form class="stack" on:submit=send>
            {fields}
            {task.error_message()}
            <button class=format!("button {class}") aria-disabled=move || task.is_running().then_some("true")>{verb}</button>
        </form>
    }
    .into_any()
}

pub fn text_field(label: &'static str, kind: InputKind, text: RwSignal<String>) -> AnyView {
    let (input_type, autocomplete) = match kind {
        InputKind::Text | InputKind::OptionalText => ("text", "off"),
        InputKind::Name => ("text", "username"),
        InputKind::Password => ("password", "current-password"),
        InputKind::NewPassword => ("password", "new-password"),
    };
    let hint = if kind == InputKind::NewPassword { "8 characters or more" } else { "" };
    view! {
        <label class="labelled">
            {label}
            <input
                class="input"
                type=input_type
                autocomplete=autocomplete
                placeholder=hint
                required={kind != InputKind::OptionalText}
                value=text.get_untracked()
                on:input=move |event| text.set(event_target_value(&event))
            />
        </label>
    }
    .into_any()
}

/// Counts its characters as they near `most`. It takes more, so that nothing pasted is cut off.
pub fn text_area(label: &str, most: usize, text: RwSignal<String>) -> AnyView {
    let counter = move || {
        let length = text.read().chars().count();
        let class = if length > most { "tally error-message" } else { "tally" };
        (length > most * 4 / 5).then(|| paragraph(class, &format!("{length} of {most} characters")))
    };
    view! {
        <label class="labelled">
            {label.to_owned()}
            <textarea class="input" rows="3" dir="auto" prop:value=move || text.get() on:input=move |event| text.set(event_target_value(&event))></textarea>
        </label>
        {live(counter)}
    }
    .into_any()
}

pub fn toggle(label: String, is_on: RwSignal<bool>) -> AnyView {
    view! {
        <label class="field">
            {label}
            <input type="checkbox" role="switch" checked=is_on.get_untracked() on:change=move |event| is_on.set(event_target_checked(&event)) />
        </label>
    }
    .into_any()
}

/// A switch for something that is kept elsewhere, and may change by itself.
pub fn live_toggle(label: &'static str, is_on: Signal<bool>, change: Box<dyn Fn(bool)>) -> AnyView {
    view! {
        <label class="field">
            <span>{label}</span>
            <input type="checkbox" role="switch" prop:checked=move || is_on.get() on:change=move |event| change(event_target_checked(&event)) />
        </label>
    }
    .into_any()
}

/// A drop-down list of values, each with its name. `choose` is given the value.
pub fn menu(
    label: &'static str,
    options: &[(&str, &str)],
    chosen: &str,
    choose: Box<dyn Fn(String)>,
) -> AnyView {
    let option = |&(value, name): &(&str, &str)| {
        view! { <option value=value.to_owned() prop:selected={value == chosen}>{name.to_owned()}</option> }.into_any()
    };
    view! {
        <select class="input" aria-label=label on:change=move |event| choose(event_target_value(&event))>
            {options.iter().map(option).collect_view()}
        </select>
    }
    .into_any()
}

/// Calls `search` when the typing pauses.
pub fn search_field(label: &'static str, text: String, search: Box<dyn Fn(String)>) -> AnyView {
    const PAUSE_MILLIS: u32 = 200;
    let search = std::rc::Rc::<dyn Fn(String)>::from(search);
    // Replacing or dropping a timer cancels it.
    let timer = StoredValue::new_local(None);
    let wait = move |event| {
        let search = search.clone();
        let text = event_target_value(&event);
        timer.set_value(Some(gloo_timers::callback::Timeout::new(PAUSE_MILLIS, move || {
            search(text)
        })));
    };
    view! { <input class="input" type="search" aria-label=label placeholder=label value=text on:input=wait /> }
        .into_any()
}
