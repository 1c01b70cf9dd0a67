//! A day's dailies, with the player's results, their streak and the leaderboards.

use std::time::Duration;

use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use turnstone_shared::api::{Daily, DailyDay, DayMark, FirstTry, LevelId, Streak};

use super::id_in_address;
use super::leaderboard::leaderboard;
use crate::games;
use crate::net::api;
use crate::ui::{
    Icon, absolute_url, badge, copy_lines, dialog_button, empty, group, heading, link, page,
    paragraph, when_loaded,
};

const PENDING_PAUSE: Duration = Duration::from_secs(3);

const RULES: &str = "Everyone gets the same boards, and only your first try is ranked. It ends when \
                     you win, lose or restart. Moves that you undo still count, and a hint unranks \
                     it. A win on any try keeps your streak.";
const PAST: &str = "This day is over. You can still play its dailies, unranked.";

pub fn daily() -> AnyView {
    let day = id_in_address();
    let again = Trigger::new();
    let fetch = move || {
        again.track();
        let day = day.get();
        async move { Ok((api::dailies((!day.is_empty()).then_some(&day)).await?, again)) }
    };
    when_loaded(fetch, |(day, again)| show(day, *again))
}

/// The page of the day that a level is a daily of.
pub fn address_of(level: &LevelId) -> Option<Address> {
    level.daily().map(|daily| address::dailies(&daily.day))
}

fn show(day: &DailyDay, again: Trigger) -> AnyView {
    let midnight = day.seconds_left.map(|left| Duration::from_secs(u64::from(left) + 2));
    let wait = if day.pending { Some(PENDING_PAUSE) } else { midnight };
    if let Some(Ok(timer)) = wait.map(|wait| set_timeout_with_handle(move || again.notify(), wait))
    {
        on_cleanup(move || timer.clear());
    }

    let under = match day.seconds_left {
        Some(left) => {
            let left = format!("{} h {} min left", left / 3600, left / 60 % 60);
            format!("{} · {}", day.name, left.replace(' ', "\u{a0}"))
        }
        None => day.name.clone(),
    };
    let marks = day.nearby.iter().map(|mark| day_link(mark, mark.day == day.day));
    let mut parts = vec![
        heading("Daily", &under, streak(day.streak)),
        group("days", marks.collect()),
        paragraph("muted rules", if day.seconds_left.is_some() { RULES } else { PAST }),
    ];
    parts.extend(day.items.iter().map(section));
    if day.pending {
        parts.push(
            empty("Today's dailies are being made.")
                .then("Play a campaign meanwhile", address::home())
                .view(),
        );
    } else if day.items.is_empty() {
        parts.push(
            empty("This site has no dailies today.")
                .then("Play a campaign", address::home())
                .view(),
        );
    }
    page(Some("Daily"), parts.into_any())
}

pub fn streak(Streak { current, longest }: Streak) -> Option<AnyView> {
    (longest > 0).then(|| {
        let longest = format!("Longest {longest}");
        group(
            "streak",
            vec![badge("good", &format!("{current}-day streak")), paragraph("muted", &longest)],
        )
    })
}

fn day_link(mark: &DayMark, is_shown: bool) -> AnyView {
    let class = match (is_shown, mark.won) {
        (true, true) => "day shown won",
        (true, false) => "day shown",
        (false, true) => "day won",
        (false, false) => "day",
    };
    let mut words = mark.name.split(' ');
    let weekday = words.next().and_then(|name| name.get(..3));
    let number = words.next();
    let text = format!("{} {}", weekday.unwrap_or(""), number.unwrap_or(""));
    link(class, mark.won.then_some(Icon::CHECK), &text, address::dailies(&mark.day))
}

fn section(daily: &Daily) -> AnyView {
    let level = &daily.level;
    let (class, verb) = match daily.own.as_ref().map(|own| own.first_try) {
        None => ("button primary", "Play"),
        Some(FirstTry::Playing) => ("button primary", "Continue"),
        // While its day lasts, the player has only the one session.
        Some(_) if level.secret => ("button", "Open"),
        Some(_) => ("button", "Play again"),
    };
    let mut buttons = vec![link(class, Some(Icon::PLAY), verb, address::play(&level.id))];
    buttons.extend(share_button("primary", daily));
    let card = vec![picture(daily), caption(daily, Some(group("row", buttons)))];
    let whole = link("byline", None, "The whole leaderboard", address::level(&level.id));
    let ranking = group("ranking", vec![leaderboard(level), whole]);
    view! { <section class="daily" aria-label=daily.game_name.clone()>{group("card", card)}{ranking}</section> }
        .into_any()
}

/// Today's dailies as the home page shows them.
pub fn todays_cards(day: &DailyDay) -> AnyView {
    let card = |daily: &Daily| {
        let parts = vec![picture(daily), caption(daily, None)];
        view! { <a class="card" href=address::play(&daily.level.id).to_string()>{parts}</a> }
            .into_any()
    };
    let mut title = vec![link("", None, "Today's dailies", address::todays_dailies())];
    title.extend(streak(day.streak).filter(|_| day.streak.current > 0));
    let cards = day.items.iter().map(card).collect();
    vec![group("section-title shelf-title", title), group("shelf", cards)].into_any()
}

fn picture(Daily { level, .. }: &Daily) -> AnyView {
    games::picture(&level.game, &level.picture)
}

fn caption(daily: &Daily, below: Option<AnyView>) -> AnyView {
    let state = match (&daily.own, daily.level.par) {
        (Some(own), _) if own.best.is_some() => paragraph("outcome", &own.summary),
        (Some(own), _) => paragraph("muted", &own.summary),
        (None, Some(par)) => {
            paragraph("muted", &format!("Par is {}", games::count_turns(&daily.level.game, par)))
        }
        (None, None) => paragraph("muted", "One seed, one game"),
    };
    let parts = [paragraph("strong", &daily.game_name), state].into_iter().chain(below);
    group("caption", parts.collect())
}

/// `None` until there is a result to share.
pub fn share_button(class: &'static str, daily: &Daily) -> Option<AnyView> {
    let lines = daily.own.as_ref()?.share.as_ref()?;
    let text = format!("{lines}\n{}", absolute_url(&address_of(&daily.level.id.level()?)?));
    Some(dialog_button(class, "Share", move || copy_lines("Your result", text.clone())))
}
