//! Turn clocks, and the end of games that nobody plays.

use serde_json::json;
use turnstone_shared::engine::replay::Replay;
use turnstone_shared::games;

use super::take_turn;
use crate::support::{Server, assert_has, go};

const DAY: u64 = 24 * 60 * 60;

#[tokio::test]
async fn a_clock_runs_through_a_restart_and_its_pass_raises_seq() {
    let mut server = Server::start().await;
    let table = server.guest().await.open_with("mines-fixed", json!({"timed": true})).await;
    let deadline = table.opening["contest"]["deadline"].as_i64().unwrap();
    server.restart().await;
    server.config.clock.set(deadline - 20_000);
    assert_has(&table.session().await, json!({"seq": 0, "contest": {"deadline": deadline}}));

    server.config.clock.set(deadline);
    table.send(0, json!({"type": "move", "x": 0, "y": 1})).await.problem(409, "stale_seq");
    let passed =
        json!({"seq": 1, "view": {"passes": 1}, "contest": {"deadline": deadline + 30_000}});
    assert_has(&table.session().await, passed);
}

#[tokio::test]
async fn passes_that_nobody_saw_are_logged_at_their_own_times() {
    let server = Server::start().await;
    let table = server.guest().await.open_with("mines-fixed", json!({"timed": true})).await;
    let deadline = table.opening["contest"]["deadline"].as_i64().unwrap();
    server.pass_seconds(3600);
    server.app.sweep().await;
    let listed = json!({"status": "lost", "closed": true, "seq": 2});
    assert_has(&table.client.get("/me/sessions").await.ok(), json!({"items": [listed]}));

    let replay = table.replay().await;
    let entries = json!([
        {"actor": "clock", "at": deadline, "action": {"type": "timeout"}},
        {"actor": "bot", "at": deadline},
        {"actor": "clock", "at": deadline + 30_000},
    ]);
    assert_has(&replay.ok()["actions"], entries);
    games::verify_replay(&Replay::read(&replay.body).unwrap()).unwrap();
}

#[tokio::test]
async fn an_online_clock_starts_when_both_are_seated_and_is_announced_unasked() {
    let server = Server::start().await;
    let host = server.guest().await.open_with("ctf-timed", json!({"mode": "online"})).await;
    server.pass_seconds(3600);
    assert_has(&host.session().await, json!({"step": 0, "contest": {"deadline": null}}));

    let mut events = host.events("").await;
    let mut guest = server.guest().await.join(&host).await;
    let deadline = guest.opening["contest"]["deadline"].as_i64().unwrap();
    server.config.clock.set(deadline);
    let pass = json!({"actor": "clock", "mover": 0, "seq": 1, "deadline": deadline + 20_000});
    assert_has(&events.step().await, pass);
    assert_eq!(take_turn(&server, &mut guest).await["seq"], 1);
}

#[tokio::test]
async fn thirty_idle_days_end_a_contest_but_not_a_puzzle() {
    let server = Server::start().await;
    let player = server.guest().await;
    let mut puzzle = player.open("grid-hall").await;
    let mut contest = player.open("ctf-yard").await;
    server.pass_seconds(29 * DAY);
    take_turn(&server, &mut contest).await;
    server.pass_seconds(29 * DAY);
    server.app.sweep().await;
    contest.replay().await.problem(409, "game_in_progress");

    server.pass_seconds(DAY);
    server.app.sweep().await;
    let listed = json!([{"status": "draw", "closed": true, "seq": 1}, {"closed": false}]);
    assert_has(&player.get("/me/sessions").await.ok()["items"], listed);
    assert_eq!(contest.session().await["contest"]["ending"]["cause"], "expired");
    contest.replay().await.ok();
    assert_eq!(puzzle.play(go("E")).await["status"], "playing");
}
