//! The levels that players have published: all of them, or one collection.

use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::{use_navigate, use_query_map};
use turnstone_shared::api::{Collection, GameSummary, LevelSummary};

use super::record::Record;
use super::{id_in_address, trail};
use crate::games;
use crate::net::http::{escape, get};
use crate::net::{Failure, routes};
use crate::ui::{
    Icon, badge, count, fixed_list, group, heading, link, list, live, menu, page, paragraph,
    rating_bars, search_field, when_loaded,
};

/// The page's address holds these under the names that the API gives them.
const FILTERS: [&str; 5] = ["q", "game", "shelf", "sort", "author"];

const SHELVES: [(&str, &str); 3] =
    [("", "All levels"), ("unplayed", "Not played yet"), ("liked", "Liked by me")];

const ORDERS: [(&str, &str); 5] = [
    ("", "Newest"),
    ("mostLiked", "Most liked"),
    ("mostPlayed", "Most played"),
    ("shortest", "Shortest"),
    ("longest", "Longest"),
];

pub fn community() -> AnyView {
    let load = || async { Ok((routes::games().await?, Record::load().await?)) };
    when_loaded(load, |(games, record)| browser(games, record))
}

pub fn collection() -> AnyView {
    let id = id_in_address();
    when_loaded(move || load_collection(id.get()), |(collection, record)| shelf(collection, record))
}

fn browser(games: &[GameSummary], record: &Record) -> AnyView {
    trail::forget();
    let (query, shown) = (use_query_map(), StoredValue::new((games.to_vec(), record.clone())));
    let results = move || {
        let filter = |name| Some(format!("&{name}={}", escape(query.read().get_str(name)?)));
        let filters: String = FILTERS.into_iter().filter_map(filter).collect();
        let if_empty = match filters.is_empty() {
            true => "Nobody has published a level here yet. Yours could be the first.",
            false => "No level matches.",
        };
        let path = format!("/levels?source=community&limit=24{filters}");
        list("cards", path, if_empty, move |level: LevelSummary| {
            let (games, record) = &*shown.read_value();
            let game = games.iter().find(|game| game.id == level.game);
            card(&level, game.map_or("", |game| &game.name), record)
        })
    };
    let content = vec![
        heading("Community", "Levels by the players of this site.", None),
        filters(games),
        live(results),
    ];
    page(Some("Community"), content.into_any())
}

fn filters(games: &[GameSummary]) -> AnyView {
    let (query, navigate) = (use_query_map(), use_navigate());
    let chosen = |name| query.read_untracked().get(name).unwrap_or_default();
    let setter = |name: &'static str| -> Box<dyn Fn(String)> {
        let navigate = navigate.clone();
        Box::new(move |value| {
            let present = query.get_untracked();
            let pair = |key: &str| {
                let value = if key == name { &value } else { present.get_str(key)? };
                (!value.is_empty()).then(|| format!("{key}={}", escape(value)))
            };
            let pairs: Vec<_> = FILTERS.into_iter().filter_map(pair).collect();
            let in_place = NavigateOptions { replace: true, scroll: false, ..Default::default() };
            navigate(&format!("/community?{}", pairs.join("&")), in_place);
        })
    };
    let names = games.iter().map(|game| (&*game.id, &*game.name));
    let names: Vec<_> = [("", "All games")].into_iter().chain(names).collect();
    let mut controls = vec![
        search_field("Search levels and authors", chosen("q"), setter("q")),
        menu("Game", &names, &chosen("game"), setter("game")),
        menu("Show", &SHELVES, &chosen("shelf"), setter("shelf")),
        menu("Sort", &ORDERS, &chosen("sort"), setter("sort")),
    ];
    if !chosen("author").is_empty() {
        controls.push(menu("Author", &[("one", "One author"), ("", "All authors")], "one", {
            let (set, author) = (setter("author"), chosen("author"));
            Box::new(move |choice| set(if choice.is_empty() { choice } else { author.clone() }))
        }));
    }
    group("filters", controls)
}

async fn load_collection(id: String) -> Result<(Collection, Record), Failure> {
    Ok((get(&format!("/collections/{}", escape(&id))).await?, Record::load().await?))
}

fn shelf(collection: &Collection, record: &Record) -> AnyView {
    trail::follow(collection);
    let Collection { name, owner, levels, .. } = collection;
    let won = levels.iter().filter(|level| record.has_won(&level.id)).count();
    let under = format!("A collection by {} · {won} of {} won", owner.name, levels.len());
    let next = levels.iter().find(|level| !record.has_won(&level.id)).map(|level| {
        let verb = if won == 0 { "Start" } else { "Continue" };
        link("button primary", Some(Icon::PLAY), verb, format!("/play/{}", level.id))
    });
    let numbered = |(number, level)| card(level, &format!("Level {number}"), record);
    let cards = match levels.is_empty() {
        true => paragraph("empty", "None of its levels is published."),
        false => fixed_list("cards", (1..).zip(levels).map(numbered)),
    };
    page(Some(name), vec![heading(name, &under, next), cards].into_any())
}

fn card(level: &LevelSummary, label: &str, record: &Record) -> AnyView {
    let author = level.credit.as_ref().map(|credit| format!("by {}", credit.author.name));
    let likes = level.credit.as_ref().map(|credit| credit.likes).filter(|&likes| likes > 0);
    let mut figures = figures(level);
    figures.extend(likes.map(|likes| count(likes, "like")));
    // A narrow card breaks the line between figures, never inside one.
    let figures: Vec<_> = figures.iter().map(|figure| figure.replace(' ', "\u{a0}")).collect();
    view! {
        <a class="card" href=format!("/levels/{}", level.id)>
            {games::picture(&level.game, &level.picture.board, &level.picture.view)}
            <div class="caption">
                {paragraph("eyebrow", label)}
                <h2>{level.name.clone()}</h2>
                {paragraph("byline", &author.unwrap_or_default())}
                <p class="tally">{figures.join(" · ")}{level.difficulty.map(rating_bars)}</p>
            </div>
            {record.has_won(&level.id).then(|| badge("good", "Won"))}
        </a>
    }
    .into_any()
}

pub(super) fn figures(level: &LevelSummary) -> Vec<String> {
    let credit = level.credit.as_ref().filter(|credit| credit.plays > 0);
    let par = level.par.map(|par| format!("Par {par}"));
    par.into_iter().chain(credit.map(|credit| count(credit.plays, "play"))).collect()
}
