//! A game's training: the player's rating, and the ways to their next puzzle.

use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use turnstone_client_logic::query::Query;
use turnstone_shared::api::{
    DatedRating, GameSummary, MechanicRecord, NextPuzzle, RatedPuzzle, SeatRating, TrainingOverview,
};

use super::rating_chart::rating_chart;
use super::{id_in_address, not_found, query_in_address, redirect};
use crate::browser::storage;
use crate::games;
use crate::net::{Failure, api};
use crate::ui::{Icon, count, group, icon_link, link, page, paragraph, section_title, when_loaded};

pub const RULE: &str =
    "Your first try decides the result: resigning, undoing or taking a hint is a loss.";
const MORE: &str = "Each puzzle is new to you, and near your rating. One that you miss comes back \
                    on a later day, unrated.";
const WAITING: &str = "Finish or resign your puzzle first: until then, each of these leads to it.";

pub fn training() -> AnyView {
    let id = id_in_address();
    when_loaded(
        move || load(id.get()),
        |loaded| loaded.as_ref().map_or_else(not_found, |(game, overview)| show(game, overview)),
    )
}

/// Opens the next puzzle, and leads on to it.
pub fn next_puzzle() -> AnyView {
    let id = id_in_address();
    when_loaded(move || open(id.get()), |address| redirect(address.clone()))
}

/// Leads to another puzzle of the kind that the player last asked for. Only a solved one leads on
/// through the missed ones, or the last of them would follow itself for ever.
pub fn another_puzzle(game: &str, is_solved: bool) -> Address {
    let asked = Query::parse(&storage::read::<String>(&key(game)).unwrap_or_default());
    address::next_puzzle(game, &if is_solved { asked } else { asked.only(&["mechanic"]) })
}

fn key(game: &str) -> String {
    format!("turnstone.training.{game}")
}

async fn load(id: String) -> Result<Option<(GameSummary, TrainingOverview)>, Failure> {
    let Some(game) = api::game(&id).await?.filter(|game| game.training) else { return Ok(None) };
    Ok(Some((game, api::training(&id).await?)))
}

async fn open(game: String) -> Result<Address, Failure> {
    let query = query_in_address();
    let request = NextPuzzle {
        mechanic: query.get("mechanic").map(str::to_owned),
        missed: query.get("missed").is_some(),
    };
    api::ensure_player().await?;
    match api::next_puzzle(&game, &request).await {
        Ok(session) => {
            storage::write(&key(&game), &query.to_string());
            Ok(address::session(&session.id))
        }
        // No missed puzzle is left.
        Err(failure) if request.missed && failure.is_not_found() => Ok(address::training(&game)),
        Err(failure) => Err(failure),
    }
}

fn show(game: &GameSummary, overview: &TrainingOverview) -> AnyView {
    let TrainingOverview { record, current, missed } = overview;
    let next = |query: Query| address::next_puzzle(&game.id, &query);
    let (verb, to) = match current {
        Some(session) => ("Continue your puzzle", address::session(session)),
        None if record.history.is_empty() => ("Start training", next(Query::new())),
        None => ("Next puzzle", next(Query::new())),
    };
    let mut buttons = vec![link("button primary", Some(Icon::PLAY), verb, to)];
    if *missed > 0 && current.is_none() {
        let again = next(Query::new().with("missed", &true));
        buttons.push(link("button", Some(Icon::RESTART), &format!("Retry {missed} missed"), again));
    }
    let start = vec![paragraph("strong", RULE), paragraph("muted", MORE), group("row", buttons)];
    let mechanic =
        |it: &MechanicRecord| mechanic_card(it, next(Query::new().with("mechanic", &it.mechanic)));
    let content = view! {
        <header class="heading">
            {icon_link(Icon::BACK, "Levels", address::campaign(&game.id))}
            <div><h1>"Training"</h1>{paragraph("muted", &game.name)}</div>
        </header>
        {group("card padded training", vec![standing(overview), group("stack", start)])}
        {section_title("Train one mechanic")}
        {current.as_ref().map(|_| paragraph("caveat waiting", WAITING))}
        {group("mechanics", record.mechanics.iter().map(mechanic).collect())}
    };
    page(Some(&format!("{} training", game.name)), content.into_any())
}

fn standing(TrainingOverview { record, .. }: &TrainingOverview) -> AnyView {
    let rating = &record.rating;
    let doubt = if SeatRating::from(rating).is_provisional() { ", so still a guess" } else { "" };
    let basis = match rating.games {
        0 => "Everyone starts here".to_owned(),
        games => format!("After {}{doubt}", count(games, "puzzle")),
    };
    let mut parts = vec![
        paragraph("eyebrow", "Your rating"),
        paragraph("figure", &rating.rating.to_string()),
        paragraph("caveat", &basis),
    ];
    let dated = |&RatedPuzzle { at, rating, .. }: &RatedPuzzle| DatedRating { at, rating };
    parts.extend(rating_chart(&Vec::from_iter(record.history.iter().map(dated))));
    group("standing", parts)
}

fn mechanic_card(record: &MechanicRecord, to: Address) -> AnyView {
    let MechanicRecord { mechanic, tries, wins } = record;
    let tally = if *tries == 0 { "Not tried".to_owned() } else { format!("{wins} of {tries}") };
    view! {
        <a class="card" href=to.to_string()>
            {paragraph("strong", &mechanic_name(mechanic))}
            <p class="tally">
                <progress max=tries.max(&1).to_string() value=wins.to_string() aria-hidden="true"></progress>
                {tally}
            </p>
        </a>
    }
    .into_any()
}

/// As a player would say it, where the rules' own name would not do.
pub fn mechanic_name(mechanic: &str) -> String {
    let name = match mechanic {
        "breakable-edges" => "bridges",
        "breakable-nodes" => "cracked stones",
        "one-ways" => "one-way paths",
        "redirectors" => "spinners",
        "slides" => "ice",
        "plates" => "plates and doors",
        other => &other.replace('-', " "),
    };
    let (first, rest) = name.split_at_checked(1).unwrap_or_default();
    first.to_ascii_uppercase() + rest
}

/// The home page's way in.
pub fn shelf(games: &[GameSummary]) -> AnyView {
    let card = |game: &GameSummary| {
        let picture = game.cover.as_ref().map(|cover| games::picture(&game.id, cover));
        let lines = vec![
            paragraph("strong", &game.name),
            paragraph("muted", "Endless puzzles at your level"),
        ];
        let parts = vec![picture.into_any(), group("caption", lines)];
        view! { <a class="card" href=address::training(&game.id).to_string()>{parts}</a> }
            .into_any()
    };
    let cards: Vec<_> = games.iter().filter(|game| game.training).map(card).collect();
    (!cards.is_empty()).then(|| vec![section_title("Training"), group("shelf", cards)]).into_any()
}
