//! Naming a position of a puzzle, and going back to it.

use serde_json::{Value, json};

use crate::support::people::text;
use crate::support::{Client, Reply, Server, Table, assert_has, go, shell};

async fn try_set(table: &Table, name: &str) -> Reply {
    table.post("checkpoints", json!({"seq": table.session().await["seq"], "name": name})).await
}

async fn set(table: &Table, name: &str) -> String {
    text(&try_set(table, name).await.created()["id"])
}

async fn go_back(player: &Client, checkpoint: &str) -> Reply {
    player.post(&format!("/checkpoints/{checkpoint}/return"), json!({})).await
}

async fn logged(table: &Table) -> Vec<Value> {
    let replay = table.replay().await.ok();
    replay["actions"].as_array().unwrap().iter().map(|entry| entry["action"].clone()).collect()
}

#[tokio::test]
async fn going_back_logs_only_the_steps_that_differ_and_is_safe_to_repeat() {
    let mut server = Server::start().await;
    let player = server.guest().await;
    let mut table = player.open("grid-hall").await;
    let view = table.play_all([go("E"), go("W"), go("E")]).await["view"].take();
    let checkpoint = set(&table, "On the rug").await;
    table.play_all([shell("undo"), go("S")]).await;
    server.restart().await;
    for _sent_twice in 0..2 {
        let session = go_back(&player, &checkpoint).await.ok();
        assert_has(&session, json!({"status": "playing", "turns": 3, "seq": 7, "view": view}));
    }
    assert_eq!(logged(&table).await[5..], [shell("undo"), go("E")]);
}

#[tokio::test]
async fn a_checkpoint_outlasts_a_restart_and_a_win_from_it_counts() {
    let server = Server::start().await;
    let player = server.guest().await;
    let mut table = player.open("grid-hall").await;
    table.play(go("E")).await;
    let checkpoint = set(&table, "Half way").await;
    table.play_all([shell("restart"), go("S")]).await;
    let mut table = player.sit(go_back(&player, &checkpoint).await.ok());
    assert_has(&table.play(go("E")).await, json!({"status": "won", "turns": 2}));
    assert_has(&player.progress().await, json!([{"won": true, "best": 2}]));
}

#[tokio::test]
async fn a_name_is_used_once_and_there_are_twenty_at_most() {
    let server = Server::start().await;
    let player = server.guest().await;
    let mut table = player.open("grid-hall").await;
    let first = set(&table, "<b>Plan</b>").await;
    for number in 2..=20 {
        set(&table, &format!("Plan {number}")).await;
    }
    try_set(&table, "One more").await.problem(422, "too_many");
    table.play(go("E")).await;
    let moved = try_set(&table, " <b>Plan</b> ").await.created();
    assert_eq!(moved, json!({"id": first, "name": "<b>Plan</b>", "turns": 1}));
    player.delete(&format!("/checkpoints/{first}"), json!({})).await.done();
    go_back(&player, &first).await.problem(404, "not_found");
    let names = player.names(&format!("/sessions/{}/checkpoints", table.id)).await;
    assert_eq!((names.len(), names[0].as_str()), (19, "Plan 2"));
}

#[tokio::test]
async fn only_a_puzzle_in_play_takes_one() {
    let server = Server::start().await;
    let player = server.guest().await;
    try_set(&player.open("ctf-yard").await, "Start").await.problem(422, "undo_disabled");
    let mut table = player.open("grid-hall").await;
    try_set(&table, " ").await.problem(422, "invalid_text");
    table.post("checkpoints", json!({"seq": 4, "name": "Late"})).await.problem(409, "stale_seq");
    let start = set(&table, "Start").await;
    table.play(go("S")).await;
    try_set(&table, "Lost").await.problem(422, "game_over");
    table.play_all([shell("undo"), shell("resign")]).await;
    go_back(&player, &start).await.problem(422, "game_over");
}

#[tokio::test]
async fn a_way_back_that_is_too_long_or_over_the_quota_changes_nothing() {
    let server =
        Server::start_with(crate::support::test_campaigns(), |config| config.quota_bytes = 500)
            .await;
    let player = server.guest().await;
    let mut table = player.open("grid-hall").await;
    let start = set(&table, "Start").await;
    for (laps, code) in [(10, "over_quota"), (491, "too_many")] {
        let paces = [go("E"), go("W")].into_iter().cycle().take(2 * laps);
        let seq = table.play_all(paces).await["seq"].take();
        go_back(&player, &start).await.problem(422, code);
        assert_eq!(table.session().await["seq"], seq);
    }
}
