//! What the result of a daily adds: how the first try went, its rank, the streak and sharing.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{Daily, DailyDay, Leaderboard, LevelRef};

use super::Play;
use crate::net::api;
use crate::pages::daily::share_button;
use crate::ui::{Icon, Latest, count, group, link, live, paragraph};

pub(super) fn result(play: Play, retry: Option<AnyView>) -> AnyView {
    let fetching = Latest::default();
    let loaded = RwSignal::new(None::<(DailyDay, Leaderboard)>);
    let level = play.session.loaded.read_untracked().level.clone();
    let Some(daily) = level.daily() else { return ().into_any() };
    let day_page = address::dailies(&daily.day);
    // A loss, or a win while offline, is shown before the server has it.
    let is_confirmed = Memo::new(move |_| play.session.state.get().is_confirmed);
    let id = LevelRef::Daily(daily.clone());
    Effect::new(move || {
        let daily = daily.clone();
        let request = move || {
            let daily = daily.clone();
            async move {
                let day = api::dailies(Some(&daily.day)).await?;
                Ok((day, api::leaderboard(&daily.level(), None, None).await?))
            }
        };
        if is_confirmed.get() {
            fetching.load(request, move |fetched| loaded.set(Some(fetched)));
        }
    });
    let summary = live(move || {
        let loaded = loaded.read();
        let found = loaded.as_ref().and_then(|(day, board)| {
            Some(summary(day.items.iter().find(|daily| daily.level.id == id)?, day, board))
        });
        found.unwrap_or_else(|| group("daily-figures", Vec::new()))
    });
    let dailies = link("button", Some(Icon::CALENDAR), "Dailies", day_page);
    (fetching.error_message(), summary, retry, dailies).into_any()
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
