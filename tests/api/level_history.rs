//! A level's revisions, and the snapshots of its draft.

use serde_json::{Value, json};

use crate::support::people::{hall, short_hall, text};
use crate::support::{Client, Reply, Server, assert_has, go, rows_by_table, test_campaigns};

async fn file(client: &Client, level: &str, revision: u32) -> Reply {
    client.get(&format!("/levels/{level}/file?revision={revision}")).await
}

async fn snapshots(author: &Client, id: &str) -> Vec<String> {
    author.names(&format!("/drafts/{id}/snapshots")).await
}

/// A level whose revisions were published, published, linked and tested, and the link's code.
async fn four_revisions(author: &Client) -> (String, String) {
    let id = author.publish("First").await;
    author.save(&id, &short_hall("Second")).await;
    author.post(&format!("/levels/{id}/publish"), json!({"solution": [go("E")]})).await.ok();
    author.save(&id, &hall("Third")).await;
    let link = author.post(&format!("/levels/{id}/playtests"), json!({})).await.created();
    author.save(&id, &hall("Fourth")).await;
    author.open(&format!("{id}@draft")).await;
    (id, text(&link["code"]))
}

#[tokio::test]
async fn an_author_lists_every_revision_and_downloads_each() {
    let server = Server::start().await;
    let author = server.guest().await;
    let (id, _) = four_revisions(&author).await;
    author.save(&id, "{ broken").await;
    let listed = json!([
        {"revision": 4, "name": "Fourth", "par": null, "published": false, "playtest": false},
        {"revision": 3, "name": "Third", "par": null, "published": false, "playtest": true},
        {"revision": 2, "name": "Second", "par": 1, "published": true, "playtest": false},
        {"revision": 1, "name": "First", "par": 2, "published": false, "playtest": false},
    ]);
    let path = format!("/levels/{id}/revisions");
    assert_has(&author.get(&path).await.ok(), json!({"items": listed, "next": null}));
    let next = text(&author.get(&format!("{path}?limit=3")).await.ok()["next"]);
    assert_eq!(author.names(&format!("{path}?cursor={next}")).await, ["First"]);

    for reference in [id.clone(), format!("{id}@draft")] {
        for (revision, name) in (1..).zip(["First", "Second", "Third", "Fourth"]) {
            assert_eq!(file(&author, &reference, revision).await.ok()["name"], name);
        }
        for missing in [0, 5] {
            assert!(
                file(&author, &reference, missing)
                    .await
                    .problem(404, "not_found")
                    .contains("revision")
            );
        }
    }
    for bad in ["", "-1", "1.5", "latest", "99999999999"] {
        author
            .get(&format!("/levels/{id}/file?revision={bad}"))
            .await
            .problem(400, "malformed_url");
    }

    // The test is collected once a later revision is frozen.
    author.save(&id, &hall("Fifth")).await;
    author.open(&format!("{id}@draft")).await;
    server.pass_seconds(601);
    server.app.sweep().await;
    assert_eq!(author.names(&path).await, ["Fifth", "Third", "Second", "First"]);
    file(&author, &id, 4).await.problem(404, "not_found");
}

#[tokio::test]
async fn anyone_else_gets_only_the_revision_that_they_could_play() {
    let server = Server::start().await;
    let author = server.guest().await;
    let (id, code) = four_revisions(&author).await;
    for other in [server.visitor(), server.guest().await, server.admin().await] {
        for (reference, shown) in [(id.as_str(), 2), (code.as_str(), 3), ("grid-hall", 1)] {
            for revision in 1..=4 {
                let status = file(&other, reference, revision).await.status;
                assert_eq!(
                    status,
                    if revision == shown { 200 } else { 404 },
                    "{reference} {revision}"
                );
            }
        }
    }

    let mines = r#"{"fixedMines": [{"x": 2, "y": 0}]}"#;
    let secret = text(&author.try_upload("mines", mines).await.created()["id"]);
    author.post(&format!("/levels/{secret}/publish"), json!({})).await.ok();
    assert!(file(&author, &secret, 1).await.ok()["fixedMines"].is_array());
    file(&server.visitor(), &secret, 1).await.problem(403, "secret_level");
}

#[tokio::test]
async fn saving_keeps_what_it_replaces_once_a_minute() {
    let mut server = Server::start().await;
    let author = server.guest().await;
    let id = author.upload("Start").await;
    let paused = format!("\u{feff}// Not done\r\n{}", hall("Paused").replace("goal", "gaol"));
    author.save(&id, &hall("Passing")).await;
    author.save(&id, &paused).await;
    server.pass_seconds(60);
    author.save(&id, &paused).await;
    let stale = json!({"version": 1, "text": hall("Stale")});
    author.put(&format!("/drafts/{id}"), stale).await.problem(409, "draft_conflict");
    assert_eq!(snapshots(&author, &id).await, ["Start"]);

    author.save(&id, &hall("Resumed")).await;
    for _ in 0..2 {
        author.post(&format!("/drafts/{id}/snapshots"), json!({})).await.done();
    }
    server.restart().await;
    assert_eq!(snapshots(&author, &id).await, ["Resumed", "Paused", "Start"]);
    let kept = author.get(&format!("/drafts/{id}/snapshots/3")).await.ok();
    assert_has(&kept, json!({"text": paused, "snapshot": {"version": 3}}));
    author.get(&format!("/drafts/{id}/snapshots/2")).await.problem(404, "not_found");
    assert_eq!(author.get("/me/data").await.ok()["levels"][0]["snapshots"][1]["text"], paused);

    author.delete(&format!("/levels/{id}"), json!({})).await.done();
    assert!(rows_by_table(&server.data().join("turnstone.db"))["draft_snapshots"].is_empty());
}

#[tokio::test]
async fn snapshots_are_thinned_from_the_middle() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = author.upload("0").await;
    for edit in 1..=40 {
        server.pass_seconds(60);
        author.save(&id, &hall(&edit.to_string())).await;
    }
    let kept = snapshots(&author, &id).await;
    assert_eq!(kept.len(), 30);
    assert_eq!([&kept[0], &kept[1], &kept[2], &kept[29]], ["39", "38", "37", "0"]);
}

#[tokio::test]
async fn snapshots_give_up_their_room_and_never_fail_a_write() {
    let server = Server::start_with(test_campaigns(), |config| config.quota_bytes = 1 << 20).await;
    let author = server.guest().await;
    let neighbour = server.guest().await;
    let padded = |name: &str, kib: usize| hall(name) + &" ".repeat(kib << 10);
    let theirs = neighbour.upload("Theirs").await;
    neighbour.save(&theirs, &hall("Edited")).await;

    let id = author.upload("Start").await;
    for name in ["One", "Two", "Three", "Four"] {
        server.pass_seconds(60);
        author.save(&id, &padded(name, 300)).await;
    }
    assert_eq!(snapshots(&author, &id).await, ["Three", "Two"]);

    let another: Value = json!({"game": "grid", "text": padded("Another", 700)});
    author.post("/drafts", another).await.created();
    server.pass_seconds(60);
    author.save(&id, &padded("Five", 300)).await;
    author.post(&format!("/drafts/{id}/snapshots"), json!({})).await.done();
    assert!(snapshots(&author, &id).await.is_empty());
    assert_eq!(snapshots(&neighbour, &theirs).await, ["Theirs"]);
}
