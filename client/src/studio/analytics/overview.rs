//! The analysts' front page: a campaign's funnel or the most played levels, and the downloads.

use leptos::prelude::*;
use strum::VariantArray;
use turnstone_client_logic::address::{self, Address};
use turnstone_client_logic::query::Query;
use turnstone_shared::api::{Bots, DashboardSummary, GameSummary, LevelId, Stage};

use super::{dashboard, filters, percent, win_rate};
use crate::net::Failure;
use crate::net::api::{self, ExportFormat, ExportTable};
use crate::ui::{
    count, download, empty, group, heading, link, live, menu, page, section_title, when_loaded,
};

struct Overview {
    games: Vec<GameSummary>,
    stages: Vec<Stage>,
    dashboards: Vec<DashboardSummary>,
    query: Query,
}

pub fn overview() -> AnyView {
    let query = filters::query();
    when_loaded(move || load(query.get(), filters::value("game")), show)
}

async fn load(query: Query, game: String) -> Result<Overview, Failure> {
    let stages =
        if game.is_empty() { api::most_played_levels(&query) } else { api::funnel(&game, &query) };
    let stages = stages.first_page().await?;
    let dashboards = api::workbook().await?.dashboards;
    Ok(Overview { games: api::games().all().await?, stages, dashboards, query })
}

fn show(Overview { games, stages, dashboards, query }: &Overview) -> AnyView {
    let campaigns: Vec<_> = [("", "Most played levels")]
        .into_iter()
        .chain(games.iter().map(|game| (&*game.id, &*game.name)))
        .collect();
    let console = link("button primary", None, "SQL console", address::console());
    let content = vec![
        heading("Analytics", "How many reach each level, and how many get past it.", Some(console)),
        filters::filters(menu(
            "Campaign",
            &campaigns,
            &filters::value("game"),
            filters::setter("game"),
        )),
        if stages.is_empty() {
            nothing_played(query)
        } else {
            funnel(stages, &|level| address::insights(level, query))
        },
        section_title("Dashboards"),
        dashboard::links(dashboards),
        section_title("Download these rows"),
        downloads(query),
    ];
    page(Some("Analytics"), content.into_any())
}

fn nothing_played(query: &Query) -> AnyView {
    if query.is_empty() {
        empty("Nothing has been played yet.").then("Play a level", address::home()).view()
    } else {
        empty("Nothing matches these filters.").then("Clear them", address::analytics()).view()
    }
}

/// `page_of` gives the page that a level's name leads to.
pub fn funnel(stages: &[Stage], page_of: &dyn Fn(&LevelId) -> Address) -> AnyView {
    let most = stages.iter().map(|stage| stage.players).max().unwrap_or(0).max(1);
    let row = |stage: &Stage| {
        let name = link("name", None, &stage.name, page_of(&stage.level));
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
                <span class="muted">{attempts(stage)}</span>
            </li>
        }
    };
    view! { <ul class="card funnel">{stages.iter().map(row).collect_view()}</ul> }.into_any()
}

fn attempts(Stage { outcomes, other_attempts, .. }: &Stage) -> String {
    let counted = format!("{} of {} won", win_rate(outcomes), count(outcomes.attempts, "attempt"));
    match (outcomes.attempts, *other_attempts) {
        (0, 0) => "Not played".to_owned(),
        (0, others) => format!("{}, all on other revisions", count(others, "attempt")),
        (_, 0) => counted,
        (_, others) => format!("{counted} · {others} more on other revisions"),
    }
}

fn downloads(query: &Query) -> AnyView {
    let format = RwSignal::new(ExportFormat::Parquet);
    let formats = [
        (ExportFormat::Parquet.into(), "Parquet"),
        (ExportFormat::Csv.into(), "CSV"),
        (ExportFormat::Jsonl.into(), "JSON Lines"),
    ];
    // This page leaves bots out unless asked, and a download would not.
    let bots = filters::value("bots").is_empty().then_some(Bots::Exclude);
    let filters = Query::new().with_optional("bots", bots).followed_by(query);
    let links = live(move || {
        let file = |&table: &ExportTable| {
            download(table.into(), &api::table_export(table, format.get(), &filters))
        };
        ExportTable::VARIANTS.iter().map(file).collect::<Vec<_>>()
    });
    let choose = move |word: String| {
        if let Ok(chosen) = word.parse() {
            format.set(chosen);
        }
    };
    group("row", vec![menu("Format", &formats, formats[0].0, Box::new(choose)), links])
}
