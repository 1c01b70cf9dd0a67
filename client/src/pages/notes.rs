//! Writing to a level's author about a position, on the play page or in a replay.

use leptos::html::Div;
use leptos::prelude::*;
use turnstone_shared::api::{NewNote, Note, SessionId};
use turnstone_shared::core::limits;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::games;
use crate::kit::session::LiveSession;
use crate::net::{Failure, api};
use crate::ui::{
    Icon, Latest, Task, fixed_list, form, group, icon_button, live, paragraph, section_title,
    text_area,
};

pub const TITLE: &str = "Note to the author";
const NOTICE: &str = "The author will see your name, your note and the replay of this whole game.";

/// The position that a note is about.
#[derive(Clone)]
pub struct Subject {
    pub session: SessionId,
    pub game: &'static str,
    /// How many actions lead to it. `None` for wherever the game has got to.
    pub at: Option<u32>,
    pub turns: u32,
    /// The game, if it is being played. Its moves must reach the server before the note does.
    pub playing: Option<LiveSession>,
}

/// What outlasts the dialog, so that closing it to look at the board loses nothing.
#[derive(Clone, Copy, Default)]
pub struct Notepad {
    typed: RwSignal<String>,
    /// Notified when a note has been sent or deleted.
    pub changed: Trigger,
}

/// The notes of a session that the player may read. They are fetched again after a change.
pub fn follow(session: SessionId, changed: Trigger) -> ReadSignal<Vec<Note>> {
    let notes = RwSignal::new(Vec::new());
    let loading = Latest::default();
    Effect::new(move || {
        changed.track();
        let session = session.clone();
        loading.load(move || api::session_notes(&session).all(), move |all| notes.set(all));
    });
    notes.read_only()
}

/// Such as "Turn 3".
pub fn turn_of(note: &Note) -> String {
    format!("{} {}", games::turn_word(&note.game), note.turns)
}

pub fn sheet(subject: Subject, notepad: Notepad) -> AnyView {
    let Notepad { typed, changed } = notepad;
    let is_sent = RwSignal::new(false);
    let confirmation = move || (is_sent.get() && typed.read().is_empty()).then_some("Note sent.");
    let position = format!("{} {}", games::turn_word(subject.game), subject.turns);
    let fields = vec![
        text_area(&format!("{position}: what did you notice?"), limits::NOTE_CHARS, typed),
        paragraph("caveat", NOTICE),
    ];
    let sent = follow(subject.session.clone(), changed);
    let submit = move || send(subject.clone(), notepad, is_sent);
    let root = NodeRef::<Div>::new();
    Effect::new(move || {
        if let Some(field) = root.get().and_then(|root| root.query_selector("textarea").ok()?) {
            _ = field.unchecked_ref::<HtmlElement>().focus();
        }
    });
    view! {
        <div class="stack" node_ref=root>
            {form(fields, "Send", "primary", submit)}
            <p class="strong" role="status">{confirmation}</p>
            {live(move || sent_notes(&sent.read(), changed))}
        </div>
    }
    .into_any()
}

async fn send(subject: Subject, notepad: Notepad, is_sent: RwSignal<bool>) -> Result<(), Failure> {
    let text = notepad.typed.get_untracked();
    if let Some(session) = subject.playing {
        session.confirmed_seq().await?;
    }
    api::leave_note(&subject.session, &NewNote { text: text.clone(), at: subject.at }).await?;
    // The writer may have gone on typing while it was on its way.
    notepad
        .typed
        .try_update(|typed| *typed = typed.strip_prefix(&text).unwrap_or(typed).to_owned());
    is_sent.try_set(true);
    notepad.changed.notify();
    Ok(())
}

fn sent_notes(notes: &[Note], changed: Trigger) -> Option<AnyView> {
    let row = |note: &Note| {
        let task = Task::default();
        let id = note.id.clone();
        let delete = move || {
            let id = id.clone();
            task.run(async move { api::delete_note(&id).await.map(|()| changed.notify()) });
        };
        let words = vec![
            paragraph("tally", &format!("{} · {}", turn_of(note), note.writer)),
            paragraph("prose", &note.text),
            task.error_message(),
        ];
        vec![group("grow", words), icon_button(Icon::CLOSE, "Delete note", "quiet", true, delete)]
            .into_any()
    };
    (!notes.is_empty()).then(|| {
        vec![section_title("Notes in this game"), fixed_list("rows", notes.iter().map(row))]
            .into_any()
    })
}
