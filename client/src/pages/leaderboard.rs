//! A level's leaderboard, with a histogram of everyone's results.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{Leaderboard, LevelSummary, Placing};
use turnstone_shared::engine::contest::BotSkill;

use super::new_game::BOTS;
use crate::games::count_turns;
use crate::net::api;
use crate::ui::{
    Bar, Icon, Latest, badge, bars, choice, count, empty, fixed_list, group, icon_link, live, menu,
    paragraph, section_title,
};

pub fn leaderboard(level: &LevelSummary) -> AnyView {
    let latest = Latest::default();
    let board = RwSignal::new(None::<Leaderboard>);
    let game = level.game.clone();
    let level = StoredValue::new(level.id.clone());
    let bot = RwSignal::new(BotSkill::Easy);
    let revision = RwSignal::new(None::<u32>);
    Effect::new(move || {
        let bot = bot.get();
        let revision = revision.get();
        let request = move || {
            let level = level.get_value();
            async move { api::leaderboard(&level, revision, Some(bot)).await }
        };
        latest.load(request, move |answer| board.set(Some(answer)));
    });
    // Drawn apart from the rows, so that they keep the focus when those change.
    let offered = Memo::new(move |_| {
        board.read().as_ref().map(|it| (it.difficulty.is_some(), it.earlier_revisions.clone()))
    });
    let choices = live(move || {
        let (has_bots, earlier) = offered.get()?;
        let bots = has_bots
            .then(|| choice("Against", &BOTS, move || bot.get(), move |chosen| bot.set(chosen)));
        Some((bots, (!earlier.is_empty()).then(|| revision_menu(&earlier, revision))))
    });
    let rows = live(move || match &*board.read() {
        _ if latest.is_pending() => paragraph("empty", "Loading…"),
        Some(board) if !latest.has_failed() && board.items.is_empty() => {
            let nobody = empty("Nobody has won this without help yet.");
            nobody.then("Have a go", address::play(&level.get_value())).view()
        }
        Some(board) if !latest.has_failed() => show(&game, board),
        _ => ().into_any(),
    });
    vec![section_title("Leaderboard"), choices, latest.error_message(), rows].into_any()
}

fn revision_menu(earlier: &[u32], revision: RwSignal<Option<u32>>) -> AnyView {
    let named: Vec<_> = earlier
        .iter()
        .map(|number| (number.to_string(), format!("Earlier: revision {number}")))
        .collect();
    let mut options = vec![("", "The level as it is")];
    options.extend(named.iter().map(|(value, name)| (value.as_str(), name.as_str())));
    let chosen = revision.get_untracked().map(|number| number.to_string()).unwrap_or_default();
    let choose = move |value: String| revision.set(value.parse().ok());
    group("row filters", vec![menu("Revision", &options, &chosen, Box::new(choose))])
}

fn show(game: &str, board: &Leaderboard) -> AnyView {
    let own_turns = board.own.as_ref().map(|own| own.turns);
    let histogram = board.histogram.iter().map(|tally| Bar {
        label: count_turns(game, tally.turns),
        value: tally.players.into(),
        figure: count(tally.players, "player"),
        stands_out: Some(tally.turns) == own_turns,
    });
    let unlisted = board.own.as_ref().filter(|own| !board.items.contains(own));
    let rows = board
        .items
        .iter()
        .chain(unlisted)
        .map(|placing| row(game, placing, board.own.as_ref() == Some(placing)));
    group("columns", vec![fixed_list("rows", rows), bars(histogram.collect())])
}

fn row(game: &str, placing: &Placing, is_own: bool) -> AnyView {
    let mut parts =
        vec![paragraph("rank", &placing.rank.to_string()), paragraph("what name", &placing.name)];
    parts.extend(is_own.then(|| badge("good", "You")));
    parts.push(paragraph("muted", &count_turns(game, placing.turns)));
    parts.extend(
        placing.replay.as_ref().map(|id| icon_link(Icon::PLAY, "Watch", address::replay(id))),
    );
    group("entry", parts)
}
