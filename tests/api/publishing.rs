//! Proofs, revisions, playtest links and taking a level back.

use serde_json::json;

use crate::support::people::{hall, short_hall, text};
use crate::support::{Server, assert_has, go, shell, test_level_file};

#[tokio::test]
async fn a_puzzle_is_published_only_with_a_proof_that_replays() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = author.upload("Proven").await;
    let path = format!("/levels/{id}/publish");
    author.post(&path, json!({})).await.problem(422, "proof_needed");
    for wrong in
        [json!([]), json!([go("E")]), json!([go("S")]), json!([go("E"), go("N")]), json!([3])]
    {
        author.post(&path, json!({"solution": wrong})).await.problem(422, "bad_proof");
    }
    let solution = json!([go("E"), go("E")]);
    let stale = author.post(&path, json!({"solution": solution, "version": 7})).await;
    stale.problem(409, "draft_conflict");
    assert_eq!(author.names("/levels?game=grid").await, ["Hall"]);

    let published = author.post(&path, json!({"solution": solution})).await.ok();
    assert_eq!(published, json!({"id": id, "revision": 1, "par": 2}));
    let player = server.guest().await;
    assert_eq!(player.names("/levels?game=grid").await, ["Hall", "Proven"]);
    assert_has(&player.open(&id).await.opening, json!({"purpose": "play", "par": 2}));
}

#[tokio::test]
async fn the_authors_own_win_is_a_proof_while_it_still_wins() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = author.upload("Old name").await;
    let wandering = [go("S"), shell("restart"), go("E"), shell("undo"), go("E"), go("E")];
    author.open(&id).await.play_all(wandering).await;
    let path = format!("/levels/{id}/publish");

    author
        .save(
            &id,
            &hall("Mirrored").replace("\"x\": 1", "\"x\": -1").replace("\"x\": 2", "\"x\": -2"),
        )
        .await;
    author.post(&path, json!({})).await.problem(422, "proof_needed");
    author.save(&id, &hall("New name")).await;
    assert_has(&author.post(&path, json!({})).await.ok(), json!({"revision": 2, "par": 2}));

    let proof = sqlx::query_scalar("SELECT proof FROM revisions WHERE level = ? AND number = 2");
    let proof: String = proof.bind(&id).fetch_one(&mut server.database().await).await.unwrap();
    assert_eq!(crate::support::json_lines(&proof), [go("E"), go("E")]);
}

#[tokio::test]
async fn players_keep_the_published_revision_and_records_stay_with_theirs() {
    let server = Server::start().await;
    let author = server.guest().await;
    let player = server.guest().await;
    let id = author.publish("Hall").await;
    let first_win = player.win(&id).await;

    let saved = author.save(&id, &short_hall("Short")).await;
    assert_has(&saved, json!({"published": 1, "changed": true, "plays": 1}));
    author.open(&format!("{id}@draft")).await.play(go("E")).await;
    assert_eq!(player.get(&format!("/levels/{id}")).await.ok()["name"], "Hall");
    assert_has(&player.progress().await, json!([{"won": true, "best": 2}]));

    let published = author.post(&format!("/levels/{id}/publish"), json!({})).await.ok();
    assert_has(&published, json!({"revision": 2, "par": 1}));
    assert_has(&player.progress().await, json!([{"won": true, "best": null}]));
    assert_eq!(player.get(&format!("/replays/{first_win}")).await.ok()["revision"], 1);
    assert_eq!(player.open(&id).await.opening["revision"], 2);
}

#[tokio::test]
async fn only_the_author_changes_a_published_level() {
    let server = Server::start().await;
    let author = server.guest().await;
    let other = server.guest().await;
    for id in [author.publish("Theirs").await, "grid-hall".to_owned()] {
        let draft = format!("/drafts/{id}");
        let level = format!("/levels/{id}");
        for reply in [
            other.get(&draft).await,
            other.put(&draft, json!({"version": 1, "text": ""})).await,
            other.post(&format!("{level}/publish"), json!({})).await,
            other.post(&format!("{level}/unpublish"), json!({})).await,
            other.delete(&level, json!({})).await,
        ] {
            reply.problem(403, "not_yours");
        }
        other.get(&format!("{level}@draft")).await.problem(404, "not_found");
    }
}

#[tokio::test]
async fn a_level_that_is_taken_back_leaves_its_games_whole() {
    let mut server = Server::start().await;
    let author = server.guest().await;
    let player = server.guest().await;
    let id = author.publish("Brief").await;
    let mut table = player.open(&id).await;

    author.post(&format!("/levels/{id}/unpublish"), json!({})).await.done();
    player.post("/sessions", json!({"level": id})).await.problem(404, "not_found");
    assert!(player.names("/levels?source=community").await.is_empty());
    let again = author.post(&format!("/levels/{id}/publish"), json!({})).await.ok();
    assert_has(&again, json!({"revision": 1, "par": 2}));

    author.delete(&format!("/levels/{id}"), json!({})).await.done();
    server.restart().await;
    author.get(&format!("/levels/{id}")).await.problem(404, "not_found");
    assert!(author.names("/drafts").await.is_empty());
    assert_eq!(table.play_all([go("E"), go("E")]).await["status"], "won");
    assert_eq!(table.replay().await.ok()["level"]["name"], "Brief");
}

#[tokio::test]
async fn a_playtest_link_freezes_an_unlisted_revision_and_gathers_its_replays() {
    let server = Server::start().await;
    let author = server.member("Ada").await;
    let tester = server.member("Tess").await;
    let id = author.upload("Unlisted").await;
    let links = format!("/levels/{id}/playtests");
    let code = text(&author.post(&links, json!({})).await.created()["code"]);
    assert_eq!(author.post(&links, json!({})).await.created()["code"], code);
    author.save(&id, &short_hall("Edited since")).await;

    let shown = server.visitor().get(&format!("/levels/{code}")).await.ok();
    assert_has(
        &shown,
        json!({"id": code, "name": "Unlisted", "credit": {"author": {"name": "Ada"}}}),
    );
    assert!(tester.names("/levels?source=community").await.is_empty());
    let session = tester.win(&code).await;
    let opened = tester.get(&format!("/sessions/{session}")).await.ok();
    assert_has(&opened, json!({"purpose": "playtest", "level": id, "reference": code}));

    assert_has(&author.get(&links).await.ok()["items"], json!([{"revision": 1, "sessions": 1}]));
    let gathered = format!("/playtests/{code}/sessions");
    let expected = json!([{"id": session, "player": "Tess", "wonIn": 2, "actions": 2}]);
    assert_has(&author.get(&gathered).await.ok()["items"], expected);
    author.get(&format!("/replays/{session}")).await.ok();
    server.guest().await.get(&format!("/replays/{session}")).await.problem(404, "not_found");
    tester.get(&gathered).await.problem(403, "not_yours");

    // A tester's win proves nothing for the author.
    author.save(&id, &hall("Unlisted")).await;
    author.post(&format!("/levels/{id}/publish"), json!({})).await.problem(422, "proof_needed");
    author.delete(&format!("/playtests/{code}"), json!({})).await.done();
    tester.post("/sessions", json!({"level": code})).await.problem(404, "not_found");
}

#[tokio::test]
async fn a_contest_in_playtest_keeps_its_secrets_and_its_rematch_is_a_playtest() {
    let server = Server::start().await;
    let author = server.guest().await;
    let tester = server.guest().await;
    let id = text(&author.try_upload("mines", "{}").await.created()["id"]);
    let link = author.post(&format!("/levels/{id}/playtests"), json!({})).await.created();
    let mut table = tester.open(&text(&link["code"])).await;
    author.get(&format!("/replays/{}", table.id)).await.problem(409, "game_in_progress");
    table.play(shell("resign")).await;
    assert_eq!(table.post("rematch", json!({})).await.ok()["purpose"], "playtest");
}

#[tokio::test]
async fn a_stale_editor_makes_no_playtest_link() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = author.upload("Hall").await;
    author.save(&id, &short_hall("Edited elsewhere")).await;
    let links = format!("/levels/{id}/playtests");
    author.post(&links, json!({"version": 1})).await.problem(409, "draft_conflict");
    assert_eq!(author.get(&links).await.ok()["items"], json!([]));
    author.post(&links, json!({"version": 2})).await.created();
}

#[tokio::test]
async fn a_tester_finds_their_session_by_the_links_code() {
    let server = Server::start().await;
    let author = server.guest().await;
    let tester = server.guest().await;
    let id = author.publish("Hall").await;
    let link = author.post(&format!("/levels/{id}/playtests"), json!({})).await.created();
    let code = text(&link["code"]);
    let played = tester.open(&id).await;
    let tested = tester.open(&code).await;
    for (query, table) in [(code, tested), (format!("{id}&purpose=play"), played)] {
        let listed = tester.get(&format!("/me/sessions?level={query}")).await.ok();
        assert_has(&listed["items"], json!([{"id": table.id}]));
    }
}

#[tokio::test]
async fn a_tester_in_the_second_seat_is_listed_with_their_own_result() {
    let server = Server::start().await;
    let author = server.guest().await;
    let tester = server.member("Tess").await;
    let yard = test_level_file("ctf/ctf-yard.json").unwrap();
    let id = text(&author.try_upload("ctf", yard).await.created()["id"]);
    let link = author.post(&format!("/levels/{id}/playtests"), json!({})).await.created();
    let code = text(&link["code"]);
    tester.open_with(&code, json!({"side": 1})).await.play(shell("resign")).await;
    let listed = author.get(&format!("/playtests/{code}/sessions")).await.ok();
    assert_has(&listed["items"], json!([{"player": "Tess", "wonIn": null}]));
}
