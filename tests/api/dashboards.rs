//! Dashboards of saved queries.

use serde_json::json;

use crate::support::people::text;
use crate::support::{Server, assert_has};

#[tokio::test]
async fn a_dashboard_follows_its_queries() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let chart = json!({"kind": "line", "x": "day", "y": "n", "series": null});
    let save = async |query| analyst.post("/analytics/queries", query).await.created();
    let one = save(json!({"name": "One", "sql": "SELECT 1", "chart": chart})).await;
    let two = save(json!({"name": "Two", "sql": "SELECT 2"})).await;
    assert_eq!(one["chart"], chart);

    let request = json!({"name": " Weekly ", "queries": [two["id"], one["id"]]});
    let made = analyst.post("/analytics/dashboards", request).await.created();
    assert_has(&made, json!({"name": "Weekly", "isOwn": true, "queries": [two, one]}));
    let path = format!("/analytics/dashboards/{}", text(&made["id"]));
    let listed = analyst.get("/analytics/workbook").await.ok()["dashboards"].take();
    assert_eq!(listed, json!([{"id": made["id"], "name": "Weekly"}]));

    let [one, two] = [one, two].map(|query| format!("/analytics/queries/{}", text(&query["id"])));
    let changed = analyst.put(&one, json!({"name": "Three", "sql": "SELECT 3"})).await.ok();
    analyst.delete(&two, json!({})).await.done();
    assert_eq!(analyst.get(&path).await.ok()["queries"], json!([changed]));

    let emptied = analyst.put(&path, json!({"name": "Bare", "queries": []})).await.ok();
    assert_has(&emptied, json!({"id": made["id"], "name": "Bare", "queries": []}));
    analyst.delete(&path, json!({})).await.done();
    analyst.get(&path).await.problem(404, "not_found");
    assert_eq!(analyst.get(&one).await.ok(), changed);
}

#[tokio::test]
async fn a_refused_change_leaves_a_dashboard_as_it_was() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let query = analyst.post("/analytics/queries", json!({"name": "One", "sql": "SELECT 1"})).await;
    let id = query.created()["id"].take();
    let make =
        async || analyst.post("/analytics/dashboards", json!({"name": "A", "queries": [id]})).await;
    let made = make().await.created();
    let path = format!("/analytics/dashboards/{}", text(&made["id"]));
    for (request, status, code) in [
        (json!({"name": "", "queries": []}), 422, "invalid_text"),
        (json!({"name": "B", "queries": ["unknown"]}), 404, "not_found"),
        (json!({"name": "B", "queries": vec![&id; 13]}), 422, "too_many"),
    ] {
        analyst.put(&path, request).await.problem(status, code);
        assert_eq!(analyst.get(&path).await.ok(), made);
    }
    for _ in 1..50 {
        make().await.created();
    }
    make().await.problem(422, "too_many");
    analyst.put(&path, json!({"name": "Still mine", "queries": []})).await.ok();
}
