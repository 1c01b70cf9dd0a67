//! Saved queries on one page. Its filters are in its address, so a link shows the same figures.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_client_logic::analytics::parameters::{TypedValues, names_in};
use turnstone_client_logic::query::Query;
use turnstone_shared::api::{
    Dashboard, DashboardId, DashboardSummary, GameSummary, Rows, SavedQuery,
};

use super::chart::chart;
use super::dashboard_form::{deletion, editing};
use super::table::table;
use super::{filters, parameters};
use crate::net::{Failure, api};
use crate::pages::{destination, id_in_address, query_in_address};
use crate::ui::{
    Latest, dialog, dialog_button, group, heading, link, live, page, paragraph, text_button,
    when_loaded,
};

pub fn dashboard() -> AnyView {
    let id = id_in_address();
    when_loaded(move || load(id.get().into()), |(dashboard, games)| show(dashboard, games))
}

/// To each of the analyst's own, and to a new one.
pub fn links(dashboards: &[DashboardSummary]) -> AnyView {
    let going_to = destination();
    let open = move |made: Dashboard| _ = going_to.try_set(Some(address::dashboard(&made.id)));
    let links =
        dashboards.iter().map(|it| link("button", None, &it.name, address::dashboard(&it.id)));
    let new = dialog_button("", "New dashboard", move || editing(None, open));
    group("row dashboard-links", links.chain([new]).collect())
}

async fn load(id: DashboardId) -> Result<(Dashboard, Vec<GameSummary>), Failure> {
    Ok((api::dashboard(&id).await?, api::games().all().await?))
}

fn show(dashboard: &Dashboard, games: &[GameSummary]) -> AnyView {
    let values = RwSignal::new(TypedValues::read(&query_in_address()));
    let rewrite = filters::rewriter();
    let remember =
        move |values: &TypedValues, _: Option<&TypedValues>, _| rewrite(&|_| values.to_address());
    Effect::watch(move || values.get(), remember, false);

    let shown = RwSignal::new(dashboard.clone());
    let is_editing = RwSignal::new(false);
    let saved = move |dashboard| {
        is_editing.try_set(false);
        shown.try_set(dashboard);
    };
    let games = games.to_vec();
    let content = live(move || {
        let Dashboard { name, is_own, queries, .. } = &*shown.read();
        let mut buttons = vec![link("button", None, "SQL console", address::console())];
        buttons.extend(is_own.then(|| text_button("", "Edit", move || is_editing.set(true))));
        let names = names_in(queries.iter().map(|query| query.sql.as_str()));
        let tiles = queries.iter().map(|query| untrack(|| tile(query, values))).collect();
        vec![
            heading(
                name,
                "Any analyst can open this address, with these filters.",
                Some(group("row", buttons)),
            ),
            parameters::fields(&names, values, &games),
            if queries.is_empty() {
                paragraph("empty", "It has no queries yet.")
            } else {
                group("tiles", tiles)
            },
        ]
    });
    let form = move || {
        let dashboard = shown.get_untracked();
        let id = dashboard.id.clone();
        let delete = dialog_button("danger", "Delete dashboard", move || deletion(id.clone()));
        untrack(|| vec![editing(Some(dashboard), saved), delete].into_any())
    };
    let parts = vec![content, dialog("Edit dashboard", is_editing, form)];
    page(Some(&dashboard.name), group("stack", parts))
}

/// It runs again only when a parameter of its own changes.
fn tile(saved: &SavedQuery, values: RwSignal<TypedValues>) -> AnyView {
    let SavedQuery { id, name, sql, chart: chosen } = saved.clone();
    let query = Memo::new(move |_| values.read().fill(&sql));
    let rows = RwSignal::new(None::<Rows>);
    let running = Latest::default();
    Effect::new(move || {
        let query = query.get();
        rows.set(None);
        let request = move || {
            let query = query.clone();
            async move { api::run_sql(&query).await }
        };
        running.load(request, move |answer| rows.set(Some(answer)));
    });
    let title = live(move || {
        let opened = Query::new().with_optional("query", id.as_ref());
        link(
            "",
            None,
            &name,
            address::console_with(&opened.followed_by(&values.read().to_address())),
        )
    });
    let body = live(move || match &*rows.read() {
        Some(rows) if rows.rows.is_empty() => paragraph("empty", "Nothing matches these filters."),
        Some(rows) => {
            let cut = rows.truncated.then(|| "Truncated: there are more rows.".to_owned());
            let notes = cut.iter().chain(&rows.warnings).map(|note| paragraph("advisory", note));
            let drawn = chosen.as_ref().and_then(|chosen| chart(chosen, rows));
            notes.chain([drawn.unwrap_or_else(|| table(rows))]).collect::<Vec<_>>().into_any()
        }
        None if running.is_pending() => paragraph("muted", "Running…"),
        None => ().into_any(),
    });
    view! { <section class="card figure"><h2>{title}</h2>{running.error_message()}{body}</section> }
        .into_any()
}
