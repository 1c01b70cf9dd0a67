//! What decides a try, and what is kept back until then.

use serde_json::{Value, json};

use super::{ICY, icy, next, rating, resign, win};
use crate::support::{Server, Table, assert_has, go, shell};

async fn miss(table: &Table) -> Value {
    table.client.get(&format!("/sessions/{}/miss", table.id)).await.ok()
}

#[tokio::test]
async fn a_loss_an_undo_a_restart_and_a_hint_are_each_a_miss_that_no_later_win_mends() {
    let server = Server::start().await;
    for ending in [
        vec![go("S"), go("S"), go("S"), shell("restart")],
        vec![go("N"), shell("undo")],
        vec![go("N"), shell("restart")],
        vec![],
    ] {
        let ada = server.guest().await;
        let mut table = next(&ada).await;
        if ending.is_empty() {
            table.hint("outlook").await.ok();
        }
        table.play_all(ending.clone()).await;
        let after = rating(&ada).await;
        assert!(after["rating"].as_i64() < Some(1500), "{ending:?}");

        let tried = win(table).await.session().await["training"].take();
        let change = after["rating"].as_i64().unwrap() - 1500;
        assert_has(&tried, json!({"won": false, "rating": {"rating": 1500, "change": change}}));
        assert_eq!(rating(&ada).await, after);
    }
}

#[tokio::test]
async fn a_win_counts_once_whatever_follows_and_a_refused_move_decides_nothing() {
    let server = Server::start().await;
    let ada = server.guest().await;
    let mut table = next(&ada).await;
    assert_eq!(table.send(0, go("W")).await.status, 422);
    assert_eq!(table.send(0, shell("undo")).await.status, 422);
    table.play_all([go("N"), go("S")]).await;
    let mut table = win(table).await;
    let after = rating(&ada).await;
    assert!(after["rating"].as_i64() > Some(1500));

    table.send(3, go("E")).await.ok();
    table.play_all([shell("undo"), shell("redo"), shell("restart")]).await;
    table.hint("move").await.ok();
    assert_eq!(resign(table).await.session().await["training"]["won"], true);
    assert_eq!(rating(&ada).await, after);
}

#[tokio::test]
async fn a_miss_names_the_move_that_lost_the_win_and_a_fork_retries_from_there_unrated() {
    let server = Server::start().await;
    let ada = server.guest().await;
    let mut table = next(&ada).await;
    let before = table.play_all([go("N"), go("S")]).await["view"].take();
    let after = table.play(go("S")).await["view"].take();
    table.play_all([go("S"), go("S"), shell("restart"), go("E")]).await;
    let mistake =
        json!({"action": go("S"), "cell": {"x": 0, "y": 1}, "before": before, "after": after});
    assert_eq!(miss(&table).await, json!({"outlook": "lost", "soundMoves": 2, "mistake": mistake}));

    let missed = rating(&ada).await;
    let retry = ada.post(&format!("/replays/{}/fork", table.id), json!({"at": 2})).await.created();
    assert_eq!(retry["view"], before);
    win(ada.sit(retry)).await;
    assert_eq!(rating(&ada).await, missed);

    let mut given_up = next(&ada).await;
    given_up.play_all([go("E"), shell("resign")]).await;
    let sound = json!({"outlook": "winnable", "soundMoves": 1, "mistake": null});
    assert_eq!(miss(&given_up).await, sound);
}

#[tokio::test]
async fn until_it_is_decided_there_is_no_file_fork_second_session_or_replay_of_another() {
    let server = Server::start().await;
    let bob = server.guest().await;
    let bobs = win(icy(&bob).await).await;
    bob.post(&format!("/replays/{}/sharing", bobs.id), json!({"shared": true})).await.ok();
    let file = bobs.replay().await.body;

    let ada = server.guest().await;
    let table = icy(&ada).await;
    let kept_back = [
        ("GET", format!("/levels/{ICY}/file"), "".into()),
        ("GET", format!("/sessions/{}/miss", table.id), "".into()),
        ("GET", format!("/replays/{}", table.id), "".into()),
        ("POST", format!("/replays/{}/fork", table.id), r#"{"at": 0}"#.into()),
        ("GET", format!("/replays/{}", bobs.id), "".into()),
        ("POST", format!("/replays/{}/film?spoil=true", bobs.id), "".into()),
        ("POST", format!("/replays/{}/fork", bobs.id), r#"{"at": 0, "spoil": true}"#.into()),
        ("POST", "/films?spoil=true".to_owned(), file),
    ];
    for (method, path, body) in kept_back.clone() {
        ada.send(method, &format!("/api/v1{path}"), body).await.problem(409, "first_try_running");
    }
    assert_eq!(ada.open(ICY).await.id, table.id);

    resign(table).await;
    for (method, path, body) in kept_back {
        assert!(ada.send(method, &format!("/api/v1{path}"), body).await.status < 300, "{path}");
    }
    assert_has(&ada.open(ICY).await.opening, json!({"purpose": "review", "seq": 0}));
}

#[tokio::test]
async fn a_puzzle_that_was_seen_in_a_shared_replay_is_never_served() {
    let server = Server::start().await;
    let bob = server.guest().await;
    let bobs = win(icy(&bob).await).await;
    bob.post(&format!("/replays/{}/sharing", bobs.id), json!({"shared": true})).await.ok();

    let ada = server.guest().await;
    let film = format!("/replays/{}/film", bobs.id);
    ada.post(&film, json!({})).await.problem(409, "spoiler");
    ada.post(&format!("{film}?spoil=true"), json!({})).await.ok();
    for _ in 0..6 {
        assert_ne!(resign(next(&ada).await).await.opening["level"], ICY);
    }
}
