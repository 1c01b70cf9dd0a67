//! A query's rows, as bars, lines or points.

use leptos::prelude::*;
use serde_json::Value;
use turnstone_client_logic::analytics::chart::{Columns, text};
use turnstone_client_logic::analytics::plot::{
    MOST_POINTS, MOST_SERIES, Plot, Point, Series, Tick,
};
use turnstone_shared::api::{Chart, ChartKind, Rows};

use crate::ui::{Bar, bars, count, group, paragraph};

const BARS_SHOWN: usize = 60;
/// A line of more points than this has no dot on each.
const MOST_DOTS: usize = 60;
/// Of a row, in the tip of its point.
const COLUMNS_TOLD: usize = 6;

/// `None` if the rows have no numbers to draw.
pub fn chart(chart: &Chart, rows: &Rows) -> Option<AnyView> {
    let columns = Columns::of(chart, rows)?;
    let title = format!("{} by {}", rows.columns[columns.y], rows.columns[columns.x]);
    let (drawing, note) = if chart.kind == ChartKind::Bar {
        let note = format!("The first {BARS_SHOWN} rows are drawn.");
        (bar_chart(rows, columns), (rows.rows.len() > BARS_SHOWN).then_some(note))
    } else {
        let plot = Plot::of(rows, columns, chart.kind);
        let note = format!(
            "{} left out. A chart takes only finite values, {MOST_POINTS} points and {MOST_SERIES} series.",
            count(plot.left_out, "row")
        );
        (plot_chart(&plot, rows, chart.kind, &title), (plot.left_out > 0).then_some(note))
    };
    let note = note.map(|note| paragraph("caveat", &note)).into_any();
    Some(group("chart", vec![paragraph("caveat", &title), drawing, note]))
}

fn bar_chart(rows: &Rows, Columns { x, y, series }: Columns) -> AnyView {
    let bar = |row: &Vec<Value>| Bar {
        label: [x].iter().chain(&series).map(|&it| text(&row[it])).collect::<Vec<_>>().join(" · "),
        value: Rows::number(&row[y]).unwrap_or(0.0),
        figure: text(&row[y]),
        stands_out: false,
    };
    let bars = bars(rows.rows.iter().take(BARS_SHOWN).map(bar).collect());
    view! { <div class="bar-scroller" tabindex="0" role="group" aria-label="Bars">{bars}</div> }
        .into_any()
}

/// Places are in hundredths of the drawing, so that its text and dots keep their size on any screen.
fn plot_chart(plot: &Plot, rows: &Rows, kind: ChartKind, title: &str) -> AnyView {
    let y_tick = |Tick { place, label }: &Tick| {
        let y = hundredths(1.0 - place);
        view! { <line x2="100%" y1=y.clone() y2=y.clone() /><text class="y" x="-8" y=y>{label.clone()}</text> }.into_any()
    };
    let x_tick = |Tick { place, label }: &Tick| {
        let class = if *place > 0.99 && label.len() > 4 { "x last" } else { "x" };
        view! { <text class=class x=hundredths(*place) y="100%" dy="20">{label.clone()}</text> }
            .into_any()
    };
    let widest = plot.y_ticks.iter().map(|tick| tick.label.len()).max().unwrap_or(0).max(4);
    let series = plot.series.iter().enumerate();
    let key = |(index, series): (usize, &Series)| {
        view! { <li class=series_class(index)>{series.name.clone()}</li> }.into_any()
    };
    let keys: Vec<_> = series.clone().filter(|(_, it)| !it.name.is_empty()).map(key).collect();
    view! {
        <div class="plot" style:padding-left=format!("{}ch", widest + 1)>
            <svg role="img" aria-label=title.to_owned()>
                {plot.y_ticks.iter().map(y_tick).chain(plot.x_ticks.iter().map(x_tick)).collect_view()}
                {series.map(|(index, series)| marks(index, series, rows, kind)).collect_view()}
            </svg>
        </div>
        <ul class="plot-key">{keys}</ul>
    }
    .into_any()
}

fn marks(index: usize, Series { points, .. }: &Series, rows: &Rows, kind: ChartKind) -> AnyView {
    let line = (kind == ChartKind::Line).then(|| {
        let corner = |Point { x, y, .. }: &Point| format!("{x:.4},{:.4} ", 1.0 - y);
        view! {
            <svg viewBox="0 0 1 1" preserveAspectRatio="none">
                <polyline points={points.iter().map(corner).collect::<String>()} />
            </svg>
        }
    });
    let dot = |&Point { x, y, row }: &Point| {
        let values = rows.columns.iter().zip(&rows.rows[row]).take(COLUMNS_TOLD);
        let tip: Vec<_> = values.map(|(name, value)| format!("{name}: {}", text(value))).collect();
        let tip = leptos::svg::title().child(tip.join("\n"));
        view! { <circle cx=hundredths(x) cy=hundredths(1.0 - y) r="4">{tip}</circle> }.into_any()
    };
    let is_dense = line.is_some() && points.len() > MOST_DOTS;
    let class = format!("{}{}", series_class(index), if is_dense { " dense" } else { "" });
    view! { <g class=class>{line}{points.iter().map(dot).collect_view()}</g> }.into_any()
}

/// There are six colours, and then the same again, hollow and dashed.
fn series_class(index: usize) -> String {
    format!("series-{}{}", index % 6, if index < 6 { "" } else { " hollow" })
}

fn hundredths(place: f64) -> String {
    format!("{:.2}%", place * 100.0)
}
