//! A player's own page.

use serde_json::{Value, json};

use crate::support::people::PASSWORD;
use crate::support::{Client, Server, assert_has, go, shell, test_campaigns};

/// Noon on 6 March 2028.
const NOON: i64 = 1_835_956_800_000;

async fn game(player: &Client, id: &str) -> Value {
    let profile = player.get("/me/profile").await.ok();
    profile["games"].as_array().unwrap().iter().find(|game| game["id"] == id).unwrap().clone()
}

#[tokio::test]
async fn stars_are_those_of_the_campaign_and_follow_a_guest_into_an_account() {
    let server = Server::start().await;
    let (member, guest) = (server.member("Ada").await, server.guest().await);
    guest.win(&member.publish("Elsewhere").await).await;
    assert_has(&game(&guest, "grid").await, json!({"won": 0, "stars": 0}));
    guest.win("grid-hall").await;
    guest.post("/sign-in", json!({"name": "Ada", "password": PASSWORD, "merge": true})).await.ok();
    assert_has(&game(&member, "grid").await, json!({"won": 1, "stars": 3}));
    assert_has(&game(&member, "ctf").await, json!({"won": 0, "stars": null, "records": []}));
}

#[tokio::test]
async fn the_record_has_bots_and_people_but_no_game_against_nobody_or_oneself() {
    let server = Server::start().await;
    let (ada, rival) = (server.member("Ada").await, server.member("Rival").await);
    let online = json!({"mode": "online", "listed": true});
    for options in [
        json!({"mode": "bot", "difficulty": "hard"}),
        json!({"mode": "bot", "difficulty": "medium"}),
        json!({"mode": "hotSeat"}),
        online.clone(),
    ] {
        ada.open_with("ctf-yard", options).await.play(shell("resign")).await;
    }
    rival.accept(&ada.open_with("ctf-yard", online).await).await.play(shell("resign")).await;

    let ctf = game(&ada, "ctf").await;
    let records = json!([
        {"against": "medium", "won": 0, "drawn": 0, "lost": 1},
        {"against": "hard", "won": 0, "drawn": 0, "lost": 1},
        {"against": null, "won": 1, "drawn": 0, "lost": 0},
    ]);
    assert_eq!(ctf["records"], records);
    assert_has(&ctf["ratings"], json!([{"rating": 1500}, {"rating": 1662}]));
}

#[tokio::test]
async fn the_calendar_marks_the_days_whose_daily_was_won_in_time() {
    let server = Server::start_with(test_campaigns(), |config| config.clock.set(NOON)).await;
    let player = server.guest().await;
    server.app.prepare_dailies().await.unwrap();
    player.win("daily-grid-2028-03-06").await;
    server.pass_seconds(24 * 60 * 60);
    player.open("daily-grid-2028-03-07").await.play(go("S")).await;

    let profile = player.get("/me/profile").await.ok();
    assert_eq!(profile["streak"], json!({"current": 1, "longest": 1}));
    assert_has(&profile["calendar"], json!([{"name": "March 2028", "firstWeekday": 2}]));
    let days = &profile["calendar"][0]["days"].as_array().unwrap()[4..8];
    let won: Vec<_> = days.iter().map(|day| day["won"].as_bool()).collect();
    assert_eq!(won, [None, Some(true), Some(false), None]);
}

#[tokio::test]
async fn a_page_is_private_until_it_is_shared_and_again_afterwards() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let path = format!("/players/{}/profile", ada.id().await);
    let nobodys = server.visitor().get("/players/nobody/profile").await.problem(404, "not_found");
    assert_eq!(server.visitor().get(&path).await.problem(404, "not_found"), nobodys);
    ada.put("/me/profile/sharing", json!({"shared": true})).await.ok();
    assert_has(&server.visitor().get(&path).await.ok(), json!({"name": "Ada", "shared": true}));
    ada.put("/me/profile/sharing", json!({"shared": false})).await.ok();
    server.visitor().get(&path).await.problem(404, "not_found");
}

#[tokio::test]
async fn training_gives_a_rating_over_time_and_strengths_and_going_back_is_a_miss() {
    let server = Server::start().await;
    let ada = server.guest().await;
    let next = async |request| ada.sit(ada.post("/training/grid/next", request).await.created());
    let mut missed = next(json!({})).await;
    let start = missed.post("checkpoints", json!({"seq": 0, "name": "Start"})).await.created();
    missed.play(go("E")).await;
    let back = format!("/checkpoints/{}/return", start["id"].as_str().unwrap());
    assert_eq!(ada.post(&back, json!({})).await.ok()["training"]["won"], false);
    next(json!({"mechanic": "slides"})).await.play_all([go("E"), go("E")]).await;

    let grid = game(&ada, "grid").await;
    let ratings = grid["ratings"].as_array().unwrap().iter().map(|it| it["rating"].as_i64());
    let [Some(start), Some(fallen), Some(risen)] = ratings.collect::<Vec<_>>()[..] else {
        panic!("{grid}")
    };
    assert!(start == 1500 && fallen < start && risen > fallen, "{grid}");
    assert_eq!(grid["strengths"][0], json!({"mechanic": "slides", "tries": 1, "wins": 1}));
    assert_eq!(grid["strengths"][1]["wins"], 0);
    assert_eq!(grid["stars"], 0);
}
