//! What a draft would make of the attempts that are stored for its level.

use leptos::prelude::*;
use turnstone_shared::api::{Example, Impact, LevelId};

use super::example_link;
use crate::net::api;
use crate::ui::{Task, count, group, live, paragraph};

const EXAMPLES_LISTED: usize = 20;

/// Asks once `saved` says that the server has the draft. Shows nothing if nobody has played.
pub fn impact(level: &LevelId, saved: impl Future<Output = bool> + 'static) -> AnyView {
    let task = Task::default();
    let found = RwSignal::new(Impact::default());
    let level = level.clone();
    task.run(async move {
        if saved.await {
            found.try_set(api::draft_impact(&level).await?);
        }
        Ok(())
    });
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
    vec![findings, task.error_message()].into_any()
}

fn changes(examples: &[Example], summary: &str) -> AnyView {
    let links = (1..)
        .zip(examples)
        .take(EXAMPLES_LISTED)
        .map(|(number, example)| example_link(&format!("Replay {number}"), example));
    vec![paragraph("", summary), group("row", links.collect())].into_any()
}
