//! The API, through the real router, with a database for each test.

mod access;
mod accounts;
mod actions;
mod admin;
pub mod analytics;
mod background_queries;
mod bots;
pub mod changes;
mod checkpoints;
mod clocks;
mod community;
mod comparison;
mod console;
mod cookies;
mod dailies;
mod damage;
mod dashboards;
mod descriptions;
mod drafts;
mod events;
mod groups;
mod heavy_levels;
mod hidden_levels;
mod hints;
mod insights;
mod leaderboards;
mod level_history;
mod levels;
mod limits;
mod lobby;
mod my_games;
mod names;
mod notes;
mod offline;
mod online;
mod overload;
mod pack_files;
mod pack_list;
mod packs;
mod permissions;
mod player_ratings;
mod positions;
mod profiles;
mod progress;
mod publishing;
mod records;
mod replays;
mod report_scope;
mod requests;
mod secrets;
mod settings;
mod simultaneous;
mod site;
mod starters;
mod storage;
mod training;
mod unfurls;
mod unranked;
mod watching;

use serde_json::json;

use crate::support::{Client, Server, Table};

/// Both sides of an online game that has just begun. The first is to move.
async fn online_game(server: &Server, level: &str) -> (Table, Table) {
    let host = server.guest().await.open_with(level, json!({"mode": "online"})).await;
    let guest = server.guest().await.join(&host).await;
    (host, guest)
}

/// Puts a game in the lobby, with so many seconds for a move. Its host moves first.
async fn challenge(host: &Client, pace: u64) -> Table {
    host.open_with("ctf-yard", json!({"mode": "online", "listed": true, "pace": pace})).await
}

/// Plays a sensible move in a contest.
async fn take_turn(server: &Server, table: &mut Table) -> serde_json::Value {
    table.play(server.sensible_move(&table.id).await).await
}
