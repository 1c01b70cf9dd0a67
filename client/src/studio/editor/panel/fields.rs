//! A control for each kind of field.

use leptos::prelude::*;
use serde_json::Value;
use web_sys::{Event, FocusEvent};

use crate::studio::editor::Editor;
use crate::studio::editor::document::UndoMode;
use crate::studio::editor::document::schema::{Field, FieldKind};
use crate::studio::editor::parts::capitalised;

/// Where a control's value lives. Null, or `None`, stands for one that is left out.
#[derive(Clone, Copy)]
pub struct Binding {
    value: Signal<Value>,
    set: Callback<Option<Value>>,
    /// Takes each valid value on the way, so that a field that is never left loses nothing.
    set_while_typing: Option<Callback<Value>>,
    /// The value as the latest keystroke left it, until the typing is finished.
    as_typed: RwSignal<Option<Value>>,
}

impl Binding {
    pub fn new(
        get: impl Fn() -> Value + Send + Sync + 'static,
        set: impl Fn(Option<Value>) + Send + Sync + 'static,
    ) -> Self {
        // A value that was refused or corrected changes nothing, yet must leave the control.
        let times_set = RwSignal::new(0);
        Self {
            value: Signal::derive(move || {
                times_set.track();
                get()
            }),
            set: Callback::new(move |value| {
                set(value);
                times_set.try_update(|times| *times += 1);
            }),
            set_while_typing: None,
            as_typed: RwSignal::new(None),
        }
    }

    pub fn while_typing(self, set: impl Fn(Value) + Send + Sync + 'static) -> Self {
        Self { set_while_typing: Some(Callback::new(set)), ..self }
    }

    pub fn to_file(editor: Editor, pointer: &str) -> Self {
        let pointer = StoredValue::new(pointer.to_owned());
        let get = move || {
            editor.document.file.read().pointer(&pointer.read_value()).cloned().unwrap_or_default()
        };
        let set = move |value| editor.set_field(&pointer.read_value(), value, UndoMode::Typing);
        let finish = move |value| {
            set(value);
            editor.document.end_typing();
        };
        Self::new(get, finish).while_typing(move |value| set(Some(value)))
    }

    /// What a text control holds. It is left alone during typing, or a trailing space would vanish.
    fn shown(self, spell: fn(&Value) -> String) -> impl Fn() -> String + Send + Sync + 'static {
        let shown = Memo::new(move |before: Option<&(String, u32)>| {
            let value = self.value.get();
            let is_typing = self.as_typed.read().as_ref() == Some(&value);
            let held = before.filter(|_| is_typing).cloned();
            // The count makes it a change even if the text is as it was before the typing.
            held.unwrap_or_else(|| (spell(&value), before.map_or(0, |(_, count)| count + 1)))
        });
        move || shown.get().0
    }

    /// `value` is `None` while what has been typed is not yet valid.
    fn take_keystroke(self, value: Option<Value>) {
        if let (Some(set), Some(value)) = (self.set_while_typing, value) {
            set.run(value);
        }
        self.as_typed.set(Some(self.value.get_untracked()));
    }

    /// For both Enter and leaving the field, of which the second may come as the page goes.
    fn finish_typing(self, value: Option<Value>) {
        if self.as_typed.try_update(Option::take).flatten().is_some() {
            self.set.run(value);
        }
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

fn switch(field: &Field, Binding { value, set, .. }: Binding) -> AnyView {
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
    binding: Binding,
    (least, most): (Option<f64>, Option<f64>),
    is_whole: bool,
) -> AnyView {
    let typed = |event: &Event| event_target_value(event).parse::<f64>().ok();
    let allowed = move |number: f64| {
        let number = number.min(most.unwrap_or(number)).max(least.unwrap_or(f64::MIN));
        if is_whole { number.round() } else { number }
    };
    let to_value =
        move |number: f64| if is_whole { Value::from(number as i64) } else { number.into() };
    let input = move |event: Event| {
        let valid = typed(&event).filter(|&number| allowed(number) == number);
        binding.take_keystroke(valid.map(to_value));
    };
    let finish =
        move |event: &Event| binding.finish_typing(typed(event).map(allowed).map(to_value));
    view! {
        <input
            class="input"
            type="number"
            min=least.map(|least| least.to_string())
            max=most.map(|most| most.to_string())
            step=if is_whole { "1" } else { "any" }
            placeholder=as_text(&field.default)
            prop:value=binding.shown(as_text)
            on:input=input
            on:change=move |event| finish(&event)
            on:blur=move |event: FocusEvent| finish(&event)
        />
    }
    .into_any()
}

fn choice(field: &Field, Binding { value, set, .. }: Binding, choices: &[String]) -> AnyView {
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
fn lines(binding: Binding, rows: u64) -> AnyView {
    let joined = |value: &Value| {
        value.as_array().into_iter().flatten().map(as_text).collect::<Vec<_>>().join("\n")
    };
    let typed = move |event: &Event| -> Option<Value> {
        let typed = event_target_value(event);
        let lines = typed.trim().splitn(rows as usize, '\n').map(|line| line.replace('\n', " "));
        Some(lines.filter(|line| !line.is_empty()).collect())
    };
    view! {
        <textarea
            class="input"
            rows=(2 * rows).to_string()
            prop:value=binding.shown(joined)
            on:input=move |event| binding.take_keystroke(typed(&event))
            on:blur=move |event: FocusEvent| binding.finish_typing(typed(&event))
        ></textarea>
    }
    .into_any()
}

fn text(binding: Binding) -> AnyView {
    let typed = |event: &Event| Some(Value::from(event_target_value(event)));
    view! {
        <input
            class="input"
            prop:value=binding.shown(as_text)
            on:input=move |event| binding.take_keystroke(typed(&event))
            on:change=move |event| binding.finish_typing(typed(&event))
            on:blur=move |event: FocusEvent| binding.finish_typing(typed(&event))
        />
    }
    .into_any()
}

fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
