//! The level editor, for every game. A game supplies [`Tools`], and a line in [`sheet`].

mod api;
mod browser;
mod canvas;
mod document;
mod drag;
mod files;
mod generator;
mod hand;
mod header;
mod keys;
mod palette;
mod panel;
mod parts;
mod pieces;
mod publish;
mod review;
mod rows;
mod saver;
mod saving;
mod schema;
mod screening;
mod sheet;
mod state;
mod tools;
mod workbench;
mod worker;

use leptos::prelude::*;
use turnstone_shared::api::Draft;
use turnstone_shared::level_file::indent;

pub use self::rows::Rows;
use self::state::Editor;
pub(crate) use self::tools::relocate_pieces;
pub use self::tools::{Relocation, Stroke, Tool, Tools, clearing, cropping};
use crate::net::{Failure, routes};
use crate::pages::{id_in_address, not_found, redirect};
use crate::ui::{live, set_title, when_loaded};

/// Makes a draft for the game in the address, and goes to it.
pub fn new_level() -> AnyView {
    let game = id_in_address();
    when_loaded(
        move || create(game.get()),
        |id| id.as_ref().map_or_else(not_found, |id| redirect(format!("/studio/levels/{id}"))),
    )
}

async fn create(game: String) -> Result<Option<String>, Failure> {
    let Some(blank) = sheet::blank(&game) else { return Ok(None) };
    routes::ensure_player().await?;
    Ok(Some(api::create(&game, indent(blank.write().get())).await?.level.id))
}

pub fn edit_level() -> AnyView {
    let id = id_in_address();
    when_loaded(move || load(id.get()), show)
}

async fn load(id: String) -> Result<Draft, Failure> {
    api::draft(&id).await
}

fn show(draft: &Draft) -> AnyView {
    let Some(blank) = sheet::blank(&draft.level.game) else { return not_found() };
    let editor = Editor::open(draft, blank);
    saving::follow(editor);
    Effect::new(move || set_title(Some(editor.document.sheet().name())));
    live(move || {
        let screening = editor.screening.get();
        untrack(|| {
            let screen = screening.and_then(|screening| screening::screening(editor, screening));
            screen.unwrap_or_else(|| workbench::workbench(editor))
        })
    })
}
