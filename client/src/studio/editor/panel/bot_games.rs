//! How a contest goes between bots.

use leptos::prelude::*;
use turnstone_shared::api::review::{BotGames, Study};

use super::check::study_control;
use crate::studio::editor::Editor;
use crate::studio::editor::parts::{capitalised, note, row, section};
use crate::ui::live;

pub fn sections(editor: Editor) -> Vec<AnyView> {
    let study = editor.review.study;
    let is_cut_short =
        Signal::derive(move || study.read().bot_games.iter().any(|it| it.games < BotGames::ENOUGH));
    let content = vec![
        note("Equal bots play both sides. The columns say who won."),
        live(move || table(&study.read())),
        row(vec![study_control(editor, is_cut_short)]),
    ];
    vec![section("Bot against bot", content)]
}

fn table(study: &Study) -> Option<AnyView> {
    study.bot_games.first()?;
    let [first, second] = study.seats.each_ref().map(|seat| capitalised(seat));
    let headings =
        ["Bots".to_owned(), "Games".into(), first, second, "Drawn".into(), "Moves".into()];
    let line = |&BotGames { skill, games, wins, turns }: &BotGames| {
        let mean = |total: u32, unit| {
            (total + games / 2)
                .checked_div(games)
                .map_or("–".to_owned(), |mean| format!("{mean}{unit}"))
        };
        let [first, second, drawn] =
            [wins[0], wins[1], games - wins[0] - wins[1]].map(|games| mean(100 * games, "%"));
        let cells = [games.to_string(), first, second, drawn, mean(turns, "")];
        view! {
            <tr>
                <th scope="row">{capitalised(skill.into())}</th>
                {cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}
            </tr>
        }
    };
    let table = view! {
        <table class="bot-games">
            <thead><tr>{headings.into_iter().map(|it| view! { <th scope="col">{it}</th> }).collect_view()}</tr></thead>
            <tbody>{study.bot_games.iter().map(line).collect_view()}</tbody>
        </table>
    };
    Some(table.into_any())
}
