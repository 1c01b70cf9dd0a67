//! Each way in which a player might get a better first try than they earned.

use serde_json::{Value, json};

use super::{FIELD, HALL, NOON, pass_days, today, with_dailies};
use crate::support::people::PASSWORD;
use crate::support::{Client, Server, assert_has, go, shell};

async fn own(player: &Client) -> Value {
    player.get("/dailies/2028-03-06").await.ok()["items"][0]["own"].take()
}

async fn ranked(server: &Server) -> Vec<String> {
    server.visitor().names(&format!("/levels/{HALL}/leaderboard")).await
}

async fn merge(guest: &Client, name: &str) {
    guest.post("/sign-in", json!({"name": name, "password": PASSWORD, "merge": true})).await.ok();
}

#[tokio::test]
async fn undone_moves_count_and_later_wins_do_not() {
    let server = with_dailies().await;
    let plays = [
        ("Prober", vec![go("E"), shell("undo"), go("E"), go("E")]),
        ("Waverer", vec![go("E"), shell("undo"), shell("redo"), go("E")]),
        ("Wanderer", ["E", "W", "E", "E"].map(go).into()),
    ];
    for (name, actions) in plays {
        let mut table = server.member(name).await.open(HALL).await;
        table.play_all(actions).await;
        table.play_all([shell("undo"), shell("restart"), go("E"), go("E")]).await;
    }
    let items = json!([
        {"rank": 1, "name": "Waverer", "turns": 2},
        {"rank": 2, "name": "Prober", "turns": 3},
        {"rank": 3, "name": "Wanderer", "turns": 4},
    ]);
    let board = server.visitor().get(&format!("/levels/{HALL}/leaderboard")).await.ok();
    assert_has(&board, json!({"par": 2, "items": items}));
}

#[tokio::test]
async fn a_loss_or_a_restart_ends_the_first_try_for_good() {
    let server = with_dailies().await;
    let false_starts = [
        vec![go("S"), shell("undo")],
        vec![go("E"), shell("restart")],
        vec![go("E"), shell("restart"), shell("undo"), shell("undo")],
    ];
    for false_start in false_starts {
        let player = server.guest().await;
        let mut table = player.open(HALL).await;
        assert_eq!(own(&player).await, Value::Null);
        table.play_all(false_start).await;
        assert_eq!(table.play_all([go("E"), go("E")]).await["status"], "won");
        let summary = "Won on a later try in 2 turns";
        assert_has(&own(&player).await, json!({"firstTry": "failed", "summary": summary}));
    }
    assert_eq!(ranked(&server).await, [""; 0]);
}

#[tokio::test]
async fn every_tab_gets_the_same_session() {
    let server = with_dailies().await;
    let player = server.guest().await;
    for level in [HALL, FIELD] {
        let (mut first, second) = tokio::join!(player.open(level), player.open(level));
        assert_eq!(first.id, second.id);
        first.play(shell("resign")).await;
        assert_has(&player.open(level).await.opening, json!({"id": first.id, "closed": true}));
    }
    let failed = json!({"own": {"firstTry": "failed"}});
    assert_has(&today(&player).await, json!({"items": [failed, failed]}));
}

#[tokio::test]
async fn a_hint_or_a_spoiler_unranks_unless_it_comes_after_the_win() {
    let server = with_dailies().await;
    let winner = server.member("Winner").await;
    let mut table = winner.open(HALL).await;
    table.play_all([go("E"), go("E")]).await;
    server.pass_seconds(1);
    table.play(shell("restart")).await;
    table.hint("move").await.ok();
    winner.post(&format!("/replays/{}/sharing", table.id), json!({"shared": true})).await.ok();

    let hinted = server.guest().await;
    let spoilt = server.guest().await;
    hinted.open(HALL).await.hint("outlook").await.ok();
    let film = format!("/replays/{}/film", table.id);
    spoilt.post(&film, json!({})).await.problem(409, "spoiler");
    spoilt.post(&format!("{film}?spoil=true"), json!({})).await.ok();
    for player in [hinted, spoilt] {
        player.win(HALL).await;
        assert_eq!(own(&player).await["firstTry"], "aided");
    }

    let patient = server.member("Patient").await;
    patient.post(&film, json!({})).await.problem(409, "spoiler");
    patient.get(&format!("/replays/{}", table.id)).await.problem(409, "daily_running");
    patient.win(HALL).await;
    patient.post(&film, json!({})).await.ok();
    assert_eq!(ranked(&server).await, ["Winner", "Patient"]);
}

#[tokio::test]
async fn a_merged_guest_brings_all_that_they_learnt() {
    let server = with_dailies().await;
    let account = server.member("Loser").await;
    let guest = server.guest().await;
    account.open(HALL).await.play(go("S")).await;
    guest.win(HALL).await;
    merge(&guest, "Loser").await;
    assert_has(&own(&account).await, json!({"firstTry": "failed", "best": 2}));

    let account = server.member("Scouted").await;
    let guest = server.guest().await;
    let mut table = account.open(HALL).await;
    table.play(go("E")).await;
    guest.open(HALL).await.play(go("S")).await;
    table.play(go("E")).await;
    merge(&guest, "Scouted").await;
    assert_eq!(own(&account).await["firstTry"], "aided");

    let account = server.member("Hinted").await;
    let guest = server.guest().await;
    guest.open(HALL).await.hint("move").await.ok();
    account.win(HALL).await;
    merge(&guest, "Hinted").await;
    assert_eq!(own(&account).await["firstTry"], "aided");

    let account = server.member("Honest").await;
    let guest = server.guest().await;
    account.open(HALL).await;
    let won = guest.win(HALL).await;
    merge(&guest, "Honest").await;
    assert_eq!(account.open(HALL).await.id, won);
    assert_eq!(ranked(&server).await, ["Honest"]);
}

#[tokio::test]
async fn a_win_after_midnight_is_unranked() {
    let server = with_dailies().await;
    let slow = server.guest().await;
    let early = server.member("Early").await;
    server.config.clock.set(NOON + 11 * 3_600_000);
    early.win(HALL).await;
    let mut table = slow.open(HALL).await;
    table.play(go("E")).await;
    assert_has(&own(&slow).await, json!({"firstTry": "playing", "share": null}));

    pass_days(&server, 1).await;
    table.play(go("E")).await;
    let visitor = server.guest().await;
    assert_ne!(visitor.win(HALL).await, visitor.win(HALL).await);
    for player in [slow, visitor] {
        assert_has(&own(&player).await, json!({"firstTry": "late", "best": 2}));
        assert_eq!(today(&player).await["streak"]["longest"], 0);
    }
    assert_eq!(ranked(&server).await, ["Early"]);
}
