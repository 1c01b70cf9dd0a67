//! A query's rows, as a table.

use leptos::prelude::*;
use serde_json::Value;
use turnstone_client_logic::address::{self, ReplayPosition};
use turnstone_client_logic::analytics::chart::text;
use turnstone_client_logic::analytics::trail::Trail;
use turnstone_client_logic::query::Query;
use turnstone_shared::api::{Bots, ReachedPosition, ReplayRef, Rows};

use crate::games;
use crate::net::api;
use crate::ui::{Icon, Latest, dialog, group, link, live, paragraph};

/// A page with more rows than this is slow, and nobody reads them there.
const ROWS_SHOWN: usize = 500;

/// A row with a `session` links to its replay, at its `number` or `last_action` if it has one. A
/// position's name draws it.
pub fn table(rows: &Rows) -> AnyView {
    let column = |name: &str| rows.columns.iter().position(|column| column == name);
    let session = column("session");
    let action = column("number").or(column("last_action"));
    let position = RwSignal::new(String::new());
    let is_drawn = RwSignal::new(false);
    let cell = |index: usize, row: &[Value]| {
        let value = &row[index];
        let content = if let Some(key) = value.as_i64().filter(|_| Some(index) == session) {
            let at = action.and_then(|action| row[action].as_u64()?.try_into().ok());
            let at = ReplayPosition::after(at.unwrap_or(0));
            link("", None, &format!("Replay {key}"), address::replay_at(&ReplayRef::Alias(key), at))
        } else if value.is_string() && rows.columns[index].ends_with("position") {
            let name = text(value);
            let draw = move |_| {
                position.set(name.clone());
                is_drawn.set(true);
            };
            view! { <button class="position" title="Draw this position" on:click=draw>{text(value)}</button> }.into_any()
        } else {
            text(value).into_any()
        };
        view! { <td class:numeric=Rows::number(value).is_some() class:muted=value.is_null()>{content}</td> }
    };
    let row = |row: &Vec<Value>| view! { <tr>{(0..row.len()).map(|index| cell(index, row)).collect_view()}</tr> };
    let more = (rows.rows.len() > ROWS_SHOWN).then(|| {
        paragraph("muted", &format!("The first {ROWS_SHOWN} are shown. A download has the rest."))
    });
    view! {
        <div class="card rows-table" tabindex="0" role="region" aria-label="Rows">
            <table>
                <thead><tr>{rows.columns.iter().map(|name| view! { <th>{name.clone()}</th> }).collect_view()}</tr></thead>
                <tbody>{rows.rows.iter().take(ROWS_SHOWN).map(row).collect_view()}</tbody>
            </table>
        </div>
        {more}
        {dialog("Position", is_drawn, move || untrack(|| drawing(position.get())))}
    }
    .into_any()
}

fn drawing(name: String) -> AnyView {
    let found = RwSignal::new(None);
    let loading = Latest::default();
    let request = move || {
        let name = name.clone();
        async move { api::find_position(&name).await }
    };
    loading.load(request, move |position| found.set(Some(position)));
    let waiting = live(move || loading.is_pending().then(|| paragraph("muted", "Looking for it…")));
    vec![waiting, loading.error_message(), live(move || found.read().as_ref().map(picture))]
        .into_any()
}

fn picture(found: &ReachedPosition) -> AnyView {
    let ReachedPosition { game, level, level_name, revision, picture, session, after, .. } = found;
    let place = Query::new().with("revision", revision).with("bots", &Bots::Include);
    let place = place.with(Trail::KEY, &Trail::at(*session, *after));
    let replay = address::replay_at(&ReplayRef::Alias(*session), ReplayPosition::after(*after));
    let links = vec![
        link("button primary", None, "Explore from here", address::insights(level, &place)),
        link("button", Some(Icon::PLAY), "Open a replay", replay),
    ];
    let title = paragraph("strong", &format!("{level_name}, revision {revision}"));
    group("stack drawn-position", vec![title, games::picture(game, picture), group("row", links)])
}
