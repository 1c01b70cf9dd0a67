//! Which columns a chart draws.

use serde_json::Value;
use turnstone_shared::api::{Chart, ChartKind, Rows};

use crate::query::Query;

/// A chart's columns, by their places in some rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Columns {
    pub x: usize,
    pub y: usize,
    pub series: Option<usize>,
}

impl Columns {
    /// Chooses for itself where the rows lack a column that the chart names, as they may once a
    /// query has been edited. `None` if they have no numbers to draw.
    pub fn of(chart: &Chart, rows: &Rows) -> Option<Self> {
        let named = |name: &String| rows.columns.iter().position(|column| column == name);
        let numeric = numeric_columns(rows);
        let usual_x = if chart.kind == ChartKind::Scatter { *numeric.first()? } else { 0 };
        let x = named(&chart.x).unwrap_or(usual_x);
        let usual_y = numeric.iter().find(|&&column| column != x).or(numeric.first());
        let y = named(&chart.y).filter(|y| numeric.contains(y)).or(usual_y.copied())?;
        Some(Self { x, y, series: chart.series.as_ref().and_then(named) })
    }

    pub fn named(self, kind: ChartKind, rows: &Rows) -> Chart {
        let name = |column: usize| rows.columns[column].clone();
        Chart { kind, x: name(self.x), y: name(self.y), series: self.series.map(name) }
    }
}

pub fn numeric_columns(rows: &Rows) -> Vec<usize> {
    let has_numbers =
        |&column: &usize| rows.rows.iter().any(|row| Rows::number(&row[column]).is_some());
    (0..rows.columns.len()).filter(has_numbers).collect()
}

/// A value as a table shows it.
pub fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

pub fn read(address: &Query) -> Option<Chart> {
    let column = |key| address.get(key).map(str::to_owned);
    Some(Chart {
        kind: address.get("chart")?.parse().ok()?,
        x: column("x").unwrap_or_default(),
        y: column("y").unwrap_or_default(),
        series: column("series"),
    })
}

pub fn to_address(chart: Option<&Chart>) -> Query {
    let Some(Chart { kind, x, y, series }) = chart else { return Query::new() };
    Query::new()
        .with("chart", kind)
        .set("x", x)
        .set("y", y)
        .with_optional("series", series.as_ref())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn missing_columns_are_chosen_anew() {
        let rows = Rows {
            columns: ["name", "par", "turns"].map(String::from).into(),
            rows: vec![vec![json!("Hall"), json!(2), json!(3)]],
            ..Rows::default()
        };
        let chosen = |address: &str| {
            let columns = Columns::of(&read(&Query::parse(address)).unwrap(), &rows).unwrap();
            to_address(Some(&columns.named(ChartKind::Bar, &rows))).to_string()
        };
        assert_eq!(chosen("chart=bar&x=gone&y=name&series=gone"), "?chart=bar&x=name&y=par");
        assert_eq!(chosen("chart=scatter&series=name"), "?chart=bar&x=par&y=turns&series=name");
        assert_eq!(chosen("chart=line&x=turns&y=turns"), "?chart=bar&x=turns&y=turns");
        assert_eq!(Columns::of(&read(&Query::parse("chart=bar")).unwrap(), &Rows::default()), None);
    }
}
