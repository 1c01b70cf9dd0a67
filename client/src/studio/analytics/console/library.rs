//! What stands beside the editor: saved queries, starters, dashboards and the tables.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{QueryId, SavedQuery, TableInfo, Workbook};

use super::Console;
use crate::net::api;
use crate::studio::analytics::dashboard;
use crate::ui::{
    Icon, InputKind, Task, absolute_url, copy_field, form, group, icon_button, live, paragraph,
    section_title, text_field,
};

pub(super) fn library(console: Console, workbook: &Workbook) -> AnyView {
    let parts = vec![
        live(move || saved_queries(console)),
        section_title("Starters"),
        workbook.starters.iter().map(|query| opener(console, query)).collect::<Vec<_>>().into_any(),
        section_title("Dashboards"),
        dashboard::links(&workbook.dashboards),
        section_title("Tables"),
        workbook.tables.iter().map(table).collect::<Vec<_>>().into_any(),
    ];
    group("library", parts)
}

/// Saving under the name of a saved query replaces that one.
pub(super) fn save(console: Console) -> AnyView {
    let name = RwSignal::new(console.name.get_value());
    let saved_as = RwSignal::new(None::<QueryId>);
    let replaced = move || {
        let saved = console.saved.read();
        saved.iter().find(|query| query.name == name.read().trim())?.id.clone()
    };
    let submit = move || {
        let query = untrack(|| SavedQuery {
            id: replaced(),
            name: name.get(),
            sql: console.sql.get(),
            chart: console.chart.get(),
        });
        async move {
            let query = api::save_query(&query).await?;
            saved_as.try_set(query.id.clone());
            console.name.try_set_value(query.name.clone());
            console.saved.try_update(|saved| match saved.iter_mut().find(|it| it.id == query.id) {
                Some(old) => *old = query,
                None => saved.push(query),
            });
            Ok(())
        }
    };
    let warning = move || {
        let text = "This replaces your query of that name, on its dashboards too.";
        replaced().map(|_| paragraph("advisory", text))
    };
    live(move || match saved_as.get() {
        Some(id) => copy_field("Link to the query", absolute_url(&address::saved_query(&id))),
        None => {
            let fields = vec![text_field("Name", InputKind::Text, name), live(warning)];
            form(fields, "Save the query", "primary", submit)
        }
    })
}

fn saved_queries(console: Console) -> AnyView {
    let entry = |query: &SavedQuery| {
        let id = query.id.clone();
        let deleting = Task::default();
        let delete = move || {
            let Some(id) = id.clone() else { return };
            deleting.run(async move {
                api::delete_query(&id).await?;
                console
                    .saved
                    .try_update(|saved| saved.retain(|query| query.id.as_ref() != Some(&id)));
                Ok(())
            });
        };
        let delete = icon_button(Icon::CLOSE, "Delete the query", "quiet", true, delete);
        vec![group("saved", vec![opener(console, query), delete]), deleting.error_message()]
    };
    let saved = console.saved.read();
    (
        (!saved.is_empty()).then(|| section_title("Saved")),
        saved.iter().map(entry).collect::<Vec<_>>(),
    )
        .into_any()
}

fn opener(console: Console, query: &SavedQuery) -> AnyView {
    let opened = query.clone();
    view! { <button class="opener" on:click=move |_| console.open(&opened)>{query.name.clone()}</button> }.into_any()
}

fn table(table: &TableInfo) -> AnyView {
    let columns = table.columns.iter().map(|column| {
        view! { <dt><code>{column.name.clone()}</code>" "<small>{column.kind.to_lowercase()}</small></dt><dd>{column.about.clone()}</dd> }
    });
    view! {
        <details>
            <summary><code>{table.name.clone()}</code></summary>
            {paragraph("muted", &table.about)}
            <dl>{columns.collect_view()}</dl>
        </details>
    }
    .into_any()
}
