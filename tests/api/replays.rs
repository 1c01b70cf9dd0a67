//! Watching, sharing and playing on from replays.

use serde_json::{Value, json};

use super::{online_game, take_turn};
use crate::support::{Client, Server, assert_has, go, shell};

async fn film(viewer: &Client, id: &str, query: &str) -> Value {
    viewer.post(&format!("/replays/{id}/film?{query}"), json!({})).await.ok()
}

async fn share(player: &Client, id: &str, shared: bool) {
    player.post(&format!("/replays/{id}/sharing"), json!({"shared": shared})).await.ok();
}

#[tokio::test]
async fn a_film_shows_every_position_and_what_was_taken_back() {
    let server = Server::start().await;
    let player = server.guest().await;
    let mut table = player.open("grid-hall").await;
    table.play_all([go("S"), shell("undo"), go("E"), go("E")]).await;

    let whole = film(&player, &table.id, "").await;
    let outline = json!([
        {"kind": "move", "status": "lost", "kept": false},
        {"kind": "undo", "turns": 0, "kept": false},
        {"kind": "move", "kept": true},
        {"kind": "move", "status": "won", "turns": 2, "kept": true},
    ]);
    assert_has(&whole, json!({"outline": outline, "shared": false, "levelName": "Hall"}));
    let places =
        ["door", "lamp", "door", "rug", "stairs"].map(|node| json!({"view": {"player": node}}));
    assert_has(&whole["shots"], json!(places));
    assert_eq!(film(&player, &table.id, "from=4").await["shots"], json!([whole["shots"][4]]));
}

#[tokio::test]
async fn a_shared_spoiler_asks_first_and_then_unranks() {
    let server = Server::start().await;
    let player = server.guest().await;
    let viewer = server.guest().await;
    let id = player.win("grid-hall").await;
    let ask = async || viewer.post(&format!("/replays/{id}/film"), json!({})).await;
    ask().await.problem(404, "not_found");
    viewer
        .post(&format!("/replays/{id}/sharing"), json!({"shared": true}))
        .await
        .problem(404, "not_found");

    share(&player, &id, true).await;
    ask().await.problem(409, "spoiler");
    viewer.get("/replays/~1").await.problem(404, "not_found");
    assert_eq!(film(&viewer, &id, "spoil=true").await["shared"], json!(null));
    viewer.win("grid-hall").await;
    assert_eq!(viewer.get("/levels/grid-hall/leaderboard").await.ok()["own"], json!(null));

    let winner = server.guest().await;
    winner.win("grid-hall").await;
    film(&winner, &id, "").await;

    share(&player, &id, false).await;
    ask().await.problem(404, "not_found");
}

#[tokio::test]
async fn a_fork_starts_at_its_position_and_counts_for_nothing() {
    let server = Server::start().await;
    let player = server.guest().await;
    let viewer = server.guest().await;
    let id = player.win("grid-hall").await;
    share(&player, &id, true).await;
    let fork = async |at| {
        viewer.post(&format!("/replays/{id}/fork"), json!({"at": at, "spoil": true})).await
    };
    fork(3).await.problem(422, "invalid_options");

    let opening = fork(1).await.created();
    assert_has(&opening, json!({"purpose": "fork", "seq": 1, "view": {"player": "rug"}}));
    assert_eq!(viewer.sit(opening).play(go("E")).await["status"], "won");
    assert_has(&viewer.progress().await, json!([{"won": false, "best": null}]));
}

#[tokio::test]
async fn a_finished_contest_is_watched_as_either_side_or_in_full() {
    let server = Server::start().await;
    let (mut blue, mut red) = online_game(&server, "ctf-yard").await;
    take_turn(&server, &mut blue).await;
    let analyst = server.admin().await;
    analyst.post("/replays/~1/film", json!({})).await.problem(409, "game_in_progress");
    red.play(shell("resign")).await;

    let mut units_seen = Vec::new();
    for vantage in ["first", "second", "full"] {
        let film = film(&analyst, "~1", &format!("vantage={vantage}")).await;
        units_seen.push(film["shots"][0]["view"]["units"].as_array().unwrap().len());
    }
    assert_eq!(units_seen, [3, 3, 6]);

    let fork = async |at| analyst.post("/replays/~1/fork", json!({"at": at})).await;
    fork(2).await.problem(422, "game_over");
    // Blue's move is copied, and the bot that now plays Red answers it.
    assert_has(&fork(1).await.created(), json!({"seq": 1, "step": 2, "contest": {"mode": "bot"}}));
}

#[tokio::test]
async fn a_file_is_shown_and_an_altered_one_is_named() {
    let server = Server::start().await;
    let player = server.guest().await;
    let mut file = player.get(&format!("/replays/{}", player.win("grid-hall").await)).await.ok();
    assert_has(
        &player.post("/films", file.clone()).await.ok(),
        json!({"outline": [{}, {"status": "won"}]}),
    );
    server.guest().await.post("/films", file.clone()).await.problem(409, "spoiler");

    file["actions"][1]["action"] = go("W");
    assert!(player.post("/films", file).await.problem(422, "invalid_replay").contains("action 2"));
    player.post("/films", json!({})).await.problem(422, "invalid_replay");
}

#[tokio::test]
async fn ones_own_file_is_no_spoiler() {
    let server = Server::start().await;
    let player = server.guest().await;
    let mut table = player.open("grid-hall").await;
    table.play(go("E")).await;
    player.post("/films", table.replay().await.ok()).await.ok();
}

#[tokio::test]
async fn sharing_lapses_while_the_level_is_hidden() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let author = server.guest().await;
    let stranger = server.guest().await;
    let level = author.publish("Rude").await;
    let session = author.win(&level).await;
    share(&author, &session, true).await;
    for (hidden, status) in [(true, 404), (false, 200)] {
        admin.patch(&format!("/admin/levels/{level}"), json!({"hidden": hidden})).await.done();
        assert_eq!(stranger.get(&format!("/replays/{session}")).await.status, status);
    }
}

#[tokio::test]
async fn a_film_names_the_seat_that_its_viewer_had() {
    let server = Server::start().await;
    let (mut blue, red) = online_game(&server, "ctf-yard").await;
    blue.play(shell("resign")).await;
    assert_has(&film(&blue.client, &blue.id, "").await, json!({"seat": 0, "sides": [0, 1]}));
    assert_eq!(film(&red.client, &red.id, "").await["seat"], 1);

    let mut against_bot = red.client.open_with("ctf-yard", json!({"side": 1})).await;
    against_bot.play(shell("resign")).await;
    share(&red.client, &against_bot.id, true).await;
    assert_eq!(film(&blue.client, &against_bot.id, "").await["seat"], 1);
}
