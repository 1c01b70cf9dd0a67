//! Commands must not change a data folder under a server of another release.

use std::fs::{self, File};
use std::path::Path;

use super::{Scratch, exits, turnstone};
use crate::support::{Server, repository, rows_by_table};

const SIMULATE: &str = "simulate mines-classic --games 1 --opponent easy";

fn run(code: i32, command_line: &str, data: &Path) -> String {
    let mut command = turnstone(&[]);
    command.args(command_line.split(' ')).arg("--data").arg(data);
    exits(code, command).err
}

/// Takes the folder's lock, as a running server does.
fn occupy(data: &Path) -> File {
    let lock = File::create(data.join("turnstone.lock")).unwrap();
    lock.lock().unwrap();
    lock
}

#[test]
fn no_command_upgrades_the_database_of_a_running_server() {
    let scratch = Scratch::new();
    let old = fs::read(repository("tests/stored/site-10/turnstone.db")).unwrap();
    let database = scratch.file("turnstone.db", old);
    let data = database.parent().unwrap();
    let before = rows_by_table(&database);
    let lock = occupy(data);
    for command in [SIMULATE, "token --role player", "admin-link", "reindex", "verify"] {
        assert!(run(1, command, data).contains("earlier release"), "{command}");
    }
    assert!(rows_by_table(&database) == before);

    lock.unlock().unwrap();
    run(0, SIMULATE, data);
}

#[tokio::test]
async fn simulating_adds_no_level_to_a_running_server() {
    let server = Server::start().await;
    let revisions = || rows_by_table(&server.data().join("turnstone.db")).remove("revisions");
    let before = revisions();
    assert!(run(1, SIMULATE, server.data()).contains("lacks this release's mines-classic"));
    assert_eq!(revisions(), before);
}

#[tokio::test]
async fn analytics_of_another_form_are_rebuilt_only_once_their_server_has_stopped() {
    let server = Server::start().await;
    let analytics = rusqlite::Connection::open(server.data().join("analytics.db")).unwrap();
    analytics.pragma_update(None, "user_version", 1).unwrap();
    assert!(run(1, "reindex", server.data()).contains("another release"));
    server.app.close().await.unwrap();
    run(0, "reindex", server.data());
}
