//! Levels that are as costly as the limits allow.

#[path = "../../bench/src/heavy_levels.rs"]
#[allow(dead_code, reason = "the benchmarks use the rest")]
mod levels;

use serde_json::{Value, json};

use super::analytics::rows;
use crate::support::people::text;
use crate::support::{Client, Server, Table, go, shell};

async fn upload(author: &Client, level: &Value) -> String {
    text(&author.post("/levels", level.clone()).await.created()["id"])
}

async fn test(author: &Client, level: &Value) -> Table {
    author.open(&format!("{}@draft", upload(author, level).await)).await
}

#[tokio::test]
async fn a_turn_tells_only_the_start_of_paths_that_would_fill_megabytes() {
    let server = Server::start().await;
    let mut table = test(&server.guest().await, &levels::maze()).await;
    let reply = table.play(levels::maze_lure()).await;
    let paths = reply["events"].as_array().unwrap().iter().filter_map(|it| it["path"].as_array());
    assert_eq!(paths.map(Vec::len).collect::<Vec<_>>(), [32; 256]);
}

#[tokio::test]
async fn a_film_of_large_shots_comes_in_short_pages_that_join_up_in_any_order() {
    let mut server = Server::start().await;
    let player = server.guest().await;
    let mut table = test(&player, &levels::crowded_room()).await;
    let mut views = vec![table.opening["view"].clone()];
    for number in 0..40 {
        views.push(table.play(levels::crowd_turn(number)).await["view"].take());
    }
    let page = async |from: usize| {
        let reply =
            player.post(&format!("/replays/{}/film?from={from}", table.id), json!({})).await;
        assert!(reply.body.len() < 3 << 20);
        let shots = reply.ok()["shots"].take();
        shots.as_array().unwrap().iter().map(|shot| shot["view"].clone()).collect::<Vec<_>>()
    };
    let mut shown = page(0).await;
    assert!((2..40).contains(&shown.len()));
    while shown.len() < views.len() {
        shown.extend(page(shown.len()).await);
    }
    assert!(shown == views);
    for from in [37, 3, 40] {
        assert!(page(from).await[0] == views[from]);
        server.restart().await;
    }
    assert!(page(41).await.is_empty());
}

#[tokio::test]
async fn lists_have_a_miniature_of_a_large_level_even_if_it_was_stored_whole() {
    let mut server = Server::start().await;
    let author = server.guest().await;
    author.publish("Small").await;
    let id = upload(&author, &levels::lattice("Large")).await;
    author.post(&format!("/levels/{id}/publish"), json!({"solution": [go("E")]})).await.ok();
    let whole = author.get(&format!("/levels/{id}")).await.ok()["picture"].take();
    assert_eq!(whole["board"]["nodes"].as_array().unwrap().len(), 4096);

    for _ in 0..2 {
        for list in ["/levels?source=community", "/drafts"] {
            let reply = author.get(list).await;
            assert!(reply.body.len() < 8 << 10);
            let page = reply.ok();
            let picture = |name| {
                &page["items"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["picture"]
            };
            assert_eq!(picture("Large")["miniature"][0], format!("@*{}", ".".repeat(62)));
            assert!(
                picture("Small")["miniature"].is_null() && picture("Small")["view"]["turn"] == 0
            );
        }
        let as_before = sqlx::query(
            "UPDATE drafts SET picture = ?1 WHERE level = ?2;
             UPDATE authored_levels SET picture = ?1 WHERE level = ?2",
        );
        as_before
            .bind(whole.to_string())
            .bind(&id)
            .execute(&mut server.database().await)
            .await
            .unwrap();
        server.restart().await;
    }
}

#[tokio::test]
async fn a_session_that_is_slow_to_replay_reaches_analytics_whole() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let id = upload(&analyst, &levels::maze()).await;
    let link = analyst.post(&format!("/levels/{id}/playtests"), json!({})).await.created();
    let mut table = server.guest().await.open(&text(&link["code"])).await;
    table.play_all(vec![levels::maze_lure(); 12].into_iter().chain([shell("restart")])).await;
    server.guest().await.win("grid-hall").await;

    let outcomes = "SELECT outcome, turns FROM attempts ORDER BY session";
    let whole = json!([["restarted", 12], ["won", 2]]);
    for _ in 0..100 {
        if rows(&analyst, outcomes).await == whole {
            break;
        }
    }
    assert_eq!(rows(&analyst, outcomes).await, whole);
    let drawn = "SELECT count(*) FROM events WHERE kind = 'drawn'";
    assert_eq!(rows(&analyst, drawn).await, json!([[12 * 256]]));
}
