//! Naming a dashboard, and choosing its queries.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{Dashboard, DashboardId, DashboardRequest, SavedQuery, Workbook};
use turnstone_shared::core::limits;

use crate::net::{Failure, api};
use crate::pages::destination;
use crate::studio::ordering::ordered_rows;
use crate::ui::{InputKind, Latest, form, live, menu, paragraph, text_field};

/// Makes a new one if given none.
pub fn editing(
    dashboard: Option<Dashboard>,
    saved: impl Fn(Dashboard) + Copy + 'static,
) -> AnyView {
    let id = dashboard.as_ref().map(|it| it.id.clone());
    let (name, queries) = dashboard.map(|it| (it.name, it.queries)).unwrap_or_default();
    let name = RwSignal::new(name);
    let chosen = RwSignal::new(queries);
    let offered = RwSignal::new(Vec::new());
    let loading = Latest::default();
    loading.load(api::workbook, move |workbook| offered.set(offers(workbook)));
    let fields = vec![
        text_field("Name", InputKind::Text, name),
        live(move || {
            (!chosen.read().is_empty()).then(|| ordered_rows(chosen, |it| it.name.clone()))
        }),
        live(move || picker(offered.get(), chosen)),
        loading.error_message(),
    ];
    form(fields, "Save the dashboard", "primary", move || {
        let saving = save(id.clone(), name.get_untracked(), chosen.get_untracked(), chosen);
        async move { saving.await.map(saved) }
    })
}

pub fn deletion(id: DashboardId) -> AnyView {
    let going_to = destination();
    let warning = paragraph("", "Its address will stop working. Its queries stay.");
    form(vec![warning], "Delete for good", "danger", move || {
        let id = id.clone();
        async move {
            api::delete_dashboard(&id).await?;
            going_to.try_set(Some(address::analytics()));
            Ok(())
        }
    })
}

/// The saved queries, and the starters that none of them is named after.
fn offers(Workbook { mut saved, mut starters, .. }: Workbook) -> Vec<SavedQuery> {
    starters.retain(|starter| saved.iter().all(|query| query.name != starter.name));
    saved.append(&mut starters);
    saved
}

fn picker(mut offered: Vec<SavedQuery>, chosen: RwSignal<Vec<SavedQuery>>) -> AnyView {
    if chosen.read().len() >= limits::DASHBOARD_QUERIES {
        return paragraph(
            "muted",
            &format!("A dashboard holds {} queries.", limits::DASHBOARD_QUERIES),
        );
    }
    offered.retain(|query| !chosen.read().contains(query));
    let places: Vec<_> = (0..offered.len()).map(|place| place.to_string()).collect();
    let names: Vec<_> = offered.iter().map(|query| query.name.clone()).collect();
    let options = places.iter().zip(&names).map(|(place, name)| (&**place, &**name));
    let options: Vec<_> = [("", "Add a query…")].into_iter().chain(options).collect();
    let add = move |place: String| {
        chosen
            .write()
            .extend(place.parse().ok().and_then(|place: usize| offered.get(place).cloned()));
    };
    menu("Add a query", &options, "", Box::new(add))
}

/// A starter becomes a saved query first. `chosen` learns of each, so that no retry saves it twice.
async fn save(
    id: Option<DashboardId>,
    name: String,
    queries: Vec<SavedQuery>,
    chosen: RwSignal<Vec<SavedQuery>>,
) -> Result<Dashboard, Failure> {
    let mut ids = Vec::new();
    for query in queries {
        let saved =
            if query.id.is_some() { query.clone() } else { api::save_query(&query).await? };
        ids.extend(saved.id.clone());
        chosen
            .try_update(|chosen| chosen.iter_mut().find(|it| **it == query).map(|it| *it = saved));
    }
    api::save_dashboard(id.as_ref(), &DashboardRequest { name, queries: ids }).await
}
