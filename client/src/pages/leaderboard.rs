//! A level's leaderboard, with a histogram of everyone's results.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{Leaderboard, LevelSummary, Placing};
use turnstone_shared::engine::contest::BotSkill;

use super::new_game::BOTS;
use crate::net::api;
use crate::ui::{
    Bar, Icon, Task, badge, bars, choice, count, fixed_list, group, icon_link, live, paragraph,
    section_title,
};

pub fn leaderboard(level: &LevelSummary) -> AnyView {
    let task = Task::default();
    let board = RwSignal::new(None::<Leaderboard>);
    let level = level.id.clone();
    let bot = RwSignal::new(BotSkill::Easy);
    Effect::new(move || {
        let level = level.clone();
        let bot = bot.get();
        task.run(async move {
            board.try_set(Some(api::leaderboard(&level, Some(bot)).await?));
            Ok(())
        });
    });
    let content =
        live(move || board.read().as_ref().map_or(().into_any(), |board| show(board, bot)));
    vec![section_title("Leaderboard"), task.error_message(), content].into_any()
}

fn show(board: &Leaderboard, bot: RwSignal<BotSkill>) -> AnyView {
    let mut parts = Vec::from_iter(
        board
            .difficulty
            .map(|_| choice("Against", &BOTS, move || bot.get(), move |chosen| bot.set(chosen))),
    );
    if board.items.is_empty() {
        parts.push(paragraph("empty", "Nobody has won this without help yet."));
        return parts.into_any();
    }
    let own_turns = board.own.as_ref().map(|own| own.turns);
    let histogram = board.histogram.iter().map(|tally| Bar {
        label: count(tally.turns, "turn"),
        value: tally.players.into(),
        figure: count(tally.players, "player"),
        stands_out: Some(tally.turns) == own_turns,
    });
    let unlisted = board.own.as_ref().filter(|own| !board.items.contains(own));
    let rows = board
        .items
        .iter()
        .chain(unlisted)
        .map(|placing| row(placing, board.own.as_ref() == Some(placing)));
    parts.push(group("columns", vec![fixed_list("rows", rows), bars(histogram.collect())]));
    parts.into_any()
}

fn row(placing: &Placing, is_own: bool) -> AnyView {
    let mut parts =
        vec![paragraph("rank", &placing.rank.to_string()), paragraph("what name", &placing.name)];
    parts.extend(is_own.then(|| badge("good", "You")));
    parts.push(paragraph("muted", &count(placing.turns, "turn")));
    parts.extend(
        placing.replay.as_ref().map(|id| icon_link(Icon::PLAY, "Watch", address::replay(id))),
    );
    group("entry", parts)
}
