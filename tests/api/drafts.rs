//! Uploading, saving, test play and remixing.

use serde_json::{Value, json};

use crate::support::people::{hall, short_hall, text};
use crate::support::{Server, assert_has, go};

#[tokio::test]
async fn an_upload_is_a_draft_that_only_its_author_can_see() {
    let server = Server::start().await;
    let author = server.guest().await;
    let stranger = server.guest().await;
    let file = hall("Mine").replace("\"game\"", "\"id\": \"grid-hall\", \"game\"");
    let upload = author.try_upload("grid", file.clone()).await.created();
    assert_has(&upload, json!({"revision": 1, "warnings": []}));
    let id = text(&upload["id"]);
    assert_eq!(author.get(&format!("/drafts/{id}")).await.ok()["text"], file);
    assert_has(&author.open(&id).await.opening, json!({"purpose": "test", "revision": 1}));

    assert_eq!(stranger.names("/levels?game=grid").await, ["Hall"]);
    assert!(stranger.names("/drafts").await.is_empty());
    for path in
        ["drafts/ID", "levels/ID", "levels/ID@draft", "levels/ID/file", "levels/ID/playtests"]
    {
        stranger.get(&format!("/{}", path.replace("ID", &id))).await.problem(404, "not_found");
    }
    for verb in ["remix", "publish", "unpublish", "playtests"] {
        stranger.post(&format!("/levels/{id}/{verb}"), json!({})).await.problem(404, "not_found");
    }
    stranger.post("/sessions", json!({"level": id})).await.problem(404, "not_found");
}

#[tokio::test]
async fn an_upload_is_read_however_it_was_saved() {
    let server = Server::start().await;
    let author = server.guest().await;
    let file_of = async |upload: Value| {
        author.get(&format!("/levels/{}/file", text(&upload["id"]))).await.ok()
    };
    let clean = file_of(author.try_upload("grid", hall("Зал")).await.created()).await;
    let windows =
        format!("\u{feff}{}", hall("Зал").replace('\n', "\r\n").replace(": 1", ": \"1\""));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(file_of(author.try_upload("grid", utf16).await.created()).await, clean);
    let unnamed = author.send("POST", "/api/v1/levels", hall("Зал")).await.created();
    assert_eq!(file_of(unnamed).await, clean);
}

#[tokio::test]
async fn a_bad_upload_lists_its_problems_and_stores_nothing() {
    let server = Server::start().await;
    let author = server.guest().await;
    let reply = author.try_upload("grid", hall("Slip").replace("\"vision\"", "\"visoin\"")).await;
    assert!(reply.problem(422, "invalid_level").contains("`vision`"));
    let document: Value = serde_json::from_slice(&reply.body).unwrap();
    assert_has(&document["problems"], json!([{"line": 18}]));

    author.try_upload("mines", hall("Astray")).await.problem(422, "invalid_level");
    author.try_upload("grid", [0xFF, 0xD8, 0xFF]).await.problem(422, "invalid_level");
    author.try_upload("chess", hall("Astray")).await.problem(404, "not_found");
    let huge = author.try_upload("grid", vec![b' '; (1 << 20) + 1]).await;
    assert!(huge.problem(413, "level_too_large").contains("1 MiB"));
    assert!(author.names("/drafts").await.is_empty());
}

#[tokio::test]
async fn a_broken_draft_is_saved_but_cannot_be_played_or_shared() {
    let mut server = Server::start().await;
    let author = server.guest().await;
    let draft =
        author.post("/drafts", json!({"game": "grid", "text": "{ oops\r\n"})).await.created();
    assert_has(&draft["level"], json!({"name": "Untitled", "valid": false, "picture": null}));
    let id = text(&draft["level"]["id"]);

    let pictured = author.save(&id, &hall("Whole")).await["picture"].take();
    assert!(pictured.is_object());
    let broken = hall("Goalless").replace("goal", "floor");
    let saved = author.save(&id, &broken).await;
    assert_has(&saved, json!({"name": "Goalless", "valid": false, "picture": pictured}));
    server.restart().await;
    assert_eq!(author.get(&format!("/drafts/{id}")).await.ok()["text"], broken);

    author.post("/sessions", json!({"level": id})).await.problem(422, "invalid_level");
    for verb in ["publish", "playtests"] {
        author.post(&format!("/levels/{id}/{verb}"), json!({})).await.problem(422, "invalid_level");
    }
}

#[tokio::test]
async fn a_draft_of_the_largest_size_is_saved() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = author.upload("Large").await;
    assert_eq!(author.save(&id, &"\"".repeat(1 << 20)).await["version"], 2);
    let over = json!({"version": 2, "text": "x".repeat((1 << 20) + 1)});
    author.put(&format!("/drafts/{id}"), over).await.problem(413, "level_too_large");
}

#[tokio::test]
async fn of_two_tabs_one_saves_and_the_other_is_told() {
    let server = Server::start().await;
    let author = server.guest().await;
    let path = format!("/drafts/{}", author.upload("First").await);
    let save = |text| author.put(&path, json!({"version": 1, "text": text}));
    let (left, right) = tokio::join!(save("left"), save("right"));
    let (kept, lost) = if left.status == 200 { ("left", right) } else { ("right", left) };
    lost.problem(409, "draft_conflict");

    // A save whose reply was lost is sent again.
    assert_eq!(save(kept).await.ok()["version"], 2);
    assert_has(&author.get(&path).await.ok(), json!({"text": kept, "level": {"version": 2}}));
}

#[tokio::test]
async fn test_play_runs_on_a_copy() {
    let mut server = Server::start().await;
    let author = server.guest().await;
    let id = author.upload("Hall").await;
    let draft = format!("{id}@draft");
    let mut before = author.open(&draft).await;
    assert_eq!(before.opening["reference"], draft);

    author.save(&id, &short_hall("Hall")).await;
    let mut after = author.open(&draft).await;
    server.restart().await;
    assert_eq!(after.opening["revision"], 2);
    assert_eq!(after.play(go("E")).await["status"], "won");
    assert_eq!(before.play(go("E")).await["status"], "playing");

    author.save(&id, &hall("Hall").replace("  ", " ")).await;
    assert_eq!(author.open(&draft).await.opening["revision"], 1);
}

#[tokio::test]
async fn remixing_before_a_win_unranks() {
    let server = Server::start().await;
    let eager = server.guest().await;
    let patient = server.guest().await;
    patient.win("grid-hall").await;
    for (player, reasons) in [(eager, vec!["remix"]), (patient, vec![])] {
        let remix = player.post("/levels/grid-hall/remix", json!({})).await.created();
        let level = json!({"name": "Hall (remix)", "remixOf": "grid-hall", "valid": true});
        assert_has(&remix["level"], level);
        let data = player.get("/me/data").await.ok();
        let on = |level: &Value| {
            let marks = data["player"]["unranked"].as_array().unwrap().iter();
            marks.filter(|mark| mark["level"] == *level).map(|mark| text(&mark["reason"])).collect()
        };
        let marks: [Vec<_>; 2] = [on(&json!("grid-hall")), on(&remix["level"]["id"])];
        assert_eq!(marks, [reasons, vec!["author"]]);
    }
}

#[tokio::test]
async fn a_duplicate_keeps_the_comments_of_its_draft() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = author.upload("Hall").await;
    let copy = author.post(&format!("/levels/{id}/remix"), json!({})).await.created();
    assert_has(&copy, json!({"text": hall("Hall (copy)"), "level": {"remixOf": null}}));
    assert_eq!(author.names("/drafts").await, ["Hall (copy)", "Hall"]);
}

#[tokio::test]
async fn a_secret_level_is_read_by_its_author_alone() {
    let server = Server::start().await;
    let author = server.guest().await;
    let other = server.guest().await;
    let file = r#"{"fixedMines": [{"x": 2, "y": 0}]}"#;
    let id = text(&author.try_upload("mines", file).await.created()["id"]);
    let published = author.post(&format!("/levels/{id}/publish"), json!({})).await.ok();
    assert_eq!(published["par"], Value::Null);

    assert!(author.get(&format!("/levels/{id}/file")).await.ok()["fixedMines"].is_array());
    other.get(&format!("/levels/{id}/file")).await.problem(403, "secret_level");
    for level in [&id, "mines-fixed"] {
        other.post(&format!("/levels/{level}/remix"), json!({})).await.problem(403, "secret_level");
    }
    let listed = other.get("/levels?source=community").await.ok();
    assert_has(&listed["items"], json!([{"secret": true, "picture": {"view": {"mines": []}}}]));
}

#[tokio::test]
async fn every_game_has_a_schema() {
    let server = Server::start().await;
    for game in turnstone_shared::games::all().map(|game| game.info()) {
        let schema = server.visitor().get(&format!("/games/{}/schema", game.id)).await.ok();
        assert_eq!(schema["title"], format!("{} level", game.name));
        assert_eq!(schema["properties"]["name"]["maxLength"], 80);
    }
}
