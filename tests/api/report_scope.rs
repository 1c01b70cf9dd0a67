//! Which attempts the figures of a level count.

use serde_json::json;

use super::analytics::rows;
use crate::support::people::{hall, short_hall, text};
use crate::support::{Server, assert_has, go, shell};

#[tokio::test]
async fn stepping_back_and_forth_through_a_result_does_not_repeat_it() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let mut table = server.guest().await.open("grid-hall").await;
    let outcomes = async || analyst.get("/levels/grid-hall/report").await.ok()["outcomes"].take();
    table.play_all([go("S"), shell("undo"), shell("redo")]).await;
    assert_has(&outcomes().await, json!({"attempts": 1, "lost": 1}));

    table.play_all([shell("restart"), go("E"), go("E")]).await;
    for action in ["undo", "redo", "restart", "undo", "undo"] {
        table.play(shell(action)).await;
        assert_has(&outcomes().await, json!({"attempts": 2, "won": 1, "lost": 1}));
    }

    // The last undo turns out to have begun a new attempt.
    table.play(go("W")).await;
    assert_has(&outcomes().await, json!({"attempts": 3, "won": 1, "abandoned": 1}));
    let starts = "SELECT min(number) FROM actions GROUP BY attempt";
    assert_eq!(rows(&analyst, starts).await, json!([[1], [5], [11]]));
}

#[tokio::test]
async fn a_row_of_analytics_counts_what_its_page_does() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let author = server.guest().await;
    let id = author.publish("Hall").await;
    server.guest().await.win(&id).await;
    server.guest().await.win(&id).await;
    author.save(&id, &short_hall("Hall")).await;
    author.post(&format!("/levels/{id}/publish"), json!({"solution": [go("E")]})).await.ok();
    server.guest().await.open(&id).await.play(go("S")).await;

    let page = analyst.get(&format!("/levels/{id}/report")).await.ok();
    assert_has(&page["outcomes"], json!({"attempts": 1, "won": 0}));
    let row = json!({"players": 1, "winners": 0, "outcomes": page["outcomes"], "otherAttempts": 2});
    assert_has(&analyst.get("/analytics/levels").await.ok()["items"], json!([row]));
}

#[tokio::test]
async fn the_impact_of_an_edit_takes_in_playtests_of_other_revisions() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = author.publish("Hall").await;
    author.save(&id, &short_hall("Short")).await;
    let link = author.post(&format!("/levels/{id}/playtests"), json!({})).await.created();
    server.guest().await.open(&text(&link["code"])).await.play(go("E")).await;
    server.guest().await.win(&id).await;

    author.save(&id, &hall("Hall")).await;
    let impact = author.post(&format!("/levels/{id}/impact"), json!({})).await.ok();
    assert_has(&impact, json!({"wins": 2, "broken": [{"replay": "~1"}]}));
}

#[tokio::test]
async fn an_analyst_follows_a_row_to_its_replay_and_stays_ranked() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    server.member("First").await.win("grid-hall").await;
    analyst.post("/replays/~1/film", json!({})).await.ok();
    analyst.win("grid-hall").await;
    assert_eq!(analyst.names("/levels/grid-hall/leaderboard").await, ["First", "Admin"]);
}
