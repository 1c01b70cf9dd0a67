//! A player's list of their online games, and its one stream.

use serde_json::{Value, json};

use super::{challenge, online_game, take_turn};
use crate::support::people::PASSWORD;
use crate::support::{Client, Events, Server, assert_has, shell};

async fn games(player: &Client) -> Value {
    player.get("/me/games").await.ok()["items"].take()
}

async fn follow(player: &Client) -> (Events, Value) {
    let mut events = player.events("/me/games/events").await;
    let games = events.next("games").await.unwrap().1;
    (events, games)
}

async fn change(events: &mut Events) -> Value {
    events.next("game").await.unwrap().1
}

#[tokio::test]
async fn the_list_names_each_opponent_and_whose_move_it_is() {
    let mut server = Server::start().await;
    let ada = server.member("Ada").await;
    let bob = server.member("Bob").await;
    ada.open("ctf-yard").await;
    challenge(&ada, 60).await.post("withdraw", json!({})).await.ok();
    let mut lost = challenge(&ada, 60).await;
    bob.accept(&lost).await;
    lost.play(shell("resign")).await;
    let playing = challenge(&ada, 60).await;
    bob.accept(&playing).await;
    ada.open_with("ctf-yard", json!({"mode": "online"})).await;
    server.restart().await;

    let due_at = playing.session().await["contest"]["claimAt"].take();
    let expected = json!([
        {"stage": "inviting", "opponent": null, "moveSeconds": 300},
        {"id": playing.id, "stage": "yourMove", "opponent": {"name": "Bob"}, "dueAt": due_at},
        {"id": lost.id, "stage": "lost", "dueAt": null},
    ]);
    assert_has(&games(&ada).await, expected);
    assert_has(&games(&bob).await, json!([{"stage": "theirMove"}, {"stage": "won"}]));
    server.pass_seconds(8 * 24 * 3600);
    assert_has(&games(&bob).await, json!([{"id": playing.id}]));
}

#[tokio::test]
async fn one_stream_tells_of_every_game_of_its_player_and_of_no_other() {
    let server = Server::start().await;
    let ada = server.guest().await;
    let mut first = challenge(&ada, 60).await;
    let (mut events, list) = follow(&ada).await;
    assert_has(&list, json!([{"id": first.id, "stage": "listed"}]));

    let mut second = challenge(&server.guest().await, 60).await;
    ada.accept(&second).await;
    assert_has(&change(&mut events).await, json!({"id": second.id, "stage": "theirMove"}));
    online_game(&server, "ctf-yard").await;
    server.guest().await.accept(&first).await;
    assert_has(&change(&mut events).await, json!({"id": first.id, "stage": "yourMove"}));
    take_turn(&server, &mut second).await;
    assert_has(&change(&mut events).await, json!({"id": second.id, "stage": "yourMove"}));
    take_turn(&server, &mut first).await;
    assert_has(&change(&mut events).await, json!({"id": first.id, "stage": "theirMove"}));

    second.play(shell("resign")).await;
    assert_has(&change(&mut events).await, json!({"id": second.id, "stage": "won"}));
    let rematch = second.post("rematch", json!({})).await.ok();
    assert_has(&change(&mut events).await, json!({"id": second.id, "rematch": rematch["id"]}));
}

#[tokio::test]
async fn a_clock_that_runs_out_reaches_the_stream_with_nobody_at_the_board() {
    let server = Server::start().await;
    let (_blue, red) = online_game(&server, "ctf-timed").await;
    let (mut events, list) = follow(&red.client).await;
    assert_has(&list, json!([{"stage": "theirMove", "moveSeconds": 20}]));
    server.pass_seconds(20);
    assert_eq!(change(&mut events).await["stage"], "yourMove");
}

#[tokio::test]
async fn a_simultaneous_turn_is_the_move_of_each_player_until_their_plan_is_in() {
    let server = Server::start().await;
    let options = json!({"mode": "online", "pace": 60});
    let blue = server.guest().await.open_with("ctf-rounds", options).await;
    let mut red = server.guest().await.join(&blue).await;
    for player in [&blue.client, &red.client] {
        assert_has(&games(player).await, json!([{"stage": "yourMove", "dueAt": null}]));
    }
    server.pass_seconds(600);
    red.play(json!({"type": "plan", "steps": []})).await;
    assert_has(&games(&red.client).await, json!([{"stage": "theirMove"}]));
    assert_has(&games(&blue.client).await, json!([{"stage": "yourMove"}]));
    red.post("claim", json!({})).await.problem(409, "not_claimable");
    server.pass_seconds(60);
    assert_eq!(red.post("claim", json!({})).await.ok()["status"], "won");
}

#[tokio::test]
async fn a_stream_ends_when_its_token_stops_working() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let laptop = server.signed_in(&server.visitor().sign_in("Ada", PASSWORD).await.ok());
    let (mut events, _) = follow(&laptop).await;
    let change = json!({"current": PASSWORD, "password": "battery staple"});
    ada.post("/account/password", change).await.done();
    assert_eq!(events.next("game").await, None);
}

#[tokio::test]
async fn a_player_has_sixteen_streams_at_most() {
    let server = Server::start().await;
    let ada = server.guest().await;
    let mut streams = Vec::new();
    for _ in 0..16 {
        streams.push(follow(&ada).await);
    }
    ada.get("/me/games/events").await.problem(429, "rate_limited");
    streams.pop();
    assert_eq!(follow(&ada).await.1, json!([]));
}
