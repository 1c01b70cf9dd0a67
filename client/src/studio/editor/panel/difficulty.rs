//! How hard a puzzle is, and how careless players fare on it.

use leptos::prelude::*;
use turnstone_shared::api::review::MoveList;
use turnstone_shared::engine::search::{CarelessPlayer, Census, Estimate, Trial};

use crate::studio::editor::Editor;
use crate::studio::editor::parts::{capitalised, note, row, section};
use crate::ui::{count, live, paragraph, rating_line, text_button};

pub fn sections(editor: Editor) -> AnyView {
    let study = editor.review.study;
    let estimate = Memo::new(move |_| study.read().estimate);
    let wins = Memo::new(move |_| study.read().careless_wins.clone());
    live(move || {
        let estimate = estimate.get()?;
        let mut content =
            vec![rating_line(estimate.rating, ""), paragraph("", verdict(estimate.trial))];
        content.extend(CarelessPlayer::ALL.map(|player| win_rate(player, estimate.trial)));
        content.push(live(move || watch_buttons(editor, wins.get())));
        content.extend(figures(&estimate));
        content.extend(chores(&estimate).map(note));
        Some(section("Difficulty", content))
    })
}

fn verdict(trial: Trial) -> &'static str {
    if trial.resists_firmly() {
        "It resists players who never plan."
    } else if trial.resists() {
        "It only just resists players who never plan."
    } else {
        "It falls to a player who never plans, more than one try in ten."
    }
}

fn win_rate(player: CarelessPlayer, trial: Trial) -> AnyView {
    let help = match player {
        CarelessPlayer::Greedy => "Takes the safe move that looks best",
        CarelessPlayer::Wandering => "Takes any safe move",
    };
    let name = format!("{} player", capitalised(&player.to_string()));
    figure(&name, help, format!("Wins {}% of tries", trial.of(player).percent()))
}

fn watch_buttons(editor: Editor, wins: Vec<(CarelessPlayer, MoveList)>) -> Option<AnyView> {
    wins.first()?;
    let button = |(player, line): (CarelessPlayer, MoveList)| {
        text_button("slim", &format!("Watch a {player} win"), move || {
            editor.watch_careless_win(&line)
        })
    };
    Some(row(wins.into_iter().map(button).collect()))
}

fn figures(&Estimate { effort, census, wins_at_par, .. }: &Estimate) -> [AnyView; 3] {
    let over = if effort >= Estimate::MOST_EFFORT { "Over " } else { "" };
    let Census { positions, dead_ends, is_complete } = census;
    let of = if is_complete { "of" } else { "or more in the first" };
    [
        figure(
            "Effort with undo",
            "The moves and undos that a greedy player needs in order to win",
            format!("{over}{}.{} × par", effort / 10, effort % 10),
        ),
        figure(
            "Dead ends",
            "Positions that safe moves can reach, and that leave no win",
            format!("{dead_ends} {of} {}", count(positions, "position")),
        ),
        figure(
            "Wins at par",
            "The different ways to win as soon as possible",
            wins_at_par.map_or("Not counted".to_owned(), |wins| wins.to_string()),
        ),
    ]
}

/// What makes the level longer without making it harder.
fn chores(estimate: &Estimate) -> impl Iterator<Item = String> {
    let idling =
        format!("The solution only passes the time on {}.", count(estimate.idle_turns, "turn"));
    let counting =
        format!("The enemies repeat only every {} turns, which is a lot to count.", estimate.cycle);
    let idling = (estimate.idle_turns > 0).then_some(idling);
    idling.into_iter().chain(estimate.takes_counting().then_some(counting))
}

fn figure(name: &str, help: &'static str, value: String) -> AnyView {
    view! { <p class="finding" title=help><strong>{name.to_owned()}</strong>{value}</p> }.into_any()
}
