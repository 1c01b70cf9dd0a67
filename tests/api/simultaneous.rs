//! Turns in which both seats move: order, secrecy, retries, clocks and claims.

use serde_json::{Value, json};
use turnstone_shared::engine::replay::Replay;
use turnstone_shared::games;

use super::{online_game, take_turn};
use crate::support::{Server, Table, assert_has};

const LEVEL: &str = "ctf-rounds";
const TURN_MILLIS: i64 = 600_000;

fn plan(unit: u8, x: i32, y: i32) -> Value {
    json!({"type": "plan", "steps": [{"unit": unit, "x": x, "y": y}]})
}

async fn deadline(table: &Table) -> i64 {
    table.session().await["contest"]["deadline"].as_i64().unwrap()
}

#[tokio::test]
async fn either_side_may_go_first_and_a_plan_outlives_a_restart() {
    let mut server = Server::start().await;
    let (mut blue, mut red) = online_game(&server, LEVEL).await;
    assert_has(&blue.session().await["contest"], json!({"toMove": 0, "awaited": [0, 1]}));
    assert_has(&red.session().await["contest"], json!({"toMove": 1, "awaited": [0, 1]}));

    let sealed = red.play(plan(1, 7, 8)).await;
    assert_has(&sealed, json!({"seq": 1, "turns": 0, "steps": [{"toMove": 0}]}));
    red.send(1, plan(1, 6, 9)).await.problem(422, "not_your_turn");
    red.send(0, plan(1, 6, 9)).await.problem(409, "stale_seq");
    server.restart().await;
    assert_eq!(red.session().await["view"]["plan"], plan(1, 7, 8)["steps"]);

    let mut events = red.events("").await;
    let resolved = blue.play(plan(0, 1, 4)).await;
    assert_has(&resolved, json!({"seq": 1, "turns": 1, "steps": [{"toMove": 0}]}));
    let moved = json!([{"kind": "revealed"}, {"kind": "moved", "unit": 1, "x": 7, "y": 8}]);
    assert_has(&events.step().await, json!({"seq": 1, "toMove": 1, "events": moved}));
    assert_eq!(red.send(0, plan(1, 7, 8)).await.ok(), sealed);
    assert_eq!(blue.send(0, plan(0, 1, 4)).await.ok(), resolved);
}

#[tokio::test]
async fn two_plans_sent_at_once_make_one_round() {
    let server = Server::start().await;
    let (blue, red) = online_game(&server, LEVEL).await;
    let replies = tokio::join!(blue.send(0, plan(0, 1, 4)), red.send(0, plan(1, 7, 8)));
    let turns = [replies.0, replies.1].map(|reply| reply.ok()["turns"].as_u64().unwrap());
    assert_eq!(turns[0] + turns[1], 1);
    assert_has(&blue.session().await, json!({"step": 2, "turns": 1, "seq": 1}));
}

#[tokio::test]
async fn nothing_that_the_opponent_is_sent_depends_on_a_plan() {
    let server = Server::start().await;
    let mut sent = Vec::new();
    for secret in [plan(1, 7, 8), plan(2, 0, 10), json!({"type": "plan", "steps": []})] {
        let (blue, mut red) = online_game(&server, LEVEL).await;
        let mut events = blue.events("").await;
        red.play(secret).await;
        let mut step = events.step().await;
        step["deadline"].take();
        let session = blue.session().await;
        let refusal = blue.send(0, plan(1, 7, 8)).await.problem(422, "not_your_unit");
        blue.replay().await.problem(409, "game_in_progress");
        sent.push(json!([step, session["view"], session["events"], refusal]));
    }
    assert_has(&sent[0][0], json!({"events": [{"kind": "planned", "team": "red"}]}));
    assert!(sent.iter().all(|each| *each == sent[0]), "{sent:#?}");
}

#[tokio::test]
async fn online_the_first_plan_buys_the_other_side_no_time() {
    let server = Server::start().await;
    let (mut blue, mut red) = online_game(&server, LEVEL).await;
    let first = deadline(&blue).await;
    server.pass_seconds(100);
    red.play(plan(1, 7, 8)).await;
    assert_eq!(deadline(&blue).await, first);

    server.config.clock.set(first);
    blue.send(0, plan(0, 1, 4)).await.problem(409, "stale_seq");
    assert_has(&blue.session().await, json!({"seq": 1, "turns": 1}));
    assert_has(&red.session().await, json!({"seq": 1, "view": {"units": [{"y": 8}, {"y": 9}]}}));

    // With no plan at all, both clocks run out together.
    server.config.clock.set(first + TURN_MILLIS);
    assert_has(&red.session().await, json!({"seq": 2, "turns": 2}));
    assert_eq!(deadline(&blue).await, first + 2 * TURN_MILLIS);
    blue.seq = 2;
    blue.play(plan(0, 1, 4)).await;
}

#[tokio::test]
async fn a_win_is_claimed_only_after_waiting_with_ones_own_plan_in() {
    let server = Server::start().await;
    let (blue, mut red) = online_game(&server, LEVEL).await;
    server.pass_seconds(290);
    assert_eq!(red.session().await["contest"]["claimAt"], Value::Null);
    red.play(plan(1, 7, 8)).await;
    server.pass_seconds(290);
    red.post("claim", json!({})).await.problem(409, "not_claimable");
    server.pass_seconds(10);
    blue.post("claim", json!({})).await.problem(409, "not_claimable");
    assert_eq!(red.post("claim", json!({})).await.ok()["status"], "won");

    let (blue, red) = online_game(&server, LEVEL).await;
    server.pass_seconds(400);
    for idler in [blue, red] {
        idler.post("claim", json!({})).await.problem(409, "not_claimable");
    }
}

#[tokio::test]
async fn a_bot_on_either_side_answers_a_plan_or_a_timeout_with_the_round() {
    let server = Server::start().await;
    for (side, action) in [(0, plan(0, 1, 4)), (1, plan(1, 7, 8))] {
        let mut table = server.guest().await.open_with(LEVEL, json!({"side": side})).await;
        assert_has(&table.opening, json!({"step": 0, "contest": {"toMove": side}}));
        let steps = json!([{"actor": "player", "turns": 0}, {"actor": "bot", "toMove": side}]);
        assert_has(&table.play(action).await, json!({"turns": 1, "steps": steps}));
        server.config.clock.set(deadline(&table).await);
        assert_has(&table.session().await, json!({"seq": 2, "turns": 2, "step": 4}));
    }
}

#[tokio::test]
async fn in_hot_seat_each_side_plans_unseen_on_a_clock_of_its_own() {
    let server = Server::start().await;
    let mut table = server.guest().await.open_with(LEVEL, json!({"mode": "hotSeat"})).await;
    let first = deadline(&table).await;
    server.pass_seconds(100);
    table.play(plan(0, 1, 4)).await;
    let session = table.session().await;
    assert_eq!((&session["seat"], session["view"].get("plan")), (&json!(1), None));
    assert!(deadline(&table).await >= first + 100_000);

    while take_turn(&server, &mut table).await["status"] == "playing" {}
    games::verify_replay(&Replay::read(&table.replay().await.body).unwrap()).unwrap();
}
