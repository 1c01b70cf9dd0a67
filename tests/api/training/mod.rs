//! Training, on the six cellars of `tests/levels/grid/training.jsonl`.
//!
//! In each, two moves east win. North leads to a porch and back. South leads down a one-way stair,
//! after which no win is left, and twice more south loses.

mod first_tries;
mod ratings;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::people::text;
use crate::support::{Client, Server, Table, assert_has, go, rows_by_table, shell};

const HOUR: u64 = 3600;
/// The only cellar of its mechanic, which is too hard to be served unless it is asked for.
const ICY: &str = "training-grid-6";

async fn ask(player: &Client, request: Value) -> Table {
    player.sit(player.post("/training/grid/next", request).await.created())
}

async fn next(player: &Client) -> Table {
    ask(player, json!({})).await
}

async fn icy(player: &Client) -> Table {
    ask(player, json!({"mechanic": "slides"})).await
}

async fn win(mut table: Table) -> Table {
    assert_eq!(table.play_all([go("E"), go("E")]).await["status"], "won");
    table
}

async fn resign(mut table: Table) -> Table {
    table.play(shell("resign")).await;
    table
}

async fn rating(player: &Client) -> Value {
    let ratings = player.get("/me/ratings").await.ok();
    ratings["items"].as_array().unwrap().iter().find(|it| it["game"] == "grid").unwrap().clone()
}

fn puzzles(server: &Server) -> usize {
    rows_by_table(&server.data().join("turnstone.db"))["training_puzzles"].len()
}

#[tokio::test]
async fn a_newcomer_gets_a_puzzle_near_their_rating_and_the_same_one_until_it_is_decided() {
    let mut server = Server::start().await;
    let ada = server.guest().await;
    assert_has(&rating(&ada).await, json!({"rating": 1500, "deviation": 350, "games": 0}));
    let together = tokio::join!(next(&ada), next(&ada), next(&ada));
    let mut table = together.0;
    assert_eq!([&together.1.id, &together.2.id], [&table.id; 2]);
    let undecided = json!({"won": null, "puzzleRating": 1340, "rating": {"rating": 1500}});
    assert_has(&table.opening, json!({"purpose": "training", "par": 2, "training": undecided}));

    table.play(go("E")).await;
    server.restart().await;
    assert_has(&icy(&ada).await.opening, json!({"id": table.id, "seq": 1}));
    assert_eq!(ada.get("/training/grid").await.ok()["current"], table.id);
    table.play(go("E")).await;
    assert_eq!(next(&ada).await.opening["training"]["puzzleRating"], 1580);
}

#[tokio::test]
async fn a_player_can_ask_for_a_mechanic_of_a_game_that_has_training() {
    let server = Server::start().await;
    let ada = server.guest().await;
    let refusal = ada.post("/training/grid/next", json!({"mechanic": "juggling"})).await;
    assert!(refusal.problem(422, "invalid_request").contains("hounds, levers"));
    ada.post("/training/mines/next", json!({})).await.problem(404, "not_found");
    ada.post("/training/grid/next", json!({"missed": true})).await.problem(404, "not_found");

    assert_eq!(win(icy(&ada).await).await.opening["level"], ICY);
    resign(next(&ada).await).await;
    let record = ada.get("/training/grid").await.ok()["record"].take();
    assert_has(&record["history"], json!([{"won": true}, {"won": false}]));
    assert_eq!(record["history"][1]["rating"], rating(&ada).await["rating"]);
    let mut tried = record["mechanics"].as_array().unwrap().clone();
    tried.retain(|it| it["tries"] != 0);
    let one_ways = json!({"mechanic": "one-ways", "tries": 1, "wins": 0});
    assert_eq!(tried, [one_ways, json!({"mechanic": "slides", "tries": 1, "wins": 1})]);
}

#[tokio::test]
async fn past_the_end_of_the_pool_there_is_always_a_puzzle_and_only_a_new_one_is_rated() {
    let server = Server::start().await;
    let ada = server.guest().await;
    let mut seen = BTreeSet::new();
    let mut levels = Vec::new();
    for _ in 0..8 {
        let session = resign(next(&ada).await).await.opening;
        let is_new = seen.insert(text(&session["level"]));
        assert_eq!(session["purpose"], if is_new { "training" } else { "review" });
        assert_eq!(session["training"]["rating"].is_object(), is_new);
        levels.push(is_new);
    }
    assert_eq!(levels[..6], [true; 6]);
    assert_eq!(rating(&ada).await["games"], seen.len());
}

#[tokio::test]
async fn the_pool_grows_only_on_demand_and_by_proven_puzzles_of_the_mechanic_asked_for() {
    let server = Server::start().await;
    server.app.top_up_puzzles().await;
    assert_eq!(puzzles(&server), 0);

    let ada = server.guest().await;
    resign(icy(&ada).await).await;
    server.app.top_up_puzzles().await;
    let stocked = puzzles(&server);
    assert!((7..=9).contains(&stocked), "{stocked}");
    server.app.top_up_puzzles().await;
    assert_eq!(puzzles(&server), stocked);

    let mut table = icy(&ada).await;
    assert_eq!(table.opening["purpose"], "training");
    assert!(table.opening["training"]["mechanics"].as_array().unwrap().contains(&json!("slides")));
    for _ in 0..table.opening["par"].as_u64().unwrap() {
        let action = table.hint("move").await.ok()["actions"][0].take();
        table.play(action).await;
    }
    assert_eq!(table.session().await["status"], "won");
}

#[tokio::test]
async fn a_missed_puzzle_comes_back_on_a_later_day_unrated_until_it_is_won() {
    let server = Server::start().await;
    let ada = server.guest().await;
    let missed = resign(next(&ada).await).await.opening["level"].take();
    assert_ne!(win(next(&ada).await).await.opening["level"], missed);
    let before = rating(&ada).await;

    server.pass_seconds(24 * HOUR);
    let review = json!({"level": missed, "purpose": "review", "training": {"rating": null}});
    assert_has(&resign(next(&ada).await).await.opening, review.clone());
    assert_eq!(rating(&ada).await, before);

    // It is due again, but waits behind three new ones.
    server.pass_seconds(48 * HOUR);
    for _ in 0..3 {
        assert_eq!(win(next(&ada).await).await.opening["purpose"], "training");
    }
    assert_has(&resign(next(&ada).await).await.opening, review.clone());
    assert_eq!(ada.get("/training/grid").await.ok()["missed"], 1);
    assert_has(&win(ask(&ada, json!({"missed": true})).await).await.opening, review);
    assert_eq!(ada.get("/training/grid").await.ok()["missed"], 0);
    assert_eq!(rating(&ada).await["games"], 5);
}

#[tokio::test]
async fn puzzles_are_in_a_players_download_and_in_no_list_or_analytics() {
    let server = Server::start().await;
    let admin = server.admin().await;
    win(next(&admin).await).await;
    assert_eq!(admin.progress().await, json!([]));
    assert!(!admin.get("/levels").await.ok().to_string().contains("training-"));
    let sql = json!({"sql": "SELECT count(*) FROM sessions"});
    assert_eq!(admin.post("/analytics/query", sql).await.ok()["rows"], json!([[0]]));

    let data = admin.get("/me/data").await.ok();
    assert_has(&data["player"]["ratings"], json!([{"game": "grid", "games": 1}]));
    assert_has(&data["sessions"], json!([{"purpose": "training", "training": {"won": true}}]));
}
