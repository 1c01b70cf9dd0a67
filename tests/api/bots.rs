//! Contests against a bot, and against oneself.

use serde_json::{Value, json};
use turnstone_shared::engine::replay::Replay;
use turnstone_shared::games;

use super::take_turn;
use crate::support::{Server, assert_has, shell};

#[tokio::test]
async fn a_bot_answers_in_the_same_request_without_raising_seq() {
    let mut server = Server::start().await;
    let table = server.guest().await.open_with("ctf-yard", json!({"difficulty": "medium"})).await;
    assert_has(
        &table.opening,
        json!({"history": null, "contest": {"mode": "bot", "difficulty": "medium"}}),
    );
    let action = server.sensible_move(&table.id).await;
    let reply = table.send(0, action.clone()).await;
    let steps = json!([
        {"number": 1, "mover": 0, "actor": "player", "seq": 1, "toMove": 1},
        {"number": 2, "mover": 1, "actor": "bot", "seq": 1, "toMove": 0, "view": reply.ok()["view"]},
    ]);
    assert_has(&reply.ok(), json!({"seq": 1, "view": {"moves": 2}, "steps": steps}));

    table.send(1, server.sensible_move(&table.id).await).await.ok();
    server.restart().await;
    assert_eq!(table.send(0, action).await.body, reply.body);
}

#[tokio::test]
async fn a_bot_opens_when_the_player_takes_the_second_side() {
    let server = Server::start().await;
    let mut table = server.guest().await.open_with("ctf-yard", json!({"side": 1})).await;
    assert_has(&table.opening, json!({"seat": 1, "seq": 0, "step": 1, "view": {"team": "red"}}));
    assert_has(&take_turn(&server, &mut table).await, json!({"seq": 1, "view": {"moves": 3}}));
}

#[tokio::test]
async fn one_seed_gives_one_game_even_across_restarts() {
    let mut server = Server::start().await;
    let mut games = Vec::new();
    for restarts in [false, true] {
        let options = json!({"seed": "same", "difficulty": "hard"});
        let mut table = server.guest().await.open_with("mines-seeded", options).await;
        while take_turn(&server, &mut table).await["status"] == "playing" {
            if restarts {
                server.restart().await;
            }
        }
        let replay = Replay::read(&table.replay().await.body).unwrap();
        games::verify_replay(&replay).unwrap();
        games.push(Vec::from_iter(replay.actions.iter().map(|entry| (entry.actor, entry.digest))));
    }
    assert_eq!(games[0], games[1]);
}

#[tokio::test]
async fn a_contest_takes_nothing_back_and_no_call_from_a_player() {
    let server = Server::start().await;
    let mut table = server.guest().await.open("ctf-yard").await;
    take_turn(&server, &mut table).await;
    table.send(1, shell("undo")).await.problem(422, "undo_disabled");
    table.send(1, shell("redo")).await.problem(422, "undo_disabled");
    table.send(1, shell("restart")).await.problem(422, "restart_disabled");
    for call in ["timeout", "claim", "expire"] {
        table.send(1, shell(call)).await.problem(422, "malformed_action");
    }
    table.post("claim", json!({})).await.problem(409, "not_claimable");
    table.hint("outlook").await.problem(422, "no_hints");
}

#[tokio::test]
async fn a_rematch_against_a_bot_keeps_the_options_and_draws_a_new_seed() {
    let server = Server::start().await;
    let options = json!({"difficulty": "hard", "timed": true});
    let mut table = server.guest().await.open_with("mines-seeded", options).await;
    table.post("rematch", json!({})).await.problem(409, "game_in_progress");
    table.play(shell("resign")).await;

    let mut next = table.client.sit(table.post("rematch", json!({})).await.ok());
    let contest = json!({"difficulty": "hard", "turnSeconds": 30});
    assert_has(&next.opening, json!({"status": "playing", "contest": contest}));
    next.play(shell("resign")).await;
    assert_ne!(next.replay().await.ok()["seed"], table.replay().await.ok()["seed"]);
}

#[tokio::test]
async fn hot_seat_shows_each_seat_its_own_view_and_earns_nothing() {
    let server = Server::start().await;
    let mut table = server.guest().await.open_with("ctf-yard", json!({"mode": "hotSeat"})).await;
    for (seq, mover, next) in [(1, "blue", "red"), (2, "red", "blue"), (3, "blue", "red")] {
        let reply = take_turn(&server, &mut table).await;
        assert_has(&reply, json!({"seq": seq, "view": {"team": mover}}));
        let session = json!({"seq": seq, "seat": seq % 2, "view": {"team": next}});
        assert_has(&table.session().await, session);
    }
    assert_has(
        &table.play(shell("resign")).await,
        json!({"status": "lost", "steps": [{"mover": 1}]}),
    );
    let listed = json!({"items": [{"mode": "hotSeat", "seq": 4, "closed": true}]});
    assert_has(&table.client.get("/me/sessions").await.ok(), listed);
    assert_has(&table.client.progress().await, json!([{"won": false}]));
}

#[tokio::test]
async fn options_that_do_not_apply_are_refused_by_name() {
    let server = Server::start().await;
    let player = server.guest().await;
    let open = async |level: &str, options: Value| {
        player.post("/sessions", json!({"level": level, "options": options})).await
    };
    for (level, options, named) in [
        ("grid-hall", json!({"mode": "bot"}), "`mode`"),
        ("grid-hall", json!({"seed": ""}), "seed"),
        ("mines-seeded", json!({"seed": "x".repeat(81)}), "80 characters"),
        ("mines-seeded", json!({"mode": "online"}), "`mode`"),
        ("mines-seeded", json!({"side": 1}), "`side`"),
        ("ctf-yard", json!({"side": 2}), "`side`"),
        ("ctf-yard", json!({"timed": true}), "`timed`"),
        ("ctf-yard", json!({"mode": "online", "difficulty": "hard"}), "`difficulty`"),
    ] {
        assert!(open(level, options).await.problem(422, "invalid_options").contains(named));
    }
    let unknown = open("ctf-yard", json!({"difficulty": "cruel"})).await;
    assert!(unknown.problem(422, "invalid_request").contains("options.difficulty"));
    assert_eq!(player.progress().await, json!([]));
}
