//! What the log says about levels: a page for each, the campaigns' funnels, the SQL console and dashboards.

mod chart;
mod comparison;
mod console;
mod dashboard;
mod dashboard_form;
mod explorer;
mod filters;
mod impact;
mod level;
mod no_return;
mod overlay;
mod overview;
mod parameters;
mod table;

use leptos::prelude::*;
use turnstone_client_logic::address::{self, ReplayPosition};
use turnstone_client_logic::query::Query;
use turnstone_shared::api::{Example, LevelId, Outcomes};

pub use self::console::console;
pub use self::dashboard::dashboard;
pub use self::impact::impact;
pub use self::level::insights;
pub use self::overview::{funnel, overview};
use crate::ui::{Icon, group, link, paragraph};

/// The attempts that a report is about.
#[derive(Clone)]
struct Scope {
    level: LevelId,
    filters: Query,
}

/// A titled card that says how much data it rests on.
pub(super) fn figure(title: &str, sample: &str, content: AnyView) -> AnyView {
    let title = view! { <h2>{title.to_owned()}</h2> }.into_any();
    group("card figure", vec![title, paragraph("muted", sample), content])
}

fn percent(part: u32, whole: u32) -> String {
    match (u64::from(part) * 200).checked_div(whole.into()) {
        Some(halves) => format!("{}%", halves.div_ceil(2)),
        None => "–".to_owned(),
    }
}

fn win_rate(outcomes: &Outcomes) -> String {
    percent(outcomes.won, outcomes.attempts)
}

fn example_link(text: &str, Example { replay, action }: &Example) -> AnyView {
    link(
        "button quiet",
        Some(Icon::PLAY),
        text,
        address::replay_at(replay, ReplayPosition::after(*action)),
    )
}
