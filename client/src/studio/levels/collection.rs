//! Putting levels in order as a pack.

use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use turnstone_shared::api::{CollectionEdit, CollectionId, LevelId, LevelSummary, OwnCollection};

use crate::browser::leaving;
use crate::net::{Failure, api};
use crate::pages::{id_in_address, not_found, redirect};
use crate::studio::ordering::ordered_rows;
use crate::ui::{
    AboutFields, InputKind, dialog_button, form, group, heading, live, menu, page, paragraph,
    text_field, when_loaded,
};

/// As much of any level, the player's own or a public one, as a list of names needs.
#[derive(Clone)]
struct NamedLevel {
    id: LevelId,
    name: String,
}

impl NamedLevel {
    fn of(level: LevelSummary) -> Option<Self> {
        Some(Self { id: level.id.level()?, name: level.name })
    }
}

#[derive(Clone, Copy)]
struct CollectionForm {
    /// The levels that can be added: the player's own, those that they like, and the campaigns'.
    offered: StoredValue<Vec<NamedLevel>>,
    chosen: RwSignal<Vec<LevelId>>,
    /// Setting this leaves the page.
    destination: RwSignal<Option<Address>>,
}

/// Without an id in the address, the collection is a new one.
pub fn edit_collection() -> AnyView {
    let id = id_in_address();
    when_loaded(
        move || load(id.get()),
        |loaded| {
            loaded.as_ref().map_or_else(not_found, |(own, offered)| show(own.as_ref(), offered))
        },
    )
}

/// The collection, unless it is a new one, and the levels to offer. `None` if it is not found.
async fn load(id: String) -> Result<Option<(Option<OwnCollection>, Vec<NamedLevel>)>, Failure> {
    api::ensure_player().await?;
    let own_levels = api::own_levels(None).all().await?.into_iter();
    let mut offered: Vec<_> =
        own_levels.map(|level| NamedLevel { id: level.id, name: level.name }).collect();
    for listing in [api::liked_levels(), api::campaign_levels(None)] {
        offered.extend(listing.all().await?.into_iter().filter_map(NamedLevel::of));
    }
    if id.is_empty() {
        return Ok(Some((None, offered)));
    }
    let id = CollectionId::from(id);
    let all = api::own_collections().all().await?;
    let Some(own) = all.into_iter().find(|own| own.id == id) else { return Ok(None) };
    offered.extend(api::collection(&id).await?.levels.into_iter().filter_map(NamedLevel::of));
    Ok(Some((Some(own), offered)))
}

fn show(own: Option<&OwnCollection>, offered: &[NamedLevel]) -> AnyView {
    let editing = CollectionForm {
        offered: StoredValue::new(offered.to_vec()),
        chosen: RwSignal::new(own.map(|own| own.levels.clone()).unwrap_or_default()),
        destination: RwSignal::new(None),
    };
    let name = RwSignal::new(own.map(|own| own.name.clone()).unwrap_or_default());
    let about = own.map_or_else(
        || AboutFields::new("", &[]),
        |own| AboutFields::new(&own.description, &own.tags),
    );
    let fields = vec![
        text_field("Name", InputKind::Text, name),
        about.view(),
        live(move || editing.rows()),
        live(move || editing.picker()),
    ];
    let id = own.map(|own| own.id.clone());
    let typed = move || (name.get_untracked(), about.typed(), editing.chosen.get_untracked());
    let stored = typed();
    leaving::ask_while(move || typed() != stored);
    let submit = move || {
        let (name, about, levels) = typed();
        let description = Some(about.description);
        editing
            .save(id.clone(), CollectionEdit { name, description, tags: Some(about.tags), levels })
    };
    let title = if own.is_some() { "Arrange" } else { "New pack" };
    let mut content = vec![
        heading(title, "Others see its drafts only once you publish them.", None),
        group("card padded", vec![form(fields, "Save", "primary", submit)]),
        live(move || editing.destination.get().map(redirect).into_any()),
    ];
    if let Some(id) = own.map(|own| own.id.clone()) {
        content.push(dialog_button("danger", "Delete pack", move || editing.deletion(id.clone())));
    }
    page(Some(title), group("narrow stack", content))
}

impl CollectionForm {
    fn rows(self) -> AnyView {
        if self.chosen.read().is_empty() {
            return paragraph("muted", "It has no levels yet. Add the first from the list below.");
        }
        let offered = self.offered.read_value();
        ordered_rows(self.chosen, |id| {
            let level = offered.iter().find(|level| level.id == *id);
            level.map_or("Out of sight", |level| &level.name).to_owned()
        })
    }

    fn picker(self) -> AnyView {
        let offered = self.offered.read_value();
        let chosen = self.chosen.read();
        let mut options = vec![("", "Add a level…")];
        for NamedLevel { id, name } in offered.iter() {
            if !chosen.contains(id) && options.iter().all(|option| option.0 != id.as_str()) {
                options.push((id.as_str(), name));
            }
        }
        let add = move |id: String| self.chosen.write().extend((!id.is_empty()).then(|| id.into()));
        menu("Add a level", &options, "", Box::new(add))
    }

    async fn save(self, id: Option<CollectionId>, edit: CollectionEdit) -> Result<(), Failure> {
        let saved = match id {
            None => api::create_collection(&edit).await?,
            Some(id) => api::edit_collection(&id, &edit).await?,
        };
        self.destination.try_set(Some(address::pack_overview(&saved.id)));
        Ok(())
    }

    fn deletion(self, id: CollectionId) -> AnyView {
        let warning =
            paragraph("", "Its links will stop working, and its group will end. Its levels stay.");
        form(vec![warning], "Delete for good", "danger", move || {
            let id = id.clone();
            async move {
                api::delete_collection(&id).await?;
                self.destination.try_set(Some(address::my_levels()));
                Ok(())
            }
        })
    }
}
