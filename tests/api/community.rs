//! Finding, liking and collecting levels.

use serde_json::json;

use crate::support::people::{short_hall, text};
use crate::support::{Server, assert_has, go};

#[tokio::test]
async fn levels_are_searched_filtered_sorted_and_paged() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let zoe = server.member("Zoë").await;
    let old = ada.publish("Große Halle").await;
    server.pass_seconds(1);
    let short = text(&zoe.try_upload("grid", short_hall("100% <short>")).await.created()["id"]);
    zoe.post(&format!("/levels/{short}/publish"), json!({"solution": [go("E")]})).await.ok();
    server.pass_seconds(1);
    ada.publish("New hall").await;
    let player = server.guest().await;
    player.win(&old).await;
    player.put(&format!("/levels/{short}/like"), json!({})).await.done();

    let old = "Große Halle";
    let short = "100% <short>";
    let new = "New hall";
    for (query, expected) in [
        ("source=community", vec![new, short, old]),
        ("source=campaign&game=grid", vec!["Hall"]),
        ("source=community&game=mines", vec![]),
        ("sort=mostLiked", vec![short, new, old]),
        ("sort=mostPlayed", vec![old, new, short]),
        ("sort=shortest", vec![short, new, old]),
        ("sort=longest", vec![new, old, short]),
        ("q=GROSSE", vec![old]),
        ("q=hall+ada", vec![new, old]),
        ("q=ZO%C3%8B", vec![short]),
        ("q=%25", vec![short]),
        ("q=%27+OR+1", vec![]),
        ("shelf=liked", vec![short]),
        ("shelf=unplayed", vec![new, short]),
        (&format!("author={}", zoe.id().await), vec![short]),
        ("game=grid&limit=2", vec!["Hall", new, short]),
        ("game=grid&limit=2&cursor=2", vec![old]),
    ] {
        assert_eq!(player.names(&format!("/levels?{query}")).await, expected, "{query}");
    }
    assert_eq!(player.get("/levels?limit=2").await.ok()["next"], "2");
    assert!(player.get("/levels?limit=3").await.ok()["next"].is_null());
    player.get("/levels?sort=best").await.problem(400, "malformed_url");
}

#[tokio::test]
async fn a_player_likes_a_level_once() {
    let server = Server::start().await;
    let author = server.guest().await;
    let fan = server.guest().await;
    let level = format!("/levels/{}", author.publish("Liked").await);
    let like = format!("{level}/like");
    for _ in 0..2 {
        fan.put(&like, json!({})).await.done();
    }
    assert_has(&fan.get(&level).await.ok()["credit"], json!({"likes": 1, "liked": true}));
    assert_has(&author.get(&level).await.ok()["credit"], json!({"likes": 1, "liked": false}));
    fan.delete(&like, json!({})).await.done();
    assert_eq!(fan.get(&level).await.ok()["credit"]["likes"], 0);

    let draft = author.upload("Unseen").await;
    fan.put(&format!("/levels/{draft}/like"), json!({})).await.problem(404, "not_found");
}

#[tokio::test]
async fn a_collection_shows_its_public_levels_in_order() {
    let server = Server::start().await;
    let owner = server.member("Ada").await;
    let other = server.guest().await;
    let own = owner.publish("Own").await;
    let draft = owner.upload("Draft").await;
    let theirs = other.publish("Theirs").await;
    let edit = json!({"name": " Week  one ", "levels": [theirs, draft, "grid-hall", own]});
    let made = owner.post("/collections", edit).await.created();
    let path = format!("/collections/{}", text(&made["id"]));
    let levels = json!([{"name": "Theirs"}, {"name": "Hall"}, {"name": "Own"}]);
    let expected = json!({"name": "Week one", "owner": {"name": "Ada"}, "levels": levels});
    assert_has(&server.visitor().get(&path).await.ok(), expected);

    other.post(&format!("/levels/{theirs}/unpublish"), json!({})).await.done();
    owner.put(&path, json!({"name": "Turned", "levels": [own, "grid-hall", theirs]})).await.ok();
    assert_has(&other.get(&path).await.ok()["levels"], json!([{"name": "Own"}, {"name": "Hall"}]));
    owner.delete(&format!("/levels/{own}"), json!({})).await.done();
    let listed = json!([{"name": "Turned", "levels": ["grid-hall", theirs]}]);
    assert_has(&owner.get("/collections").await.ok()["items"], listed);

    other.put(&path, json!({"name": "Mine now"})).await.problem(403, "not_yours");
    other.delete(&path, json!({})).await.problem(403, "not_yours");
    let prying = other.post("/collections", json!({"name": "Pry", "levels": [draft]})).await;
    prying.problem(404, "not_found");
    owner.delete(&path, json!({})).await.done();
    other.get(&path).await.problem(404, "not_found");
}

#[tokio::test]
async fn collections_have_limits() {
    let server = Server::start().await;
    let owner = server.guest().await;
    let make = |name, levels: Vec<&str>| {
        owner.post("/collections", json!({"name": name, "levels": levels}))
    };
    make(" ", vec![]).await.problem(422, "invalid_text");
    make("Twice", vec!["grid-hall"; 2]).await.problem(422, "invalid_text");
    assert!(make("Long", vec!["x"; 201]).await.problem(422, "too_many").contains("200"));
    for _ in 0..100 {
        make("One of many", vec!["grid-hall"]).await.created();
    }
    assert!(make("One more", vec!["grid-hall"]).await.problem(422, "too_many").contains("100"));
}
