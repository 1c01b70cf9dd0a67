//! What the solver has found out about a puzzle.

use leptos::prelude::*;
use turnstone_shared::api::review::{Importance, MechanicRole, MoveList, Solvability, Study};

use super::check::study_control;
use super::difficulty;
use crate::games::count_turns;
use crate::studio::editor::Editor;
use crate::studio::editor::parts::{capitalised, note, row, section};
use crate::studio::editor::review::ReviewPhase;
use crate::ui::{count, live, text_button};

pub fn sections(editor: Editor) -> Vec<AnyView> {
    let study = editor.review.study;
    let solvability = Memo::new(move |_| study.read().solvability.clone());
    let mechanics = Memo::new(move |_| study.read().mechanics.clone());
    let openings = Memo::new(move |_| study.with(|it| (it.openings.clone(), it.has_every_opening)));
    let watch = live(move || match solvability.get()? {
        Solvability::Solved { line, .. } => {
            Some(text_button("", "Watch the solution", move || editor.watch(&line)))
        }
        _ => None,
    });
    let control = study_control(editor, Signal::derive(move || has_doubts(&study.read())));
    let verdict =
        move || verdict(editor.game.read_value().info.id, &study.read(), editor.review.phase.get());
    vec![
        section("Solver", vec![view! { <p>{verdict}</p> }.into_any(), row(vec![watch, control])]),
        difficulty::sections(editor),
        live(move || roles(mechanics.get())),
        live(move || {
            let (lines, is_complete) = openings.get();
            lines.map(|lines| first_moves(editor, lines, is_complete))
        }),
    ]
}

fn has_doubts(study: &Study) -> bool {
    study.solvability != Some(Solvability::Unsolvable)
        && (!study.has_every_opening
            || study.mechanics.iter().any(|it| it.importance == Importance::Unknown))
}

fn verdict(game: &str, study: &Study, phase: ReviewPhase) -> String {
    let is_busy = matches!(phase, ReviewPhase::Checking | ReviewPhase::Studying);
    match &study.solvability {
        &Some(Solvability::Solved { turns, optimal, .. }) => {
            let rest = match (optimal, is_busy) {
                (true, _) => "No win is shorter.",
                (false, true) => "Looking for a shorter win…",
                (false, false) => "A shorter win has not been ruled out.",
            };
            format!("Won in {}. {rest}", count_turns(game, turns))
        }
        Some(Solvability::Unsolvable) => "No line of play wins this level.".to_owned(),
        _ if is_busy => format!("Searching: {} so far…", count(study.positions, "position")),
        Some(Solvability::Unknown(reason)) => {
            format!("Unknown: {reason}. A win of your own in Test proves the level too.")
        }
        None => "Stopped. A win of your own in Test proves the level too.".to_owned(),
    }
}

fn roles(mut mechanics: Vec<MechanicRole>) -> Option<AnyView> {
    mechanics.first()?;
    mechanics.sort_by_key(|mechanic| mechanic.importance);
    let mut lines = Vec::new();
    let mut idle = Vec::new();
    for MechanicRole { name, effect, importance } in mechanics {
        let finding = match importance {
            Importance::Essential => "Needed: no win without it".to_owned(),
            Importance::Shortcut(turns) => format!("Needed for par: {turns} without it"),
            Importance::Obstacle(turns) => format!("Sets par: {turns} without it"),
            Importance::Unknown => "Unknown".to_owned(),
            Importance::Idle => {
                idle.push(name);
                continue;
            }
        };
        let line = view! {
            <p class="finding" title=format!("Without it: {effect}")><strong>{capitalised(&name)}</strong>{finding}</p>
        };
        lines.push(line.into_any());
    }
    if !idle.is_empty() {
        lines.push(note(format!("Par is the same without: {}.", idle.join(", "))));
    }
    Some(section("Mechanics", lines))
}

fn first_moves(editor: Editor, lines: Vec<MoveList>, is_complete: bool) -> AnyView {
    let about = match (lines.len(), is_complete) {
        (1, true) => "Only one first move wins at par.".to_owned(),
        (found, true) => format!("{found} first moves win at par. Choose one to watch it."),
        (found, false) => format!("{} found; there may be more.", count(found, "first move")),
    };
    let draft = editor.document.draft_now();
    let offer = |line: MoveList| {
        let (words, _) = draft.opening(line.first()?);
        Some(text_button("slim", &words, move || editor.watch(&line)))
    };
    section("First moves", vec![note(about), row(lines.into_iter().filter_map(offer).collect())])
}
