//! The moves after which failed attempts had no win left.

use leptos::prelude::*;
use turnstone_client_logic::address::{self, ReplayPosition};
use turnstone_client_logic::query::Query;
use turnstone_shared::api::{Example, FatalMove, Heat, LevelId, LevelReport, NoReturn};
use turnstone_shared::core::cell::Cell;

use super::figure;
use super::overlay::heat_map;
use crate::net::api;
use crate::ui::{Icon, Task, count, group, link, live, paragraph, text_button};

const POINTS_LISTED: usize = 3;

/// The attempts that a report is about.
#[derive(Clone)]
pub struct Scope {
    pub level: LevelId,
    pub filters: Query,
}

pub fn no_return(report: &LevelReport, scope: &Scope) -> AnyView {
    let task = Task::default();
    let found = RwSignal::new(None::<NoReturn>);
    let report = report.clone();
    let scope = StoredValue::new(scope.clone());
    let find = move || {
        let Scope { level, filters } = scope.get_value();
        task.run(async move {
            found.try_set(Some(api::points_of_no_return(&level, &filters).await?));
            Ok(())
        });
    };
    let content = live(move || {
        let found = found.get();
        let verb = match &found {
            _ if task.is_running() => return paragraph("muted", "The solver is at work…"),
            None => Some("Find them"),
            Some(found) => (found.pending > 0).then_some("Look at the rest"),
        };
        let button = verb.map(|verb| text_button("primary", verb, find));
        (found.map(|found| untrack(|| findings(&report, found))), task.error_message(), button)
            .into_any()
    });
    figure("Points of no return", "The move after which no win was left", content)
}

fn findings(report: &LevelReport, found: NoReturn) -> AnyView {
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
    let picked = RwSignal::new(None::<Cell>);
    let listed = live(move || {
        let picked = picked.get();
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
