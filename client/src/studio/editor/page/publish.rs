//! Letting others play: publishing, and playtest links.

use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use turnstone_shared::api::review::Solvability;
use turnstone_shared::api::{PlaytestCode, Publication, PublishRequest, RecordsAtStake};
use turnstone_shared::core::game::GameKind;
use wasm_bindgen_futures::spawn_local;

use super::description::Description;
use super::header;
use crate::games::count_turns;
use crate::net::api;
use crate::studio::analytics::impact;
use crate::studio::editor::Editor;
use crate::studio::editor::parts::{banner, note, row};
use crate::studio::editor::review::ReviewPhase;
use crate::ui::{absolute_url, copy_field, count, dialog, link, live, text_button};

#[derive(Clone)]
enum PublishState {
    Asking,
    Sending,
    Failed(String),
    /// So many players would see their records start afresh.
    ResetsRecords(u32),
    Published(Publication),
    Playtest(PlaytestCode),
}

pub fn publish_dialog(editor: Editor, open: RwSignal<bool>) -> AnyView {
    let description = Description::default();
    // A field that is closed while it has the focus tells nobody that it has changed.
    let on_toggle = move |&is_open: &bool, _: Option<&bool>, _| {
        let level = editor.autosave().level.clone();
        if !is_open && description.unsaved(&level).is_some() {
            description.save_in_background(level);
        }
    };
    Effect::watch(move || open.get(), on_toggle, false);
    dialog("Publish", open, move || content(editor, description))
}

fn content(editor: Editor, description: Description) -> AnyView {
    let state = RwSignal::new(PublishState::Asking);
    live(move || match state.get() {
        PublishState::Asking => untrack(|| form(editor, description, state, None)),
        PublishState::Failed(reason) => untrack(|| form(editor, description, state, Some(reason))),
        PublishState::Sending => vec![note("The server is checking the level…")],
        PublishState::ResetsRecords(winners) => records_warning(editor, state, winners),
        PublishState::Published(Publication { id, revision, par }) => {
            let par = par.map(|par| format!(", with par {par}")).unwrap_or_default();
            let notice = format!("Published as revision {revision}{par}. Anyone here can play it.");
            link_to_share(notice, &address::level(&id))
        }
        PublishState::Playtest(code) => link_to_share(
            "This link plays the level as it is now, unlisted and unranked. \
             My levels shows how its players got on, and their notes."
                .to_owned(),
            &address::playtest(&code),
        ),
    })
}

fn form(
    editor: Editor,
    description: Description,
    state: RwSignal<PublishState>,
    failure: Option<String>,
) -> Vec<AnyView> {
    let is_saved = move || {
        let autosave = editor.autosave();
        async move { autosave.until_saved().await.is_ok() }
    };
    vec![
        view! { <label class="field"><span>"Title"</span>{header::name_input(editor)}</label> }
            .into_any(),
        description.view(editor.autosave().level.clone()),
        live(move || note(proof(editor))),
        impact(&editor.autosave().level, is_saved),
        failure.map(|reason| banner(reason, Vec::new())).into_any(),
        row(vec![
            publish_button(editor, description, state),
            text_button("", "Make a playtest link", move || {
                send(state, Box::pin(playtest(editor, description)))
            }),
        ]),
    ]
}

/// A playtest link needs no proof, so it is offered even when this is not.
fn publish_button(
    editor: Editor,
    description: Description,
    state: RwSignal<PublishState>,
) -> AnyView {
    let is_unwinnable =
        move || matches!(editor.review.study.read().solvability, Some(Solvability::Unsolvable));
    let press = move |_| send(state, Box::pin(publish_or_warn(editor, description)));
    view! { <button type="button" class="button primary" disabled=is_unwinnable on:click=press>"Publish now"</button> }
        .into_any()
}

type Sending = std::pin::Pin<Box<dyn Future<Output = Result<PublishState, String>>>>;

fn send(state: RwSignal<PublishState>, sending: Sending) {
    state.set(PublishState::Sending);
    spawn_local(
        async move { _ = state.try_set(sending.await.unwrap_or_else(PublishState::Failed)) },
    );
}

fn records_warning(editor: Editor, state: RwSignal<PublishState>, winners: u32) -> Vec<AnyView> {
    let warning = format!(
        "This edit may change how the level plays, so its leaderboard starts afresh, and {} who won \
         it will go back to one star. The earlier leaderboard stays on the level's page.",
        count(winners, "player")
    );
    vec![
        banner(warning, Vec::new()),
        row(vec![
            text_button("", "Not now", move || state.set(PublishState::Asking)),
            text_button("primary", "Publish anyway", move || {
                send(state, Box::pin(publish(editor)))
            }),
        ]),
    ]
}

fn proof(editor: Editor) -> String {
    if editor.game.read_value().info.kind == GameKind::Contest {
        return "Players get the level as it is now. Later edits stay in your draft.".to_owned();
    }
    match &editor.review.study.read().solvability {
        Some(Solvability::Solved { turns, .. }) => {
            let length = count_turns(editor.game.read_value().info.id, *turns);
            format!("The solver's win in {length} is the proof.")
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

async fn publish_or_warn(editor: Editor, description: Description) -> Result<PublishState, String> {
    let autosave = editor.autosave();
    autosave.until_saved().await?;
    description.save(&autosave.level).await?;
    match api::records_at_stake(&autosave.level).await? {
        RecordsAtStake { resets: true, winners: winners @ 1.. } => {
            Ok(PublishState::ResetsRecords(winners))
        }
        _ if editor.is_open() => publish(editor).await,
        _ => Ok(PublishState::Asking),
    }
}

async fn publish(editor: Editor) -> Result<PublishState, String> {
    let autosave = editor.autosave();
    autosave.until_saved().await?;
    let solution = editor.is_open().then(|| editor.review.proof()).flatten();
    let request = PublishRequest { solution, version: Some(autosave.version()) };
    Ok(PublishState::Published(api::publish(&autosave.level, &request).await?))
}

async fn playtest(editor: Editor, description: Description) -> Result<PublishState, String> {
    let autosave = editor.autosave();
    autosave.until_saved().await?;
    description.save(&autosave.level).await?;
    Ok(PublishState::Playtest(
        api::create_playtest(&autosave.level, autosave.version()).await?.code,
    ))
}

fn link_to_share(notice: String, page: &Address) -> Vec<AnyView> {
    vec![
        view! { <p role="status">{notice}</p> }.into_any(),
        copy_field("Link", absolute_url(page)),
        row(vec![link("button", None, "My levels", address::my_levels())]),
    ]
}
