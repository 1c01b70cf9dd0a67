//! Where the points and ticks of a line or scatter chart lie. A place is from 0 to 1 along its axis.

use serde_json::Value;
use turnstone_shared::api::{ChartKind, Rows};

use super::chart::{Columns, text};

/// More cannot be told apart.
pub const MOST_SERIES: usize = 12;
pub const MOST_POINTS: usize = 2_000;
/// The labels that fit along a phone.
const MOST_LABELS: usize = 3;

#[derive(Debug)]
pub struct Plot {
    pub x_ticks: Vec<Tick>,
    pub y_ticks: Vec<Tick>,
    pub series: Vec<Series>,
    /// The rows that are beyond the limits, or have no finite place.
    pub left_out: usize,
}

#[derive(Debug, PartialEq)]
pub struct Tick {
    pub place: f64,
    pub label: String,
}

#[derive(Debug)]
pub struct Series {
    pub name: String,
    /// From left to right.
    pub points: Vec<Point>,
}

#[derive(Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub row: usize,
}

impl Plot {
    pub fn of(rows: &Rows, columns: Columns, kind: ChartKind) -> Self {
        let mut names = Vec::new();
        let mut drawn = Vec::new();
        for (index, row) in rows.rows.iter().enumerate() {
            let x = &row[columns.x];
            let has_x = !x.is_null() && Rows::number(x).is_none_or(f64::is_finite);
            let Some(y) = row[columns.y].as_f64().filter(|_| has_x) else { continue };
            let name = columns.series.map(|series| text(&row[series])).unwrap_or_default();
            let series = names.iter().position(|known| *known == name).unwrap_or(names.len());
            if series < MOST_SERIES && drawn.len() < MOST_POINTS {
                names.extend((series == names.len()).then_some(name));
                drawn.push((index, series, x, y));
            }
        }
        let (xs, x_ticks) = across(&drawn.iter().map(|it| it.2).collect::<Vec<_>>());
        let ys: Vec<_> = drawn.iter().map(|it| it.3).collect();
        let (ys, y_ticks) = linear(&ys, kind == ChartKind::Line);
        let mut series: Vec<_> =
            names.into_iter().map(|name| Series { name, points: Vec::new() }).collect();
        for (&(row, index, ..), (x, y)) in drawn.iter().zip(xs.into_iter().zip(ys)) {
            series[index].points.push(Point { x, y, row });
        }
        series.iter_mut().for_each(|it| it.points.sort_by(|a, b| a.x.total_cmp(&b.x)));
        Self { x_ticks, y_ticks, series, left_out: rows.rows.len() - drawn.len() }
    }
}

/// Numbers and days lie by their values, and other text evenly, in the order in which it comes.
fn across(values: &[&Value]) -> (Vec<f64>, Vec<Tick>) {
    if let Some(numbers) = values.iter().map(|it| it.as_f64()).collect::<Option<Vec<_>>>() {
        return linear(&numbers, false);
    }
    let labels: Vec<_> = values.iter().map(|value| text(value)).collect();
    let numbers: Option<Vec<_>> = labels.iter().map(|label| day_number(label)).collect();
    let numbers = numbers.unwrap_or_else(|| {
        let mut seen = Vec::new();
        let rank = |label| {
            let rank = seen.iter().position(|known| *known == label).unwrap_or(seen.len());
            seen.extend((rank == seen.len()).then_some(label));
            rank as f64
        };
        labels.iter().map(rank).collect()
    });
    let (low, high) = ends(&numbers);
    let place = |number: &f64| if high > low { (number - low) / (high - low) } else { 0.5 };
    let places: Vec<_> = numbers.iter().map(place).collect();
    let nearest = |step: usize| {
        let gap = |place: f64| (place - step as f64 / (MOST_LABELS - 1) as f64).abs();
        let (&place, label) =
            places.iter().zip(&labels).min_by(|a, b| gap(*a.0).total_cmp(&gap(*b.0)))?;
        (gap(place) < 0.1).then(|| Tick { place, label: label.clone() })
    };
    let ticks = (0..MOST_LABELS).filter_map(nearest).collect();
    (places, ticks)
}

/// An axis between round numbers.
fn linear(values: &[f64], includes_zero: bool) -> (Vec<f64>, Vec<Tick>) {
    let (low, high) = ends(values);
    let (low, high) = if includes_zero { (low.min(0.0), high.max(0.0)) } else { (low, high) };
    let rough = if high > low { high / 4.0 - low / 4.0 } else { low.abs().max(1.0) };
    let are_whole = values.iter().all(|value| value.fract() == 0.0);
    let rough = rough.max(if are_whole { 1.0 } else { 1e-12 });
    let power = rough.log10().floor();
    let mut steps = [1.0, 2.0, 5.0, 10.0].into_iter().map(|round| round * 10_f64.powf(power));
    let step = steps.find(|&step| step >= rough).unwrap_or(rough);
    let first = (low / step).floor();
    let count = ((high / step).ceil() - first).clamp(1.0, 10.0);
    let decimals = (-step.log10().floor()).max(0.0) as usize;
    let tick = |index: u32| Tick {
        place: f64::from(index) / count,
        label: format!("{:.decimals$}", (first + f64::from(index)) * step),
    };
    let places = values.iter().map(|value| (value / step - first) / count).collect();
    (places, (0..=count as u32).map(tick).collect())
}

fn ends(values: &[f64]) -> (f64, f64) {
    let end = |pick| values.iter().copied().reduce(pick).unwrap_or(0.0);
    (end(f64::min as fn(f64, f64) -> f64), end(f64::max))
}

/// Counts the days up to one that is written as `2026-01-31`.
fn day_number(text: &str) -> Option<f64> {
    let parts: Option<Vec<u16>> = text.split('-').map(|part| part.parse().ok()).collect();
    let [year, month @ 1..=12, day] = parts?[..] else { return None };
    // A year that begins in March has its leap day last.
    let year = i32::from(year) - i32::from(month < 3);
    let month = (i32::from(month) + 9) % 12;
    let before_year = 365 * year + year / 4 - year / 100 + year / 400;
    Some((before_year + (153 * month + 2) / 5 + i32::from(day)).into())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn plot(rows: Value, kind: ChartKind) -> Plot {
        let rows = Rows { rows: serde_json::from_value(rows).unwrap(), ..Rows::default() };
        let series = (rows.rows[0].len() > 2).then_some(2);
        Plot::of(&rows, Columns { x: 0, y: 1, series }, kind)
    }

    fn labels(ticks: &[Tick]) -> String {
        ticks.iter().map(|tick| tick.label.as_str()).collect::<Vec<_>>().join(" ")
    }

    fn places(series: &Series) -> Vec<(f64, f64)> {
        series.points.iter().map(|point| (point.x, point.y)).collect()
    }

    #[test]
    fn a_line_rises_from_zero_and_days_keep_their_gaps() {
        let line = plot(
            json!([["2028-03-02", 80], ["2028-02-27", 60], ["2028-02-28", 70]]),
            ChartKind::Line,
        );
        assert_eq!(places(&line.series[0]), [(0.0, 0.75), (0.25, 0.875), (1.0, 1.0)]);
        assert_eq!(labels(&line.y_ticks), "0 20 40 60 80");
        assert_eq!(labels(&line.x_ticks), "2028-02-27 2028-03-02");
    }

    #[test]
    fn a_scatter_fits_its_points_between_round_numbers() {
        let scatter =
            plot(json!([[1.2, -3, "a"], [2.7, -1, "b"], [2.0, -2, "a"]]), ChartKind::Scatter);
        assert_eq!(labels(&scatter.x_ticks), "1.0 1.5 2.0 2.5 3.0");
        assert_eq!(labels(&scatter.y_ticks), "-3 -2 -1");
        assert_eq!(scatter.series.iter().map(|it| it.points.len()).collect::<Vec<_>>(), [2, 1]);
    }

    #[test]
    fn what_has_no_place_is_counted_and_the_rest_stays_inside() {
        let odd = json!([[1, 5], [null, 1], [2, null], [3, "Infinity"], ["Infinity", 1]]);
        assert_eq!(plot(odd, ChartKind::Line).left_out, 4);
        for rows in [
            json!([["only", 0]]),
            json!([[7, 7], [7, 7]]),
            json!([[-1e300, 1e-300], [1e300, 0]]),
            json!([[1_767_225_600_000_i64, 0.5], [1_767_225_600_001_i64, 0.5]]),
        ] {
            let points = places(&plot(rows.clone(), ChartKind::Scatter).series[0]);
            let is_inside = |place: f64| (0.0..=1.0).contains(&place);
            assert!(
                points.iter().all(|&(x, y)| is_inside(x) && is_inside(y)),
                "{rows}: {points:?}"
            );
        }
    }
}
