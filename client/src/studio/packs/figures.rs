//! A pack's shape: how hard each level is, and where each mechanic comes in.

use leptos::prelude::*;
use turnstone_client_logic::pack_study::{Appearance, Findings, appearances};
use turnstone_shared::api::{OverviewLevel, Rating};

use super::numbered;
use super::study::Studies;
use crate::pages::mechanic_name;
use crate::studio::analytics::figure;
use crate::ui::{count, fixed_list, group, live, paragraph};

pub fn cards(levels: &[OverviewLevel]) -> AnyView {
    let studies = Studies::start(levels);
    let names: Vec<_> = levels.iter().enumerate().map(|(index, it)| numbered(index, it)).collect();
    let names = StoredValue::new(names);
    let published = StoredValue::new(levels.iter().map(published_rating).collect::<Vec<_>>());
    let findings = Memo::new(move |_| studies.findings.get());
    let curve = live(move || curve(&names.read_value(), &published.read_value(), &findings.read()));
    let mechanics = live(move || mechanics(&names.read_value(), &findings.read()));
    let cards = vec![
        figure("Difficulty curve", "The solver's estimate for each level, from 1 to 5.", curve),
        figure("Mechanics", "The first level whose par depends on each.", mechanics),
    ];
    let status = move || match studies.left() {
        0 if studies.has_failed.get() => {
            "Some levels could not be studied. Reload to try again.".to_owned()
        }
        0 => String::new(),
        left => format!("The solver has {} left to study…", count(left, "level")),
    };
    let status = view! { <p class="muted" role="status">{status}</p> }.into_any();
    group("stack", vec![group("figures fitted", cards), status])
}

/// What players are shown, unless the draft has moved on.
fn published_rating(level: &OverviewLevel) -> Option<Rating> {
    let is_current = level.draft.as_ref().is_none_or(|draft| !draft.changed);
    level.public.as_ref().filter(|_| is_current)?.difficulty
}

fn curve(names: &[String], published: &[Option<Rating>], findings: &[Option<Findings>]) -> AnyView {
    let column = |(index, name): (usize, &String)| {
        let found = findings[index].as_ref();
        let rating = published[index].or(found.and_then(|found| found.rating));
        let words = match rating {
            Some(rating) => format!("{name}: {}, {rating} of 5", rating.word()),
            None if found.is_some_and(|it| it.is_unwinnable) => format!("{name}: cannot be won"),
            None => format!("{name}: no estimate"),
        };
        let height = rating.map_or(0.0, |it| f64::from(it) / f64::from(Rating::HARDEST));
        view! {
            <div role="img" aria-label=words.clone() title=words>
                <b>{rating.map_or("–".to_owned(), |rating| rating.to_string())}</b>
                <i style=("--height", height.to_string())></i>
                {index + 1}
            </div>
        }
    };
    let columns = names.iter().enumerate().map(column).collect_view();
    let unwinnable = (names.iter().zip(findings))
        .filter(|(_, found)| found.as_ref().is_some_and(|found| found.is_unwinnable))
        .map(|(name, _)| paragraph("advisory", &format!("{name} cannot be won.")));
    view! {
        <div class="curve" role="group" aria-label="Difficulty by level" tabindex="0">{columns}</div>
        {unwinnable.collect::<Vec<_>>()}
    }
    .into_any()
}

fn mechanics(names: &[String], findings: &[Option<Findings>]) -> AnyView {
    let row = |Appearance { mechanic, first, later, .. }: &Appearance| {
        let again = match &later[..] {
            [] => "Only there".to_owned(),
            later => format!("Again in {}", numbers(later)),
        };
        let name = paragraph("strong", &mechanic_name(mechanic));
        vec![name, paragraph("", &names[*first]), paragraph("muted", &again)].into_any()
    };
    let found = appearances(findings);
    let mut parts = vec![if found.is_empty() {
        paragraph("", "None has been found to matter.")
    } else {
        fixed_list("debuts", found.iter().map(row))
    }];
    let has_doubts = |&index: &usize| findings[index].as_ref().is_some_and(|it| it.has_doubts);
    let doubtful: Vec<usize> = (0..findings.len()).filter(has_doubts).collect();
    if !doubtful.is_empty() {
        let caveat =
            format!("The solver ran out of time on {}: more may matter there.", numbers(&doubtful));
        parts.push(paragraph("caveat", &caveat));
    }
    parts.into_any()
}

/// Such as `3, 4, 7`.
fn numbers(indices: &[usize]) -> String {
    indices.iter().map(|index| (index + 1).to_string()).collect::<Vec<_>>().join(", ")
}
