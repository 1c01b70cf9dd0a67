//! What a daily keeps back until its day ends.

use serde_json::{Value, json};
use turnstone_shared::engine::contest::BotSkill;
use turnstone_shared::engine::replay::Replay;

use super::{DAY_SECONDS, FIELD, HALL, stored_seeds, today, with_dailies};
use crate::api::analytics::rows;
use crate::cli::{exits, turnstone};
use crate::support::{Client, Server, Table, assert_has, shell};

/// Plays as the bot that the seed was chosen by, and returns every reply.
pub async fn cross(server: &Server, table: &mut Table) -> Vec<Value> {
    let mut replies: Vec<Value> = Vec::new();
    while replies.last().is_none_or(|reply| reply["status"] == "playing") {
        replies.push(table.play(server.bot_move(&table.id, BotSkill::Easy).await).await);
    }
    replies
}

async fn copies(player: &Client, level: &str, session: &str) -> [u16; 4] {
    [
        player.get(&format!("/levels/{level}/file")).await.status,
        player.post(&format!("/levels/{level}/remix"), json!({})).await.status,
        player.get(&format!("/replays/{session}")).await.status,
        player.post(&format!("/replays/{session}/fork"), json!({"at": 0})).await.status,
    ]
}

#[tokio::test]
async fn everyone_plays_one_field_that_can_be_won() {
    let server = with_dailies().await;
    let mut games = Vec::new();
    for name in ["Ann", "Bob"] {
        let mut table = server.member(name).await.open(FIELD).await;
        assert_eq!(table.opening["contest"]["difficulty"], "medium");
        let picture = &today(&table.client).await["items"][1]["level"]["picture"];
        assert_eq!(picture["view"], table.opening["view"]);
        games.push(cross(&server, &mut table).await);
    }
    assert_eq!(games[0], games[1]);
    let placing = json!({"rank": 1, "turns": games[0].len()});
    let board = server.visitor().get(&format!("/levels/{FIELD}/leaderboard")).await.ok();
    assert_has(&board, json!({"items": [placing, placing]}));

    let player = server.guest().await;
    for options in [json!({"seed": "mine"}), json!({"difficulty": "easy"}), json!({"timed": true})]
    {
        let request = json!({"level": FIELD, "options": options});
        player.post("/sessions", request).await.problem(422, "invalid_options");
    }
}

#[tokio::test]
async fn a_finished_game_shows_neither_seed_nor_layout_until_midnight() {
    let mut server = with_dailies().await;
    let seed = stored_seeds(&server).await.swap_remove(0).1;
    let player = server.guest().await;
    let analyst = server.admin().await;
    let mut resigned = server.guest().await.open(FIELD).await;
    let mut table = player.open(FIELD).await;
    let mut live = table.events("").await;

    let mut seen = cross(&server, &mut table).await;
    let last = seen.last().unwrap()["steps"].as_array().unwrap().last().unwrap().clone();
    seen.push(resigned.play(shell("resign")).await);
    seen.push(resigned.send(0, shell("resign")).await.ok());
    for _ in 0..last["number"].as_u64().unwrap() {
        seen.push(live.step().await);
    }
    seen.push(live.contest().await);
    player.post(&format!("/replays/{}/sharing", table.id), json!({"shared": true})).await.ok();
    server.restart().await;
    let mut resumed = resigned.events("?after=0").await;
    seen.extend([resumed.step().await, resumed.contest().await]);
    seen.extend([table.session().await, resigned.session().await, today(&player).await]);
    let board = format!("/levels/{FIELD}/leaderboard");
    for path in ["/me/data", "/me/sessions", &board, &format!("/levels/{FIELD}")] {
        seen.push(player.get(path).await.ok());
    }
    let seen = Value::from(seen).to_string();
    for secret in [&seed, "unsensed", "minerPoints", r#""points""#, "mineLaid", r#""type":"mine""#]
    {
        assert!(!seen.contains(secret), "{secret} is in {seen}");
    }
    assert_eq!(resigned.session().await["view"]["mines"], resigned.opening["view"]["mines"]);
    assert_has(&player.get(&board).await.ok(), json!({"items": [{"replay": null}]}));

    table.post("rematch", json!({})).await.problem(409, "daily_running");
    assert_eq!(copies(&player, FIELD, &table.id).await, [409; 4]);
    for (viewer, id) in [(&player, &*table.id), (&resigned.client, &table.id), (&analyst, "~1")] {
        let film = viewer.post(&format!("/replays/{id}/film?spoil=true"), json!({})).await;
        film.problem(409, "daily_running");
    }

    server.pass_seconds(DAY_SECONDS / 2);
    let session = table.session().await;
    assert_eq!(session["contest"]["ending"]["seed"], seed);
    assert!(session["view"]["secrets"]["unsensed"].is_array());
    assert_eq!(Replay::read(&table.replay().await.body).unwrap().seed, seed);
    let film = format!("/replays/{}/film", table.id);
    server.guest().await.post(&film, json!({})).await.problem(409, "spoiler");
    let again = table.post("rematch", json!({})).await.ok();
    assert_eq!(again["view"], table.opening["view"]);
}

#[tokio::test]
async fn a_puzzle_can_be_watched_but_not_copied_until_midnight() {
    let server = with_dailies().await;
    let player = server.guest().await;
    let id = player.win(HALL).await;
    player.post(&format!("/replays/{id}/film"), json!({})).await.ok();
    assert_eq!(copies(&player, HALL, &id).await, [409; 4]);
    server.pass_seconds(DAY_SECONDS / 2);
    assert_eq!(copies(&player, HALL, &id).await, [200, 201, 200, 201]);
}

#[tokio::test]
async fn analytics_and_exports_get_a_daily_only_after_its_day() {
    let server = with_dailies().await;
    let player = server.guest().await;
    let analyst = server.admin().await;
    player.win(HALL).await;
    player.open(FIELD).await.play(shell("resign")).await;
    let data = server.data();
    let out = server.data().join("out");
    let exported = || {
        exits(0, turnstone(&[&"export", &"--format", &"csv", &"--data", &data, &"--out", &out]));
        std::fs::read_to_string(out.join("actions.csv")).unwrap().lines().count() - 1
    };
    let counts = "SELECT (SELECT count(*) FROM levels), (SELECT count(*) FROM sessions), count(*)
                  FROM attempts";
    server.app.sweep().await;
    assert_eq!((rows(&analyst, counts).await, exported()), (json!([[0, 0, 0]]), 0));

    server.pass_seconds(DAY_SECONDS / 2);
    server.app.sweep().await;
    assert_eq!((exported(), rows(&analyst, counts).await), (3, json!([[2, 2, 2]])));
}
