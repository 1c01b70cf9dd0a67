//! Saving a collection as a pack file.

use leptos::prelude::*;
use turnstone_shared::api::CollectionId;

use crate::browser::files;
use crate::net::{Failure, api};
use crate::ui::{dialog_button, form, group, live, paragraph};

const WHAT_IT_HOLDS: &str = "One file holds this pack's levels in order, with their descriptions, \
    credits and solutions. Import it under Create on any Turnstone site.";
const WHICH_VERSIONS: &str = "Levels go as they are published. Your own unpublished ones go as \
    drafts, and any that an admin has hidden are left out.";

#[derive(Clone)]
enum Stage {
    Ready,
    /// With the server's account of what it would cost.
    Spoils(String),
    Saved,
}

pub fn export_button(id: &CollectionId, name: &str) -> AnyView {
    let pack = StoredValue::new((id.clone(), format!("{name}.pack.json")));
    dialog_button("", "Export", move || {
        let stage = RwSignal::new(Stage::Ready);
        let button = move |verb, class, spoil| {
            form(Vec::new(), verb, class, move || export(pack.get_value(), spoil, stage))
        };
        let action = live(move || match stage.get() {
            Stage::Ready => button("Download", "primary", false),
            Stage::Spoils(cost) => {
                let warning = view! { <p class="advisory" role="alert">{cost}</p> };
                (warning, button("Download anyway", "", true)).into_any()
            }
            Stage::Saved => {
                let saved = format!("Downloaded as {}.", pack.read_value().1);
                view! { <p class="advisory" role="status">{saved}</p> }.into_any()
            }
        });
        group(
            "stack",
            vec![paragraph("", WHAT_IT_HOLDS), paragraph("muted", WHICH_VERSIONS), action],
        )
    })
}

async fn export(
    (id, file_name): (CollectionId, String),
    spoil: bool,
    stage: RwSignal<Stage>,
) -> Result<(), Failure> {
    api::ensure_player().await?;
    let next = match api::export_pack(&id, spoil).await {
        Err(Failure::Refused(problem)) if problem.code == "spoiler" => {
            Stage::Spoils(problem.detail)
        }
        file => {
            files::save(&file_name, &file?).map_err(|_| Failure::Unreadable)?;
            Stage::Saved
        }
    };
    stage.try_set(next);
    Ok(())
}
