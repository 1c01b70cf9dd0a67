//! Letting others play: publishing, and playtest links.

use leptos::prelude::*;
use turnstone_shared::api::{Publication, PublishRequest};
use turnstone_shared::game::GameKind;
use turnstone_shared::review::Solvability;
use wasm_bindgen_futures::spawn_local;

use super::api::{self, explain};
use super::parts::{banner, note, row};
use super::review::Phase;
use super::{Editor, header};
use crate::studio::analytics::impact;
use crate::ui::{copy_field, count, live, site_address, text_button};

#[derive(Clone)]
enum Progress {
    Asking,
    Sending,
    Failed(String),
    Published(Publication),
    Playtest(String),
}

pub fn sheet(editor: Editor) -> AnyView {
    let progress = RwSignal::new(Progress::Asking);
    live(move || match progress.get() {
        Progress::Asking => untrack(|| form(editor, progress, None)),
        Progress::Failed(reason) => untrack(|| form(editor, progress, Some(reason))),
        Progress::Sending => vec![note("The server is checking the level…")],
        Progress::Published(Publication { id, revision, par }) => {
            let par = par.map(|par| format!(", with par {par}")).unwrap_or_default();
            let news = format!("Published as revision {revision}{par}. Anyone here can play it.");
            link(news, &format!("/levels/{id}"))
        }
        Progress::Playtest(code) => link(
            "This link plays the level as it is now, unlisted and unranked. \
             My levels shows how its players got on."
                .to_owned(),
            &format!("/playtests/{code}"),
        ),
    })
}

fn form(editor: Editor, progress: RwSignal<Progress>, failure: Option<String>) -> Vec<AnyView> {
    let saver = editor.saver();
    let send = move |request: fn(Editor) -> Sending| {
        let sending = request(editor);
        progress.set(Progress::Sending);
        spawn_local(
            async move { _ = progress.try_set(sending.await.unwrap_or_else(Progress::Failed)) },
        );
    };
    vec![
        view! { <label class="field"><span>"Title"</span>{header::name_input(editor)}</label> }
            .into_any(),
        live(move || note(proof(editor))),
        impact(&saver.id.clone(), async move { saver.settle().await.is_ok() }),
        failure.map(|reason| banner(reason, Vec::new())).into_any(),
        row(vec![
            text_button("primary", "Publish now", move || send(|editor| Box::pin(publish(editor)))),
            text_button("", "Make a playtest link", move || {
                send(|editor| Box::pin(playtest(editor)))
            }),
        ]),
    ]
}

type Sending = std::pin::Pin<Box<dyn Future<Output = Result<Progress, String>>>>;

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
        _ if matches!(editor.review.phase.get(), Phase::Stopped | Phase::Done) => {
            "The solver has no win, so the proof must be yours: win the level in Test.".into()
        }
        _ => "The solver is looking for a win. One of your own in Test will do too.".into(),
    }
}

async fn publish(editor: Editor) -> Result<Progress, String> {
    let saver = editor.saver();
    saver.settle().await?;
    let solution = editor.is_open().then(|| editor.review.proof()).flatten();
    let request = PublishRequest { solution, version: Some(saver.version()) };
    api::publish(&saver.id, &request).await.map(Progress::Published).map_err(explain)
}

async fn playtest(editor: Editor) -> Result<Progress, String> {
    let saver = editor.saver();
    saver.settle().await?;
    Ok(Progress::Playtest(api::playtest(&saver.id).await.map_err(explain)?.code))
}

fn link(news: String, path: &str) -> Vec<AnyView> {
    vec![
        view! { <p role="status">{news}</p> }.into_any(),
        copy_field("Link", site_address(path)),
        row(vec![view! { <a class="button" href="/studio">"My levels"</a> }.into_any()]),
    ]
}
