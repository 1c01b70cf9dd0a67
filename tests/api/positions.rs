//! Positions as data, and the explorer.

use serde_json::{Value, json};

use super::analytics::{playtest, rows};
use crate::support::people::{hall, short_hall, text};
use crate::support::{Client, Server, assert_has, go, shell};

const YARD: &str = r#"{"bounds": {"x": 0, "y": 0, "w": 9, "h": 3}, "bombs": {"timersAllowed": true},
    "tiles": ["T........", ".........", "........."]}"#;

/// A letter for each action's position, in order, with the same letter for the same position.
async fn pattern(analyst: &Client, condition: &str) -> String {
    let names = rows(analyst, &format!("SELECT position FROM actions WHERE {condition}")).await;
    let mut seen = Vec::new();
    let letter = |name: &Value| {
        seen.extend((!seen.contains(name)).then(|| name.clone()));
        ('a'..).nth(seen.iter().position(|it| it == name).unwrap()).unwrap()
    };
    names.as_array().unwrap().iter().map(letter).collect()
}

#[tokio::test]
async fn a_position_is_the_same_however_many_turns_it_took() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let moves = [go("E"), go("W"), go("S"), shell("undo"), go("E"), go("E"), shell("restart")];
    server.guest().await.open("grid-hall").await.play_all(moves).await;
    assert_eq!(pattern(&analyst, "session = 1").await, "abacabd");

    let wait = || json!({"type": "turn"});
    let slow_bomb = json!({"type": "turn", "place": [{"x": 8, "y": 2, "timer": 3}]});
    let mut table = server.guest().await.open(&playtest(&server, "charges", YARD).await).await;
    table.play_all([wait(), slow_bomb, wait(), wait(), wait()]).await;
    assert_eq!(pattern(&analyst, "session = 2").await, "aabca");
}

#[tokio::test]
async fn only_revisions_that_play_alike_share_positions() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    for file in [hall("One"), hall("Two"), short_hall("One")] {
        server
            .guest()
            .await
            .open(&playtest(&server, "grid", &file).await)
            .await
            .play(go("S"))
            .await;
    }
    assert_eq!(pattern(&analyst, "TRUE").await, "aab");
}

#[tokio::test]
async fn a_move_wins_only_if_it_stood_in_a_line_that_won() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    // The first move stands through a loss, and the loss is undone.
    let wandering = [go("E"), go("W"), go("S"), shell("undo"), go("E"), go("E")];
    server.guest().await.open("grid-hall").await.play_all(wandering).await;
    server.guest().await.open("grid-hall").await.play_all([go("E"), shell("undo"), go("S")]).await;
    server.guest().await.open("grid-hall").await;

    let start = analyst.get("/levels/grid-hall/position?solve=true").await.ok();
    let east = json!({"action": go("E"), "count": 3, "wins": 2, "outlook": "winnable",
                      "cell": {"x": 1, "y": 0}, "example": {"replay": "~1", "action": 1}});
    let south =
        json!({"action": go("S"), "count": 2, "wins": 0, "status": "lost", "outlook": "lost"});
    assert_has(&start, json!({"sample": 3, "sessions": 2, "retreats": 0, "moves": [east, south]}));

    let next = analyst.get("/levels/grid-hall/position?session=1&after=1").await.ok();
    let moves = json!([{"action": go("E"), "status": "won", "outlook": null}, {"action": go("W")}]);
    assert_has(&next, json!({"sessions": 2, "retreats": 1, "moves": moves}));
    let end = analyst.get("/levels/grid-hall/position?session=1&after=6").await.ok();
    assert_has(&end, json!({"reached": {"status": "won"}, "moves": []}));

    let name = text(&next["reached"]["position"]);
    let drawn = analyst.get(&format!("/analytics/positions/{name}")).await.ok();
    assert_eq!(drawn, next["reached"]);
    analyst.get("/analytics/positions/0000").await.problem(404, "not_found");
}

#[tokio::test]
async fn two_spellings_of_a_move_count_as_one() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let level = playtest(&server, "charges", YARD).await;
    let plain = json!({"x": 8, "y": 2});
    for bomb in [&plain, &json!({"x": 8, "y": 2, "timer": 3}), &plain, &json!({"x": 7, "y": 2})] {
        let mut table = server.guest().await.open(&level).await;
        table.play(json!({"type": "turn", "place": [bomb]})).await;
    }
    let id = text(&rows(&analyst, "SELECT level FROM levels").await[0][0]);
    let start = analyst.get(&format!("/levels/{id}/position?session=1")).await.ok();
    let moves = json!([{"count": 3, "cell": {"x": 8}}, {"count": 1, "cell": {"x": 7}}]);
    assert_has(&start, json!({"moves": moves, "otherMoves": 0}));
}

#[tokio::test]
async fn a_contest_is_explored_through_both_seats_once_it_has_ended() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let mut table = server.guest().await.open("ctf-yard").await;
    table.play(server.sensible_move(&table.id).await).await;
    for path in ["", "?session=1&after=1"] {
        analyst.get(&format!("/levels/ctf-yard/position{path}")).await.problem(404, "not_found");
    }
    table.play(shell("resign")).await;

    for (after, side, wins) in [(0, "Blue", 0), (1, "Red", 1)] {
        let path = format!("/levels/ctf-yard/position?session=1&after={after}&solve=true");
        let played = json!({"side": side, "count": 1, "wins": wins, "outlook": null});
        assert_has(&analyst.get(&path).await.ok()["moves"], json!([played]));
    }
}

#[tokio::test]
async fn an_author_reaches_no_session_of_another_level_or_of_a_draft() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = author.publish("Hall").await;
    server.guest().await.win("grid-hall").await;
    author.win(&format!("{id}@draft")).await;
    server.guest().await.win(&id).await;
    for (place, status) in [("1", 404), ("2", 404), ("3&after=2", 200), ("3&after=3", 404)] {
        let reply = author.get(&format!("/levels/{id}/position?session={place}")).await;
        assert_eq!(reply.status, status, "{place}");
    }
}
