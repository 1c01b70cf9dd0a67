//! A control for each kind of field.

use leptos::prelude::*;
use serde_json::Value;

use crate::studio::editor::Editor;
use crate::studio::editor::document::UndoMode;
use crate::studio::editor::document::schema::{Field, FieldKind};
use crate::studio::editor::parts::capitalised;

/// Where a control's value lives. Null, or `None`, stands for one that is left out.
#[derive(Clone, Copy)]
pub struct Binding {
    value: Signal<Value>,
    set: Callback<Option<Value>>,
}

impl Binding {
    pub fn new(
        get: impl Fn() -> Value + Send + Sync + 'static,
        set: impl Fn(Option<Value>) + Send + Sync + 'static,
    ) -> Self {
        // A value that was refused or corrected changes nothing, yet must leave the control.
        let tried = Trigger::new();
        Self {
            value: Signal::derive(move || {
                tried.track();
                get()
            }),
            set: Callback::new(move |value| {
                set(value);
                tried.notify();
            }),
        }
    }

    pub fn to_file(editor: Editor, pointer: &str) -> Self {
        let read = pointer.to_owned();
        let written = pointer.to_owned();
        Self::new(
            move || editor.document.file.read().pointer(&read).cloned().unwrap_or_default(),
            move |value| editor.set_field(&written, value, UndoMode::Separate),
        )
    }
}

pub fn control(field: &Field, binding: Binding) -> AnyView {
    let input = match field.kind {
        FieldKind::Switch => switch(field, binding),
        FieldKind::Number { least, most, is_whole } => {
            number(field, binding, (least, most), is_whole)
        }
        FieldKind::Choice(ref choices) => choice(field, binding, choices),
        FieldKind::Lines(rows) => lines(binding, rows),
        FieldKind::Text | FieldKind::Group(_) => text(binding),
    };
    view! {
        <div class="property">
            <label class="field"><span>{field.label.clone()}</span>{input}</label>
            <small>{field.help.clone()}</small>
        </div>
    }
    .into_any()
}

fn switch(field: &Field, Binding { value, set }: Binding) -> AnyView {
    let default = field.default == true;
    view! {
        <input
            type="checkbox"
            role="switch"
            prop:checked=move || value.get().as_bool().unwrap_or(default)
            on:change=move |event| set.run(Some(event_target_checked(&event).into()))
        />
    }
    .into_any()
}

fn number(
    field: &Field,
    Binding { value, set }: Binding,
    (least, most): (Option<f64>, Option<f64>),
    is_whole: bool,
) -> AnyView {
    let change = move |event| {
        let typed = event_target_value(&event).parse::<f64>().ok();
        let allowed =
            typed.map(|typed| typed.min(most.unwrap_or(typed)).max(least.unwrap_or(f64::MIN)));
        set.run(allowed.map(|it| if is_whole { (it.round() as i64).into() } else { it.into() }));
    };
    view! {
        <input
            class="input"
            type="number"
            min=least.map(|least| least.to_string())
            max=most.map(|most| most.to_string())
            step=if is_whole { "1" } else { "any" }
            placeholder=as_text(&field.default)
            prop:value=move || as_text(&value.get())
            on:change=change
        />
    }
    .into_any()
}

fn choice(field: &Field, Binding { value, set }: Binding, choices: &[String]) -> AnyView {
    let may_be_unset = !field.is_required && field.default.is_null();
    let option = |choice: String| {
        let label = capitalised(&choice);
        let own = choice.clone();
        view! { <option value=choice prop:selected=move || as_text(&value.get()) == own>{label}</option> }
    };
    let options = may_be_unset.then(String::new).into_iter().chain(choices.iter().cloned());
    let change = move |event| {
        set.run(Some(event_target_value(&event)).filter(|it| !it.is_empty()).map(Value::from));
    };
    view! { <select class="input" on:change=change>{options.map(option).collect_view()}</select> }
        .into_any()
}

/// Lines past the last that is allowed are joined to it.
fn lines(Binding { value, set }: Binding, rows: u64) -> AnyView {
    let joined = move || {
        value.get().as_array().into_iter().flatten().map(as_text).collect::<Vec<_>>().join("\n")
    };
    let change = move |event| {
        let typed = event_target_value(&event);
        let lines = typed.trim().splitn(rows as usize, '\n').map(|line| line.replace('\n', " "));
        set.run(Some(lines.filter(|line| !line.is_empty()).collect()));
    };
    view! { <textarea class="input" rows=(2 * rows).to_string() prop:value=joined on:change=change></textarea> }
        .into_any()
}

fn text(Binding { value, set }: Binding) -> AnyView {
    let change = move |event| set.run(Some(event_target_value(&event).into()));
    view! { <input class="input" prop:value=move || as_text(&value.get()) on:change=change /> }
        .into_any()
}

fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
