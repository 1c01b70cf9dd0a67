//! Ratings of players and puzzles, through merges, deletions and a rebuild.

use serde_json::json;

use super::{HOUR, icy, next, rating, resign, win};
use crate::cli::{exits, turnstone};
use crate::support::people::PASSWORD;
use crate::support::{Client, Server, assert_has, rows_by_table};

async fn merge_into_ada(guest: &Client) {
    guest.post("/sign-in", json!({"name": "Ada", "password": PASSWORD, "merge": true})).await.ok();
}

#[tokio::test]
async fn a_puzzle_starts_from_its_estimate_and_learns_from_each_player() {
    let server = Server::start().await;
    let mut ratings = Vec::new();
    for wins in [true, true, false, false] {
        let table = icy(&server.guest().await).await;
        ratings.push(table.opening["training"]["puzzleRating"].as_i64().unwrap());
        _ = if wins { win(table).await } else { resign(table).await };
    }
    assert_eq!(ratings[0], 2300);
    assert!(ratings[0] > ratings[1] && ratings[1] > ratings[2] && ratings[2] < ratings[3]);
}

#[tokio::test]
async fn a_merged_player_is_rated_as_one_who_made_all_the_tries() {
    let alone = Server::start().await;
    let solo = alone.guest().await;
    win(next(&solo).await).await;
    resign(icy(&solo).await).await;

    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let guest = server.guest().await;
    win(next(&guest).await).await;
    resign(icy(&ada).await).await;
    merge_into_ada(&guest).await;
    assert_eq!(rating(&ada).await, rating(&solo).await);
}

#[tokio::test]
async fn of_two_tries_at_one_puzzle_a_merge_leaves_rated_the_one_that_was_decided_first() {
    for is_decided in [false, true] {
        let server = Server::start().await;
        let ada = server.member("Ada").await;
        let guest = server.guest().await;
        let mut table = icy(&ada).await;
        resign(icy(&guest).await).await;
        let missed = rating(&guest).await;
        if is_decided {
            table = win(table).await;
        }
        merge_into_ada(&guest).await;
        if !is_decided {
            table = win(table).await;
        }
        assert_has(&table.session().await["training"], json!({"won": true, "rating": null}));
        assert_eq!(rating(&ada).await, missed);
    }
}

#[tokio::test]
async fn two_undecided_tries_at_one_puzzle_are_one_first_try_after_a_merge() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let guest = server.guest().await;
    let own = icy(&ada).await;
    let brought = ada.sit(icy(&guest).await.opening);
    merge_into_ada(&guest).await;
    brought.hint("move").await.ok();
    let missed = rating(&ada).await;
    win(own).await;
    assert_eq!(missed["games"], 1);
    assert_eq!(rating(&ada).await, missed);
}

#[tokio::test]
async fn ratings_are_rebuilt_exactly_from_the_log_after_a_merge_and_a_deletion() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let [bob, cy, guest] = [server.guest().await, server.guest().await, server.guest().await];
    for player in [&guest, &cy, &ada, &bob] {
        win(icy(player).await).await;
        next(player).await.hint("outlook").await.ok();
        server.pass_seconds(6 * HOUR);
    }
    merge_into_ada(&guest).await;
    cy.delete("/me", json!({})).await.done();
    server.pass_seconds(30 * 24 * HOUR);
    for player in [&ada, &bob] {
        resign(next(player).await).await;
        win(next(player).await).await;
    }
    server.app.close().await.unwrap();

    let database = server.data().join("turnstone.db");
    let kept = rows_by_table(&database);
    assert_eq!(kept["player_ratings"].len(), 2);
    let spoil = "UPDATE player_ratings SET rating = 0;
                 UPDATE training_puzzles SET rating = 0, deviation = 1;
                 UPDATE training_tries SET won = NULL, log_end = NULL, decided_at = NULL";
    rusqlite::Connection::open(&database).unwrap().execute_batch(spoil).unwrap();
    assert!(exits(0, turnstone(&[&"rerate", &"--data", &server.data()])).out.contains("12 tries"));
    let rebuilt = rows_by_table(&database);
    for table in ["player_ratings", "training_puzzles", "training_tries"] {
        assert_eq!(rebuilt[table], kept[table], "{table}");
    }
}
