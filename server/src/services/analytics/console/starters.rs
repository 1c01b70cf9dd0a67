//! The queries that the console offers to begin with.
//!
//! Each must answer within the limit at ten million actions, which `scripts/bench starters` checks.
//! So none reads all of `actions`, and names are looked up after grouping.

use turnstone_shared::api::ChartKind::{Bar, Line, Scatter};
use turnstone_shared::api::{Chart, ChartKind, SavedQuery};

/// What `{filters}` stands for. A parameter with no value lets everything through, bots apart.
const FILTERS: &str = "is_bot = ifnull(:bots, 0) AND game = ifnull(:game, game)
    AND day BETWEEN ifnull(:from, day) AND ifnull(:to, day)";
/// What `{name}` stands for, in a query of a table `t`.
const NAME: &str = "(SELECT name FROM levels WHERE level = t.level ORDER BY revision DESC) AS name";

/// A kind, and columns: x, y and perhaps the series.
type Plot = (ChartKind, &'static [&'static str]);

const STARTERS: [(&str, &str, Option<Plot>); 14] = [
    (
        "Hardest levels",
        include_str!("starters/hardest-levels.sql"),
        Some((Bar, &["name", "win_percent"])),
    ),
    (
        "Players by day",
        include_str!("starters/players-by-day.sql"),
        Some((Line, &["day", "players"])),
    ),
    (
        "Retention by cohort",
        include_str!("starters/retention.sql"),
        Some((Line, &["week", "percent", "cohort"])),
    ),
    (
        "Drop-off through a pack",
        include_str!("starters/pack-drop-off.sql"),
        Some((Bar, &["name", "players"])),
    ),
    (
        "Where players leave for good",
        include_str!("starters/last-levels.sql"),
        Some((Bar, &["name", "players"])),
    ),
    (
        "The estimate against results",
        include_str!("starters/estimates.sql"),
        Some((Scatter, &["estimate", "win_percent", "game"])),
    ),
    ("Causes of loss", include_str!("starters/causes.sql"), Some((Bar, &["cause", "losses"]))),
    (
        "Turns over par",
        include_str!("starters/turns-over-par.sql"),
        Some((Bar, &["name", "median_over_par"])),
    ),
    (
        "Levels that need hints",
        include_str!("starters/hints.sql"),
        Some((Bar, &["name", "hinted_percent"])),
    ),
    (
        "Seconds to win",
        include_str!("starters/seconds-to-win.sql"),
        Some((Bar, &["name", "median_seconds"])),
    ),
    (
        "Contests by side and opponent",
        include_str!("starters/contests.sql"),
        Some((Bar, &["matchup", "win_percent"])),
    ),
    ("Common positions", include_str!("starters/positions.sql"), None),
    ("Longest thoughts", include_str!("starters/longest-thoughts.sql"), None),
    ("Latest losses", include_str!("starters/latest-losses.sql"), None),
];

pub fn all() -> Vec<SavedQuery> {
    let chart = |(kind, columns): Plot| Chart {
        kind,
        x: columns[0].to_owned(),
        y: columns[1].to_owned(),
        series: columns.get(2).map(|&column| column.to_owned()),
    };
    let query = |(name, sql, plot): (&str, &str, Option<Plot>)| SavedQuery {
        id: None,
        name: name.to_owned(),
        sql: sql.trim_end().replace("{filters}", FILTERS).replace("{name}", NAME),
        chart: plot.map(chart),
    };
    STARTERS.map(query).into()
}
