//! What a player has done in one game.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{ContestRecord, GameProfile, MechanicRecord};
use turnstone_shared::engine::contest::BotSkill;

use crate::pages::rating_chart::rating_chart;
use crate::pages::training::mechanic_name;
use crate::ui::{Icon, group, link, paragraph};

pub fn card(game: &GameProfile, is_own: bool) -> AnyView {
    let (value, most, words) = match game.stars {
        Some(stars) => (stars, 3 * game.levels, "stars"),
        None => (game.won, game.levels, "boards won"),
    };
    let rating = game
        .ratings
        .last()
        .map(|it| titled(&format!("Rating {}", it.rating), rating_chart(&game.ratings).into_any()));
    let strengths = (!game.strengths.is_empty())
        .then(|| titled("Solved first try", strengths(&game.strengths)));
    let records = (!game.records.is_empty()).then(|| records(&game.records));
    let verb = if game.won == 0 { "Start" } else { "Play on" };
    let play = is_own.then(|| link("button", Some(Icon::PLAY), verb, address::campaign(&game.id)));
    view! {
        <section class=format!("card padded stack {}", game.id)>
            <div class="row"><h2 class="grow">{game.name.clone()}</h2>{play}</div>
            {meter("", value, most, &format!("{value} of {most} {words}"))}
            {[rating, strengths, records]}
        </section>
    }
    .into_any()
}

fn titled(title: &str, content: AnyView) -> AnyView {
    view! { <h3>{title.to_owned()}</h3>{content} }.into_any()
}

fn meter(label: &str, value: u32, most: u32, figure: &str) -> AnyView {
    let label = (!label.is_empty()).then(|| paragraph("", label));
    view! {
        <div class="meter">
            {label}
            <progress max=most.to_string() value=value.to_string() aria-hidden="true"></progress>
            {paragraph("muted", figure)}
        </div>
    }
    .into_any()
}

fn strengths(strengths: &[MechanicRecord]) -> AnyView {
    let row = |MechanicRecord { mechanic, tries, wins }: &MechanicRecord| {
        meter(&mechanic_name(mechanic), *wins, *tries, &format!("{wins} of {tries}"))
    };
    group("strengths", strengths.iter().map(row).collect())
}

fn records(records: &[ContestRecord]) -> AnyView {
    let row = |&ContestRecord { against, won, drawn, lost }: &ContestRecord| {
        let opponent = match against {
            Some(BotSkill::Easy) => "Easy bot",
            Some(BotSkill::Medium) => "Medium bot",
            Some(BotSkill::Hard) => "Hard bot",
            None => "People",
        };
        let cells = [won, drawn, lost].map(|count| view! { <td>{count}</td> });
        view! { <tr><th scope="row">{opponent}</th>{cells}</tr> }
    };
    let columns =
        ["Against", "Won", "Drawn", "Lost"].map(|name| view! { <th scope="col">{name}</th> });
    view! {
        <table class="record">
            <thead><tr>{columns}</tr></thead>
            <tbody>{records.iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}
