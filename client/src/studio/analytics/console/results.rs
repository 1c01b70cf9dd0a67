//! What the console shows of a query's rows, with the choice of a chart.

use leptos::prelude::*;
use turnstone_client_logic::analytics::chart::{Columns, numeric_columns};
use turnstone_shared::api::{BackgroundQueryId, Chart, ChartKind, Query, Rows};

use crate::net::api::{self, ExportFormat};
use crate::net::{Failure, Url};
use crate::studio::analytics::chart::chart;
use crate::studio::analytics::table::table;
use crate::ui::{badge, choice, count, download, group, live, menu, paragraph};

const NO_ROWS: &str = "Nothing matches. Loosen a condition, or start from one of the examples.";
const KINDS: [(Option<ChartKind>, &str); 4] = [
    (None, "Table"),
    (Some(ChartKind::Bar), "Bar"),
    (Some(ChartKind::Line), "Line"),
    (Some(ChartKind::Scatter), "Scatter"),
];

/// Where rows come from.
#[derive(Clone)]
pub enum Origin {
    Query(Query),
    Background(BackgroundQueryId),
}

pub struct Answer {
    origin: Origin,
    rows: Rows,
}

impl Origin {
    pub async fn fetch(self) -> Result<Answer, Failure> {
        let rows = match &self {
            Self::Query(query) => api::run_sql(query).await?,
            Self::Background(id) => api::background_rows(id).await?,
        };
        Ok(Answer { origin: self, rows })
    }

    fn export(&self, format: ExportFormat) -> Url {
        match self {
            Self::Query(query) => api::sql_export(query, format),
            Self::Background(id) => api::background_export(id, format),
        }
    }
}

pub fn show(Answer { origin, rows }: &Answer, chosen: RwSignal<Option<Chart>>) -> AnyView {
    let kind = move || chosen.read().as_ref().map(|chart| chart.kind);
    let choose = move |kind: Option<ChartKind>| {
        let blank = |kind| Chart { kind, x: String::new(), y: String::new(), series: None };
        let before = chosen.get_untracked();
        chosen.set(kind.map(|kind| before.map_or(blank(kind), |chart| Chart { kind, ..chart })));
    };
    let mut bar = vec![paragraph("row-count muted", &count(rows.rows.len(), "row"))];
    bar.extend(rows.truncated.then(|| badge("bad", "Truncated: there are more")));
    bar.extend((!numeric_columns(rows).is_empty()).then(|| choice("Show", &KINDS, kind, choose)));
    let file = |name, format| download(name, &origin.export(format));
    bar.extend([file("CSV", ExportFormat::Csv), file("JSON", ExportFormat::Json)]);

    let kept = StoredValue::new(rows.clone());
    let kind = Memo::new(move |_| kind());
    // The menus are drawn anew only with the kind, so that one keeps the focus while it is used.
    let figure = live(move || {
        kind.get()?;
        let menus = column_menus(&chosen.get_untracked()?, kept, chosen)?;
        let drawing = live(move || chart(chosen.read().as_ref()?, &kept.read_value()));
        Some(group("card figure", vec![menus, drawing]))
    });
    let warnings = rows.warnings.iter().map(|text| advisory(text)).collect::<Vec<_>>().into_any();
    let advice = rows.rows.is_empty().then(|| paragraph("empty", NO_ROWS));
    vec![warnings, group("row", bar), figure, table(rows), advice.into_any()].into_any()
}

fn advisory(text: &str) -> AnyView {
    view! { <p class="advisory" role="status">{text.to_owned()}</p> }.into_any()
}

fn column_menus(
    chart: &Chart,
    kept: StoredValue<Rows>,
    chosen: RwSignal<Option<Chart>>,
) -> Option<AnyView> {
    let rows = kept.read_value();
    let drawn = move |chart: &Chart| {
        let rows = kept.read_value();
        Some(Columns::of(chart, &rows)?.named(chart.kind, &rows))
    };
    let Chart { kind, x, y, series } = drawn(chart)?;
    let all: Vec<_> = rows.columns.iter().map(|name| (&**name, &**name)).collect();
    let numeric: Vec<_> = numeric_columns(&rows).into_iter().map(|column| all[column]).collect();
    let optional: Vec<_> = [("", "None")].into_iter().chain(all.iter().copied()).collect();
    let field = |label, options: &[(&str, &str)], value: &str, set: fn(&mut Chart, String)| {
        let choose = move |column| {
            let Some(mut chart) = chosen.get_untracked().as_ref().and_then(drawn) else { return };
            set(&mut chart, column);
            chosen.set(Some(chart));
        };
        view! { <label class="labelled">{label}{menu(label, options, value, Box::new(choose))}</label> }.into_any()
    };
    let [across, up] = if kind == ChartKind::Bar { ["Labels", "Values"] } else { ["Across", "Up"] };
    let fields = vec![
        field(across, &all, &x, |chart, column| chart.x = column),
        field(up, &numeric, &y, |chart, column| chart.y = column),
        field("Series", &optional, &series.unwrap_or_default(), |chart, column| {
            chart.series = Some(column).filter(|column| !column.is_empty());
        }),
    ];
    Some(group("fields", fields))
}
