//! The player's online games, each with its opponent and whose move it is.

use leptos::prelude::*;
use turnstone_client_logic::{address, online_games, pace};
use turnstone_shared::api::{OnlineGame, OnlineStage};

use super::entry;
use crate::net::my_games;
use crate::ui::{badge, fixed_list, link, live, paragraph, rated_name, section_title};

pub(super) fn section(now: RwSignal<i64>) -> AnyView {
    live(move || {
        let games = my_games::watch().filter(|games| !games.is_empty())?;
        let rows = online_games::in_order(&games).map(|game| row(game, &games, now));
        Some(vec![section_title("My games"), fixed_list("rows", rows)])
    })
}

fn row(game: &OnlineGame, all: &[OnlineGame], now: RwSignal<i64>) -> AnyView {
    let (class, stage) = match game.stage {
        OnlineStage::YourMove => ("urgent", "Your move"),
        OnlineStage::TheirMove => ("", "Their move"),
        OnlineStage::Listed => ("", "In the lobby"),
        OnlineStage::Inviting => ("", "By invitation"),
        OnlineStage::Won => ("good", "Won"),
        OnlineStage::Lost => ("", "Lost"),
        OnlineStage::Draw => ("", "Draw"),
        OnlineStage::Withdrawn => ("", "Withdrawn"),
    };
    let mut marks = vec![badge(class, stage)];
    marks.extend(game.due_at.map(|due_at| live(move || time_left(due_at - now.get()))));
    let change = game.rating.and_then(|rating| rating.change);
    marks.extend(change.map(|change| paragraph("muted", &format!("Rating {change:+}"))));
    if online_games::offers_rematch(all, game) {
        marks.push(badge("urgent", "Rematch offered"));
    }
    let title = match (&game.opponent, game.stage) {
        (Some(opponent), _) => rated_name(&opponent.name, opponent.rating),
        (None, OnlineStage::Listed | OnlineStage::Inviting) => "No opponent yet".to_owned(),
        (None, _) => "A deleted player".to_owned(),
    };
    let is_due = game.stage == OnlineStage::YourMove;
    let (class, verb) = if is_due { ("button primary", "Play") } else { ("button", "Open") };
    let open = link(class, None, verb, address::session(&game.id));
    entry(&title, marks, &[&game.level_name, &pace::describe(game.move_seconds)], open)
}

fn time_left(millis: i64) -> AnyView {
    if millis > 0 {
        paragraph("muted", &format!("{} left", pace::time_left(millis)))
    } else {
        paragraph("muted", "Overdue")
    }
}
