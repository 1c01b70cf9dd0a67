//! What a draft would make of the attempts that are stored for its level.

use leptos::prelude::*;
use turnstone_client_logic::address::{self, ReplayPosition};
use turnstone_shared::api::{Example, Impact, LevelId};

use crate::net::api;
use crate::ui::{Icon, Latest, count, group, live, paragraph};

const EXAMPLES_LISTED: usize = 20;

/// Asks once `saved` says that the server has the draft. Shows nothing if nobody has played.
pub fn impact<F: Future<Output = bool> + 'static>(
    level: &LevelId,
    saved: impl Fn() -> F + 'static,
) -> AnyView {
    let asking = Latest::default();
    let found = RwSignal::new(Impact::default());
    let level = level.clone();
    let request = move || {
        let level = level.clone();
        let saved = saved();
        async move { if saved.await { api::draft_impact(&level).await } else { Ok(Impact::default()) } }
    };
    asking.load(request, move |answer| found.set(answer));
    let findings = live(move || match &*found.read() {
        Impact { wins: 0, losses: 0, .. } => ().into_any(),
        Impact { wins, losses, broken, now_won } => {
            let parts = vec![
                paragraph("name", "What this does to stored attempts"),
                changes(
                    broken,
                    &format!("{} of {} would break.", broken.len(), count(*wins, "win")),
                ),
                changes(
                    now_won,
                    &format!(
                        "{} of {} would now win.",
                        now_won.len(),
                        count(*losses, "lost attempt")
                    ),
                ),
            ];
            group("examples", parts)
        }
    });
    vec![findings, asking.error_message()].into_any()
}

fn changes(examples: &[Example], summary: &str) -> AnyView {
    let links = (1..)
        .zip(examples)
        .take(EXAMPLES_LISTED)
        .map(|(number, example)| replay_link(number, example));
    vec![paragraph("", summary), group("row", links.collect())].into_any()
}

/// It opens in a tab of its own, so that the editor stays as it is, with these findings.
fn replay_link(number: u32, Example { replay, action }: &Example) -> AnyView {
    let address = address::replay_at(replay, ReplayPosition::after(*action));
    view! {
        <a class="button quiet" href=address.to_string() target="_blank" title="Opens in a new tab">
            {Icon::PLAY.view()}
            {format!("Replay {number}")}
        </a>
    }
    .into_any()
}
