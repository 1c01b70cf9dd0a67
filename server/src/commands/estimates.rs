//! Estimating a level from a command, and putting what the estimate rests on into words.

use anyhow::{Context, Result};
use turnstone_shared::core::json::Json;
use turnstone_shared::engine::search::{AnySolver, Census, Estimate, unwatched};

/// Estimates a level along a line that is known to win.
pub fn along(solver: &dyn AnySolver, line: &[Json]) -> Result<Estimate> {
    solver.estimate(line, &mut unwatched).context("the level is too large to estimate")
}

/// A `+` marks a count that was cut short.
pub fn describe(&Estimate { trial, effort, census, wins_at_par, .. }: &Estimate) -> String {
    let verdict = if trial.resists_firmly() {
        "resists"
    } else if trial.resists() {
        "resists narrowly"
    } else {
        "falls"
    };
    let greedy = trial.greedy.percent();
    let wandering = trial.wandering.percent();
    let gave_up = if effort >= Estimate::MOST_EFFORT { "+" } else { "" };
    let effort = f64::from(effort) / 10.0;
    let Census { positions, dead_ends, is_complete } = census;
    let more = if is_complete { "" } else { "+" };
    let wins = wins_at_par.map_or("uncounted".to_owned(), |wins| wins.to_string());
    format!(
        "{verdict} (greedy {greedy}%, wandering {wandering}%), effort {effort}{gave_up}, \
         positions {positions}{more}, dead ends {dead_ends}{more}, wins at par {wins}"
    )
}
