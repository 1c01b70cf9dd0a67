//! Who is ranked, and how.

use serde_json::json;

use crate::support::people::{PASSWORD, short_hall};
use crate::support::{Server, assert_has, go, shell};

#[tokio::test]
async fn each_player_has_one_place_and_equal_results_share_it() {
    let server = Server::start().await;
    let ann = server.member("Ann").await;
    let bob = server.member("Bob").await;
    let cat = server.member("Cat").await;
    let long_way = ["E", "W", "E", "E"].map(go);
    cat.open("grid-hall").await.play_all(long_way.clone()).await;
    let mut table = bob.open("grid-hall").await;
    table.play_all(long_way).await;
    table.play_all([shell("restart"), go("E"), go("E")]).await;
    server.pass_seconds(1);
    let own = ann.win("grid-hall").await;

    let board = ann.get("/levels/grid-hall/leaderboard").await.ok();
    let items = json!([
        {"rank": 1, "name": "Bob", "turns": 2, "replay": null},
        {"rank": 1, "name": "Ann", "turns": 2, "replay": own},
        {"rank": 3, "name": "Cat", "turns": 4},
    ]);
    let histogram = json!([{"turns": 2, "players": 2}, {"turns": 4, "players": 1}]);
    assert_has(
        &board,
        json!({"par": 2, "items": items, "histogram": histogram, "own": {"name": "Ann"}}),
    );
}

#[tokio::test]
async fn hinted_players_and_authors_stay_out() {
    let server = Server::start().await;
    let author = server.member("Author").await;
    let hinted = server.member("Hinted").await;
    let id = author.publish("Hall").await;
    author.win(&id).await;
    hinted.open(&id).await.hint("outlook").await.ok();
    hinted.win(&id).await;
    server.member("Fair").await.win(&id).await;
    assert_eq!(author.names(&format!("/levels/{id}/leaderboard")).await, ["Fair"]);
}

#[tokio::test]
async fn each_revision_has_its_own() {
    let server = Server::start().await;
    let author = server.guest().await;
    let player = server.member("Early").await;
    let id = author.publish("Hall").await;
    player.win(&id).await;
    author.save(&id, &short_hall("Hall")).await;
    author.post(&format!("/levels/{id}/publish"), json!({"solution": [go("E")]})).await.ok();

    let board = format!("/levels/{id}/leaderboard");
    assert_has(&player.get(&board).await.ok(), json!({"revision": 2, "items": []}));
    assert_eq!(player.names(&format!("{board}?revision=1")).await, ["Early"]);
    player.get(&format!("{board}?revision=3")).await.problem(404, "not_found");
    player.get("/levels/mines-seeded/leaderboard").await.problem(404, "not_found");
}

#[tokio::test]
async fn places_and_counts_follow_merges_suspensions_and_deletions() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let ann = server.member("Ann").await;
    let bob = server.guest().await;
    let histogram =
        async || admin.get("/levels/grid-hall/leaderboard").await.ok()["histogram"].take();
    let tally = |turns: u32, players: u32| json!({"turns": turns, "players": players});
    let anns_phone = server.guest().await;
    ann.open("grid-hall").await.play_all(["E", "W", "E", "E"].map(go)).await;
    anns_phone.win("grid-hall").await;
    bob.win("grid-hall").await;
    assert_eq!(histogram().await, json!([tally(2, 2), tally(4, 1)]));

    anns_phone
        .post("/sign-in", json!({"name": "Ann", "password": PASSWORD, "merge": true}))
        .await
        .ok();
    assert_eq!(histogram().await, json!([tally(2, 2)]));
    for (suspended, players) in [(true, 1), (false, 2)] {
        let path = format!("/admin/players/{}", ann.id().await);
        admin.patch(&path, json!({"suspended": suspended})).await.done();
        assert_eq!(histogram().await, json!([tally(2, players)]));
    }
    bob.delete("/me", json!({})).await.done();
    assert_eq!(histogram().await, json!([tally(2, 1)]));
}
