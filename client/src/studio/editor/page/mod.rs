//! The editor's page: tools, board and panel.

mod description;
mod header;
pub mod preview;
mod publish;

use std::time::Duration;

use leptos::prelude::*;

use super::arranging::{bar, clipboard};
use super::document::{ParseState, UndoMode, files};
use super::drawing::{canvas, keys, palette};
use super::panel::{self, Tab};
use super::parts::banner;
use super::{Editor, saving};
use crate::ui::{live, text_button};

const NOTICE_LASTS: Duration = Duration::from_secs(5);

/// The board and its tools, or a preview while one is open.
pub fn page(editor: Editor) -> AnyView {
    live(move || {
        let open = editor.preview.get();
        untrack(|| {
            open.and_then(|open| preview::page(editor, &open))
                .unwrap_or_else(|| drawing_page(editor))
        })
    })
}

fn drawing_page(editor: Editor) -> AnyView {
    keys::listen(editor);
    files::listen(editor);
    clipboard::listen(editor);
    // Until the first check, the draft is a stand-in.
    let is_loading = move || editor.review.schema.read().is_null();
    view! {
        <main class="editor" aria-busy=move || is_loading().to_string()>
            {header::header(editor)}
            {header::test_and_publish(editor)}
            {palette::palette(editor)}
            <div class="easel">
                <div class="easel-bar">{palette::layers(editor)}{panel::summary(editor)}</div>
                {saving::problem_banner(editor)}
                <div class="editor-banner">{editor.test_game.request.error_message()}</div>
                {unreadable(editor)}
                <div class=format!("arena {}", editor.game.read_value().info.id)>
                    {canvas::canvas(editor)}
                </div>
                <div class="notices" role="status">{live(move || notice(editor))}</div>
                {bar::bar(editor)}
                <p class="tool-help">{move || palette::help(editor)}</p>
            </div>
            {panel::tabs(editor)}
            {panel::panel(editor)}
            <p class="unseen" role="status">{editor.stage.announcement}</p>
        </main>
    }
    .into_any()
}

fn notice(editor: Editor) -> Option<AnyView> {
    let notice = editor.notice.get()?;
    let timer = set_timeout_with_handle(move || _ = editor.notice.try_set(None), NOTICE_LASTS).ok();
    on_cleanup(move || timer.iter().for_each(TimeoutHandle::clear));
    Some(view! { <p class="notice">{notice}</p> }.into_any())
}

fn unreadable(editor: Editor) -> AnyView {
    let document = editor.document;
    // It stays as it is while a keystroke is being read, so that it does not flicker.
    let is_partial = Memo::new(move |was: Option<&bool>| match document.parse_state.get() {
        ParseState::Pending => was == Some(&true),
        parse_state => parse_state == ParseState::Partial,
    });
    live(move || {
        is_partial.get().then(|| {
            banner(
                "The board cannot show all of the source, so it is locked.".to_owned(),
                vec![
                    text_button("", "Mend the source", move || editor.panel.show(Tab::Source)),
                    text_button("", "Keep only what is drawn", move || {
                        document.set_draft(document.draft_now(), UndoMode::Separate);
                    }),
                ],
            )
        })
    })
}
