//! Playing a puzzle: each action once, in order, and kept.

use futures_util::future::join_all;
use serde_json::json;
use sqlx::Executor;
use turnstone_shared::engine::replay::Replay;
use turnstone_shared::games;

use crate::support::{Server, assert_has, go, shell, test_campaigns};

#[tokio::test]
async fn a_session_is_played_to_a_win() {
    let server = Server::start().await;
    let mut table = server.guest().await.open("grid-hall").await;
    assert_has(
        &table.opening,
        json!({"seat": 0, "seq": 0, "status": "playing", "par": 2, "view": {"player": "door"}}),
    );
    assert!(table.opening["board"].is_object());
    assert_has(
        &table.play(go("E")).await,
        json!({"seq": 1, "status": "playing", "turns": 1, "view": {"player": "rug"}}),
    );
    let won = table.play(go("E")).await;
    assert_has(&won, json!({"seq": 2, "status": "won", "turns": 2}));
    assert_has(
        &table.session().await,
        json!({"status": "won", "closed": false, "view": won["view"]}),
    );
    table.send(2, go("W")).await.problem(422, "game_over");
}

#[tokio::test]
async fn a_refusal_changes_nothing() {
    let server = Server::start().await;
    let table = server.guest().await.open("grid-hall").await;
    assert_eq!(table.send(0, go("N")).await.status, 422);
    table.send(0, shell("undo")).await.problem(422, "nothing_to_undo");
    for nonsense in
        [json!(null), json!([]), go("up"), shell("timeout"), json!({"type": "undo", "n": 2})]
    {
        table.send(0, nonsense).await.problem(422, "malformed_action");
    }
    assert_eq!(table.session().await, table.opening);
    assert_has(&table.replay().await.ok(), json!({"actions": []}));
}

#[tokio::test]
async fn undo_redo_and_restart_work_after_a_loss_and_stay_in_the_log() {
    let server = Server::start().await;
    let mut table = server.guest().await.open("grid-hall").await;
    let line = [go("S"), shell("undo"), shell("redo"), shell("restart"), shell("undo")];
    for (action, status) in line.iter().zip(["lost", "playing", "lost", "playing", "lost"]) {
        assert_eq!(table.play(action.clone()).await["status"], status, "{action}");
    }
    let entries = line.map(|action| json!({"seat": 0, "actor": "player", "action": action}));
    let replay = table.replay().await;
    assert_has(&replay.ok(), json!({"game": "grid", "levelId": "grid-hall", "actions": entries}));
    games::verify_replay(&Replay::read(&replay.body).unwrap()).unwrap();
}

#[tokio::test]
async fn resigning_is_final() {
    let mut server = Server::start().await;
    let mut table = server.guest().await.open("grid-hall").await;
    table.play_all([go("E"), shell("resign")]).await;
    for _before_and_after_a_restart in 0..2 {
        let closed = json!({"status": "lost", "closed": true, "seq": 2});
        assert_has(&table.session().await, closed.clone());
        assert_has(&table.client.get("/me/sessions").await.ok(), json!({"items": [closed]}));
        for action in [go("E"), shell("undo"), shell("restart"), shell("resign")] {
            table.send(2, action).await.problem(422, "game_over");
        }
        server.restart().await;
    }
}

#[tokio::test]
async fn any_earlier_request_gets_its_reply_again_and_applies_once() {
    let mut server = Server::start().await;
    let table = server.guest().await.open("grid-hall").await;
    let line = [go("E"), shell("undo"), go("S"), shell("restart"), go("E")];
    let mut replies = Vec::new();
    for (seq, action) in (0..).zip(&line) {
        replies.push(table.send(seq, action.clone()).await.body);
    }
    server.restart().await;
    for ((seq, action), first) in (0..).zip(line).zip(replies) {
        assert_eq!(table.send(seq, action).await.body, first);
    }
    assert_has(&table.session().await, json!({"seq": 5, "step": 5}));
}

#[tokio::test]
async fn any_other_seq_is_stale() {
    let server = Server::start().await;
    let mut table = server.guest().await.open("grid-hall").await;
    table.play(go("E")).await;
    for (seq, action) in [(0, go("S")), (0, json!(7)), (2, go("E")), (u32::MAX.into(), go("E"))] {
        assert!(table.send(seq, action).await.problem(409, "stale_seq").contains("is 1"));
    }
    assert_has(&table.session().await, json!({"seq": 1, "view": {"player": "rug"}}));
}

#[tokio::test(flavor = "multi_thread")]
async fn of_racing_tabs_one_wins() {
    let mut server = Server::start().await;
    let table = server.guest().await.open("grid-hall").await;
    // The tabs then also race to load the session.
    server.restart().await;
    let directions = ["E", "S"].repeat(8);
    let replies = join_all(directions.iter().map(|&way| table.send(0, go(way)))).await;

    let log = table.replay().await.ok()["actions"].take();
    assert_eq!(log.as_array().unwrap().len(), 1);
    for (way, reply) in directions.into_iter().zip(replies) {
        if log[0]["action"] == go(way) {
            assert_eq!(reply.ok()["seq"], 1);
        } else {
            reply.problem(409, "stale_seq");
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn many_players_at_once_keep_their_own_logs_with_no_cache() {
    let server = Server::start_with(test_campaigns(), |config| config.cache_bytes = 0).await;
    let play = async |laps: usize| {
        let mut table = server.guest().await.open("grid-hall").await;
        table.play_all(["E", "W"].repeat(laps).into_iter().chain(["E", "E"]).map(go)).await;
        let turns = 2 * laps + 2;
        assert_has(&table.session().await, json!({"status": "won", "seq": turns, "turns": turns}));
    };
    join_all((0..48).map(|player| play(player % 4))).await;
}

#[tokio::test]
async fn position_and_undo_history_survive_a_restart() {
    let mut server = Server::start().await;
    let mut table = server.guest().await.open("grid-hall").await;
    table.play_all([go("E"), go("E"), shell("undo")]).await;
    let before = table.session().await;
    assert_has(&before, json!({"history": {"steps": [go("E"), go("E")], "position": 1}}));
    server.restart().await;
    assert_eq!(table.session().await, before);
    assert_eq!(table.play(shell("redo")).await["status"], "won");
}

#[tokio::test]
async fn an_action_that_cannot_be_stored_did_not_happen() {
    let server = Server::start().await;
    let mut table = server.guest().await.open("grid-hall").await;
    let mut database = server.database().await;
    let fault = "CREATE TRIGGER fault BEFORE INSERT ON log BEGIN SELECT RAISE(ABORT, 'inner'); END";
    database.execute(fault).await.unwrap();
    assert!(!table.send(0, go("S")).await.problem(500, "internal").contains("inner"));
    assert_eq!(table.session().await, table.opening);

    database.execute("DROP TRIGGER fault").await.unwrap();
    assert_has(&table.play(go("E")).await, json!({"seq": 1, "view": {"player": "rug"}}));
}

#[tokio::test]
async fn the_database_refuses_to_rewrite_the_log() {
    let server = Server::start().await;
    server.guest().await.open("grid-hall").await.play(go("E")).await;
    for statement in ["UPDATE log SET turns = 0", "DELETE FROM log"] {
        let error = server.database().await.execute(statement).await.unwrap_err();
        assert!(error.to_string().contains("append-only"));
    }
}

#[tokio::test]
async fn a_full_session_takes_no_more_actions_but_still_opens() {
    let mut server = Server::start().await;
    let mut table = server.guest().await.open("grid-hall").await;
    // A restart at the start changes nothing, so copies of it make a true log.
    table.play(shell("restart")).await;
    let copy = "
        WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < 99999)
        INSERT INTO log (session, number, seat, actor, at, action, status, turns, digest)
        SELECT session, n, seat, actor, at, action, status, turns, digest FROM log, numbers";
    server.database().await.execute(copy).await.unwrap();
    server.restart().await;

    assert_eq!(table.send(99_999, go("E")).await.ok()["seq"], 100_000);
    for action in [go("E"), shell("undo")] {
        assert!(table.send(100_000, action).await.problem(422, "session_full").contains("100,000"));
    }
    assert_has(&table.session().await, json!({"seq": 100_000, "view": {"player": "rug"}}));
}
