//! The editor's page: tools, board and panel.

use std::time::Duration;

use leptos::prelude::*;

use super::document::{Pace, Reading};
use super::panel::{self, Tab};
use super::parts::banner;
use super::{Editor, canvas, files, header, keys, palette, saving};
use crate::ui::{live, text_button};

const NEWS_LASTS: Duration = Duration::from_secs(5);

pub fn workbench(editor: Editor) -> AnyView {
    keys::listen(editor);
    files::listen(editor);
    // Until the first check, the sheet is a stand-in.
    let is_loading = move || editor.review.schema.read().is_null();
    view! {
        <main class="editor" aria-busy=move || is_loading().to_string()>
            {header::header(editor)}
            {header::launchers(editor)}
            {palette::palette(editor)}
            <div class="easel">
                <div class="easel-bar">{palette::layers(editor)}{panel::summary(editor)}</div>
                {live(move || saving::trouble(editor))}
                {unreadable(editor)}
                <div class=format!("arena {}", editor.game.read_value().info.id)>
                    {canvas::canvas(editor)}
                </div>
                <div class="notices" role="status">{live(move || news(editor))}</div>
                <p class="tool-help">{move || palette::help(editor)}</p>
            </div>
            {panel::tabs(editor)}
            {panel::panel(editor)}
            <p class="unseen" role="status">{editor.surface.announcement}</p>
        </main>
    }
    .into_any()
}

fn news(editor: Editor) -> Option<AnyView> {
    let news = editor.news.get()?;
    let timer = set_timeout_with_handle(move || _ = editor.news.try_set(None), NEWS_LASTS).ok();
    on_cleanup(move || timer.iter().for_each(TimeoutHandle::clear));
    Some(view! { <p class="notice">{news}</p> }.into_any())
}

fn unreadable(editor: Editor) -> AnyView {
    let document = editor.document;
    // It stays as it is while a keystroke is being read, so that it does not flicker.
    let is_partial = Memo::new(move |was: Option<&bool>| match document.reading.get() {
        Reading::Pending => was == Some(&true),
        reading => reading == Reading::Partial,
    });
    live(move || {
        is_partial.get().then(|| {
            banner(
                "Part of the source cannot be read, so the board is locked.".to_owned(),
                vec![
                    text_button("", "Mend the source", move || editor.panel.show(Tab::Source)),
                    text_button("", "Keep only what is drawn", move || {
                        document.set_sheet(document.sheet_now(), Pace::Step);
                    }),
                ],
            )
        })
    })
}
