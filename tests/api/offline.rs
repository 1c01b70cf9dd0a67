//! The levels that a device keeps, and the games that it sends back.

use serde_json::{Value, json};
use turnstone_client_logic::offline::StandIn;
use turnstone_server::services::catalog::shipped;
use turnstone_shared::core::json::json as to_json;

use super::levels::{HALL, rewritten};
use crate::support::{
    Client, Reply, Server, assert_has, go, json_lines, repository, shell, test_campaigns,
};

const FIRST: &str = "aaaaaaaaaaaaaaaa";
const SPARE: &str = "bbbbbbbbbbbbbbbb";

/// A game of `grid-hall` that was begun offline. Each letter is a move.
fn game(moves: &str) -> Value {
    json!({
        "session": FIRST, "spare": SPARE, "level": "grid-hall", "revision": 1,
        "seq": 0, "opening": [], "actions": actions(moves),
    })
}

fn actions(moves: &str) -> Value {
    moves.chars().map(|direction| go(&direction.to_string())).collect()
}

fn with(mut game: Value, changes: Value) -> Value {
    game.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    game
}

async fn send(player: &Client, game: &Value) -> Reply {
    player.post("/offline/games", game.clone()).await
}

async fn record(player: &Client, game: &Value) -> Value {
    send(player, game).await.ok()["session"].take()
}

async fn sessions(player: &Client) -> Value {
    player.get("/me/sessions").await.ok()["items"].take()
}

#[tokio::test]
async fn only_the_files_of_shipped_puzzles_are_given_out() {
    let server = Server::start().await;
    let reply = server.visitor().get("/offline/levels").await;
    let summary = server.visitor().get("/levels/grid-hall").await.ok();
    let file = server.visitor().get("/levels/grid-hall/file").await.ok();
    let games = server.visitor().get("/games").await.ok()["items"].take();
    assert_eq!(reply.ok(), json!({"games": games, "levels": [{"summary": summary, "file": file}]}));

    let knowing = |version| server.visitor().with_header("if-none-match", version);
    assert_eq!(knowing(reply.header("etag")).get("/offline/levels").await.status, 304);
    assert_eq!(knowing("W/\"0\"").get("/offline/levels").await.body, reply.body);
}

#[tokio::test]
async fn a_game_counts_once_however_often_it_is_sent() {
    let mut server = Server::start().await;
    let player = server.guest().await;
    assert_eq!(record(&player, &game("E")).await, FIRST);
    let won = game("EE");
    let (one, other) = tokio::join!(record(&player, &won), record(&player, &won));
    assert_eq!([one, other], [FIRST; 2]);
    server.restart().await;
    for earlier in ["EE", "E", ""] {
        assert_eq!(record(&player, &game(earlier)).await, FIRST);
    }

    assert_has(&sessions(&player).await, json!([{"id": FIRST, "seq": 2, "status": "won"}]));
    assert_has(&player.progress().await, json!([{"best": 2, "stars": 3}]));
    let leaderboard = player.get("/levels/grid-hall/leaderboard").await.ok();
    assert_has(&leaderboard["items"], json!([{"turns": 2, "replay": FIRST}]));
}

#[tokio::test]
async fn two_tabs_that_send_a_new_game_at_once_make_one_session() {
    let server = Server::start().await;
    let player = server.guest().await;
    let game = game("EE");
    let ids = futures_util::future::join_all((0..4).map(|_| record(&player, &game))).await;
    assert_eq!(ids, [FIRST; 4]);
    assert_has(&sessions(&player).await, json!([{"seq": 2}]));
}

#[tokio::test]
async fn a_session_goes_on_past_a_move_whose_reply_was_lost() {
    let server = Server::start().await;
    let player = server.guest().await;
    let mut table = player.open("grid-hall").await;
    table.play_all([go("S"), shell("undo"), go("E"), go("W")]).await;
    let from = json!({"session": table.id, "seq": 3, "opening": actions("E")});
    assert_eq!(record(&player, &with(game("WEE"), from)).await, table.id);
    assert_has(&sessions(&player).await, json!([{"seq": 6, "status": "won"}]));
}

#[tokio::test]
async fn a_game_that_moved_on_elsewhere_is_kept_as_a_second_one() {
    let server = Server::start().await;
    let player = server.guest().await;
    let mut table = player.open("grid-hall").await;
    table.play_all([go("E"), shell("undo")]).await;
    server.pass_seconds(1);
    let from = json!({"session": table.id, "seq": 1, "opening": actions("E")});
    for moves in ["W", "W", "WEE"] {
        assert_eq!(record(&player, &with(game(moves), from.clone())).await, SPARE);
    }
    let both = json!([{"id": SPARE, "seq": 4, "status": "won"}, {"id": table.id, "seq": 2}]);
    assert_has(&sessions(&player).await, both);

    let third = with(game("E"), from);
    send(&player, &third).await.problem(409, "spare_taken");
    assert_eq!(record(&player, &with(third, json!({"spare": FIRST}))).await, FIRST);
}

#[tokio::test]
async fn only_the_players_own_ordinary_game_at_that_position_is_continued() {
    let server = Server::start().await;
    let player = server.guest().await;
    let mut anothers = server.guest().await.open("grid-hall").await;
    anothers.play(go("E")).await;
    let mut elsewhere = player.open("grid-hall").await;
    elsewhere.play(go("S")).await;
    let fork = player.post(&format!("/replays/{}/fork", elsewhere.id), json!({"at": 0})).await;
    let mut fork = player.sit(fork.created());
    fork.play(go("E")).await;
    let behind = player.open("grid-hall").await;
    let contest = player.open("ctf-yard").await;

    let lost = FIRST.to_owned();
    let ids = [&anothers.id, &elsewhere.id, &fork.id, &behind.id, &contest.id, &lost];
    for (number, session) in ids.into_iter().enumerate() {
        let spare = number.to_string().repeat(16);
        let from = json!({"session": session, "spare": spare, "seq": 1, "opening": actions("E")});
        assert_eq!(record(&player, &with(game("E"), from)).await, spare);
        let second = player.get(&format!("/sessions/{spare}")).await.ok();
        assert_has(&second, json!({"seq": 2, "status": "won", "purpose": "play"}));
    }
    for (table, seq) in [(anothers, 1), (elsewhere, 1), (fork, 1), (behind, 0)] {
        assert_eq!(table.session().await["seq"], seq);
    }
}

#[tokio::test]
async fn a_game_that_breaks_a_rule_or_a_limit_leaves_nothing() {
    let server = Server::start().await;
    let player = server.guest().await;
    let detail = send(&player, &game("EEW")).await.problem(422, "game_over");
    assert_eq!(detail, "Action 3 was refused. The game is over.");
    let too_long = game(&format!("{}E", "EW".repeat(2500)));
    assert!(send(&player, &too_long).await.problem(413, "game_too_long").contains("5000"));
    for (changes, status, code) in [
        (json!({"actions": [7]}), 422, "malformed_action"),
        (json!({"actions": [{"type": "timeout"}]}), 422, "malformed_action"),
        (json!({"actions": ["x".repeat(2 << 20)]}), 413, "game_too_long"),
        (json!({"session": "mine"}), 422, "invalid_options"),
        (json!({"spare": FIRST}), 422, "invalid_options"),
        (json!({"opening": actions("E")}), 422, "invalid_options"),
        (json!({"status": "won"}), 422, "invalid_request"),
        (json!({"revision": 2}), 404, "not_found"),
        (json!({"level": "ctf-yard"}), 404, "not_found"),
    ] {
        send(&player, &with(game("E"), changes)).await.problem(status, code);
    }
    assert_eq!(sessions(&player).await, json!([]));
}

#[tokio::test]
async fn games_count_against_the_quota_but_are_paid_for_once() {
    let server = Server::start_with(test_campaigns(), |config| config.quota_bytes = 150_000).await;
    let player = server.guest().await;
    let long = game(&"EW".repeat(550));
    for _ in 0..2 {
        assert_eq!(record(&player, &long).await, FIRST);
    }
    send(&player, &game(&"EW".repeat(800))).await.problem(422, "over_quota");
    assert_has(&sessions(&player).await, json!([{"seq": 1100}]));
}

#[tokio::test]
async fn a_game_is_replayed_on_the_revision_that_it_was_played_on() {
    let mut server = Server::start().await;
    let player = server.guest().await;
    let version = server.visitor().get("/offline/levels").await.header("etag").to_owned();
    let changed = rewritten(HALL, |file| file.replace(r#""vision": 1"#, r#""vision": 2"#));
    server.restart_with(&changed.unwrap()).await;
    assert_ne!(server.visitor().get("/offline/levels").await.header("etag"), version);

    assert_eq!(record(&player, &game("EE")).await, FIRST);
    assert_has(&sessions(&player).await, json!([{"revision": 1, "won": true, "superseded": true}]));
    assert_has(&player.progress().await, json!([{"won": true, "best": null}]));
}

#[tokio::test]
async fn the_stand_in_plays_every_shipped_puzzle_as_the_server_does() {
    let server = Server::start_with(shipped::campaigns().unwrap(), |_| {}).await;
    let player = server.guest().await;
    let kept = player.get("/offline/levels").await;
    let mut stand_in = StandIn::new(serde_json::from_slice(&kept.body).unwrap());
    let levels = kept.ok()["levels"].take();
    assert!(levels.as_array().unwrap().len() > 150);

    for (number, level) in levels.as_array().unwrap().iter().enumerate() {
        let [game, level] = ["game", "id"].map(|field| level["summary"][field].as_str().unwrap());
        let id = format!("{number:016}");
        let mut games = json!([]);
        let mut ask = |call: Value| {
            let question = json!({
                "call": call, "has_player": true, "games": games, "now": 0, "new_ids": [id, SPARE],
            });
            let answer = stand_in.answer(serde_json::from_str(&question.to_string()).unwrap());
            let mut answer: Value = serde_json::from_str(to_json(&answer.unwrap()).get()).unwrap();
            if answer["played"].is_object() {
                games = json!([answer["played"]]);
            }
            answer["reply"]["Ok"].take()
        };
        ask(json!({"Open": level}));
        let proof =
            std::fs::read_to_string(repository(&format!("levels/{game}/{level}.proof.jsonl")));
        let actions = json_lines(&proof.unwrap()).into_iter().chain(["undo", "redo"].map(shell));
        for (seq, action) in actions.enumerate() {
            ask(json!({"Act": [id, {"seq": seq, "action": action}]}));
        }
        let offline = ask(json!({"Session": id}));
        assert_eq!(offline["status"], "won", "{level}");
        assert_eq!(record(&player, &games[0]["log"]).await, id);
        assert_eq!(player.get(&format!("/sessions/{id}")).await.ok(), offline, "{level}");
    }
}
