//! The analysts' front page: a campaign's funnel or the most played levels, and the downloads.

use leptos::prelude::*;
use turnstone_shared::api::{GameSummary, Page, Stage};

use super::{filters, percent, win_rate};
use crate::net::http::{escape, get};
use crate::net::{Failure, routes};
use crate::ui::{
    count, download, group, heading, link, live, menu, page, paragraph, section_title, when_loaded,
};

const TABLES: [&str; 5] = ["levels", "sessions", "attempts", "actions", "events"];

struct Overview {
    games: Vec<GameSummary>,
    stages: Vec<Stage>,
    query: String,
}

pub fn overview() -> AnyView {
    let query = filters::query();
    when_loaded(move || load(query.get(), filters::value("game")), show)
}

async fn load(query: String, game: String) -> Result<Overview, Failure> {
    let path = if game.is_empty() {
        "/analytics/levels".to_owned()
    } else {
        format!("/games/{}/funnel", escape(&game))
    };
    let stages = get::<Page<Stage>>(&format!("{path}{query}")).await?.items;
    Ok(Overview { games: routes::games().await?, stages, query })
}

fn show(Overview { games, stages, query }: &Overview) -> AnyView {
    let campaigns: Vec<_> = [("", "Most played levels")]
        .into_iter()
        .chain(games.iter().map(|game| (&*game.id, &*game.name)))
        .collect();
    let console = link("button primary", None, "SQL console", "/studio/console".to_owned());
    let content = vec![
        heading("Analytics", "How many reach each level, and how many get past it.", Some(console)),
        filters::filters(menu(
            "Campaign",
            &campaigns,
            &filters::value("game"),
            filters::setter("game"),
        )),
        if stages.is_empty() {
            paragraph("empty", "Nothing has been played yet.")
        } else {
            funnel(stages, query)
        },
        section_title("Download these rows"),
        downloads(query),
    ];
    page(Some("Analytics"), content.into_any())
}

fn funnel(stages: &[Stage], query: &str) -> AnyView {
    let most = stages.iter().map(|stage| stage.players).max().unwrap_or(0).max(1);
    let row = |stage: &Stage| {
        let name =
            link("name", None, &stage.name, format!("/studio/insights/{}{query}", stage.level));
        let attempts = match stage.outcomes.attempts {
            0 => "Not played".to_owned(),
            attempts => {
                format!("{} of {} won", win_rate(&stage.outcomes), count(attempts, "attempt"))
            }
        };
        let players = (stage.players > 0)
            .then(|| format!("{} of {} got past", stage.winners, count(stage.players, "player")));
        view! {
            <li>
                {name}
                <span class="track">
                    <i style:width=percent(stage.players, most)></i>
                    <i class="through" style:width=percent(stage.winners, most)></i>
                </span>
                <span>{players}</span>
                <span class="muted">{attempts}</span>
            </li>
        }
    };
    view! { <ul class="card funnel">{stages.iter().map(row).collect_view()}</ul> }.into_any()
}

fn downloads(query: &str) -> AnyView {
    let format = RwSignal::new("parquet".to_owned());
    let formats = [("parquet", "Parquet"), ("csv", "CSV"), ("jsonl", "JSON Lines")];
    // This page leaves bots out unless asked, and a download would not.
    let bots = if filters::value("bots").is_empty() { "&bots=exclude" } else { "" };
    let filter = format!("{bots}{}", query.replacen('?', "&", 1));
    let links = live(move || {
        let file = |table| {
            download(table, &format!("/analytics/tables/{table}?format={}{filter}", format.read()))
        };
        Vec::from(TABLES.map(file)).into_any()
    });
    group(
        "row",
        vec![
            menu("Format", &formats, "parquet", Box::new(move |chosen| format.set(chosen))),
            links,
        ],
    )
}
