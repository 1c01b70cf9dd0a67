//! The packs and the levels that players have published.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_client_logic::query::Query;
use turnstone_shared::api::{GameSummary, LevelOrder, LevelSummary, PackSummary, Shelf};

use super::credit;
use super::filters::{self, setter, value};
use super::progress::PlayerProgress;
use super::{navigation, pack};
use crate::games;
use crate::net::api;
use crate::ui::{
    count, empty, group, heading, list, live, menu, page, paragraph, rating_bars, search_field,
    section_title, when_loaded,
};

/// The page's address holds these under the names that the API gives them.
const FILTERS: [&str; 6] = ["q", "tag", "game", "shelf", "sort", "author"];

/// Those that mean something for packs.
const PACK_FILTERS: [&str; 4] = ["q", "tag", "game", "author"];
/// A `shelf` that only this page knows.
const PACKS: &str = "packs";

const PAGE_SIZE: u32 = 24;
/// Above the levels, they have one row on a desktop.
const FEW_PACKS: u32 = 4;

fn shelves() -> [(&'static str, &'static str); 4] {
    [
        ("", "Everything"),
        (PACKS, "Packs only"),
        (Shelf::Unplayed.into(), "Not played yet"),
        (Shelf::Liked.into(), "Liked by me"),
    ]
}

fn orders() -> [(&'static str, &'static str); 5] {
    [
        ("", "Newest"),
        (LevelOrder::MostLiked.into(), "Most liked"),
        (LevelOrder::MostPlayed.into(), "Most played"),
        (LevelOrder::Shortest.into(), "Shortest"),
        (LevelOrder::Longest.into(), "Longest"),
    ]
}

pub fn community() -> AnyView {
    let load = || async { Ok((api::games().all().await?, PlayerProgress::load().await?)) };
    when_loaded(load, |(games, progress)| show_community(games, progress))
}

fn show_community(games: &[GameSummary], progress: &PlayerProgress) -> AnyView {
    navigation::forget_collection();
    let query = filters::watch(&FILTERS);
    let shown = StoredValue::new((games.to_vec(), progress.clone()));
    let results = move || {
        let filters = query.get();
        let packs = |page_size, if_empty| {
            let found = api::packs(&filters.clone().only(&PACK_FILTERS), page_size);
            list("cards", found, if_empty, move |it: PackSummary| {
                pack::card(&it, &shown.read_value().1)
            })
        };
        if filters.get("shelf") == Some(PACKS) {
            return packs(
                PAGE_SIZE,
                empty("No pack matches.").then("Make a pack", address::new_collection()),
            );
        }
        // The style sheet shows this, and so the levels' title, only once it has a pack.
        let some_packs = filters.get("shelf").is_none().then(|| {
            let parts =
                vec![section_title("Packs"), packs(FEW_PACKS, empty("")), section_title("Levels")];
            group("some-packs", parts)
        });
        let if_empty = if filters.is_empty() {
            empty("Nobody has published a level here yet. Yours could be the first.")
                .then("Make a level", address::my_levels())
                .then("Play a campaign", address::home())
        } else {
            empty("No level matches.")
                .then("Show all levels", address::community(&Query::new()))
                .then("Make a level", address::my_levels())
        };
        let levels = list(
            "cards",
            api::community_levels(&filters, PAGE_SIZE),
            if_empty,
            move |level: LevelSummary| {
                let (games, progress) = &*shown.read_value();
                let game = games.iter().find(|game| game.id == level.game);
                card(&level, game.map_or("", |game| &game.name), progress)
            },
        );
        vec![some_packs.into_any(), levels].into_any()
    };
    // The controls keep their own values, so they are drawn again if a link clears the filters.
    let cleared = Trigger::new();
    let on_change = move |&is_empty: &bool, _: Option<&bool>, _| {
        if is_empty && matches!(document().query_selector(".filters:focus-within"), Ok(None)) {
            cleared.notify();
        }
    };
    Effect::watch(move || query.read().is_empty(), on_change, false);
    let controls = move || {
        cleared.track();
        untrack(|| filter_bar(&shown.read_value().0))
    };
    let content = vec![
        heading("Community", "Packs and levels by the players of this site.", None),
        live(controls),
        live(results),
    ];
    page(Some("Community"), content.into_any())
}

fn filter_bar(games: &[GameSummary]) -> AnyView {
    let names = games.iter().map(|game| (&*game.id, &*game.name));
    let names: Vec<_> = [("", "All games")].into_iter().chain(names).collect();
    let mut controls = vec![
        search_field("Search packs, levels and authors", value("q"), setter("q")),
        menu("Game", &names, &value("game"), setter("game")),
        menu("Show", &shelves(), &value("shelf"), setter("shelf")),
        menu("Sort", &orders(), &value("sort"), setter("sort")),
    ];
    controls.extend(linked_filter("author", "Author", "One author", "All authors"));
    controls.extend(linked_filter("tag", "Tag", &format!("#{}", value("tag")), "All tags"));
    group("filters", controls)
}

/// A filter that only a link sets. It is shown while it is set, so that it can be lifted.
fn linked_filter(key: &'static str, label: &'static str, on: &str, off: &str) -> Option<AnyView> {
    let linked = value(key);
    (!linked.is_empty()).then(|| menu(label, &[(&linked, on), ("", off)], &linked, setter(key)))
}

fn card(level: &LevelSummary, label: &str, progress: &PlayerProgress) -> AnyView {
    let likes = level.credit.as_ref().map(|credit| credit.likes).filter(|&likes| likes > 0);
    let mut figures = figures(level);
    figures.extend(likes.map(|likes| count(likes, "like")));
    // A narrow card breaks the line between figures, never inside one.
    let figures: Vec<_> = figures.iter().map(|figure| figure.replace(' ', "\u{a0}")).collect();
    view! {
        <a class="card" href=address::level(&level.id).to_string()>
            {games::picture(&level.game, &level.picture)}
            <div class="caption">
                {paragraph("eyebrow", label)}
                <h2>{level.name.clone()}</h2>
                {paragraph("byline", &byline(level))}
                <p class="tally">{figures.join(" · ")}{level.difficulty.map(rating_bars)}</p>
            </div>
            {progress.badge(&level.id)}
        </a>
    }
    .into_any()
}

/// Empty for a shipped level.
pub(super) fn byline(level: &LevelSummary) -> String {
    level.credit.as_ref().map(credit::short_byline).unwrap_or_default()
}

pub(super) fn figures(level: &LevelSummary) -> Vec<String> {
    let credit = level.credit.as_ref().filter(|credit| credit.plays > 0);
    let par = level.par.map(|par| format!("Par {par}"));
    par.into_iter().chain(credit.map(|credit| count(credit.plays, "play"))).collect()
}
