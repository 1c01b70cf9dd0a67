//! The notes of a replay: reading them under the board, and writing one about a position.

use leptos::prelude::*;
use turnstone_shared::api::{Film, Note, ReplayRef};

use super::viewer::Viewer;
use crate::games::GameEntry;
use crate::pages::notes::{self, Notepad, Subject, TITLE};
use crate::ui::{Icon, dialog, icon_button, live, text_button};

#[derive(Default)]
pub struct ReplayNotes {
    /// For the header. Only one of the game's players has it.
    pub button: Option<AnyView>,
    /// For the toolbar.
    pub nearest: Option<AnyView>,
}

impl ReplayNotes {
    pub fn of(game: &GameEntry, viewer: Viewer, film: &Film) -> Self {
        let stored = viewer.source.read_value().stored().filter(|_| film.takes_notes);
        let Some(ReplayRef::Session(session)) = stored else { return Self::default() };
        let notepad = Notepad::default();
        let all = notes::follow(session.clone(), notepad.changed);
        let game = game.id;
        let sheet = move || {
            let at = viewer.player.position();
            let turns = viewer.turns(at);
            let session = session.clone();
            notes::sheet(Subject { session, game, at: Some(at), turns, playing: None }, notepad)
        };
        let button = film.shared.map(|_| {
            let open = RwSignal::new(false);
            let button = icon_button(Icon::NOTE, TITLE, "quiet", true, move || open.set(true));
            (button, dialog(TITLE, open, move || untrack(&sheet))).into_any()
        });
        Self { button, nearest: Some(nearest(viewer, all)) }
    }
}

/// A note stays on show while its reader steps through what led to it.
fn nearest(viewer: Viewer, all: ReadSignal<Vec<Note>>) -> AnyView {
    let nearest = Memo::new(move |_| {
        let position = viewer.player.position();
        all.read().iter().map(|note| note.at).min_by_key(|at| at.abs_diff(position))
    });
    live(move || {
        let at = nearest.get()?;
        let words = |note: &Note| {
            let turn =
                text_button("", &notes::turn_of(note), move || viewer.player.go_to(Some(at)));
            let writer = format!("{}: ", note.writer);
            view! { <p class="prose">{turn}<strong>{writer}</strong>{note.text.clone()}</p> }
        };
        let shown: Vec<_> = all.read().iter().filter(|note| note.at == at).map(words).collect();
        let is_here = move || viewer.player.position() == at;
        Some(
            view! { <aside class="pinned stack" class:here=is_here aria-label="Notes">{shown}</aside> },
        )
    })
}
