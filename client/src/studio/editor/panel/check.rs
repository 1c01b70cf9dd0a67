//! The Check tab: what is wrong with the draft, and what playing it shows.

use leptos::prelude::*;
use turnstone_shared::api::review::Solvability;
use turnstone_shared::core::game::GameKind;
use turnstone_shared::core::problem::Problem;

use super::{Tab, bot_games, solver};
use crate::studio::editor::Editor;
use crate::studio::editor::document::ParseState;
use crate::studio::editor::page::preview;
use crate::studio::editor::parts::{note, row, section};
use crate::studio::editor::review::ReviewPhase;
use crate::ui::{Icon, count, live, text_button};

const ERROR: Icon = Icon::drawn("M12 3a9 9 0 1 0 .01 0M12 7.5V13M12 16.4v.1");

pub fn sections(editor: Editor) -> Vec<AnyView> {
    let review = editor.review;
    let game = editor.game.read_value();
    let kind = game.info.kind;
    let is_simulation = game.is_simulation;
    let has_errors = Memo::new(move |_| !review.errors.read().is_empty());
    let study = move || {
        let mut sections = match kind {
            GameKind::Puzzle => solver::sections(editor),
            GameKind::Contest => bot_games::sections(editor),
        };
        sections.extend(is_simulation.then(|| {
            let about = note("See what happens while the player does nothing.");
            section("Let time pass", vec![about, row(preview::advance_buttons(editor))])
        }));
        sections
    };
    vec![
        live(move || problems(editor)),
        live(move || (review.phase.get() == ReviewPhase::Broken).then(|| broken(editor))),
        live(move || (!has_errors.get()).then(study)),
    ]
}

fn broken(editor: Editor) -> AnyView {
    let again = text_button("", "Try again", move || editor.review.check());
    section("The checker stopped", vec![note("Your draft is safe."), row(vec![again])])
}

pub fn problems(editor: Editor) -> Vec<AnyView> {
    let review = editor.review;
    let lists =
        [("error", ERROR, review.errors.get()), ("warning", Icon::WARNING, review.warnings.get())];
    let list = |(noun, icon, problems): (&'static str, Icon, Vec<Problem>)| {
        let entries = problems.iter().map(|problem| entry(editor, noun, icon, problem));
        (!problems.is_empty()).then(|| section(count(problems.len(), noun), entries.collect()))
    };
    lists.into_iter().filter_map(list).collect()
}

/// Leads to the problem's cell if it can be mended there, and otherwise to its line.
fn entry(editor: Editor, class: &'static str, icon: Icon, problem: &Problem) -> AnyView {
    let line = problem.line;
    let extent = editor.document.draft_now().extent();
    let on_board = problem.cell.filter(|&cell| extent.contains(cell));
    let layer = layer_of(editor, problem);
    let go = move |_| {
        if let Some(layer) = layer {
            editor.choose_layer(layer);
        }
        if let Some(cell) = on_board {
            editor.select_cell(cell);
        }
        let is_locked = editor.document.parse_state.get_untracked() == ParseState::Partial;
        if on_board.is_none() || is_locked || editor.panel.tab.get_untracked() == Tab::Source {
            editor.panel.show(Tab::Source);
            editor.panel.sought_line.set(line);
        }
    };
    let place = match (problem.cell, on_board) {
        (Some(cell), Some(_)) => Some(format!("Cell {cell}")),
        (Some(cell), None) => Some(format!("Cell {cell}, off the board")),
        (None, _) => line.map(|line| format!("Line {line}")),
    };
    let spans = problem.message.split('`').enumerate().map(|(index, span)| match index % 2 {
        0 => span.to_owned().into_any(),
        _ => view! { <code>{span.to_owned()}</code> }.into_any(),
    });
    view! {
        <button type="button" class=format!("problem {class}") on:click=go>
            {icon.view()}
            <span>{spans.collect_view()}<small>{place}</small></span>
        </button>
    }
    .into_any()
}

/// A layer's rows are under the key of its name.
fn layer_of(editor: Editor, problem: &Problem) -> Option<usize> {
    let key = problem.path.as_deref()?.split('/').nth(1)?;
    editor.game.read_value().layers.iter().position(|name| name.eq_ignore_ascii_case(key))
}

/// Stops the study while it runs, and afterwards offers a longer one if that could tell more.
pub fn study_control(editor: Editor, could_tell_more: Signal<bool>) -> AnyView {
    let review = editor.review;
    live(move || match review.phase.get() {
        ReviewPhase::Studying => Some(text_button("", "Stop", move || review.stop())),
        ReviewPhase::Stopped => Some(text_button("", "Run again", move || review.study_longer())),
        ReviewPhase::Done if could_tell_more.get() => {
            Some(text_button("", "Run longer", move || review.study_longer()))
        }
        _ => None,
    })
}

/// The state of the draft in a word or two, above the board.
pub fn summary(editor: Editor) -> AnyView {
    let review = editor.review;
    let kind = editor.game.read_value().info.kind;
    let state = Memo::new(move |_| match (review.phase.get(), &review.study.read().solvability) {
        (ReviewPhase::Invalid, _) => (ERROR, "bad", count(review.errors.read().len(), "error")),
        (ReviewPhase::Broken, _) => (Icon::WARNING, "bad", "Not checked".to_owned()),
        (ReviewPhase::Checking, _) => (Icon::CLOCK, "busy", "Checking".to_owned()),
        (_, Some(Solvability::Solved { turns, optimal: true, .. })) => {
            (Icon::CHECK, "good", format!("Par {turns}"))
        }
        (_, Some(Solvability::Solved { turns, .. })) => {
            (Icon::CHECK, "good", format!("Winnable in {turns}"))
        }
        (_, Some(Solvability::Unsolvable)) => (Icon::CLOSE, "bad", "Unsolvable".to_owned()),
        _ if kind == GameKind::Contest => (Icon::CHECK, "good", "Playable".to_owned()),
        (ReviewPhase::Studying, _) => (Icon::CLOCK, "busy", "Solving".to_owned()),
        _ => (Icon::HELP, "", "Unknown".to_owned()),
    });
    view! {
        <button
            type="button"
            class=move || format!("chip draft-summary {}", state.read().1)
            aria-live="polite"
            on:click=move |_| editor.panel.show(Tab::Check)
        >
            {live(move || state.read().0.view())}
            <span>{move || state.get().2}</span>
        </button>
    }
    .into_any()
}
