//! The button that leaves a note for the level's author. Its dialog is a part of its own.

use leptos::prelude::*;

use super::Play;
use crate::net::parts::from_part;
use crate::pages::notes::{self, Notepad, Subject, TITLE};
use crate::ui::{Icon, Latest, dialog, icon_button, live};

type Sheet = fn(Subject, Notepad) -> AnyView;

/// Nothing, unless the level has an author.
pub(super) fn note_button(play: Play) -> Option<AnyView> {
    let notepad = play.session.loaded.read_untracked().takes_notes.then(Notepad::default)?;
    let open = play.shows_note;
    let button = icon_button(Icon::NOTE, TITLE, "quiet", true, move || open.set(true));
    Some((button, dialog(TITLE, open, move || untrack(|| content(play, notepad)))).into_any())
}

fn content(Play { game, session, .. }: Play, notepad: Notepad) -> AnyView {
    let subject = Subject {
        session: session.id(),
        game: game.id,
        at: session.log_length(),
        turns: session.state.get_untracked().turns,
        playing: Some(session),
    };
    let sheet = RwSignal::new(None::<Sheet>);
    let loading = Latest::default();
    loading.load(|| from_part!(notes, Sheet, notes::sheet), move |it| sheet.set(Some(it)));
    live(move || match sheet.get() {
        Some(sheet) => untrack(|| sheet(subject.clone(), notepad)),
        None => loading.error_message(),
    })
}
