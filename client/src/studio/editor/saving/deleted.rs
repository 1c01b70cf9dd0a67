//! Work on a level that has been deleted meanwhile, which can go on as a new draft.

use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use turnstone_shared::api::{LevelId, NewDraft, PlayerId};
use turnstone_shared::engine::level_file::Source;
use turnstone_shared::games::DEFAULT_GAME;
use wasm_bindgen_futures::spawn_local;

use super::autosave::{Autosave, forget_unsent, unsent_text};
use crate::browser::storage;
use crate::net::{Failure, api};
use crate::pages::redirect;
use crate::studio::editor::Editor;
use crate::studio::editor::document::{any_draft, files};
use crate::studio::editor::parts::{banner, task_button};
use crate::ui::{Icon, Task, live, message};

/// For an editor that was open at the time.
pub fn offer(editor: Editor) -> AnyView {
    let level = editor.autosave().level.clone();
    let game = editor.game.read_value().info.id;
    let cause = RwSignal::new(None);
    spawn_local(async move { _ = cause.try_set(Some(why_missing(&level).await)) });
    live(move || {
        let cause = cause.get()?;
        let autosave = editor.autosave();
        let save = save_button(autosave.level.clone(), game, move || autosave.text());
        Some(banner(cause.to_owned(), vec![save, files::download(editor)]))
    })
}

async fn why_missing(level: &LevelId) -> &'static str {
    let player = api::visitor().await.ok().and_then(|visitor| visitor.player);
    match player.zip(noted_author(level)) {
        Some((player, author)) if player.id != author => {
            "Not saved: another player has signed in. Sign back in and reload this page, \
             or save it as their draft."
        }
        _ => "This level has been deleted, in another tab or on another device.",
    }
}

/// Changes that this browser has kept of a level that the server does not have.
pub struct Orphan {
    level: LevelId,
    text: String,
}

impl Orphan {
    /// To the server, another's draft is as missing as a deleted one, so the browser tells them apart.
    pub fn note_author(level: &LevelId, author: &PlayerId) {
        storage::write(&author_key(level), author);
    }

    pub fn of(level: &LevelId, player: &PlayerId) -> Option<Self> {
        noted_author(level).filter(|author| author == player)?;
        Some(Self { level: level.clone(), text: unsent_text(level)? })
    }

    pub fn page(&self) -> AnyView {
        let text = self.text.clone();
        let save = save_button(self.level.clone(), self.game(), move || text.clone());
        let detail = "This browser still has changes to it that were never saved.";
        message(Icon::WARNING, "This level has been deleted", detail, Some(save))
    }

    fn game(&self) -> &'static str {
        let declared = Source::new(&self.text).ok().and_then(|source| source.declared_game());
        let blank = declared.and_then(|(game, _)| any_draft::blank(&game));
        blank.map_or(DEFAULT_GAME, |blank| blank.game().info.id)
    }
}

fn noted_author(level: &LevelId) -> Option<PlayerId> {
    storage::read(&author_key(level))
}

fn author_key(level: &LevelId) -> String {
    format!("author:{level}")
}

fn save_button(
    level: LevelId,
    game: &'static str,
    text: impl Fn() -> String + Clone + 'static,
) -> AnyView {
    let task = Task::default();
    let saved_at = RwSignal::new(None);
    let save = move || {
        let saving = save_as_new(level.clone(), game, text.clone());
        task.run(async move {
            saved_at.try_set(Some(saving.await?));
            Ok(())
        });
    };
    vec![
        task_button(task, "Save as a new draft", save),
        task.error_message(),
        live(move || saved_at.get().map(redirect)),
    ]
    .into_any()
}

async fn save_as_new(
    deleted: LevelId,
    game: &'static str,
    text: impl Fn() -> String,
) -> Result<Address, Failure> {
    api::ensure_player().await?;
    let draft = api::create_draft(&NewDraft { game: game.to_owned(), text: text() }).await?;
    // The author may have drawn on while that request was under way.
    let latest = text();
    forget_unsent(&deleted, &latest);
    let autosave = Autosave::resume(&draft);
    autosave.save(&latest);
    autosave.settled().await;
    Ok(address::editor(&draft.level.id))
}
