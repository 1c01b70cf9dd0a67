//! What the result of a daily adds: how the first try went, its rank, the streak and sharing.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{Daily, DailyDay, Leaderboard, LevelRef};

use super::Play;
use crate::net::api;
use crate::pages::daily::share_button;
use crate::ui::{Icon, Task, count, group, link, live, paragraph};

pub(super) fn result(play: Play) -> AnyView {
    let task = Task::default();
    let loaded = RwSignal::new(None::<(DailyDay, Leaderboard)>);
    let level = play.session.loaded.read_untracked().level.clone();
    let Some(daily) = level.daily() else { return ().into_any() };
    let day_page = address::dailies(&daily.day);
    // A resignation is shown before the server has it.
    let is_confirmed = Memo::new(move |_| play.session.state.get().is_confirmed);
    let id = LevelRef::Daily(daily.clone());
    Effect::new(move || {
        let daily = daily.clone();
        if is_confirmed.get() {
            task.run(async move {
                let day = api::dailies(Some(&daily.day)).await?;
                let board = api::leaderboard(&daily.level(), None, None).await?;
                loaded.try_set(Some((day, board)));
                Ok(())
            });
        }
    });
    let summary = live(move || {
        let loaded = loaded.read();
        let found = loaded.as_ref().and_then(|(day, board)| {
            Some(summary(day.items.iter().find(|daily| daily.level.id == id)?, day, board))
        });
        found.unwrap_or_else(|| group("daily-figures", Vec::new()))
    });
    vec![task.error_message(), summary, link("button", Some(Icon::CALENDAR), "Dailies", day_page)]
        .into_any()
}

fn summary(daily: &Daily, day: &DailyDay, board: &Leaderboard) -> AnyView {
    let ranked: u32 = board.histogram.iter().map(|tally| tally.players).sum();
    let rank = board.own.as_ref().map(|own| format!("{} of {ranked}", own.rank));
    let figure =
        |value: &str, name| group("", vec![paragraph("figure", value), paragraph("eyebrow", name)]);
    let mut figures = vec![
        figure(rank.as_deref().unwrap_or("Unranked"), "Leaderboard"),
        figure(&count(day.streak.current, "day"), "Streak"),
    ];
    figures.extend(daily.own.as_ref().map(|own| paragraph("summary", &own.summary)));
    let mut parts = vec![group("daily-figures", figures)];
    parts.extend(share_button("primary share", daily));
    parts.into_any()
}
