//! Watching other people's games.

use serde_json::{Value, json};

use super::{online_game, take_turn};
use crate::support::people::text;
use crate::support::{Events, Server, Table, assert_has, shell, test_level_file};

fn broadcast(table: &Table) -> String {
    format!("/broadcasts/{}", table.id)
}

async fn watched_game(server: &Server, level: &str) -> (Table, Table, Events) {
    let (blue, red) = online_game(server, level).await;
    blue.allow_watching(true).await.ok();
    red.allow_watching(true).await.ok();
    let events = server.visitor().events(&format!("{}/events", broadcast(&blue))).await;
    (blue, red, events)
}

async fn next(events: &mut Events) -> Value {
    events.next("broadcast").await.unwrap().1
}

fn units(view: &Value) -> Vec<Value> {
    view["units"].as_array().unwrap().clone()
}

#[tokio::test]
async fn a_game_can_be_watched_only_while_both_players_allow_it() {
    let mut server = Server::start().await;
    let (blue, red) = online_game(&server, "ctf-yard").await;
    let admin = server.admin().await;
    assert_eq!(blue.allow_watching(true).await.ok()["contest"]["watching"], json!([true, false]));
    admin.get(&broadcast(&blue)).await.problem(404, "not_found");
    assert_eq!(admin.get("/lobby").await.ok()["broadcasts"], json!([]));

    red.allow_watching(true).await.ok();
    server.restart().await;
    let mut events = server.visitor().events(&format!("{}/events", broadcast(&blue))).await;
    assert_has(&next(&mut events).await, json!({"players": [{"side": "Blue"}, {"side": "Red"}]}));
    assert_has(
        &admin.get("/lobby").await.ok(),
        json!({"broadcasts": [{"id": blue.id, "audience": 1}]}),
    );
    admin.get(&format!("/sessions/{}", blue.id)).await.problem(404, "not_found");

    blue.allow_watching(false).await.ok();
    assert_eq!(events.next("broadcast").await, None);
    admin.get(&broadcast(&blue)).await.problem(404, "not_found");
}

#[tokio::test]
async fn an_onlooker_sees_only_what_both_sides_know_until_the_end() {
    let server = Server::start().await;
    let (mut blue, mut red, mut events) = watched_game(&server, "ctf-yard").await;
    let mut sightings = 0;
    let ended = loop {
        let shown = next(&mut events).await;
        if !shown["ending"].is_null() {
            break shown;
        }
        let sides = [blue.session().await, red.session().await];
        assert_eq!(shown["step"], sides[0]["step"]);
        for side in &sides {
            let known = units(&side["view"]);
            assert!(
                units(&shown["shot"]["view"]).iter().all(|unit| known.contains(unit)),
                "{shown}"
            );
            let witnessed = side["events"].as_array().unwrap();
            let told = shown["shot"]["events"].as_array().unwrap();
            assert!(told.iter().all(|event| witnessed.contains(event)), "{shown}");
        }
        sightings += units(&shown["shot"]["view"]).len();
        let mover = if sides[0]["contest"]["toMove"] == 0 { &mut blue } else { &mut red };
        take_turn(&server, mover).await;
    };
    assert!(sightings > 0);
    assert_eq!(ended["shot"]["view"], blue.session().await["view"]);
    assert_eq!(ended["shot"]["view"]["fog"], false);

    server.pass_seconds(3600);
    server.visitor().get(&broadcast(&blue)).await.problem(404, "not_found");
}

#[tokio::test]
async fn a_submitted_plan_looks_the_same_to_an_onlooker_whatever_it_is() {
    let server = Server::start().await;
    let mut shots = Vec::new();
    for stands_still in [true, false] {
        let (mut blue, _red, mut events) = watched_game(&server, "ctf-rounds").await;
        next(&mut events).await;
        let idle = json!({"type": "plan", "steps": []});
        let sensible = server.sensible_move(&blue.id).await;
        assert_ne!(sensible, idle);
        blue.play(if stands_still { idle } else { sensible }).await;
        shots.push(next(&mut events).await["shot"].take());
    }
    assert_eq!(shots[0], shots[1]);
}

#[tokio::test]
async fn a_player_who_deletes_their_data_takes_their_consent_along() {
    let server = Server::start().await;
    let (mut blue, red, mut events) = watched_game(&server, "ctf-yard").await;
    next(&mut events).await;
    red.client.delete("/me", json!({})).await.done();
    blue.play(shell("resign")).await;
    assert_eq!(events.next("broadcast").await, None);
    server.visitor().get(&broadcast(&blue)).await.problem(404, "not_found");
}

#[tokio::test]
async fn neither_a_draft_nor_a_game_against_a_bot_can_be_watched() {
    let server = Server::start().await;
    let ada = server.guest().await;
    let file = test_level_file("ctf/ctf-yard.json").unwrap();
    let draft = text(&ada.try_upload("ctf", file).await.created()["id"]);
    for table in
        [ada.open("ctf-yard").await, ada.open_with(&draft, json!({"mode": "online"})).await]
    {
        assert_eq!(table.opening["contest"]["watching"], Value::Null);
        table.allow_watching(true).await.problem(422, "invalid_options");
    }
}

#[tokio::test]
async fn a_full_audience_turns_away_onlookers_but_not_the_players() {
    let server = Server::start().await;
    let (mut blue, _red, first) = watched_game(&server, "ctf-yard").await;
    let path = format!("{}/events", broadcast(&blue));
    let mut audience = vec![first];
    while audience.len() < 100 {
        audience.push(server.visitor().events(&path).await);
    }
    server.visitor().get(&path).await.problem(429, "rate_limited");
    take_turn(&server, &mut blue).await;
    for events in &mut audience {
        assert_eq!([&next(events).await["step"], &next(events).await["step"]], [0, 1]);
    }
}
