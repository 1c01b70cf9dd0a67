//! Testing and publishing a pack as a whole.

use serde_json::{Value, json};

use crate::support::people::{hall, short_hall, text};
use crate::support::{Client, Server, assert_has, go, test_level_file};

/// A hall with no path to its stairs.
fn cut_hall(name: &str) -> String {
    hall(name).replace(r#"{ "from": "rug", "to": "stairs" },"#, "")
}

/// Opens or updates the pack's playtest link, and returns its path.
async fn playtest(owner: &Client, pack: &str) -> String {
    let link = owner.post(&format!("{pack}/playtest"), json!({})).await.ok();
    format!("/pack-playtests/{}", text(&link["code"]))
}

async fn tested_levels(tester: &Client, link: &str) -> Value {
    tester.get(link).await.ok()["pack"]["levels"].take()
}

#[tokio::test]
async fn one_link_has_every_draft_and_brings_back_how_testers_did() {
    let server = Server::start().await;
    let owner = server.member("Ada").await;
    let tester = server.member("Tess").await;
    let first = owner.upload("First").await;
    let broken = owner.upload("Broken").await;
    let last = owner.upload("Last").await;
    owner.save(&broken, r#"{"name": "Broken"}"#).await;
    let pack = owner.pack("Halls", &[&first, "grid-hall", &broken, &last]).await;

    let opened = owner.post(&format!("{pack}/playtest"), json!({})).await.ok();
    assert_has(&opened["refused"], json!([{"id": broken, "name": "Broken"}]));
    assert!(text(&opened["refused"][0]["detail"]).contains("has errors"));
    let link = playtest(&owner, &pack).await;
    assert!(link.ends_with(&text(&opened["code"])));
    let levels = tested_levels(&server.visitor(), &link).await;
    assert_has(&levels, json!([{"name": "First"}, {"id": "grid-hall"}, {"name": "Last"}]));
    assert_has(&tester.get(&pack).await.ok()["levels"], json!([{"id": "grid-hall"}]));

    let code = text(&levels[0]["id"]);
    tester.win(&code).await;
    tester.open(&text(&levels[2]["id"])).await.play(go("S")).await;
    assert_eq!(tester.get(&link).await.ok()["won"], json!([code]));
    let sessions = owner.get(&format!("/playtests/{code}/sessions")).await.ok();
    assert_has(&sessions["items"], json!([{"player": "Tess", "wonIn": 2}]));
    let funnel = json!([
        {"name": "First", "players": 1, "winners": 1},
        {"name": "Hall", "players": 0},
        {"name": "Broken", "players": 0},
        {"name": "Last", "players": 1, "winners": 0},
    ]);
    assert_has(&owner.get(&format!("{pack}/funnel")).await.ok()["items"], funnel);
}

#[tokio::test]
async fn edits_reach_testers_once_the_link_is_updated() {
    let server = Server::start().await;
    let owner = server.guest().await;
    let tester = server.guest().await;
    let level = owner.upload("Before").await;
    let pack = owner.pack("Halls", &[&level]).await;
    let link = playtest(&owner, &pack).await;
    let overview = async || owner.get(&format!("{pack}/overview")).await.ok()["levels"].take();
    let old = text(&overview().await[0]["playtest"]);
    tester.win(&old).await;

    owner.save(&level, &short_hall("After")).await;
    assert_has(&tested_levels(&tester, &link).await, json!([{"id": old, "name": "Before"}]));
    assert_has(&overview().await, json!([{"playtestIsCurrent": false}]));
    assert_eq!(playtest(&owner, &pack).await, link);
    let updated = json!({"pack": {"levels": [{"name": "After"}]}, "won": []});
    assert_has(&tester.get(&link).await.ok(), updated.clone());
    assert_has(&overview().await, json!([{"playtestIsCurrent": true}]));

    owner.save(&level, "{").await;
    playtest(&owner, &pack).await;
    assert_has(&tester.get(&link).await.ok(), updated);

    let new = text(&overview().await[0]["playtest"]);
    owner.delete(&format!("{pack}/playtest"), json!({})).await.done();
    for closed in [link, format!("/levels/{old}"), format!("/levels/{new}")] {
        tester.get(&closed).await.problem(404, "not_found");
    }
}

#[tokio::test]
async fn a_draft_in_two_packs_is_open_until_both_links_are_gone() {
    let server = Server::start().await;
    let owner = server.guest().await;
    let level = owner.upload("Shared").await;
    let one = owner.pack("One", &[&level]).await;
    let other = owner.pack("Other", &[&level]).await;
    playtest(&owner, &one).await;
    let link = playtest(&owner, &other).await;

    owner.delete(&format!("{one}/playtest"), json!({})).await.done();
    let draft =
        format!("/levels/{}", text(&tested_levels(&server.visitor(), &link).await[0]["id"]));
    server.visitor().get(&draft).await.ok();
    owner.delete(&other, json!({})).await.done();
    server.visitor().get(&draft).await.problem(404, "not_found");
}

#[tokio::test]
async fn one_action_proves_and_publishes_and_names_what_it_cannot() {
    let server = Server::start().await;
    let owner = server.guest().await;
    let good = owner.upload("Good").await;
    let cut = owner.upload("Cut").await;
    let broken = owner.upload("Broken").await;
    let yard = owner.try_upload("ctf", test_level_file("ctf/ctf-yard.json").unwrap()).await;
    let yard = text(&yard.created()["id"]);
    owner.save(&cut, &cut_hall("Cut")).await;
    owner.save(&broken, r#"{"name": "Broken"}"#).await;
    // The author's own win is longer than the solver's, and must not set par.
    owner.open(&good).await.play_all(["E", "W", "E", "E"].map(go)).await;
    let pack = owner.pack("Halls", &[&cut, &good, "grid-hall", &broken, &yard]).await;
    let publish = async || owner.post(&format!("{pack}/publish"), json!({})).await.ok();

    let expected = json!({
        "published": [{"id": good, "par": 2}, {"id": yard, "par": null}],
        "refused": [
            {"id": cut, "name": "Cut", "detail": "The solver has shown that it cannot be won."},
            {"id": broken, "name": "Broken"},
        ],
        "listed": false,
    });
    assert_has(&publish().await, expected);
    assert!(owner.names("/packs").await.is_empty());

    owner.save(&cut, &hall("Joined")).await;
    owner.save(&broken, &short_hall("Mended")).await;
    let published = json!([{"id": cut, "par": 2}, {"id": broken, "par": 1}]);
    assert_has(&publish().await, json!({"published": published, "refused": [], "listed": true}));
    assert_eq!(server.visitor().names("/packs").await, ["Halls"]);
    assert!(server.visitor().get(&pack).await.ok()["levels"][0]["difficulty"].is_number());

    let empty = owner.pack("Empty", &[]).await;
    owner.post(&format!("{empty}/publish"), json!({})).await.problem(422, "invalid_options");
}

#[tokio::test]
async fn publishing_a_pack_asks_before_it_resets_records_and_brings_back_no_hidden_level() {
    let server = Server::start().await;
    let owner = server.guest().await;
    let won = owner.publish("Won").await;
    let pack = owner.pack("Halls", &[&won]).await;
    let publish = async |body| owner.post(&format!("{pack}/publish"), body).await.ok();
    server.guest().await.win(&won).await;
    owner.save(&won, &short_hall("Won")).await;

    let held_back = json!({"published": [], "refused": [{"id": won, "resetsRecords": true}]});
    assert_has(&publish(json!({})).await, held_back);
    let reset = json!({"published": [{"par": 1}], "refused": []});
    assert_has(&publish(json!({"resetRecords": true})).await, reset);

    let link = playtest(&owner, &pack).await;
    let admin = server.admin().await;
    admin.patch(&format!("/admin/levels/{won}"), json!({"hidden": true})).await.done();
    let refused = publish(json!({"resetRecords": true})).await["refused"].take();
    assert!(text(&refused[0]["detail"]).contains("An admin has hidden"), "{refused}");
    assert_eq!(tested_levels(&server.visitor(), &link).await, json!([]));
}
