//! A pack's page for its owner: its levels, its shape, and the ways to share it.

mod figures;
mod group;
mod sharing;
mod study;

use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use turnstone_client_logic::query::Query;
use turnstone_shared::api::{CollectionId, LevelId, OverviewLevel, PackOverview, Stage};

pub use self::group::group_page;
use super::analytics::funnel;
use super::levels::notes::notes_link;
use super::levels::{manage, state_badge, thumbnail};
use crate::net::{Failure, api};
use crate::pages::{export_button, id_in_address};
use crate::ui::{
    Icon, Latest, badge, count, dialog_button, empty, fixed_list, group, heading, link, live, page,
    paragraph, section_title, when_loaded,
};

/// The pack as it was last fetched.
#[derive(Clone, Copy)]
struct OpenPack {
    overview: RwSignal<PackOverview>,
    /// Has it fetched again.
    changed: Trigger,
}

impl OpenPack {
    fn id(self) -> CollectionId {
        self.overview.read_untracked().pack.id.clone()
    }
}

pub fn overview() -> AnyView {
    let id = id_in_address();
    when_loaded(move || load(id.get().into()), |(overview, stages)| show(overview, stages))
}

async fn load(id: CollectionId) -> Result<(PackOverview, Vec<Stage>), Failure> {
    Ok((api::pack_overview(&id).await?, api::pack_funnel(&id).first_page().await?))
}

fn show(overview: &PackOverview, stages: &[Stage]) -> AnyView {
    let pack = OpenPack { overview: RwSignal::new(overview.clone()), changed: Trigger::new() };
    let id = &overview.pack.id;
    let ways = vec![
        link("button", None, "View", address::collection(id)),
        link("button", Some(Icon::PENCIL), "Arrange", address::collection_editor(id)),
        export_button(id, &overview.pack.name),
    ];
    let under = format!("A pack of {}", count(overview.levels.len(), "level"));
    let mut content = vec![
        heading(&overview.pack.name, &under, Some(group("campaign-totals", ways))),
        follow(pack),
    ];
    if overview.levels.is_empty() {
        let none = empty("It has no levels yet.").then("Add some", address::collection_editor(id));
        content.push(none.view());
    } else {
        content.extend([
            sharing::cards(pack),
            section_title("Its shape"),
            figures::cards(&overview.levels),
            section_title("How far players and testers get"),
            funnel(stages, &|level| page_of(level, overview)),
            section_title("Levels"),
            live(move || levels(pack)),
        ]);
    }
    page(Some(&overview.pack.name), content.into_any())
}

/// Fetches the pack again after each change, and says so if that fails.
fn follow(pack: OpenPack) -> AnyView {
    let fetching = Latest::default();
    let fetch = move || {
        let id = pack.id();
        async move { api::pack_overview(&id).await }
    };
    let refetch = move |(): &(), _: Option<&()>, _: Option<()>| {
        fetching.load(fetch, move |overview| pack.overview.set(overview));
    };
    Effect::watch(move || pack.changed.track(), refetch, false);
    fetching.error_message()
}

/// Only its author may study a level.
fn page_of(id: &LevelId, overview: &PackOverview) -> Address {
    if overview.levels.iter().any(|level| level.id == *id && level.draft.is_some()) {
        address::insights(id, &Query::new())
    } else {
        address::level(id)
    }
}

/// Such as `3. The vault`.
fn numbered(index: usize, level: &OverviewLevel) -> String {
    format!("{}. {}", index + 1, level.name().unwrap_or("Out of sight"))
}

fn levels(pack: OpenPack) -> AnyView {
    let levels = pack.overview.get().levels.into_iter().enumerate();
    untrack(|| fixed_list("rows", levels.map(|(index, level)| row(index, level, pack.changed))))
}

fn row(index: usize, level: OverviewLevel, changed: Trigger) -> AnyView {
    let name = paragraph("strong", &numbered(index, &level));
    let (picture, state, buttons) = match (level.draft, level.public) {
        (Some(draft), _) => {
            let picture = thumbnail(&draft.game, draft.picture.as_ref());
            let state = state_badge(&draft);
            let edit = link("button", None, "Edit", address::editor(&draft.id));
            let notes = (draft.notes.total > 0).then(|| notes_link(Some(&draft.id), draft.notes));
            let manage =
                dialog_button("", "Manage", move || manage::dialog_content(&draft, changed));
            (picture, state, vec![notes.into_any(), edit, manage])
        }
        (None, Some(public)) => {
            let whose = public.credit.map(|credit| format!("By {}", credit.author.name));
            (
                thumbnail(&public.game, Some(&public.picture)),
                badge("", whose.as_deref().unwrap_or("From a campaign")),
                vec![link("button", None, "View", address::level(&level.id))],
            )
        }
        (None, None) => {
            (thumbnail("", None), badge("bad", "Its author or an admin took it back"), Vec::new())
        }
    };
    vec![picture, group("grow", vec![name, state]), group("row", buttons)].into_any()
}
