//! A row of the history: a picture, what is known of that version, and its Restore button.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_client_logic::editing::Changes;
use turnstone_shared::api::review::Solvability;
use turnstone_shared::core::game::GameKind;

use super::History;
use super::entry::{Entry, Origin};
use crate::kit::{cells_path, path};
use crate::studio::editor::parts::{capitalised, note};
use crate::ui::{badge, date_and_time, live};

const MOST_PHRASES: usize = 4;

/// `entries` begins with the draft.
pub fn row(history: History, entries: &[Entry], index: usize) -> AnyView {
    let entry = entries[index];
    let origin = entry.origin.get_value();
    let base = base_of(entries, index);
    entry.load(history);
    base.inspect(|base| base.load(history));
    let changes = Memo::new(move |_| {
        let before = base?.reading.get()?;
        let after = entry.reading.get()?;
        history.editor.document.draft_now().changes(&before, &after).map(Arc::new)
    });
    let since = base.and_then(|base| Some(base.origin.read_value().revision()?.revision));
    let is_first_revision = origin.revision().is_some_and(|it| it.revision == 1);
    let words = move || match (base, changes.get()) {
        _ if entry.is_unread.get() => Some("It could not be drawn.".to_owned()),
        (_, Some(changes)) if is_first_revision && changes.phrases.is_empty() => {
            Some("The first revision.".to_owned())
        }
        (None, _) => (index > 0).then(|| "The earliest that is kept.".to_owned()),
        (_, changes) => changes.map(|changes| in_words(&changes, since)),
    };
    let draft = entries[0];
    let is_as_draft = move || {
        index > 0
            && entry.reading.get().is_some_and(|it| it.is_valid && draft.reading.get() == Some(it))
    };

    let (title, name) = match &origin {
        Origin::Draft => ("The draft now".to_owned(), None),
        Origin::Revision(it) => {
            (format!("Revision {}", it.revision), Some(format!("revision {}", it.revision)))
        }
        Origin::Snapshot(it) => {
            ("Snapshot".to_owned(), Some(format!("the snapshot of {}", date_and_time(it.saved_at))))
        }
    };
    let badges = vec![
        origin.revision().filter(|it| it.published).map(|_| badge("good", "Published")).into_any(),
        origin.revision().filter(|it| it.playtest).map(|_| badge("", "Playtest")).into_any(),
        live(move || par(history, entry)),
        live(move || is_as_draft().then(|| badge("", "Same as the draft"))),
    ];
    let details = vec![
        live(move || words().map(note)),
        entry.download.error_message(),
        name.map(|name| restore_button(history, entry, name)).into_any(),
    ];
    view! {
        <li class="version">
            {live(move || picture(history, entry, changes.get()))}
            <div>
                <h3>{title}" "<small class="muted">{origin.time().map(date_and_time)}</small></h3>
                <div class="badges">{badges}</div>
                {details}
            </div>
        </li>
    }
    .into_any()
}

/// What an entry is compared with: a revision with the revision before, and anything else with
/// whatever came before.
fn base_of(entries: &[Entry], index: usize) -> Option<Entry> {
    let is_revision = |entry: &Entry| entry.origin.read_value().revision().is_some();
    let older = &entries[index + 1..];
    let revision = older.iter().find(|it| is_revision(it)).filter(|_| is_revision(&entries[index]));
    revision.or(older.first()).copied()
}

fn in_words(Changes { phrases, .. }: &Changes, since: Option<u32>) -> String {
    let mut words = phrases[..phrases.len().min(MOST_PHRASES)].join(", ");
    if phrases.is_empty() {
        words += "no change";
    } else if phrases.len() > MOST_PHRASES {
        words += " and more";
    }
    since.map_or(format!("{}.", capitalised(&words)), |since| {
        format!("Since revision {since}: {words}.")
    })
}

fn picture(history: History, entry: Entry, changes: Option<Arc<Changes>>) -> AnyView {
    let editor = history.editor;
    let draft =
        entry.reading.get().and_then(|reading| editor.document.draft_now().read(&reading.file));
    let drawing = draft.map(|draft| {
        let marks = changes.map(|it| path("change-mark", cells_path(it.cells.iter().copied())));
        view! { <svg viewBox=draft.extent().view_box() aria-hidden="true">{draft.draw(0)}{marks}</svg> }
    });
    view! { <div class=format!("picture {}", editor.game.read_value().info.id)>{drawing}</div> }
        .into_any()
}

fn par(history: History, entry: Entry) -> Option<AnyView> {
    if let Some(par) = entry.origin.read_value().revision().and_then(|it| it.par) {
        return Some(badge("", &format!("Par {par}")));
    }
    if !entry.reading.get()?.is_valid {
        return Some(badge("bad", "Has errors"));
    }
    let is_puzzle = history.editor.game.read_value().info.kind == GameKind::Puzzle;
    // The editor gives the draft itself a longer search.
    let is_draft = matches!(*entry.origin.read_value(), Origin::Draft);
    let studied = history.editor.review.study.read().solvability.clone().filter(|_| is_draft);
    is_puzzle.then(|| match studied.or(entry.solvability.get()) {
        None => badge("", "Solving"),
        Some(Solvability::Solved { turns, optimal: true, .. }) => {
            badge("", &format!("Par {turns}"))
        }
        Some(Solvability::Solved { turns, .. }) => badge("", &format!("Winnable in {turns}")),
        Some(Solvability::Unsolvable) => badge("bad", "Unsolvable"),
        Some(Solvability::Unknown(_)) => badge("", "Par unknown"),
    })
}

fn restore_button(history: History, entry: Entry, name: String) -> AnyView {
    let label = format!("Restore {name}");
    let is_dimmed =
        move || (entry.text.read().is_none() || history.restoring.is_running()).then_some("true");
    let restore = move |_| {
        if let Some(text) = entry.text.get_untracked() {
            history.restore(text, name.clone());
        }
    };
    view! { <button type="button" class="button" aria-label=label aria-disabled=is_dimmed on:click=restore>"Restore"</button> }
        .into_any()
}
