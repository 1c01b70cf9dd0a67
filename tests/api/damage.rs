//! Analytics goes on when its database, or a session of the log, cannot be read.

use std::fs;

use serde_json::json;
use sqlx::Executor;

use super::analytics::rows;
use crate::support::{Client, Server, go};

const WINS: &str = "SELECT count(*) FROM attempts WHERE outcome = 'won'";

/// A site with one win, all of whose analytics is in the database's own file.
async fn site_with_a_win() -> (Server, Client) {
    let server = Server::start().await;
    let analyst = server.admin().await;
    analyst.win("grid-hall").await;
    assert_eq!(rows(&analyst, WINS).await, json!([[1]]));
    server.app.sweep().await;
    (server, analyst)
}

#[tokio::test]
async fn a_damaged_database_is_set_aside_at_the_start_and_built_again() {
    let spoilers: [fn(&mut Vec<u8>); 3] =
        [|file| file.truncate(file.len() / 2), |file| file.truncate(50), |file| file.fill(b'x')];
    for spoil in spoilers {
        let (mut server, analyst) = site_with_a_win().await;
        let path = server.data().join("analytics.db");
        let mut file = fs::read(&path).unwrap();
        spoil(&mut file);
        fs::remove_file(&path).unwrap();
        fs::write(&path, &file).unwrap();
        server.restart().await;

        analyst.win("grid-hall").await;
        assert_eq!(rows(&analyst, WINS).await, json!([[2]]));
        assert!(fs::read(server.data().join("analytics.db.damaged")).unwrap() == file);
    }
}

#[tokio::test]
async fn damage_that_only_a_report_meets_is_mended_while_play_goes_on() {
    let (server, analyst) = site_with_a_win().await;
    let path = server.data().join("analytics.db");
    let root = "SELECT rootpage FROM sqlite_schema WHERE name = 'daily'";
    let db = rusqlite::Connection::open(&path).unwrap();
    let page: u32 = db.query_row(root, [], |row| row.get(0)).unwrap();
    let mut file = fs::read(&path).unwrap();
    file[(page as usize - 1) * 4096..][..4096].fill(0xff);
    drop(db);
    fs::write(&path, file).unwrap();

    let report = async || analyst.get("/levels/grid-hall/report").await;
    report().await.problem(503, "overloaded");
    analyst.win("grid-hall").await;
    for _ in 0..100 {
        if report().await.status == 200 {
            break;
        }
    }
    assert_eq!(report().await.ok()["outcomes"]["won"], 2);
}

#[tokio::test]
async fn a_session_that_cannot_be_read_is_left_out_and_holds_up_no_other() {
    for spoil in [
        "UPDATE log SET action = '{\"type\":' WHERE session = 1",
        "UPDATE log SET digest = zeroblob(16) WHERE session = 1",
        "UPDATE log SET number = number + 9000 WHERE session = 1",
        "UPDATE sessions SET rules_version = 99 WHERE key = 1",
        "UPDATE sessions SET turn_seconds = -1 WHERE key = 1",
    ] {
        let server = Server::start().await;
        let analyst = server.admin().await;
        let mut spoilt = analyst.open("grid-hall").await;
        spoilt.play(go("E")).await;
        let mut database = server.database().await;
        database.execute("DROP TRIGGER log_is_never_changed").await.unwrap();
        database.execute(spoil).await.unwrap();
        for wins in 1..=2 {
            analyst.win("grid-hall").await;
            assert_eq!(rows(&analyst, WINS).await, json!([[wins]]), "{spoil}");
            assert_eq!(rows(&analyst, "SELECT min(session) FROM actions").await, json!([[2]]));
        }
    }
}
