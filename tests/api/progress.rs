//! A player's records and their list of sessions.

use serde_json::json;

use crate::support::{Server, assert_has, go, shell};

#[tokio::test]
async fn best_counts_the_winning_line_and_outlasts_undo() {
    let server = Server::start().await;
    let player = server.guest().await;
    assert_eq!(player.progress().await, json!([]));
    let mut table = player.open("grid-hall").await;
    table.play_all([go("S"), shell("undo")]).await;
    let unwon =
        json!({"level": "grid-hall", "won": false, "best": null, "stars": 0, "hinted": false});
    assert_has(&player.progress().await, json!([unwon]));

    table.play_all(["E", "W", "E", "E"].map(go)).await;
    assert_has(&player.progress().await, json!([{"won": true, "best": 4, "stars": 1}]));
    table.play_all([shell("restart"), go("E"), go("E"), shell("undo")]).await;
    player.open("grid-hall").await.play_all(["E", "W", "E", "E"].map(go)).await;
    assert_has(&player.progress().await, json!([{"won": true, "best": 2, "stars": 3}]));
}

#[tokio::test]
async fn sessions_are_listed_by_when_they_were_last_played() {
    let server = Server::start().await;
    let player = server.guest().await;
    let mut oldest = player.open("grid-hall").await;
    let contest = player.open("ctf-yard").await;
    let newest = player.open("grid-hall").await;
    server.pass_seconds(1);
    oldest.play(go("S")).await;

    let first = player.get("/me/sessions?limit=2").await.ok();
    let played =
        json!({"id": oldest.id, "game": "grid", "levelName": "Hall", "seq": 1, "status": "lost"});
    assert_has(&first["items"], json!([played, {"id": newest.id, "seq": 0, "status": "playing"}]));
    let rest = format!("/me/sessions?limit=2&cursor={}", first["next"].as_str().unwrap());
    let last_page = json!({"items": [{"id": contest.id}], "next": null});
    assert_has(&player.get(&rest).await.ok(), last_page.clone());
    assert_has(&player.get("/me/sessions?level=ctf-yard&limit=1").await.ok(), last_page);

    for bad in ["limit=0", "limit=201", "limit=many", "cursor=7"] {
        player.get(&format!("/me/sessions?{bad}")).await.problem(400, "malformed_url");
    }
}
