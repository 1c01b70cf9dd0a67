//! Putting levels in order as a collection.

use leptos::prelude::*;
use turnstone_shared::api::{Collection, CollectionEdit, OwnCollection};

use crate::net::http::{Empty, Method, get, post, put, send};
use crate::net::{Failure, routes};
use crate::pages::{id_in_address, not_found, redirect};
use crate::ui::{
    Entry, Icon, copy_field, dialog_button, fixed_list, form, group, heading, icon_button, live,
    menu, page, paragraph, site_address, text_field, when_loaded,
};

/// As much of any level, the player's own or a public one, as a list of names needs.
#[derive(Clone, serde::Deserialize)]
struct Named {
    id: String,
    name: String,
}

#[derive(Clone, Copy)]
struct Arranging {
    /// The levels that can be added: the player's own, those that they like, and the campaigns'.
    offered: StoredValue<Vec<Named>>,
    chosen: RwSignal<Vec<String>>,
    /// Setting this leaves the page.
    destination: RwSignal<Option<String>>,
}

/// Without an id in the address, the collection is a new one.
pub fn edit_collection() -> AnyView {
    let id = id_in_address();
    when_loaded(
        move || load(id.get()),
        |loaded| loaded.as_ref().map_or_else(not_found, |(own, offered)| show(own, offered)),
    )
}

async fn load(id: String) -> Result<Option<(OwnCollection, Vec<Named>)>, Failure> {
    routes::ensure_player().await?;
    let mut offered: Vec<Named> = Vec::new();
    for path in ["/drafts?", "/levels?shelf=liked&", "/levels?source=campaign&"] {
        offered.extend(routes::every_page(path).await?);
    }
    if id.is_empty() {
        return Ok(Some((OwnCollection { id, name: String::new(), levels: Vec::new() }, offered)));
    }
    let all: Vec<OwnCollection> = routes::every_page("/collections?").await?;
    let Some(own) = all.into_iter().find(|own| own.id == id) else { return Ok(None) };
    let shown = get::<Collection>(&format!("/collections/{id}")).await?.levels;
    offered.extend(shown.into_iter().map(|level| Named { id: level.id, name: level.name }));
    Ok(Some((own, offered)))
}

fn show(own: &OwnCollection, offered: &[Named]) -> AnyView {
    let arranging = Arranging {
        offered: StoredValue::new(offered.to_vec()),
        chosen: RwSignal::new(own.levels.clone()),
        destination: RwSignal::new(None),
    };
    let (id, name) = (own.id.clone(), RwSignal::new(own.name.clone()));
    let fields = vec![
        text_field("Name", Entry::Text, name),
        live(move || arranging.rows()),
        live(move || arranging.picker()),
    ];
    let submit = move || {
        let edit =
            CollectionEdit { name: name.get_untracked(), levels: arranging.chosen.get_untracked() };
        arranging.save(id.clone(), edit)
    };
    let title = if own.id.is_empty() { "New collection" } else { "Arrange" };
    let mut content = vec![
        heading(title, "Others see its drafts only once you publish them.", None),
        group("card padded", vec![form(fields, "Save", "primary", submit)]),
        live(move || arranging.destination.get().map(redirect).into_any()),
    ];
    if !own.id.is_empty() {
        let path = format!("/collections/{}", own.id);
        content.push(copy_field("Link to the collection", site_address(&path)));
        content.push(dialog_button("danger", "Delete collection", move || {
            arranging.deletion(path.clone())
        }));
    }
    page(Some(title), group("narrow stack", content))
}

impl Arranging {
    fn rows(self) -> AnyView {
        let count = self.chosen.read().len();
        fixed_list("rows", (0..count).map(|place| self.row(place, count)))
    }

    fn row(self, place: usize, count: usize) -> AnyView {
        let id = self.chosen.read_untracked()[place].clone();
        let offered = self.offered.read_value();
        let name =
            offered.iter().find(|level| level.id == id).map_or("Out of sight", |level| &level.name);
        let swap_with = move |other: usize| self.chosen.write().swap(place, other);
        vec![
            paragraph("grow strong", &format!("{}. {name}", place + 1)),
            icon_button(Icon::UP, "Move up", "quiet", place > 0, move || swap_with(place - 1)),
            icon_button(Icon::DOWN, "Move down", "quiet", place + 1 < count, move || {
                swap_with(place + 1)
            }),
            icon_button(Icon::CLOSE, "Remove", "quiet", true, move || {
                _ = self.chosen.write().remove(place)
            }),
        ]
        .into_any()
    }

    fn picker(self) -> AnyView {
        let (offered, chosen) = (self.offered.read_value(), self.chosen.read());
        let mut options = vec![("", "Add a level…")];
        for Named { id, name } in offered.iter() {
            if !chosen.contains(id) && options.iter().all(|option| option.0 != id) {
                options.push((id, name));
            }
        }
        let add = move |id: String| self.chosen.write().extend((!id.is_empty()).then_some(id));
        menu("Add a level", &options, "", Box::new(add))
    }

    async fn save(self, id: String, edit: CollectionEdit) -> Result<(), Failure> {
        let saved: OwnCollection = match id.is_empty() {
            true => post("/collections", &edit).await?,
            false => put(&format!("/collections/{id}"), &edit).await?,
        };
        self.destination.try_set(Some(format!("/collections/{}", saved.id)));
        Ok(())
    }

    fn deletion(self, path: String) -> AnyView {
        let warning = paragraph("", "Its link will stop working. Its levels stay.");
        form(vec![warning], "Delete for good", "danger", move || {
            let path = path.clone();
            async move {
                send(Method::DELETE, &path, &Empty {}).await?;
                self.destination.try_set(Some("/studio".to_owned()));
                Ok(())
            }
        })
    }
}
