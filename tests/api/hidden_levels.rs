//! What is out of sight stays so, except to admins.

use serde_json::json;

use crate::support::people::{hall, short_hall, text};
use crate::support::{Server, assert_has, go};

#[tokio::test]
async fn a_hidden_level_does_not_return_as_a_copy() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let author = server.guest().await;
    let id = author.publish("Rude").await;
    let remix = format!("/levels/{id}/remix");
    let earlier = text(&author.post(&remix, json!({})).await.created()["level"]["id"]);
    admin.patch(&format!("/admin/levels/{id}"), json!({"hidden": true})).await.done();
    author.post(&format!("/levels/{id}/unpublish"), json!({})).await.done();

    author.post(&remix, json!({})).await.problem(403, "level_hidden");
    let uploaded = author.upload("Under another name").await;
    let proof = json!({"solution": [go("E"), go("E")]});
    for copy in [&earlier, &uploaded] {
        for way in ["publish", "playtests"] {
            let reply = author.post(&format!("/levels/{copy}/{way}"), proof.clone()).await;
            assert!(reply.problem(403, "level_hidden").contains("plays just as"));
        }
    }

    author.save(&earlier, &short_hall("Another level")).await;
    author.post(&format!("/levels/{earlier}/publish"), json!({"solution": [go("E")]})).await.ok();
    admin.patch(&format!("/admin/levels/{id}"), json!({"hidden": false})).await.done();
    author.post(&format!("/levels/{uploaded}/publish"), proof).await.ok();
}

#[tokio::test]
async fn an_admin_sees_a_hidden_level_as_it_was_published_with_its_reports() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let author = server.guest().await;
    let reporter = server.member("Rex").await;
    let id = author.publish("Rüde").await;
    let level = format!("/levels/{id}");
    reporter.post(&format!("{level}/reports"), json!({"reason": "spam"})).await.done();
    admin.patch(&format!("/admin/levels/{id}"), json!({"hidden": true})).await.done();
    author.post(&format!("{level}/unpublish"), json!({})).await.done();
    author.save(&id, &hall("A private edit")).await;

    let flagged = json!([{"name": "Rüde", "settledReports": [{"reporter": "Rex"}]}]);
    assert_has(&admin.get("/admin/reports").await.ok()["items"], flagged);
    let shown = json!({"name": "Rüde", "credit": {"visibility": "hidden"}});
    assert_has(&admin.get(&level).await.ok(), shown);
    assert_eq!(admin.open(&id).await.opening["purpose"], "playtest");

    reporter.get(&level).await.problem(404, "not_found");
    for private in [format!("{id}@draft"), author.upload("Never published").await] {
        admin.get(&format!("/levels/{private}")).await.problem(404, "not_found");
    }
}

#[tokio::test]
async fn an_author_is_told_that_their_level_is_not_published() {
    let server = Server::start().await;
    let author = server.guest().await;
    let level = format!("/levels/{}", author.publish("Hall").await);
    let visibility = async || author.get(&level).await.ok()["credit"]["visibility"].take();
    assert_eq!(visibility().await, "published");
    author.post(&format!("{level}/unpublish"), json!({})).await.done();
    assert_eq!(visibility().await, "unpublished");
}
