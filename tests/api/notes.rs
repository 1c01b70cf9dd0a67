//! Notes that players leave for a level's author.

use serde_json::{Value, json};

use crate::support::people::{PASSWORD, text};
use crate::support::{
    Client, Reply, Server, Table, assert_has, files_in, go, shell, test_campaigns, test_level_file,
};

/// An author's published hall, and a guest who has opened it.
async fn hall_in_play(server: &Server) -> (Client, String, Table) {
    let author = server.member("Ada").await;
    let level = author.publish("Hall").await;
    let table = server.guest().await.open(&level).await;
    (author, level, table)
}

async fn write(table: &Table, words: &str) -> Reply {
    table.post("notes", json!({"text": words})).await
}

/// Leaves a note, and returns its path.
async fn leave(table: &Table, words: &str) -> String {
    format!("/notes/{}", text(&write(table, words).await.created()["id"]))
}

async fn items(client: &Client, path: &str) -> Value {
    client.get(path).await.ok()["items"].take()
}

#[tokio::test]
async fn a_testers_note_opens_their_replay_where_they_wrote_it() {
    let server = Server::start().await;
    let author = server.guest().await;
    let level = author.upload("Hall").await;
    let link = author.post(&format!("/levels/{level}/playtests"), json!({})).await.created();
    let mut table = server.member("Tess").await.open(&text(&link["code"])).await;
    assert_eq!(table.opening["takesNotes"], true);
    assert_has(&write(&table, "Where to?").await.created(), json!({"at": 0, "turns": 0}));
    let lost = table.play_all([go("E"), shell("restart"), go("S")]).await;
    leave(&table, " <b>Unfair</b>\r\n'; -- ").await;
    table.play_all([shell("undo"), go("E"), go("E")]).await;
    table.post("notes", json!({"text": "From my replay", "at": 1})).await.created();
    let beyond = table.post("notes", json!({"text": "Too far", "at": 7})).await;
    beyond.problem(422, "invalid_options");

    let notes = items(&author, &format!("/notes?level={level}")).await;
    let unfair = json!({
        "text": "<b>Unfair</b>\n'; --", "writer": "Tess", "levelName": "Hall", "revision": 1,
        "session": table.id, "at": 3, "turns": 1, "inProgress": false, "unread": true,
    });
    assert_has(&notes, json!([{"at": 1, "turns": 1}, unfair, {"at": 0}]));
    let film = author.post(&format!("/replays/{}/film?from=3", table.id), json!({})).await.ok();
    assert_has(&film["shots"][0], json!({"status": "lost", "view": lost["view"]}));
    assert_eq!(film["takesNotes"], true);
    let in_game = format!("/sessions/{}/notes", table.id);
    for reader in [&author, &table.client] {
        assert_has(&items(reader, &in_game).await, json!([{"at": 0}, {"at": 1}, {"at": 3}]));
    }
    assert_eq!(items(&server.admin().await, &in_game).await, json!([]));
}

#[tokio::test]
async fn a_packs_playtest_takes_notes_even_after_it_has_closed() {
    let server = Server::start().await;
    let author = server.guest().await;
    let level = author.upload("Hall").await;
    let pack = author.post("/collections", json!({"name": "Halls", "levels": [level]})).await;
    let pack = format!("/collections/{}", text(&pack.created()["id"]));
    let link = author.post(&format!("{pack}/playtest"), json!({})).await.ok();
    let tester = server.guest().await;
    let tested = tester.get(&format!("/pack-playtests/{}", text(&link["code"]))).await.ok();
    let table = tester.open(&text(&tested["pack"]["levels"][0]["id"])).await;
    leave(&table, "During").await;
    author.delete(&format!("{pack}/playtest"), json!({})).await.done();
    leave(&table, "After").await;
    let overview = author.get(&format!("{pack}/overview")).await.ok();
    assert_eq!(overview["levels"][0]["draft"]["notes"], json!({"total": 2, "unread": 2}));
}

#[tokio::test]
async fn the_author_counts_what_is_unread_and_either_side_deletes() {
    let server = Server::start().await;
    let (author, level, table) = hall_in_play(&server).await;
    let other = table.client.open(&author.publish("Another").await).await;
    let first = write(&table, "One").await.created();
    assert_eq!(first["unread"], false);
    let second = leave(&table, "Two").await;
    let third = leave(&other, "Three").await;
    let count = async || author.get("/notes/count").await.ok();
    let read = json!({"ids": [first["id"], "gone"]});
    table.client.post("/notes/read", read.clone()).await.done();
    assert_eq!(count().await, json!({"total": 3, "unread": 3}));

    author.post("/notes/read", read).await.done();
    assert_eq!(count().await, json!({"total": 3, "unread": 2}));
    let own = author.get(&format!("/drafts/{level}")).await.ok();
    assert_eq!(own["level"]["notes"], json!({"total": 2, "unread": 1}));
    let last_page = items(&author, "/notes?limit=2&cursor=2").await;
    assert_has(&last_page, json!([{"text": "One", "unread": false}]));

    table.client.delete(&second, json!({})).await.done();
    author.delete(&third, json!({})).await.done();
    author.delete(&third, json!({})).await.problem(404, "not_found");
    assert_eq!(count().await, json!({"total": 1, "unread": 0}));
}

#[tokio::test]
async fn a_note_is_bounded_and_sending_it_twice_leaves_one() {
    let server = Server::start().await;
    let (author, _, table) = hall_in_play(&server).await;
    for refused in ["", " \n\u{200b}", "a\0b", &"é".repeat(501)] {
        write(&table, refused).await.problem(422, "invalid_text");
    }
    let longest = "é".repeat(500);
    let (once, twice) = tokio::join!(leave(&table, &longest), leave(&table, &longest));
    assert_eq!(once, twice);
    for number in 2..=50 {
        leave(&table, &number.to_string()).await;
    }
    assert!(write(&table, "One more").await.problem(422, "too_many").contains("50"));
    assert_eq!(leave(&table, &longest).await, once);
    assert_eq!(author.get("/notes/count").await.ok()["total"], 50);

    let elsewhere = table.client.open(&author.publish("Another").await).await;
    let fill = sqlx::query(
        "INSERT INTO notes (id, level, writer, session, seat, after_entry, turns, created_at, text)
         SELECT hex(randomblob(8)), a.level, a.writer, a.session, 0, 0, 0, 0, 'More'
         FROM notes a, notes b LIMIT 1949",
    );
    fill.execute(&mut server.database().await).await.unwrap();
    leave(&elsewhere, "The last").await;
    assert!(write(&elsewhere, "One more").await.problem(422, "too_many").contains("2000"));
}

#[tokio::test]
async fn notes_are_rate_limited_by_player_and_by_address() {
    let server = Server::start_with(test_campaigns(), |config| config.rate_limits = true).await;
    let (_, level, table) = hall_in_play(&server).await;
    for number in 0..20 {
        leave(&table, &number.to_string()).await;
    }
    let refused = write(&table, "One more").await;
    assert!(refused.problem(429, "rate_limited").contains("player"));

    // The address earns more as the test runs, so the crowd writes twice its burst.
    let mut first_refusal = None;
    for _ in 0..30 {
        let newcomer = server.guest().await.open(&level).await;
        for _ in 0..20 {
            first_refusal = first_refusal
                .or(Some(write(&newcomer, "Hello").await).filter(|it| it.status != 201));
        }
    }
    assert!(first_refusal.unwrap().problem(429, "rate_limited").contains("address"));
    server.pass_seconds(30);
    leave(&table, "One more").await;
}

#[tokio::test]
async fn only_a_level_with_an_author_in_sight_takes_notes() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let (author, level, table) = hall_in_play(&server).await;
    let refuses = async |table: &Table| {
        assert_eq!(table.session().await["takesNotes"], false);
        write(table, "Hello").await.problem(422, "no_author");
    };
    refuses(&author.open("grid-hall").await).await;
    refuses(&author.open(&format!("{level}@draft")).await).await;
    let moderation = format!("/admin/levels/{level}");
    admin.patch(&moderation, json!({"hidden": true})).await.done();
    refuses(&table).await;
    admin.patch(&moderation, json!({"hidden": false})).await.done();
    author.post(&format!("/levels/{level}/unpublish"), json!({})).await.done();
    leave(&table, "Where has it gone?").await;

    author.delete(&format!("/levels/{level}"), json!({})).await.done();
    refuses(&table).await;
    assert_eq!(table.client.get("/me/data").await.ok()["player"]["notes"], json!([]));
}

#[tokio::test]
async fn a_note_shows_nothing_of_a_contest_until_it_ends() {
    let server = Server::start().await;
    let author = server.guest().await;
    let file = test_level_file("ctf/ctf-yard.json").unwrap();
    let level = text(&author.try_upload("ctf", file).await.created()["id"]);
    author.post(&format!("/levels/{level}/publish"), json!({})).await.ok();
    let mut host = author.open_with(&level, json!({"mode": "online"})).await;
    let rival = server.guest().await.join(&host).await;
    leave(&rival, "Your side is easier").await;
    let film = async || author.post(&format!("/replays/{}/film", rival.id), json!({})).await;
    assert_has(&items(&author, "/notes").await, json!([{"inProgress": true, "seat": 1}]));
    film().await.problem(409, "game_in_progress");

    host.play(shell("resign")).await;
    assert_has(&items(&author, "/notes").await, json!([{"inProgress": false}]));
    film().await.ok();
}

#[tokio::test]
async fn a_reported_note_waits_for_an_admin_even_if_it_is_deleted() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let (author, _, table) = hall_in_play(&server).await;
    let mut paths = Vec::new();
    for words in ["Fair", "Rude", "Regretted"] {
        let path = leave(&table, words).await;
        let report = json!({"reason": "offensive", "note": "Look"});
        author.post(&format!("{path}/reports"), report).await.done();
        paths.push(path);
    }
    let private = leave(&table, "Private").await;
    table.client.delete(&paths[2], json!({})).await.done();
    let own = items(&table.client, &format!("/sessions/{}/notes", table.id)).await;
    assert_has(&own, json!([{"reported": false}, {"reported": false}, {"text": "Private"}]));
    assert_has(&items(&author, "/notes").await, json!([{}, {"reported": true}, {"text": "Fair"}]));
    let reports = author.get("/me/data").await.ok()["player"]["noteReports"].take();
    assert_has(&reports, json!([{"reason": "offensive", "note": "Look"}, {}, {}]));

    let report = json!({"reporter": "Ada", "reason": "offensive", "note": "Look"});
    let first = json!({"writerId": table.client.id().await, "report": report});
    let flagged = json!([first, {"note": {"text": "Rude"}}, {"note": {"text": "Regretted"}}]);
    assert_has(&items(&admin, "/admin/notes").await, flagged);
    let decide = async |path: &str, removed: bool| {
        admin.patch(&format!("/admin{path}"), json!({"removed": removed})).await
    };
    decide(&private, true).await.problem(404, "not_found");
    for (path, removed) in paths.iter().zip([false, true, false]) {
        decide(path, removed).await.done();
    }
    assert_eq!(items(&admin, "/admin/notes").await, json!([]));
    let left = json!([{"text": "Private"}, {"text": "Fair", "reported": false}]);
    assert_has(&items(&author, "/notes").await, left);
    let stored = table.client.get("/me/data").await.ok()["player"]["notes"].take();
    assert_has(&stored, json!([{"text": "Fair"}, {"text": "Private"}]));
}

#[tokio::test]
async fn a_note_follows_its_writer_through_suspension_a_merge_and_erasure() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let (author, level, table) = hall_in_play(&server).await;
    let words = "A most unusual remark";
    let path = leave(&table, words).await;
    let guest = format!("/admin/players/{}", table.client.id().await);
    admin.patch(&guest, json!({"suspended": true})).await.done();
    assert_eq!(items(&author, "/notes").await, json!([]));
    assert_eq!(items(&author, &format!("/sessions/{}/notes", table.id)).await, json!([]));
    assert_eq!(author.get("/notes/count").await.ok()["total"], 0);
    admin.patch(&guest, json!({"suspended": false})).await.done();

    let account = server.member("Tess").await;
    let merge = json!({"name": "Tess", "password": PASSWORD, "merge": true});
    table.client.post("/sign-in", merge).await.ok();
    assert_has(&items(&author, "/notes").await, json!([{"writer": "Tess"}]));
    let downloaded = json!([{"level": level, "session": table.id, "at": 0, "text": words}]);
    assert_has(&account.get("/me/data").await.ok()["player"]["notes"], downloaded);

    author.post(&format!("{path}/reports"), json!({"reason": "spam"})).await.done();
    account.delete("/me", json!({"password": PASSWORD})).await.done();
    assert_eq!(items(&author, "/notes").await, json!([]));
    assert_eq!(items(&admin, "/admin/notes").await, json!([]));
    for file in files_in(server.data(), "").into_iter().filter(|path| path.is_file()) {
        assert!(!String::from_utf8_lossy(&std::fs::read(file).unwrap()).contains(words));
    }
}
