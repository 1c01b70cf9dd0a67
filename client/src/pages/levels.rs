//! A game's levels, by chapter.

use leptos::prelude::*;
use turnstone_shared::api::{GameSummary, LevelSummary};

use super::record::{Record, is_unfinished};
use super::{id_in_address, not_found, trail};
use crate::games;
use crate::net::{Failure, routes};
use crate::ui::{Icon, icon_link, page, rating_bars, stars, when_loaded};

struct Campaign {
    game: GameSummary,
    levels: Vec<LevelSummary>,
    record: Record,
}

pub fn levels() -> AnyView {
    let id = id_in_address();
    when_loaded(move || load(id.get()), |campaign| campaign.as_ref().map_or_else(not_found, show))
}

async fn load(id: String) -> Result<Option<Campaign>, Failure> {
    let Some(game) = routes::games().await?.into_iter().find(|game| game.id == id) else {
        return Ok(None);
    };
    Ok(Some(Campaign { game, levels: routes::levels(&id).await?, record: Record::load().await? }))
}

fn show(Campaign { game, levels, record }: &Campaign) -> AnyView {
    trail::forget();
    let numbered: Vec<_> = (1..).zip(levels).collect();
    let next = levels.iter().find(|level| !record.has_won(&level.id)).map(|level| &level.id);
    let chapter = |levels: &[(u32, &LevelSummary)]| {
        let cards = levels
            .iter()
            .map(|&(number, level)| card(number, level, record, next == Some(&level.id)));
        view! {
            <section style=("--levels", levels.len().to_string())>
                {chapter_heading(levels, record)}
                <ul class="cards">{cards.collect_view()}</ul>
            </section>
        }
    };
    let content = view! {
        <header class="heading">
            {icon_link(Icon::BACK, "All games", "/".to_owned())}
            <div>
                <h1>{game.name.clone()}</h1>
                <p class="muted">{games::find(&game.id).map(|entry| entry.tagline)}</p>
            </div>
        </header>
        <div class="chapters">
            {numbered.chunk_by(|a, b| a.1.chapter == b.1.chapter).map(chapter).collect_view()}
        </div>
        {levels.is_empty().then(|| view! { <p class="empty">"This game has no levels yet."</p> })}
    };
    page(Some(&game.name), content.into_any())
}

fn chapter_heading(levels: &[(u32, &LevelSummary)], record: &Record) -> AnyView {
    let name = levels[0].1.chapter.clone().unwrap_or("Levels".to_owned());
    let (won, all) = (levels.iter().filter(|(_, it)| record.has_won(&it.id)).count(), levels.len());
    view! {
        <div class="chapter">
            <h2 class="section-title">{name}</h2>
            <progress aria-hidden="true" value=won.to_string() max=all.to_string()></progress>
            <p>{format!("{won} of {all} won")}</p>
        </div>
    }
    .into_any()
}

fn card(number: u32, level: &LevelSummary, record: &Record, is_next: bool) -> AnyView {
    let progress = record.on(&level.id);
    let latest = record.sessions.iter().find(|session| session.level == level.id);
    let is_under_way = latest.is_some_and(|session| is_unfinished(session) && session.seq > 0);
    let badge =
        if is_under_way { Some("In progress") } else { record.has_won(&level.id).then_some("Won") };
    let figures = [
        level.par.map(|par| format!("Par {par}")),
        progress.and_then(|progress| progress.best).map(|best| format!("Best {best}")),
        progress.filter(|progress| progress.won && progress.hinted).map(|_| "Hinted".to_owned()),
    ];
    view! {
        <li>
            <a class="card" class:next=is_next href=format!("/play/{}", level.id)>
                {games::picture(&level.game, &level.picture.board, &level.picture.view)}
                <div class="caption">
                    <h3><span class="number">{number}</span>" "{level.name.clone()}</h3>
                    <p class="tally">
                        {level.par.map(|_| stars(progress.map_or(0, |progress| progress.stars)))}
                        {figures.into_iter().flatten().collect::<Vec<_>>().join(" · ")}
                        {level.difficulty.map(rating_bars)}
                    </p>
                </div>
                {badge.map(|badge| view! { <span class="badge" class:good=!is_under_way>{badge}</span> })}
            </a>
        </li>
    }
    .into_any()
}
