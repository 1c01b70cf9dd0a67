//! The quota, and what is collected or erased to make room.

use std::fs;

use serde_json::{Value, json};
use sqlx::Executor;

use crate::support::people::{hall, text};
use crate::support::{Client, Reply, Server, go, shell, test_campaigns};

const QUOTA: u64 = 1 << 20;

async fn small_site() -> Server {
    Server::start_with(test_campaigns(), |config| config.quota_bytes = QUOTA).await
}

fn padded(name: &str, kib: usize) -> String {
    hall(name) + &" ".repeat(kib << 10)
}

async fn start_draft(author: &Client, kib: usize) -> Reply {
    author.post("/drafts", json!({"game": "grid", "text": padded("Draft", kib)})).await
}

async fn count(server: &Server, sql: &'static str) -> i64 {
    sqlx::query_scalar(sql).fetch_one(&mut server.database().await).await.unwrap()
}

#[tokio::test]
async fn a_write_past_the_quota_is_refused_whole_and_deleting_makes_room() {
    let server = small_site().await;
    let author = server.guest().await;
    let large = text(&start_draft(&author, 700).await.created()["level"]["id"]);
    let small = author.upload("Small").await;

    assert!(start_draft(&author, 400).await.problem(422, "over_quota").contains("1 MiB"));
    author.try_upload("grid", padded("Upload", 400)).await.problem(422, "over_quota");
    let edit = json!({"version": 1, "text": padded("Grown", 400)});
    author.put(&format!("/drafts/{small}"), edit.clone()).await.problem(422, "over_quota");
    assert_eq!(author.names("/drafts").await.len(), 2);
    assert_eq!(author.get(&format!("/drafts/{small}")).await.ok()["text"], hall("Small"));
    start_draft(&server.guest().await, 700).await.created();

    author.delete(&format!("/levels/{large}"), json!({})).await.done();
    author.put(&format!("/drafts/{small}"), edit).await.ok();
}

#[tokio::test]
async fn one_who_is_over_a_new_quota_keeps_all_and_can_play_and_shrink() {
    let mut server = Server::start().await;
    let author = server.guest().await;
    let mut ids = Vec::new();
    for _ in 0..3 {
        ids.push(text(&start_draft(&author, 700).await.created()["level"]["id"]));
    }
    server.config.quota_bytes = QUOTA;
    server.restart().await;
    server.app.sweep().await;

    assert_eq!(author.names("/drafts").await.len(), 3);
    author.win("grid-hall").await;
    author.save(&ids[0], &padded("Draft", 600)).await;
    start_draft(&author, 0).await.problem(422, "over_quota");
}

#[tokio::test]
async fn revisions_and_forks_count_too() {
    let server = Server::start_with(test_campaigns(), |config| config.quota_bytes = 20_000).await;
    let author = server.guest().await;
    let id = author.upload("Edited").await;
    let mut statuses = Vec::new();
    for number in 0..4 {
        author.save(&id, &hall(&format!("Edit {number}"))).await;
        statuses
            .push(author.post("/sessions", json!({"level": format!("{id}@draft")})).await.status);
    }
    assert_eq!(statuses, [201, 201, 201, 422]);

    let player = server.guest().await;
    let mut table = player.open("grid-hall").await;
    table.play_all([go("E"), shell("undo")].into_iter().cycle().take(120)).await;
    let fork =
        async || player.post(&format!("/replays/{}/fork", table.id), json!({"at": 120})).await;
    fork().await.created();
    fork().await.problem(422, "over_quota");
}

#[tokio::test]
async fn only_test_revisions_that_nothing_uses_are_collected() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = author.upload("Uploaded").await;
    let mut tables = Vec::new();
    for name in ["Unused", "Played", "Published", "Linked", "Back to this", "Latest"] {
        author.save(&id, &hall(name)).await;
        let mut table = author.open(&format!("{id}@draft")).await;
        let share =
            async |how, body: Value| author.post(&format!("/levels/{id}/{how}"), body).await;
        match name {
            "Played" => _ = table.play(go("E")).await,
            "Published" => _ = share("publish", json!({"solution": [go("E"), go("E")]})).await.ok(),
            "Linked" => _ = share("playtests", json!({})).await.created(),
            _ => {}
        }
        tables.push(table);
    }
    author.save(&id, &hall("Back to this")).await;
    let statuses_after_sweep = async || {
        server.app.sweep().await;
        let mut statuses = Vec::new();
        for table in &tables {
            statuses.push(author.get(&format!("/sessions/{}", table.id)).await.status);
        }
        statuses
    };
    assert_eq!(statuses_after_sweep().await, [200; 6]);
    server.pass_seconds(601);
    assert_eq!(statuses_after_sweep().await, [404, 200, 200, 200, 200, 200]);
    assert_eq!(count(&server, "SELECT count(*) FROM revisions WHERE file = 'null'").await, 1);
}

#[tokio::test]
async fn a_deletion_that_a_crash_cut_short_is_finished_by_the_sweep() {
    let server = Server::start().await;
    let author = server.guest().await;
    author.win(&format!("{}@draft", author.upload("Secret plan").await)).await;
    let first_step = "UPDATE authored_levels SET deleted_at = 1; DELETE FROM drafts";
    server.database().await.execute(first_step).await.unwrap();
    let traces = "SELECT count(*) FROM revisions WHERE instr(file || name, 'Secret plan')";
    assert_eq!(count(&server, traces).await, 1);
    server.app.sweep().await;
    assert_eq!(count(&server, traces).await, 0);
}

#[tokio::test]
async fn a_write_ahead_log_that_a_reader_made_grow_shrinks_again() {
    let server = Server::start().await;
    let author = server.guest().await;
    let log_bytes = || fs::metadata(server.data().join("turnstone.db-wal")).unwrap().len();
    let mut reader = server.database().await;
    reader.execute("BEGIN; SELECT count(*) FROM players").await.unwrap();
    while log_bytes() < 20 << 20 {
        let text = "x".repeat(1 << 20);
        author.post("/drafts", json!({"game": "grid", "text": text})).await.created();
    }
    reader.execute("COMMIT").await.unwrap();
    author.win("grid-hall").await;
    assert!(log_bytes() <= 16 << 20);
}
