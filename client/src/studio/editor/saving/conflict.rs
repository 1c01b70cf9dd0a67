//! The choice that the author has when two versions of a draft meet.

use leptos::prelude::*;
use turnstone_shared::api::NewDraft;

use crate::net::{Failure, api};
use crate::studio::editor::Editor;
use crate::studio::editor::document::UndoMode;
use crate::studio::editor::parts::{banner, task_button};
use crate::ui::Task;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Keep {
    Mine,
    Theirs,
    Both,
}

pub fn choices(editor: Editor) -> AnyView {
    // One task for all three, since a second choice would act on what the first has left.
    let task = Task::default();
    let choice = |label, keep| task_button(task, label, move || task.run(resolve(editor, keep)));
    banner(
        "This draft was also changed in another tab or on another device.".to_owned(),
        vec![
            choice("Keep both", Keep::Both),
            choice("Keep this one", Keep::Mine),
            choice("Load the other", Keep::Theirs),
            task.error_message(),
        ],
    )
}

/// Whichever version is not kept is one Undo away.
async fn resolve(editor: Editor, keep: Keep) -> Result<(), Failure> {
    let autosave = editor.autosave();
    let Some(theirs) = editor.autosave().fetch().await? else { return Ok(()) };
    let mine = autosave.text();
    if keep == Keep::Both {
        api::create_draft(&NewDraft { game: theirs.level.game.clone(), text: mine.clone() })
            .await?;
    }
    let kept = if keep == Keep::Mine { &mine } else { &theirs.text };
    autosave.rebase(&theirs, kept);
    if editor.is_open() {
        editor.document.set_text(&theirs.text, UndoMode::Separate);
        editor.document.set_text(kept, UndoMode::Separate);
        if keep == Keep::Both {
            editor.notify("Your version is now a draft of its own, in My levels.");
        }
    }
    Ok(())
}
