//! Two revisions side by side.

use serde_json::json;

use crate::support::people::{hall, short_hall};
use crate::support::{Server, assert_has, go, shell};

#[tokio::test]
async fn a_verdict_comes_with_more_players_and_not_with_more_attempts() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = author.publish("Hall").await;
    let keen = server.guest().await;
    keen.open(&id).await.play_all([go("S"), shell("restart"), go("E"), go("E")]).await;
    for _ in 0..7 {
        server.guest().await.open(&id).await.play(go("S")).await;
    }
    author.save(&id, &short_hall("Short hall")).await;
    author.post(&format!("/levels/{id}/publish"), json!({"solution": [go("E")]})).await.ok();
    let mut table = keen.open(&id).await;
    for _ in 0..30 {
        table.play_all([go("E"), shell("restart")]).await;
    }
    let compare = async |pair: &str| author.get(&format!("/levels/{id}/comparison?{pair}")).await;

    let early = compare("first=1&second=2").await.ok();
    let first = json!({"name": "Hall", "par": 2, "players": 8, "attempts": 9});
    let second = json!({"name": "Short hall", "par": 1, "players": 1, "attempts": 30});
    let verdict =
        json!({"first": first, "second": second, "playersOfBoth": 1, "verdict": "tooFewToTell"});
    assert_has(&early, verdict);
    let share = |measure, value| json!({"measure": measure, "first": {"value": value}});
    let shares = [share("winRate", 0.0625), share("wonFirstTry", 0.0), share("wonAtAll", 0.125)];
    assert_has(&early["measures"], json!(shares));

    for _ in 0..6 {
        server.guest().await.open(&id).await.play(go("E")).await;
    }
    assert_eq!(compare("first=1&second=2").await.ok()["verdict"], "higher");
    assert_eq!(compare("first=2&second=1").await.ok()["verdict"], "lower");
    let nobody = compare("first=1&second=2&bots=only").await.ok();
    assert_has(&nobody["measures"][0], json!({"first": null, "verdict": "tooFewToTell"}));
    compare("first=1&second=1").await.problem(400, "malformed_url");
}

#[tokio::test]
async fn a_revision_that_only_its_author_has_tested_is_not_shown() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let author = server.guest().await;
    let id = author.publish("Hall").await;
    server.guest().await.win(&id).await;
    author.save(&id, &hall("Private")).await;
    author.win(&format!("{id}@draft")).await;
    analyst
        .get(&format!("/levels/{id}/comparison?first=1&second=2"))
        .await
        .problem(404, "not_found");
}
