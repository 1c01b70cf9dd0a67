//! The level editor, for every game. A game supplies [`Tools`](crate::kit::tools::Tools), and a
//! line in [`document::any_draft`].

mod arranging;
mod document;
mod drawing;
mod history;
mod page;
mod panel;
mod parts;
mod review;
mod saving;
mod state;
mod test_game;

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{Draft, LevelId, NewDraft};
use turnstone_shared::engine::level_file::indent;

use self::document::any_draft;
pub(super) use self::review::Worker;
use self::saving::deleted::Orphan;
use self::state::Editor;
use crate::net::{Failure, api};
use crate::pages::{id_in_address, not_found, redirect};
use crate::ui::{set_title, when_loaded};

/// Makes a draft for the game in the address, and goes to it.
pub fn new_level() -> AnyView {
    let game = id_in_address();
    when_loaded(
        move || create(game.get()),
        |id| id.as_ref().map_or_else(not_found, |id| redirect(address::editor(id))),
    )
}

async fn create(game: String) -> Result<Option<LevelId>, Failure> {
    let Some(blank) = any_draft::blank(&game) else { return Ok(None) };
    api::ensure_player().await?;
    let draft = NewDraft { game, text: indent(blank.write().get()) };
    Ok(Some(api::create_draft(&draft).await?.level.id))
}

pub fn edit_level() -> AnyView {
    let id = id_in_address();
    when_loaded(
        move || load(id.get().into()),
        |found| match found {
            Found::Draft(draft) => show(draft),
            Found::Orphan(orphan) => orphan.page(),
        },
    )
}

enum Found {
    Draft(Box<Draft>),
    Orphan(Orphan),
}

async fn load(id: LevelId) -> Result<Found, Failure> {
    let player = api::visitor().await?.player.map(|player| player.id);
    match api::draft(&id).await {
        Err(failure) if failure.is_not_found() => {
            player.and_then(|player| Orphan::of(&id, &player)).map(Found::Orphan).ok_or(failure)
        }
        answer => {
            let draft = answer?;
            player.inspect(|author| Orphan::note_author(&id, author));
            Ok(Found::Draft(Box::new(draft)))
        }
    }
}

fn show(draft: &Draft) -> AnyView {
    let Some(blank) = any_draft::blank(&draft.level.game) else { return not_found() };
    let editor = Editor::open(draft, blank);
    saving::follow(editor);
    Effect::new(move || set_title(Some(editor.document.draft().name())));
    page::page(editor)
}
