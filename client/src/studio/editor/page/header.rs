//! The bar above the board, and the two buttons that lead out of the editor.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::core::limits::NAME_CHARS;

use super::publish;
use crate::studio::editor::document::{ParseState, UndoMode};
use crate::studio::editor::drawing::keys;
use crate::studio::editor::{Editor, history, panel, saving};
use crate::ui::{Icon, dialog, icon_button, icon_link, live, text_button};

pub fn header(editor: Editor) -> AnyView {
    let document = editor.document;
    let can_undo = Signal::derive(move || document.can_undo());
    let can_redo = Signal::derive(move || document.can_redo());
    let content = vec![
        icon_link(Icon::BACK, "My levels", address::my_levels()),
        name_input(editor),
        live(move || saving::mark(editor)),
        panel::generate_button(editor),
        history::button(editor),
        icon_button(Icon::UNDO, "Undo", "quiet", can_undo, move || document.undo()),
        icon_button(Icon::REDO, "Redo", "quiet", can_redo, move || document.redo()),
        icon_button(Icon::HELP, "Keys", "quiet keys-button", true, move || {
            editor.shows_keys.set(true)
        }),
        dialog("Keys", editor.shows_keys, keys::list),
    ];
    view! { <header class="editor-header"><h1 class="unseen">"Level editor"</h1>{content}</header> }
        .into_any()
}

pub fn name_input(editor: Editor) -> AnyView {
    let rename = move |event| {
        let name = event_target_value(&event).replace(char::is_control, " ");
        editor.set_field("/name", Some(name.into()), UndoMode::Typing);
    };
    let select_all =
        |event: web_sys::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
    view! {
        <input
            class="input level-name"
            aria-label="Title"
            readonly=move || editor.document.parse_state.get() != ParseState::Whole
            maxlength=NAME_CHARS.to_string()
            prop:value=move || editor.document.draft().name().to_owned()
            on:focus=select_all
            on:input=rename
        />
    }
    .into_any()
}

fn test_button(editor: Editor) -> AnyView {
    let is_dimmed = move || editor.test_game.request.is_pending().then_some("true");
    view! { <button type="button" class="button" aria-disabled=is_dimmed on:click=move |_| editor.test()>"Test"</button> }
        .into_any()
}

pub fn test_and_publish(editor: Editor) -> AnyView {
    let publishes = RwSignal::new(false);
    let content = vec![
        test_button(editor),
        text_button("primary", "Publish", move || publishes.set(editor.admits_play())),
        publish::publish_dialog(editor, publishes),
    ];
    view! { <div class="launchers">{content}</div> }.into_any()
}
