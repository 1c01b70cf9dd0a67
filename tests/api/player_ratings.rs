//! Glicko-2 ratings of online games between accounts.

use serde_json::{Value, json};

use super::{challenge, take_turn};
use crate::cli::{exits, turnstone};
use crate::support::people::PASSWORD;
use crate::support::{Client, Server, Table, assert_has, rows_by_table, shell};

async fn rating(player: &Client) -> Value {
    player.get("/me/ratings").await.ok()["items"][0].take()
}

/// Plays a game, and returns the winner's side of it.
async fn beat(winner: &Client, loser: &Client) -> Table {
    let host = challenge(winner, 60).await;
    loser.accept(&host).await.play(shell("resign")).await;
    host
}

#[tokio::test]
async fn a_game_between_two_accounts_moves_both_ratings_once() {
    let mut server = Server::start().await;
    let ada = server.member("Ada").await;
    let bob = server.member("Bob").await;
    let newcomer = |game| json!({"game": game, "rating": 1500, "deviation": 350, "games": 0});
    let newcomers = json!(["ctf", "charges", "grid"].map(newcomer));
    assert_eq!(ada.get("/me/ratings").await.ok()["items"], newcomers);

    let blue = challenge(&ada, 60).await;
    let red = bob.accept(&blue).await;
    assert_has(&red.opening["contest"]["ratings"][0], json!({"rating": 1500, "change": null}));
    for _ in 0..2 {
        red.send(0, shell("resign")).await.ok();
    }
    for _ in 0..2 {
        // Glickman's formulas give 1662.3 and 290.3 for a newcomer who beats another.
        assert_has(&rating(&ada).await, json!({"rating": 1662, "deviation": 290, "games": 1}));
        assert_has(&rating(&bob).await, json!({"rating": 1338, "deviation": 290, "games": 1}));
        assert_has(
            &blue.session().await["contest"]["ratings"],
            json!([{"change": 162}, {"change": -162}]),
        );
        server.restart().await;
    }
    assert_eq!(ada.get("/me/data").await.ok()["player"]["ratings"][0]["games"], 1);
}

#[tokio::test]
async fn guests_bots_hot_seat_and_withdrawals_leave_a_rating_alone() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let against_guest = beat(&ada, &server.guest().await).await;
    assert_eq!(against_guest.session().await["contest"]["ratings"], Value::Null);
    for mode in ["bot", "hotSeat", "online"] {
        ada.open_with("ctf-yard", json!({"mode": mode})).await.play(shell("resign")).await;
    }

    let blue = challenge(&ada, 60).await;
    let mut latecomer = server.guest().await.accept(&blue).await;
    latecomer.client.register("Bob").await.created();
    latecomer.play(shell("resign")).await;
    assert_has(&rating(&ada).await, json!({"rating": 1500, "games": 0}));
}

#[tokio::test]
async fn a_merged_guest_brings_games_but_no_rating() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let bob = server.member("Bob").await;
    beat(&ada, &bob).await;
    let before = rating(&ada).await;

    let guest = server.guest().await;
    beat(&guest, &ada).await;
    let unfinished = challenge(&guest, 60).await;
    let mut red = bob.accept(&unfinished).await;
    guest.post("/sign-in", json!({"name": "Ada", "password": PASSWORD, "merge": true})).await.ok();
    red.play(shell("resign")).await;
    assert_has(
        &ada.get("/me/games").await.ok()["items"][0],
        json!({"id": unfinished.id, "stage": "won"}),
    );
    assert_eq!(rating(&ada).await, before);
}

#[tokio::test]
async fn ratings_are_rebuilt_exactly_even_after_opponents_have_deleted_their_data() {
    let mut server = Server::start().await;
    let ada = server.member("Ada").await;
    let bob = server.member("Bob").await;
    let cy = server.member("Cy").await;
    let mut abandoned = challenge(&ada, 60).await;
    cy.accept(&abandoned).await;
    for (winner, loser) in [(&cy, &bob), (&ada, &cy), (&bob, &ada), (&cy, &ada)] {
        beat(winner, loser).await;
        server.pass_seconds(6 * 24 * 3600);
    }
    let before = [rating(&ada).await, rating(&bob).await];
    cy.delete("/me", json!({"password": PASSWORD})).await.done();
    assert_eq!([rating(&ada).await, rating(&bob).await], before);
    take_turn(&server, &mut abandoned).await;
    server.pass_seconds(60);
    assert!(
        abandoned.post("claim", json!({})).await.ok()["contest"]["ratings"][0]["change"].as_i64()
            > Some(0)
    );

    let rerate = || turnstone(&[&"rerate", &"--data", &server.data()]);
    exits(1, rerate());
    let database = server.data().join("turnstone.db");
    let kept = rows_by_table(&database);
    assert_eq!(kept["player_ratings"].len(), 2);
    sqlx::query("UPDATE player_ratings SET rating = 0")
        .execute(&mut server.database().await)
        .await
        .unwrap();
    server.app.close().await.unwrap();
    assert!(exits(0, rerate()).out.contains("5 rated games"));
    let rebuilt = rows_by_table(&database);
    for table in ["player_ratings", "rated_seats"] {
        assert_eq!(rebuilt[table], kept[table]);
    }
    server.restart().await;
    assert_eq!(rating(&ada).await["games"], 4);
}
