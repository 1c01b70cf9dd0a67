//! `backup`, `restore`, and the backup that comes before an upgrade.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::thread;

use serde_json::json;

use super::process::{Process, serve};
use super::{Scratch, exits, turnstone};
use crate::support::{Server, files_in, repository, rows_by_table};

pub fn backup(data: &Path, file: &Path) -> Command {
    turnstone(&[&"backup", &"--data", &data, &"--out", &file])
}

pub fn restore(file: &Path, data: &Path) -> Command {
    turnstone(&[&"restore", &file, &"--data", &data])
}

fn replacing(mut command: Command) -> Command {
    command.arg("--replace");
    command
}

#[test]
fn a_backup_during_play_has_all_that_was_acknowledged_before_it() {
    let scratch = Scratch::new();
    let [data, file, restored] = ["data", "backup.db", "restored"].map(|name| scratch.path(name));
    let server = Process::with_guest(serve(&data, ""));
    let client = server.client.clone();
    let session = server.client.open();
    let acknowledged = AtomicU64::new(0);
    let is_done = AtomicBool::new(false);
    let play = || {
        client.act(&session, acknowledged.load(SeqCst)).unwrap().ok();
        acknowledged.fetch_add(1, SeqCst);
    };
    (0..10).for_each(|_| play());
    let backed_up = thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(SeqCst) {
                play();
            }
        });
        let output = backup(&data, &file).output();
        is_done.store(true, SeqCst);
        output.unwrap()
    });
    assert!(backed_up.status.success(), "{backed_up:?}");

    exits(0, restore(&file, &restored));
    exits(0, turnstone(&[&"verify", &"--data", &restored]));
    let server = server.replace(serve(&restored, ""));
    let seq = server.client.seq(&session);
    assert!((10..=acknowledged.load(SeqCst)).contains(&seq));
    assert_eq!(server.client.act(&session, seq).unwrap().ok()["seq"], seq + 1);
    assert_eq!(files_in(&scratch.path(""), ""), [file, data, restored]);
}

#[test]
fn a_restore_sets_the_present_database_aside_and_analytics_starts_again() {
    let scratch = Scratch::new();
    let data = scratch.path("data");
    let file = scratch.path("backup.db");
    let mut server = Process::with_guest(serve(&data, ""));
    let session = server.client.open();
    exits(0, backup(&data, &file));
    server.client.act(&session, 0).unwrap().ok();
    assert!(exits(1, replacing(restore(&file, &data))).err.contains("another Turnstone server"));

    // Killed, it leaves its last action in the write-ahead log only.
    server.child.kill().unwrap();
    server.child.wait().unwrap();
    assert!(exits(1, restore(&file, &data)).err.contains("--replace"));
    for (source, seq) in [(file, 0), (data.join("backups/replaced-1/turnstone.db"), 1)] {
        let aside = format!("replaced-{}", seq + 1);
        assert!(exits(0, replacing(restore(&source, &data))).err.contains(&aside));
        assert!(!data.join("analytics.db").exists());
        server = server.replace(serve(&data, ""));
        assert_eq!(server.client.seq(&session), seq);
        server.child.kill().unwrap();
        server.child.wait().unwrap();
    }
}

#[tokio::test]
async fn a_bad_backup_is_refused_and_changes_nothing() {
    let scratch = Scratch::new();
    let server = Server::start().await;
    server.guest().await.win("grid-hall").await;
    server.app.close().await.unwrap();
    exits(0, backup(server.data(), &scratch.path("whole.db")));
    let whole = fs::read(scratch.path("whole.db")).unwrap();
    let orphaned = scratch.file("orphaned.db", &whole);
    let orphan = "PRAGMA foreign_keys = off; DELETE FROM players";
    rusqlite::Connection::open(&orphaned).unwrap().execute_batch(orphan).unwrap();

    let before = rows_by_table(&server.data().join("turnstone.db"));
    for (file, cause) in [
        (scratch.path("missing.db"), "there is no file"),
        (scratch.file("empty.db", ""), "it is empty"),
        (scratch.file("notes.db", "notes ".repeat(1000)), "not a database"),
        (scratch.file("half.db", &whole[..whole.len() / 2]), "malformed"),
        (server.data().join("analytics.db"), "not Turnstone's"),
        (orphaned, "missing row of players"),
    ] {
        let printed = exits(1, replacing(restore(&file, server.data())));
        assert!(printed.err.contains(cause), "{}", printed.err);
    }
    assert_eq!(rows_by_table(&server.data().join("turnstone.db")), before);
}

#[tokio::test]
async fn a_backup_writes_over_nothing_by_accident() {
    let scratch = Scratch::new();
    let server = Server::start().await;
    let data = server.data();
    let file = scratch.file("backup.db", "notes");
    for (command, cause) in [
        (backup(data, &file), "--replace"),
        (replacing(backup(data, &data.join("turnstone.db"))), "the data folder's own files"),
        (replacing(backup(&scratch.path("typo"), &file)), "no Turnstone database"),
        (backup(data, &scratch.path("typo/backup.db")), "cannot write in"),
        #[cfg(unix)]
        (super::process::limited("-f 8", &replacing(backup(data, &file))), "cannot copy"),
    ] {
        let printed = exits(1, command);
        assert!(printed.err.contains(cause), "{}", printed.err);
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), "notes");
    assert_eq!(files_in(&scratch.path(""), ""), [file.as_path()]);

    exits(0, replacing(backup(data, &file)));
    assert_eq!(rows_by_table(&file), rows_by_table(&data.join("turnstone.db")));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o077, 0);
}

#[test]
fn an_upgrade_is_preceded_by_a_backup_and_does_not_begin_without_one() {
    let scratch = Scratch::new();
    let data = scratch.path("");
    let old = repository("tests/stored/charges-1/turnstone.db");
    let database = scratch.file("turnstone.db", fs::read(old).unwrap());
    let before = rows_by_table(&database);
    let token = turnstone(&[&"token", &"--role", &"admin", &"--data", &data]);
    assert!(exits(1, token).err.contains("earlier release"));
    let obstacle = scratch.file("backups", "");
    assert!(exits(1, serve(&data, "")).err.contains("needs a backup before its upgrade"));
    assert_eq!(rows_by_table(&database), before);

    fs::remove_file(obstacle).unwrap();
    let server = Process::start(serve(&data, ""));
    server.client.ask("POST", "/guests", &json!({})).unwrap().created();
    let _restarted = server.replace(serve(&data, ""));
    let name = format!("backups/schema-{}.db", before["_sqlx_migrations"].len());
    assert_eq!(files_in(&scratch.path("backups"), ""), [scratch.path(&name)]);
    assert_eq!(rows_by_table(&scratch.path(&name)), before);
}
