//! Records follow what affects play, and not a level's title or briefing.

use serde_json::{Value, json};
use turnstone_server::services::catalog::shipped;

use super::levels::{HALL, rewritten};
use crate::support::people::{hall, short_hall, text};
use crate::support::{Client, Server, assert_has, go, json_lines, shell};

async fn republish(author: &Client, id: &str, file: &str, solution: Value) -> Value {
    author.save(id, file).await;
    author.post(&format!("/levels/{id}/publish"), json!({"solution": solution})).await.ok()
}

#[tokio::test]
async fn a_corrected_title_keeps_the_leaderboard_the_stars_and_the_marks() {
    let server = Server::start().await;
    let author = server.guest().await;
    let early = server.member("Early").await;
    let hinted = server.member("Hinted").await;
    let slow = server.member("Slow").await;
    let id = author.publish("Hal").await;
    early.win(&id).await;
    hinted.open(&id).await.hint("outlook").await.ok();
    slow.open(&id).await.play_all(["E", "W", "E", "E"].map(go)).await;
    let mut under_way = server.member("Midway").await.open(&id).await;
    under_way.play(go("E")).await;

    author.save(&id, &hall("Hall")).await;
    author.win(&format!("{id}@draft")).await;
    let at_stake = author.get(&format!("/drafts/{id}/records")).await.ok();
    assert_eq!(at_stake, json!({"resets": false, "winners": 2}));
    assert_eq!(republish(&author, &id, &hall("Hall"), json!(null)).await["revision"], 2);

    assert_has(&early.progress().await, json!([{"best": 2, "stars": 3}]));
    let listed = under_way.client.get("/me/sessions").await.ok();
    assert_has(&listed["items"], json!([{"revision": 1, "superseded": false}]));
    under_way.play(go("E")).await;
    assert_has(&hinted.open(&id).await.opening, json!({"revision": 2, "unranked": "hint"}));
    hinted.win(&id).await;
    slow.win(&id).await;
    let board = format!("/levels/{id}/leaderboard");
    assert_eq!(early.names(&board).await, ["Early", "Midway", "Slow"]);
    let whole =
        json!({"revision": 2, "histogram": [{"turns": 2, "players": 3}], "earlierRevisions": []});
    assert_has(&early.get(&board).await.ok(), whole);
    let report = author.get(&format!("/levels/{id}/report")).await.ok();
    assert_has(&report, json!({"name": "Hall", "outcomes": {"won": 5}}));
}

#[tokio::test]
async fn a_change_of_play_is_announced_and_leaves_the_earlier_board_in_reach() {
    let server = Server::start().await;
    let author = server.guest().await;
    let early = server.member("Early").await;
    let id = author.publish("Hall").await;
    early.win(&id).await;
    early.open(&id).await.play(go("E")).await;
    author.save(&id, &short_hall("Hall")).await;
    let at_stake = author.get(&format!("/drafts/{id}/records")).await.ok();
    assert_eq!(at_stake, json!({"resets": true, "winners": 1}));

    republish(&author, &id, &short_hall("Hall"), json!([go("E")])).await;
    let board = format!("/levels/{id}/leaderboard");
    assert_has(&early.get(&board).await.ok(), json!({"items": [], "earlierRevisions": [1]}));
    assert_eq!(early.names(&format!("{board}?revision=1")).await, ["Early"]);
    assert_has(&early.progress().await, json!([{"stars": 1, "underWay": false}]));
    let latest = early.get(&format!("/me/sessions?level={id}&limit=1")).await.ok();
    assert_has(&latest["items"], json!([{"status": "playing", "superseded": true}]));

    republish(&author, &id, &hall("As it was"), json!(null)).await;
    assert_eq!(early.names(&board).await, ["Early"]);
    assert_has(&early.progress().await, json!([{"stars": 3}]));
}

#[tokio::test]
async fn a_briefing_is_cosmetic_too() {
    let server = Server::start().await;
    let author = server.guest().await;
    let player = server.member("Early").await;
    let campaigns = shipped::campaigns().unwrap();
    let reactor = campaigns.iter().find(|campaign| campaign.game.info().id == "reactor").unwrap();
    let level = &reactor.levels[0];
    let proof = json_lines(&level.proof.as_ref().unwrap().to_string());
    let id = text(&author.try_upload("reactor", level.file.get()).await.created()["id"]);
    republish(&author, &id, level.file.get(), json!(proof)).await;
    player.open(&id).await.play_all(proof).await;

    let mut file: Value = serde_json::from_str(level.file.get()).unwrap();
    file["briefing"] = json!(["Mind the pipes."]);
    assert_eq!(republish(&author, &id, &file.to_string(), json!(null)).await["revision"], 2);
    assert_eq!(player.names(&format!("/levels/{id}/leaderboard")).await, ["Early"]);
}

#[tokio::test]
async fn a_shipped_level_keeps_its_records_under_a_new_title() {
    let mut server = Server::start().await;
    let player = server.member("Early").await;
    player.win("grid-hall").await;
    let retitled = rewritten(HALL, |file| file.replace("\"Hall\"", "\"Lobby\""));
    server.restart_with(&retitled.unwrap()).await;
    let level = player.get("/levels/grid-hall").await.ok();
    assert_has(&level, json!({"name": "Lobby", "revision": 2}));
    assert_has(&player.progress().await, json!([{"best": 2, "stars": 3}]));
    assert_eq!(player.names("/levels/grid-hall/leaderboard").await, ["Early"]);
}

#[tokio::test]
async fn a_level_whose_records_began_on_an_unplayed_revision_can_be_deleted() {
    let server = Server::start().await;
    let author = server.guest().await;
    let player = server.guest().await;
    let id = author.publish("Hal").await;
    republish(&author, &id, &hall("Hall"), json!(null)).await;
    let mut table = player.open(&id).await;
    author.delete(&format!("/levels/{id}"), json!({})).await.done();
    assert_eq!(table.play_all([go("E"), go("E")]).await["status"], "won");
}

#[tokio::test]
async fn a_hint_marks_only_the_wins_that_follow_it() {
    let server = Server::start().await;
    let player = server.guest().await;
    let mut clean = player.open("grid-hall").await;
    clean.play_all(["E", "W", "E", "E"].map(go)).await;
    let mut later = player.open("grid-hall").await;
    later.hint("outlook").await.ok();
    assert_has(&player.progress().await, json!([{"best": 4, "hinted": true, "bestHinted": false}]));
    assert_eq!(clean.session().await["unranked"], Value::Null);

    later.play_all([go("E"), go("E")]).await;
    assert_has(&player.progress().await, json!([{"best": 2, "bestHinted": true}]));
    assert_eq!(later.session().await["unranked"], "hint");
}

#[tokio::test]
async fn a_retried_win_is_still_listed_as_won() {
    let server = Server::start().await;
    let player = server.guest().await;
    player.open("grid-hall").await.play_all([go("E"), go("E"), shell("restart")]).await;
    let listed = player.get("/me/sessions").await.ok();
    assert_has(&listed["items"], json!([{"status": "playing", "won": true}]));
}

#[tokio::test]
async fn a_level_is_under_way_however_many_games_come_after() {
    let server = Server::start().await;
    let player = server.guest().await;
    let mut table = player.open("grid-hall").await;
    assert_eq!(player.progress().await[0]["underWay"], false);
    table.play(go("E")).await;
    for _ in 0..21 {
        player.open("ctf-yard").await.play(shell("resign")).await;
    }
    let progress = json!([{"underWay": false}, {"level": "grid-hall", "underWay": true}]);
    assert_has(&player.progress().await, progress);
    table.play(go("E")).await;
    assert_eq!(player.progress().await[1]["underWay"], false);
}

#[tokio::test]
async fn a_win_in_a_test_does_not_win_the_published_level() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = author.publish("Hall").await;
    author.win(&format!("{id}@draft")).await;
    assert_has(&author.progress().await, json!([{"won": false, "best": null, "stars": 0}]));
    let session = author.win(&id).await;
    assert_has(&author.progress().await, json!([{"won": true}]));
    assert_eq!(author.get(&format!("/sessions/{session}")).await.ok()["unranked"], "author");
}
