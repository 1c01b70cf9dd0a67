//! What the result of a daily adds: how the first try went, its rank, the streak and sharing.

use leptos::prelude::*;
use turnstone_shared::api::{Daily, DailyDay, Leaderboard, split_daily_id};

use super::Play;
use crate::net::http::get;
use crate::net::routes;
use crate::pages::daily::share_button;
use crate::ui::{Icon, Task, count, group, link, live, paragraph};

pub(super) fn result(play: Play) -> AnyView {
    let (task, loaded) = (Task::default(), RwSignal::new(None::<(DailyDay, Leaderboard)>));
    let level = play.link.session.read_untracked().level.clone();
    let day = split_daily_id(&level).map_or("", |(_, day)| day).to_owned();
    // A resignation is shown before the server has it.
    let is_confirmed = Memo::new(move |_| play.link.standing.get().is_confirmed);
    let (address, ranking) = (format!("/daily/{day}"), format!("/levels/{level}/leaderboard"));
    Effect::new(move || {
        let (day, ranking) = (day.clone(), ranking.clone());
        if is_confirmed.get() {
            task.run(async move {
                loaded.try_set(Some((routes::dailies(&day).await?, get(&ranking).await?)));
                Ok(())
            });
        }
    });
    let news = live(move || {
        let loaded = loaded.read();
        let found = loaded.as_ref().and_then(|(day, board)| {
            Some(news(day.items.iter().find(|daily| daily.level.id == level)?, day, board))
        });
        found.unwrap_or_else(|| group("tidings", Vec::new()))
    });
    vec![task.complaint(), news, link("button", Some(Icon::CALENDAR), "Dailies", address)]
        .into_any()
}

fn news(daily: &Daily, day: &DailyDay, board: &Leaderboard) -> AnyView {
    let ranked: u32 = board.histogram.iter().map(|tally| tally.players).sum();
    let rank = board.own.as_ref().map(|own| format!("{} of {ranked}", own.rank));
    let figure =
        |value: &str, name| group("", vec![paragraph("figure", value), paragraph("eyebrow", name)]);
    let mut tidings = vec![
        figure(rank.as_deref().unwrap_or("Unranked"), "Leaderboard"),
        figure(&count(day.streak.current, "day"), "Streak"),
    ];
    tidings.extend(daily.own.as_ref().map(|own| paragraph("summary", &own.summary)));
    let mut parts = vec![group("tidings", tidings)];
    parts.extend(share_button("primary share", daily));
    parts.into_any()
}
