//! Queries that outlast a request.

use std::time::Duration;

use serde_json::{Value, json};

use super::analytics::rows;
use super::console::COUNTING;
use crate::support::people::text;
use crate::support::{Client, Server, assert_has};

/// Returns its path.
async fn start(analyst: &Client, sql: &str) -> String {
    let reply = analyst.post("/analytics/jobs", json!({"sql": sql, "parameters": {"n": 7}})).await;
    assert_eq!(reply.status, 202);
    format!(
        "/analytics/jobs/{}",
        text(&serde_json::from_slice::<Value>(&reply.body).unwrap()["id"])
    )
}

async fn until(analyst: &Client, path: &str, is_reached: impl Fn(&Value) -> bool) -> Value {
    for _ in 0..3_000 {
        let query = analyst.get(path).await.ok();
        if is_reached(&query) {
            return query;
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    panic!("{path} did not get there");
}

async fn ended(analyst: &Client, path: &str) -> Value {
    until(analyst, path, |query| query["state"] == "done" || query["state"] == "failed").await
}

#[tokio::test]
async fn one_runs_past_the_usual_limit_and_the_next_waits_until_it_is_cancelled() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let endless = start(&analyst, &format!("{COUNTING} SELECT count(*) FROM n")).await;
    let early = until(&analyst, &endless, |query| query["steps"] != 0).await["steps"].as_u64();
    let short = start(&analyst, "SELECT :n AS n").await;
    let has_gone_on =
        |query: &Value| query["millis"].as_u64() > Some(2_600) && query["steps"].as_u64() > early;
    until(&analyst, &endless, has_gone_on).await;

    let states = json!([{"state": "waiting"}, {"state": "running"}]);
    assert_has(&analyst.get("/analytics/jobs").await.ok()["items"], states);
    analyst.get(&format!("{endless}/rows")).await.problem(409, "query_running");
    assert_eq!(rows(&analyst, "SELECT 1").await, json!([[1]]));

    analyst.delete(&endless, json!({})).await.done();
    analyst.get(&endless).await.problem(404, "not_found");
    assert_eq!(ended(&analyst, &short).await["state"], "done");
    assert_eq!(analyst.get(&format!("{short}/rows")).await.body, "n\n7\n");
    server.pass_seconds(24 * 60 * 60);
    analyst.get(&short).await.problem(404, "not_found");
}

#[tokio::test]
async fn one_may_sort_more_than_fits_in_memory_and_fails_with_its_cause() {
    let server = Server::start_with(&[], |config| config.sandbox.memory_mib = 8).await;
    let analyst = server.admin().await;
    let sort = format!(
        "{COUNTING} SELECT count(*) FROM (SELECT 1 FROM (SELECT i FROM n LIMIT 20000)
                                         GROUP BY format('%01000d', i))"
    );
    let refusal = analyst.post("/analytics/query", json!({"sql": sort})).await;
    refusal.problem(422, "bad_query");
    let sorted = start(&analyst, &sort).await;
    ended(&analyst, &sorted).await;
    assert_eq!(
        analyst.get(&format!("{sorted}/rows?format=json")).await.ok()["rows"],
        json!([[20_000]])
    );

    let writing = start(&analyst, "DELETE FROM attempts").await;
    assert!(text(&ended(&analyst, &writing).await["error"]).contains("only read"));
    analyst.get(&format!("{writing}/rows")).await.problem(422, "bad_query");
}

#[tokio::test]
async fn they_are_limited_in_time_and_number_and_are_their_senders_alone() {
    let limit = Duration::from_secs(1);
    let server = Server::start_with(&[], |config| config.sandbox.background_time = limit).await;
    let endless = format!("{COUNTING} SELECT count(*) FROM n");
    let analyst = server.admin().await;
    let slow = start(&analyst, &endless).await;
    assert_eq!(
        ended(&analyst, &slow).await["error"],
        "The query ran for longer than the limit of 1 s."
    );

    let server = Server::start().await;
    let analyst = server.admin().await;
    let done = start(&analyst, "SELECT 1").await;
    ended(&analyst, &done).await;
    let other = server.guest().await;
    analyst
        .patch(&format!("/admin/players/{}", other.id().await), json!({"role": "analyst"}))
        .await
        .done();
    assert_eq!(other.get("/analytics/jobs").await.ok()["items"], json!([]));
    other.get(&format!("{done}/rows")).await.problem(404, "not_found");
    other.delete(&done, json!({})).await.problem(404, "not_found");

    for _ in 0..4 {
        start(&analyst, &endless).await;
    }
    analyst.get(&done).await.problem(404, "not_found");
    analyst.post("/analytics/jobs", json!({"sql": "SELECT 1"})).await.problem(422, "too_many");
}
