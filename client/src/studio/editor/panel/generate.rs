//! The Generate tab: what to ask of the generator, and how it is getting on.

use leptos::prelude::*;
use turnstone_shared::engine::generate::{
    GeneratorOffer, GeneratorProgress, MOST_EFFORT, Request, Span,
};

use super::fields::{self, Binding};
use crate::studio::editor::Editor;
use crate::studio::editor::document::schema::{Field, FieldKind};
use crate::studio::editor::parts::{capitalised, note, row, section};
use crate::studio::editor::review::generator::GeneratorState;
use crate::ui::{count, live, text_button};

pub fn sections(editor: Editor) -> Vec<AnyView> {
    let Some(GeneratorOffer { mechanics, sides, pars, usual }) = editor.review.offer.get() else {
        return Vec::new();
    };
    let kept = editor.generator.request;
    let request = RwSignal::new(kept.get_value().unwrap_or(Request { seed: any_seed(), ..usual }));
    Effect::new(move || kept.set_value(Some(request.get())));

    let effort = "Each unit is about a tenth of a second.";
    let settings = vec![
        seed(request),
        number("Width", "", sides, request, |it| &mut it.size.width),
        number("Height", "", sides, request, |it| &mut it.size.height),
        number("Least par", "", pars, request, |it| &mut it.par.least),
        number("Most par", "", pars, request, |it| &mut it.par.most),
        number("Effort", effort, Span::new(1, MOST_EFFORT), request, |it| &mut it.effort),
    ];
    let choices = mechanics.into_iter().map(|name| need(name, request)).collect();
    vec![
        section("Start from a generated level", controls(editor, request)),
        section("It must need", vec![row(choices)]),
        section("Settings", settings),
    ]
}

fn controls(editor: Editor, request: RwSignal<Request>) -> Vec<AnyView> {
    let generator = editor.generator;
    let is_working =
        Memo::new(move |_| matches!(*generator.state.read(), GeneratorState::Working(_)));
    let start = move || generator.start(editor, request.get_untracked());
    let buttons = live(move || {
        row(if is_working.get() {
            vec![text_button("", "Cancel", move || generator.cancel())]
        } else {
            vec![
                text_button("primary", "Make a level", start),
                text_button("", "Try another seed", move || {
                    request.write().seed = any_seed();
                    start();
                }),
            ]
        })
    });
    let status = live(move || match generator.state.get() {
        GeneratorState::Idle => {
            note("It replaces the board. The same settings give the same level.")
        }
        GeneratorState::Working(progress) => progress_bar(progress),
        GeneratorState::Failed(reason) => {
            view! { <p class="error-message" role="alert">{reason}</p> }.into_any()
        }
    });
    vec![buttons, status]
}

fn progress_bar(GeneratorProgress { candidates, percent, best }: GeneratorProgress) -> AnyView {
    let found = match best {
        Some(best) => format!("the best has par {} and difficulty {}", best.par, best.rating),
        None => "none fits yet".to_owned(),
    };
    view! {
        <div class="row"><progress aria-label="Progress" max="100" value=percent.to_string()></progress></div>
        {note(format!("Tried {}: {found}.", count(candidates, "level")))}
    }
    .into_any()
}

fn need(name: String, request: RwSignal<Request>) -> AnyView {
    let label = capitalised(&name.replace('-', " "));
    let name = StoredValue::new(name);
    let is_needed = move || request.read().needs.contains(&name.read_value());
    let toggle = move |_| {
        let was_needed = untrack(is_needed);
        let name = name.get_value();
        request.update(|request| {
            if was_needed {
                request.needs.retain(|other| *other != name)
            } else {
                request.needs.push(name)
            }
        });
    };
    view! {
        <button type="button" class="button slim option" aria-pressed=move || is_needed().to_string() on:click=toggle>
            {label}
        </button>
    }
    .into_any()
}

fn seed(request: RwSignal<Request>) -> AnyView {
    let binding = Binding::new(
        move || request.read().seed.clone().into(),
        move |value| {
            let text = value.as_ref().and_then(|value| value.as_str()).unwrap_or_default();
            text.clone_into(&mut request.write().seed);
        },
    );
    fields::control(&Field::required("Seed", "", FieldKind::Text), binding)
}

fn number(
    label: &str,
    help: &str,
    Span { least, most }: Span,
    request: RwSignal<Request>,
    of: fn(&mut Request) -> &mut u32,
) -> AnyView {
    let kind =
        FieldKind::Number { least: Some(least.into()), most: Some(most.into()), is_whole: true };
    let binding = Binding::new(
        move || (*of(&mut request.get())).into(),
        move |value| {
            if let Some(number) = value.and_then(|value| value.as_u64()) {
                *of(&mut request.write()) = number as u32;
            }
        },
    );
    fields::control(&Field::required(label, help, kind), binding)
}

/// Short enough to tell to someone.
fn any_seed() -> String {
    ((js_sys::Math::random() * 1e6) as u32).to_string()
}
