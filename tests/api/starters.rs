//! The console's starter queries.

use serde_json::{Value, json};

use crate::support::people::text;
use crate::support::{Client, Server, go, shell};

const DAY: u64 = 24 * 60 * 60;
/// Noon on Wednesday 6 January 2027.
const BEGINNING: i64 = 1_799_236_800_000;

async fn starter(analyst: &Client, name: &str, parameters: Value) -> Value {
    let workbook = analyst.get("/analytics/workbook").await.ok();
    let starter = workbook["starters"].as_array().unwrap().iter().find(|it| it["name"] == name);
    let query = json!({"sql": starter.unwrap()["sql"], "parameters": parameters});
    analyst.post("/analytics/query", query).await.ok()
}

#[tokio::test]
async fn each_has_rows_and_the_columns_of_its_chart() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let level = server.guest().await.publish("Hall").await;
    for _ in 0..5 {
        server.guest().await.win(&level).await;
    }
    server.guest().await.open("ctf-yard").await.play(shell("resign")).await;
    server.guest().await.open(&level).await.play(go("S")).await;
    for query in analyst.get("/analytics/workbook").await.ok()["starters"].as_array().unwrap() {
        let name = text(&query["name"]);
        let answer = starter(&analyst, &name, json!({})).await;
        assert_ne!(answer["rows"], json!([]), "{name}");
        for column in ["x", "y", "series"].map(|axis| &query["chart"][axis]) {
            assert!(
                column.is_null() || answer["columns"].as_array().unwrap().contains(column),
                "{name}"
            );
        }
        let bots = starter(&analyst, &name, json!({"bots": 1, "pack": "none"})).await;
        assert_eq!(bots["rows"], json!([]), "{name}");
    }
}

#[tokio::test]
async fn retention_counts_weeks_from_each_players_first_day() {
    let server = Server::start().await;
    server.config.clock.set(BEGINNING);
    let analyst = server.admin().await;
    let players = [server.guest().await, server.guest().await, server.guest().await];
    for (days_later, who) in [(0, 0), (0, 0), (1, 1), (5, 2), (1, 0), (0, 1), (1, 0), (6, 2)] {
        server.pass_seconds(days_later * DAY);
        players[who].win("grid-hall").await;
    }
    let cohorts = json!([
        ["2027-01-04", 0, 2, 100.0],
        ["2027-01-04", 1, 1, 50.0],
        ["2027-01-11", 0, 1, 100.0],
        ["2027-01-11", 1, 1, 100.0],
    ]);
    assert_eq!(starter(&analyst, "Retention by cohort", json!({})).await["rows"], cohorts);
    let later = starter(&analyst, "Retention by cohort", json!({"from": "2027-01-11"})).await;
    assert_eq!(later["rows"], json!([cohorts[2], cohorts[3]]));
}

#[tokio::test]
async fn drop_off_follows_a_pack_in_its_order_and_by_name() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let author = server.member("Ada").await;
    let [last, first, second] = [
        author.publish("Attic").await,
        author.publish("Porch").await,
        author.publish("Hall").await,
    ];
    let pack = author.pack("House", &[&first, &second, &last]).await;
    author.put(&format!("{pack}/listing"), json!({"listed": true})).await.done();
    server.guest().await.open(&first).await.play(go("S")).await;
    server.guest().await.win(&first).await;
    let keen = server.guest().await;
    keen.win(&first).await;
    keen.win(&first).await;
    keen.open(&second).await.play(go("S")).await;

    let stages = json!([
        [1, "Porch", 3, 2, null, first],
        [2, "Hall", 1, 0, 2, second],
        [3, "Attic", 0, 0, 1, last],
    ]);
    for pack in ["House", pack.rsplit('/').next().unwrap()] {
        assert_eq!(
            starter(&analyst, "Drop-off through a pack", json!({"pack": pack})).await["rows"],
            stages
        );
    }
}
