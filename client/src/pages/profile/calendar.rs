//! The days on which a player won a daily, a month at a time.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{CalendarDay, CalendarMonth, Profile};

use crate::ui::{Icon, count, group, icon_button, live, paragraph};

const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

pub fn card(Profile { calendar, streak, .. }: &Profile) -> AnyView {
    let last = calendar.len().saturating_sub(1);
    let months = StoredValue::new(calendar.clone());
    let shown = RwSignal::new(last);
    let name = move || months.read_value().get(shown.get()).map(|it| paragraph("strong", &it.name));
    let has_earlier = Signal::derive(move || shown.get() > 0);
    let has_later = Signal::derive(move || shown.get() < last);
    let turning = vec![
        icon_button(Icon::BACK, "Earlier month", "quiet", has_earlier, move || *shown.write() -= 1),
        live(name),
        icon_button(Icon::BACK, "Later month", "quiet later", has_later, move || {
            *shown.write() += 1
        }),
    ];
    let streaks = format!("{} in a row, {} at best", count(streak.current, "day"), streak.longest);
    view! {
        <section class="card padded stack">
            <div><h2>"Dailies"</h2>{paragraph("muted", &streaks)}</div>
            {group("month-name", turning)}
            {live(move || months.read_value().get(shown.get()).map(month))}
        </section>
    }
    .into_any()
}

fn month(month: &CalendarMonth) -> AnyView {
    let weekdays = WEEKDAYS.iter().map(|name| paragraph("byline", name));
    let gaps = (0..month.first_weekday).map(|_| group("", Vec::new()));
    let days = month.days.iter().zip(1..).map(|(it, number)| day(it, number, &month.name));
    group("month", weekdays.chain(gaps).chain(days).collect())
}

fn day(CalendarDay { day, won }: &CalendarDay, number: u32, month: &str) -> AnyView {
    let Some(won) = *won else { return paragraph("muted", &number.to_string()) };
    let label = format!("{number} {month}, {}", if won { "won" } else { "not won" });
    view! {
        <a href=address::dailies(day).to_string() class:won=won aria-label=label>{number}</a>
    }
    .into_any()
}
