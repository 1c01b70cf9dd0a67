use serde_json::{Value, json};
use sqlx::Executor;

use super::{Scratch, exits, turnstone, utf16};
use crate::support::{Server, Table, go, shell};

async fn played(server: &Server) -> Table {
    let mut table = server.guest().await.open("grid-hall").await;
    table.play_all([go("S"), shell("undo"), go("E"), go("E")]).await;
    table
}

#[tokio::test]
async fn a_replay_passes_however_it_is_saved() {
    let server = Server::start().await;
    let scratch = Scratch::new();
    let replay = played(&server).await.replay().await;
    let sent = scratch.file("sent.json", &replay.body);
    let resaved = scratch.file("resaved.json", utf16(&format!("{:#}", replay.ok())));
    let printed = exits(0, turnstone(&[&"verify", &sent, &resaved]));
    assert_eq!(printed.out.matches(": ok: 4 actions\n").count(), 2);
}

#[tokio::test]
async fn an_altered_replay_is_named_with_the_first_action_that_differs() {
    let server = Server::start().await;
    let scratch = Scratch::new();
    let replay = played(&server).await.replay().await.ok();
    for (pointer, value, finding) in [
        ("/actions/2/action", go("S"), "action 3 differs: it leads to digest"),
        ("/actions/1/action", shell("redo"), "action 2 differs: the rules refuse it"),
        ("/actions/3/digest", json!("0".repeat(32)), "action 4 differs"),
        ("/actions/3/turns", json!(1), "action 4 differs"),
        ("/actions/0/seat", json!(200), "action 1 differs: this game has no seat 200"),
        ("/level/enemies/0/facing", json!("S"), "action 1 differs"),
        ("/level/nodes", json!([]), "its level is not valid"),
        ("/rulesVersion", json!(999), "version 999 of the rules of `grid`"),
        ("/actions/0/digest", json!("abc"), "32 hexadecimal digits"),
        ("/format", Value::Null, "this is not a replay"),
    ] {
        let mut altered = replay.clone();
        *altered.pointer_mut(pointer).unwrap() = value;
        let file = scratch.file("altered.json", altered.to_string());
        let printed = exits(1, turnstone(&[&"verify", &file]));
        assert!(printed.out.contains(finding), "{pointer}: {}", printed.out);
    }
}

#[tokio::test]
async fn a_data_folder_is_verified_beside_its_server() {
    let server = Server::start().await;
    let spoilt = played(&server).await;
    let _sound = played(&server).await;
    let verify = || turnstone(&[&"verify", &"--data", &server.data()]);
    assert!(exits(0, verify()).out.ends_with(": ok: 2 sessions, 8 actions\n"));

    let spoil = "DROP TRIGGER log_is_never_changed;
                 UPDATE log SET digest = zeroblob(16) WHERE session = 1 AND number > 2";
    server.database().await.execute(spoil).await.unwrap();
    let printed = exits(1, verify());
    assert!(printed.out.starts_with(&format!("session {}: error: action 3 differs", spoilt.id)));
    assert_eq!(printed.err, "error: 1 of 2 sessions did not pass\n");
}

#[test]
fn a_folder_without_a_database_fails_and_is_left_alone() {
    let scratch = Scratch::new();
    let printed = exits(1, turnstone(&[&"verify", &"--data", &scratch.path("typo")]));
    assert!(printed.err.contains("no Turnstone database") && !scratch.path("typo").exists());
}

#[test]
fn a_replay_file_past_the_limit_is_told_the_limit() {
    let scratch = Scratch::new();
    let file = scratch.path("long.json");
    std::fs::File::create(&file).unwrap().set_len((64 << 20) + 1).unwrap();
    assert!(exits(1, turnstone(&[&"verify", &file])).out.contains("at most 64 MiB"));
}
