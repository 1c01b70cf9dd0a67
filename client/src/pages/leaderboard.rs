//! A level's leaderboard, with a histogram of everyone's results.

use leptos::prelude::*;
use turnstone_shared::api::{Leaderboard, LevelSummary, Placing};
use turnstone_shared::contest::Difficulty;

use crate::net::http::{escape, get};
use crate::ui::{
    Bar, Icon, Task, badge, bars, choice, count, fixed_list, group, icon_link, live, paragraph,
    section_title,
};

pub fn leaderboard(level: &LevelSummary) -> AnyView {
    let (task, board) = (Task::default(), RwSignal::new(None::<Leaderboard>));
    let (id, difficulty) = (escape(&level.id), RwSignal::new(Difficulty::Easy));
    Effect::new(move || {
        let path = format!("/levels/{id}/leaderboard?difficulty={}", difficulty.get());
        task.run(async move { get(&path).await.map(|fetched| _ = board.try_set(Some(fetched))) });
    });
    let table =
        live(move || board.read().as_ref().map_or(().into_any(), |board| show(board, difficulty)));
    vec![section_title("Leaderboard"), task.complaint(), table].into_any()
}

fn show(board: &Leaderboard, difficulty: RwSignal<Difficulty>) -> AnyView {
    let bots =
        [(Difficulty::Easy, "Easy"), (Difficulty::Medium, "Medium"), (Difficulty::Hard, "Hard")];
    let mut parts = Vec::from_iter(board.difficulty.map(|_| {
        choice("Against", &bots, move || difficulty.get(), move |bot| difficulty.set(bot))
    }));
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
        placing.replay.as_ref().map(|id| icon_link(Icon::PLAY, "Watch", format!("/replays/{id}"))),
    );
    group("entry", parts)
}
