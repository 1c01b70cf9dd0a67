//! `turnstone export --incremental`

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use parquet::file::reader::SerializedFileReader;
use serde_json::json;

use super::{Scratch, exits, turnstone};
use crate::support::people::PASSWORD;
use crate::support::{Server, go};

const DAY: u64 = 24 * 60 * 60;

fn incremental(data: &Path, out: &Path) -> Command {
    turnstone(&[&"export", &"--incremental", &"--data", &data, &"--out", &out])
}

/// By their paths within the folder.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    let mut waiting = vec![folder.to_owned()];
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            files.insert(path.strip_prefix(folder).unwrap().to_owned(), fs::read(&path).unwrap());
        }
    }
    files
}

/// By table, each row with the names of its columns, sorted.
fn tables(folder: &Path) -> BTreeMap<String, Vec<String>> {
    let mut tables = BTreeMap::<_, Vec<_>>::new();
    for path in files(folder).keys().filter(|path| !path.to_string_lossy().starts_with("_turn")) {
        let table = path.to_str().unwrap().split(['/', '\\', '.']).next().unwrap().to_owned();
        let rows = SerializedFileReader::new(File::open(folder.join(path)).unwrap()).unwrap();
        tables.entry(table).or_default().extend(rows.into_iter().map(|it| it.unwrap().to_string()));
    }
    tables.values_mut().for_each(|rows| rows.sort());
    tables
}

/// Loads the folder, which must then equal a full export. Returns what was printed of each file.
#[track_caller]
pub fn load(data: &Path, out: &Path) -> Vec<String> {
    let printed = exits(0, incremental(data, out)).out;
    let full = Scratch::new();
    exits(0, turnstone(&[&"export", &"--data", &data, &"--out", &full.path("")]));
    assert_eq!(tables(out), tables(&full.path("")));
    printed.lines().map(|line| line[out.as_os_str().len() + 1..].to_owned()).collect()
}

fn tables_in(printed: &[String]) -> Vec<&str> {
    printed.iter().map(|line| line.split('/').next().unwrap()).collect()
}

#[tokio::test]
async fn a_run_writes_only_what_has_changed_and_the_folder_equals_a_full_export() {
    let server = Server::start().await;
    let scratch = Scratch::new();
    let out = &scratch.path("warehouse");
    let load = || load(server.data(), out);
    assert_eq!(load().len(), 6);

    let guest = server.guest().await;
    let mut table = guest.open("grid-hall").await;
    table.play(go("E")).await;
    server.pass_seconds(2 * DAY);
    server.member("Marigold").await.win("grid-hall").await;
    let first = load();
    assert_eq!(first.iter().filter(|line| line.ends_with("removed")).count(), 4);
    assert_eq!(out.join("attempts").read_dir().unwrap().count(), 2);
    assert_eq!(load(), [""; 0]);

    table.play(go("E")).await;
    let won = load();
    assert_eq!(tables_in(&won), ["sessions", "attempts", "actions", "events"]);
    assert_eq!(won[1], first[3], "the earlier day's file is the one that changes");
    assert!(tables(out)["attempts"].iter().all(|row| row.contains(r#"outcome: "won""#)));

    let pseudonyms = || {
        let attempts = tables(out).remove("attempts").unwrap();
        let player = |row: &String| Some(row.split_once("player: \"")?.1[..16].to_owned());
        attempts.iter().filter_map(player).collect::<Vec<_>>()
    };
    let before = pseudonyms();
    let member = server.signed_in(&guest.merge_into("Marigold").await);
    assert_eq!(tables_in(&load()), ["attempts"]);
    assert_eq!(pseudonyms(), [before[1].clone(), before[1].clone()]);

    let holds = |pseudonym: &String| {
        files(out).values().any(|bytes| String::from_utf8_lossy(bytes).contains(pseudonym))
    };
    assert!(holds(&before[1]));
    member.delete("/me", json!({"password": PASSWORD})).await.done();
    assert_eq!(tables_in(&load()), ["attempts", "attempts"]);
    assert!(!before.iter().any(holds));
}

#[tokio::test]
async fn after_a_rebuild_only_the_files_that_differ_are_replaced() {
    let server = Server::start().await;
    let scratch = Scratch::new();
    let out = &scratch.path("warehouse");
    server.guest().await.win("grid-hall").await;
    load(server.data(), out);
    exits(0, turnstone(&[&"reindex", &"--data", &server.data()]));
    assert_eq!(load(server.data(), out), [""; 0]);

    // As a release with other columns would have left it.
    let file = |table| files(out).into_keys().find(|path| path.starts_with(table)).unwrap();
    fs::copy(out.join(file("levels")), out.join(file("actions"))).unwrap();
    exits(0, turnstone(&[&"reindex", &"--data", &server.data()]));
    assert_eq!(tables_in(&load(server.data(), out)), ["actions"]);

    fs::remove_dir_all(out.join("events")).unwrap();
    assert_eq!(tables_in(&load(server.data(), out)), ["events"]);
}

/// A run moves its files one by one and its bookmark last, so these are the states that it can leave.
#[tokio::test]
async fn a_run_that_was_stopped_after_any_file_is_made_good_by_the_next() {
    let server = Server::start().await;
    let scratch = Scratch::new();
    let out = &scratch.path("warehouse");
    let mut table = server.guest().await.open("grid-hall").await;
    load(server.data(), out);
    let old = files(out);
    table.play(go("E")).await;
    server.pass_seconds(DAY);
    server.guest().await.win("grid-hall").await;
    load(server.data(), out);
    let new = files(out);

    let moved: Vec<_> = new.iter().filter(|(path, _)| path.iter().count() > 1).collect();
    for count in 0..=moved.len() {
        let stopped = &scratch.path(&count.to_string());
        let staged = (&PathBuf::from("_staging/attempts_part.new"), &b"half a file".to_vec());
        for (path, bytes) in old.iter().chain(moved[..count].iter().copied()).chain([staged]) {
            fs::create_dir_all(stopped.join(path).parent().unwrap()).unwrap();
            fs::write(stopped.join(path), bytes).unwrap();
        }
        exits(0, incremental(server.data(), stopped));
        assert!(files(stopped) == new, "after {count} files");
    }
}

#[tokio::test]
async fn a_folder_that_is_not_this_sites_warehouse_is_left_alone() {
    let [ours, theirs] = [Server::start().await, Server::start().await];
    let scratch = Scratch::new();
    let [warehouse, full] = ["warehouse", "full"].map(|name| scratch.path(name));
    load(theirs.data(), &warehouse);
    exits(0, turnstone(&[&"export", &"--data", &ours.data(), &"--out", &full]));
    let before = [tables(&warehouse), tables(&full)];
    for (out, fault) in [
        (&warehouse, "is another site's warehouse"),
        (&full, "was not written by --incremental"),
        (&scratch.file("file", ""), "cannot write in the folder"),
    ] {
        let err = exits(1, incremental(ours.data(), out)).err;
        assert!(err.contains(fault), "{err}");
    }
    let whole = turnstone(&[&"export", &"--data", &theirs.data(), &"--out", &warehouse]);
    assert!(exits(1, whole).err.contains("is a warehouse; add --incremental"));
    assert_eq!([tables(&warehouse), tables(&full)], before);

    let lock = File::open(warehouse.join("_turnstone.lock")).unwrap();
    lock.lock().unwrap();
    assert!(exits(1, incremental(theirs.data(), &warehouse)).err.contains("another export"));
    let mut csv = incremental(ours.data(), &scratch.path("csv"));
    csv.args(["--format", "csv"]);
    assert!(exits(2, csv).err.contains("only Parquet"));
}
