//! Hints, and the mark that they leave.

use serde_json::json;
use turnstone_server::services::catalog::shipped;

use crate::support::{Server, assert_has, go, shell, test_level_file};

#[tokio::test]
async fn each_step_gives_away_more_and_none_moves() {
    let server = Server::start().await;
    let table = server.guest().await.open("grid-hall").await;
    let outlook = table.hint("outlook").await.ok();
    assert_has(&outlook, json!({"outlook": "winnable", "cells": [], "actions": []}));
    let place = table.hint("place").await.ok();
    assert_ne!(place["cells"], json!([]));
    assert_eq!(place["actions"], json!([]));
    for _asked_twice in 0..2 {
        assert_eq!(table.hint("move").await.ok()["actions"], json!([go("E")]));
    }
    assert_has(&table.session().await, json!({"seq": 0, "step": 0, "hinted": true}));
}

#[tokio::test]
async fn a_lost_position_is_told_how_far_to_undo() {
    let server = Server::start().await;
    let mut table = server.guest().await.open("grid-hall").await;
    table.play_all([go("E"), go("W"), go("S")]).await;
    assert_has(&table.hint("move").await.ok(), json!({"outlook": "lost", "undo": 1}));
    table.play(shell("undo")).await;
    assert_eq!(table.hint("outlook").await.ok()["outlook"], "winnable");
}

#[tokio::test]
async fn the_mark_follows_the_player_into_other_sessions() {
    let mut server = Server::start().await;
    let player = server.guest().await;
    let other = server.guest().await;
    player.open("grid-hall").await.hint("outlook").await.ok();
    server.restart().await;
    for (player, hinted) in [(player, true), (other, false)] {
        let mut table = player.open("grid-hall").await;
        assert_eq!(table.opening["hinted"], hinted);
        table.play_all([go("E"), go("E")]).await;
        assert_has(&player.progress().await, json!([{"won": true, "hinted": hinted}]));
    }
}

#[tokio::test]
async fn a_refused_hint_leaves_no_mark() {
    let server = Server::start().await;
    let mut table = server.guest().await.open("grid-hall").await;
    table.post("hints", json!({"seq": 3, "step": "move"})).await.problem(409, "stale_seq");
    table.hint("everything").await.problem(422, "invalid_request");
    table.play_all([go("E"), go("E")]).await;
    table.hint("move").await.problem(422, "game_over");
    assert_eq!(table.session().await["hinted"], false);
}

/// A server whose one Grid level has an idea, after these lines of its `campaign.toml`.
async fn server_with_idea(settings: &str) -> Server {
    let levels = r#"levels = [{ id = "grid-hall", idea = "Go east." }]"#;
    let campaign: &str = format!("{settings}\n[[chapter]]\nname = \"One\"\n{levels}").leak();
    let campaigns = shipped::read_campaigns(&|path| {
        if path == "grid/campaign.toml" { Some(campaign) } else { test_level_file(path) }
    });
    Server::start_with(campaigns.unwrap().leak(), |_| {}).await
}

#[tokio::test]
async fn the_first_step_tells_the_idea_unless_the_game_is_wordless() {
    for (settings, idea) in [("", json!("Go east.")), ("wordless = true", json!(null))] {
        let server = server_with_idea(settings).await;
        let table = server.guest().await.open("grid-hall").await;
        assert_eq!(table.hint("outlook").await.ok()["idea"], idea);
    }
}
