//! Letting others play: publishing, and playtest links.

use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use turnstone_shared::api::review::Solvability;
use turnstone_shared::api::{PlaytestCode, Publication, PublishRequest};
use turnstone_shared::core::game::GameKind;
use wasm_bindgen_futures::spawn_local;

use super::header;
use crate::net::api;
use crate::studio::analytics::impact;
use crate::studio::editor::Editor;
use crate::studio::editor::parts::{banner, note, row};
use crate::studio::editor::review::ReviewPhase;
use crate::ui::{absolute_url, copy_field, count, link, live, text_button};

#[derive(Clone)]
enum PublishState {
    Asking,
    Sending,
    Failed(String),
    Published(Publication),
    Playtest(PlaytestCode),
}

pub fn dialog_content(editor: Editor) -> AnyView {
    let state = RwSignal::new(PublishState::Asking);
    live(move || match state.get() {
        PublishState::Asking => untrack(|| form(editor, state, None)),
        PublishState::Failed(reason) => untrack(|| form(editor, state, Some(reason))),
        PublishState::Sending => vec![note("The server is checking the level…")],
        PublishState::Published(Publication { id, revision, par }) => {
            let par = par.map(|par| format!(", with par {par}")).unwrap_or_default();
            let notice = format!("Published as revision {revision}{par}. Anyone here can play it.");
            link_to_share(notice, &address::level(&id))
        }
        PublishState::Playtest(code) => link_to_share(
            "This link plays the level as it is now, unlisted and unranked. \
             My levels shows how its players got on."
                .to_owned(),
            &address::playtest(&code),
        ),
    })
}

fn form(editor: Editor, state: RwSignal<PublishState>, failure: Option<String>) -> Vec<AnyView> {
    let autosave = editor.autosave();
    let send = move |request: fn(Editor) -> Sending| {
        let sending = request(editor);
        state.set(PublishState::Sending);
        spawn_local(async move {
            _ = state.try_set(sending.await.unwrap_or_else(PublishState::Failed))
        });
    };
    vec![
        view! { <label class="field"><span>"Title"</span>{header::name_input(editor)}</label> }
            .into_any(),
        live(move || note(proof(editor))),
        impact(&autosave.level.clone(), async move { autosave.until_saved().await.is_ok() }),
        failure.map(|reason| banner(reason, Vec::new())).into_any(),
        row(vec![
            text_button("primary", "Publish now", move || send(|editor| Box::pin(publish(editor)))),
            text_button("", "Make a playtest link", move || {
                send(|editor| Box::pin(playtest(editor)))
            }),
        ]),
    ]
}

type Sending = std::pin::Pin<Box<dyn Future<Output = Result<PublishState, String>>>>;

fn proof(editor: Editor) -> String {
    if editor.game.read_value().info.kind == GameKind::Contest {
        return "Players get the level as it is now. Later edits stay in your draft.".to_owned();
    }
    match &editor.review.study.read().solvability {
        Some(Solvability::Solved { turns, .. }) => {
            format!("The solver's win in {} is the proof.", count(*turns, "turn"))
        }
        Some(Solvability::Unsolvable) => {
            "This level cannot be won, so it cannot be published.".into()
        }
        _ if matches!(editor.review.phase.get(), ReviewPhase::Stopped | ReviewPhase::Done) => {
            "The solver has no win, so the proof must be yours: win the level in Test.".into()
        }
        _ => "The solver is looking for a win. One of your own in Test will do too.".into(),
    }
}

async fn publish(editor: Editor) -> Result<PublishState, String> {
    let autosave = editor.autosave();
    autosave.until_saved().await?;
    let solution = editor.is_open().then(|| editor.review.proof()).flatten();
    let request = PublishRequest { solution, version: Some(autosave.version()) };
    Ok(PublishState::Published(api::publish(&autosave.level, &request).await?))
}

async fn playtest(editor: Editor) -> Result<PublishState, String> {
    let autosave = editor.autosave();
    autosave.until_saved().await?;
    Ok(PublishState::Playtest(api::create_playtest(&autosave.level).await?.code))
}

fn link_to_share(notice: String, page: &Address) -> Vec<AnyView> {
    vec![
        view! { <p role="status">{notice}</p> }.into_any(),
        copy_field("Link", absolute_url(page)),
        row(vec![link("button", None, "My levels", address::my_levels())]),
    ]
}
