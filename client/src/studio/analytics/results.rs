//! A query's rows, as a table or a chart.

use leptos::prelude::*;
use serde_json::Value;
use turnstone_client_logic::address::{self, ReplayPosition};
use turnstone_shared::api::{ReplayRef, Rows};

use crate::net::api::{self, ExportFormat};
use crate::ui::{Bar, badge, bars, choice, count, download, group, link, live, paragraph};

/// A page with more rows than this is slow, and nobody reads them there.
const ROWS_SHOWN: usize = 500;
const BARS_SHOWN: usize = 60;
const NO_ROWS: &str = "Nothing matches. Loosen a condition, or start from one of the examples.";

pub fn show(sql: &str, rows: &Rows) -> AnyView {
    let is_chart = RwSignal::new(false);
    let measure = measure(rows);
    let mut bar = vec![paragraph("grow muted", &count(rows.rows.len(), "row"))];
    bar.extend(rows.truncated.then(|| badge("bad", "Truncated: there are more")));
    bar.extend(measure.map(|_| {
        choice(
            "Show",
            &[(false, "Table"), (true, "Chart")],
            move || is_chart.get(),
            move |chart| is_chart.set(chart),
        )
    }));
    let file = |name, format| download(name, &api::sql_export(sql, format));
    bar.extend([file("CSV", ExportFormat::Csv), file("JSON", ExportFormat::Json)]);
    let warnings = rows.warnings.iter().map(|text| advisory(text)).collect::<Vec<_>>().into_any();
    let advice = rows.rows.is_empty().then(|| paragraph("empty", NO_ROWS));
    let rows = rows.clone();
    let body = live(move || {
        let (content, shown) = match measure.filter(|_| is_chart.get()) {
            Some(measure) => (chart(&rows, measure), BARS_SHOWN),
            None => (table(&rows), ROWS_SHOWN),
        };
        let more = (rows.rows.len() > shown).then(|| {
            paragraph(
                "muted",
                &format!("The first {shown} are shown. A download has the rest of this result."),
            )
        });
        (content, more).into_any()
    });
    vec![warnings, group("row", bar), body, advice.into_any()].into_any()
}

fn advisory(text: &str) -> AnyView {
    view! { <p class="advisory" role="status">{text.to_owned()}</p> }.into_any()
}

/// The first column after the first that holds numbers.
fn measure(rows: &Rows) -> Option<usize> {
    (1..rows.columns.len()).find(|&column| rows.rows.iter().any(|row| is_number(&row[column])))
}

fn is_number(value: &Value) -> bool {
    Rows::number(value).is_some()
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn chart(rows: &Rows, measure: usize) -> AnyView {
    let bar = |row: &Vec<Value>| Bar {
        label: text(&row[0]),
        value: Rows::number(&row[measure]).unwrap_or(0.0),
        figure: text(&row[measure]),
        stands_out: false,
    };
    let title = paragraph("name", &format!("{} by {}", rows.columns[measure], rows.columns[0]));
    group("card figure", vec![title, bars(rows.rows.iter().take(BARS_SHOWN).map(bar).collect())])
}

/// A row with a `session` links to its replay, at its `number` or `last_action` if it has one.
fn table(rows: &Rows) -> AnyView {
    let column = |name: &str| rows.columns.iter().position(|column| column == name);
    let session = column("session");
    let action = column("number").or(column("last_action"));
    let cell = |index: usize, row: &[Value]| {
        let value = &row[index];
        let content = match value.as_i64().filter(|_| Some(index) == session) {
            Some(key) => {
                let at = action.and_then(|action| row[action].as_u64()?.try_into().ok());
                let position = ReplayPosition::after(at.unwrap_or(0));
                link(
                    "",
                    None,
                    &format!("Replay {key}"),
                    address::replay_at(&ReplayRef::Alias(key), position),
                )
            }
            None => text(value).into_any(),
        };
        view! { <td class:numeric=is_number(value) class:muted=value.is_null()>{content}</td> }
    };
    let row = |row: &Vec<Value>| view! { <tr>{(0..row.len()).map(|index| cell(index, row)).collect_view()}</tr> };
    view! {
        <div class="card rows-table" tabindex="0" role="region" aria-label="Rows">
            <table>
                <thead><tr>{rows.columns.iter().map(|name| view! { <th>{name.clone()}</th> }).collect_view()}</tr></thead>
                <tbody>{rows.rows.iter().take(ROWS_SHOWN).map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}
