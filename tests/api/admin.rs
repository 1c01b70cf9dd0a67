//! Roles, and what admins do with theirs.

use serde_json::json;

use crate::support::people::{PASSWORD, text};
use crate::support::{Server, assert_has, go};

const DAY: u64 = 24 * 60 * 60;

#[tokio::test]
async fn the_link_makes_one_admin_within_a_day() {
    let server = Server::start().await;
    let draw = async || {
        let link = server.app.first_admin_link("http://games.test").await.unwrap()?;
        Some(json!({"code": link.strip_prefix("http://games.test/account/admin/")}))
    };
    let ada = server.member("Ada").await;
    let bea = server.member("Bea").await;
    let replaced = draw().await.unwrap();
    let expired = draw().await.unwrap();
    ada.post("/account/admin", replaced).await.problem(403, "wrong_code");
    server.pass_seconds(DAY);
    ada.post("/account/admin", expired).await.problem(403, "wrong_code");

    let code = draw().await.unwrap();
    server.guest().await.post("/account/admin", code.clone()).await.problem(409, "account_needed");
    ada.post("/account/admin", code.clone()).await.done();
    bea.post("/account/admin", code).await.problem(403, "wrong_code");
    assert_eq!(ada.get("/whoami").await.ok()["standing"]["role"], "admin");
    assert_eq!(bea.get("/whoami").await.ok()["standing"]["role"], "player");
    assert_eq!(draw().await, None);
}

#[tokio::test]
async fn every_admin_route_needs_the_role() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let analyst = server.member("Ana").await;
    let member = format!("/admin/players/{}", analyst.id().await);
    admin.patch(&member, json!({"role": "analyst"})).await.done();
    let document = admin.get("/openapi.json").await.ok();
    let paths = document["paths"].as_object().unwrap().iter();
    let mut refused = 0;
    for (path, operations) in paths.filter(|(path, _)| path.starts_with("/api/v1/admin/")) {
        for method in operations.as_object().unwrap().keys() {
            let reply = analyst.send(&method.to_uppercase(), &path.replace("{id}", "x"), "").await;
            assert!(reply.problem(403, "role_needed").contains("admin"));
            refused += 1;
        }
    }
    assert!(refused >= 5);

    let listed = json!([{"name": "Ana", "standing": {"role": "analyst", "registered": true}}]);
    assert_has(&admin.get("/admin/players?q=AN").await.ok()["items"], listed);
    admin.patch(&member, json!({"role": "admin"})).await.done();
    assert_eq!(analyst.names("/admin/players").await, ["Ana", "Admin"]);
    analyst.patch(&member, json!({"role": "player"})).await.problem(409, "own_standing");
}

#[tokio::test]
async fn a_reset_sets_a_password_once_and_expires() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let ada = server.member("Ada").await;
    let reset = format!("/admin/players/{}/reset", ada.id().await);
    let issue = async || {
        let code = admin.post(&reset, json!({})).await.created()["code"].take();
        json!({"code": code, "password": "a new password"})
    };
    let expired = issue().await;
    server.pass_seconds(DAY);
    server.visitor().post("/recover", expired).await.problem(403, "wrong_code");
    server.visitor().sign_in("Ada", PASSWORD).await.ok();

    let fresh = issue().await;
    assert_eq!(server.visitor().post("/recover", fresh.clone()).await.ok()["name"], "Ada");
    server.visitor().post("/recover", fresh).await.problem(403, "wrong_code");
    let of_a_guest = format!("/admin/players/{}/reset", server.guest().await.id().await);
    admin.post(&of_a_guest, json!({})).await.problem(404, "not_found");
}

#[tokio::test]
async fn a_reported_level_is_hidden_and_shown_again() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let author = server.guest().await;
    let id = author.publish("Rude").await;
    let link = author.post(&format!("/levels/{id}/playtests"), json!({})).await.created();
    let reporter = server.member("Rex").await;
    let reports = format!("/levels/{id}/reports");
    let long = json!({"reason": "other", "note": "x".repeat(501)});
    reporter.post(&reports, long).await.problem(422, "invalid_text");
    reporter.post(&reports, json!({"reason": "spam"})).await.done();
    reporter.post(&reports, json!({"reason": "offensive", "note": "The \"name\""})).await.done();
    let report = json!({"reporter": "Rex", "reason": "offensive", "note": "The \"name\""});
    let flagged = async || admin.get("/admin/reports").await.ok()["items"].take();
    assert_has(&flagged().await, json!([{"name": "Rude", "hidden": false, "reports": [report]}]));

    admin.patch(&format!("/admin/levels/{id}"), json!({"hidden": true})).await.done();
    assert_has(&flagged().await, json!([{"hidden": true, "reports": []}]));
    assert!(reporter.names("/levels?source=community").await.is_empty());
    for reference in [&id, &text(&link["code"])] {
        reporter.post("/sessions", json!({"level": reference})).await.problem(404, "not_found");
    }
    assert_eq!(author.get(&format!("/drafts/{id}")).await.ok()["level"]["hidden"], true);
    author.post(&format!("/levels/{id}/publish"), json!({})).await.problem(403, "level_hidden");

    admin.patch(&format!("/admin/levels/{id}"), json!({"hidden": false})).await.done();
    assert_eq!(flagged().await, json!([]));
    assert_eq!(reporter.names("/levels?source=community").await, ["Rude"]);
}

#[tokio::test]
async fn a_suspended_player_changes_nothing_but_may_leave_with_their_data() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let pest = server.guest().await;
    pest.publish("Spam").await;
    let table = pest.open("grid-hall").await;
    let member = format!("/admin/players/{}", pest.id().await);
    admin.patch(&member, json!({"suspended": true})).await.done();

    table.send(0, go("E")).await.problem(403, "suspended");
    pest.register("Reborn").await.problem(403, "suspended");
    let merging = json!({"name": "Admin", "password": PASSWORD, "merge": true});
    pest.post("/sign-in", merging).await.problem(403, "suspended");
    assert!(admin.names("/levels?source=community").await.is_empty());

    admin.patch(&member, json!({"suspended": false})).await.done();
    table.send(0, go("E")).await.ok();
    assert_eq!(admin.names("/levels?source=community").await, ["Spam"]);

    admin.patch(&member, json!({"suspended": true})).await.done();
    assert_has(&pest.get("/me/data").await.ok()["levels"], json!([{"name": "Spam"}]));
    pest.delete("/me", json!({})).await.done();
}

#[tokio::test]
async fn an_admin_names_the_site() {
    let mut server = Server::start().await;
    let admin = server.admin().await;
    let name = async |name: &str| admin.put("/admin/site", json!({"name": name})).await;
    let visitor = server.visitor();
    let shown = async || visitor.get("/whoami").await.ok()["siteName"].take();
    assert_eq!(shown().await, "Turnstone");

    assert_eq!(name(" <Tuesday>\n & Club ").await.ok()["name"], "<Tuesday> & Club");
    assert!(name(&"x".repeat(81)).await.problem(422, "invalid_text").contains("80"));
    server.restart().await;
    assert_eq!(shown().await, "<Tuesday> & Club");

    name(" ").await.ok();
    assert_eq!(shown().await, "Turnstone");
}
