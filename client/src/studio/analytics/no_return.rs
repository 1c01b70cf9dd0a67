//! The moves after which failed attempts had no win left.
//!
//! The address notes that they were asked for, and which cell was picked, so that Back from an
//! example shows them again. The server remembers its searches, so the second time is quick.

use leptos::prelude::*;
use turnstone_client_logic::address::{self, ReplayPosition};
use turnstone_shared::api::{Example, FatalMove, Heat, LevelReport, NoReturn};
use turnstone_shared::core::cell::Cell;

use super::overlay::heat_map;
use super::{Scope, figure, filters};
use crate::net::api;
use crate::ui::{Icon, Latest, count, group, link, live, paragraph, text_button};

const POINTS_LISTED: usize = 3;
/// Its value is `all`, or the picked cell.
const ADDRESS_KEY: &str = "points";

pub(super) fn no_return(report: &LevelReport, scope: &Scope) -> AnyView {
    let search = Latest::default();
    let found = RwSignal::new(None::<NoReturn>);
    let report = report.clone();
    let scope = StoredValue::new(scope.clone());
    let noted = filters::value(ADDRESS_KEY);
    let picked = RwSignal::new(cell_in(&noted));
    let is_wanted = RwSignal::new(false);
    let find = move || {
        is_wanted.set(true);
        let request = move || {
            let Scope { level, filters } = scope.get_value();
            async move { api::points_of_no_return(&level, &filters).await }
        };
        search.load(request, move |answer| found.set(Some(answer)));
    };
    if !noted.is_empty() {
        find();
    }
    let note = filters::setter(ADDRESS_KEY);
    Effect::new(move || {
        if is_wanted.get() {
            let value = picked.get().map_or("all".to_owned(), |Cell { x, y }| format!("{x}_{y}"));
            untrack(|| note(value));
        }
    });
    let content = live(move || {
        let found = found.get();
        let verb = match &found {
            _ if search.is_pending() => return paragraph("muted", "The solver is at work…"),
            _ if search.has_failed() => None,
            None => Some("Find them"),
            Some(found) => (found.pending > 0).then_some("Look at the rest"),
        };
        let button = verb.map(|verb| text_button("primary", verb, find));
        (found.map(|found| untrack(|| findings(&report, found, picked))), button).into_any()
    });
    let content = vec![content, search.error_message()].into_any();
    figure("Points of no return", "The move after which no win was left", content)
}

fn cell_in(text: &str) -> Option<Cell> {
    let (x, y) = text.split_once('_')?;
    Some(Cell::new(x.parse().ok()?, y.parse().ok()?))
}

fn findings(report: &LevelReport, found: NoReturn, picked: RwSignal<Option<Cell>>) -> AnyView {
    let NoReturn { sample, winnable, unknown, pending, points } = found;
    let rest =
        [(winnable, "could still be won"), (unknown, "unknown"), (pending, "not looked at yet")];
    let rest = rest
        .into_iter()
        .filter(|part| part.0 > 0)
        .map(|(number, what)| format!(", {number} {what}"));
    let summary = format!("{}{}.", count(sample, "failed attempt"), rest.collect::<String>());

    let heat: Vec<_> = points
        .iter()
        .filter_map(|point| Some(Heat { cell: point.cell?, count: point.count }))
        .collect();
    let listed = live(move || {
        // Other filters may have left the picked cell without attempts.
        let picked = picked.get().filter(|&cell| points.iter().any(|it| it.cell == Some(cell)));
        let wanted = points.iter().filter(|point| picked.is_none() || point.cell == picked);
        group("examples", wanted.take(POINTS_LISTED).map(examples).collect())
    });
    vec![heat_map(report, &heat, Some(picked)), paragraph("muted", &summary), listed].into_any()
}

fn examples(point: &FatalMove) -> AnyView {
    let place = point.cell.map_or("No cell".to_owned(), |cell| format!("At {cell}"));
    let example = |(number, Example { replay, action }): (u32, &Example)| {
        let position = ReplayPosition { mark: Some(*action), ..ReplayPosition::after(*action) };
        let address = address::replay_at(replay, position);
        link("button quiet", Some(Icon::PLAY), &format!("Example {number}"), address)
    };
    let title = paragraph("name", &format!("{place} · {}", count(point.count, "attempt")));
    vec![title, group("row", (1..).zip(&point.examples).map(example).collect())].into_any()
}
