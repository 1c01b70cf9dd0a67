//! `turnstone pack`

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::process::{Process, serve};
use super::{Printed, Scratch, exits, turnstone, utf16};
use crate::support::people::{hall, text};
use crate::support::{files_in, go};

#[track_caller]
fn pack(code: i32, arguments: &[&dyn AsRef<OsStr>]) -> Printed {
    let mut command = turnstone(&[&"pack"]);
    command.args(arguments);
    exits(code, command)
}

/// A folder as a designer would begin it.
fn write_folder(scratch: &Scratch, files: &[&str]) {
    let levels: Vec<_> = files.iter().map(|file| json!({"file": file, "author": "Ada"})).collect();
    let list = json!({"format": "turnstone-pack-1", "name": "Halls", "levels": levels});
    scratch.file("pack.json", list.to_string());
    scratch.file("one.json", utf16(&hall("Zoë's Hall")));
    scratch.file("two.json", hall("Pack"));
    for proof in ["one.proof.jsonl", "two.proof.jsonl"] {
        scratch.file(proof, format!("{0}\r\n{0}\r\n", go("E")));
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let name = |file: &Path| file.file_name().unwrap().to_string_lossy().into_owned();
    files_in(folder, "").iter().map(|file| name(file)).collect()
}

#[test]
fn a_folder_and_a_file_convert_to_each_other() {
    let scratch = Scratch::new();
    write_folder(&scratch, &["one.json", "two.json"]);
    let whole = pack(0, &[&"convert", &scratch.path("")]).out;
    let file = scratch.file("halls.pack.json", &whole);
    assert!(pack(0, &[&"check", &file]).out.ends_with("ok: Halls (levels: 2)\n"));

    let folder = scratch.path("git");
    pack(0, &[&"convert", &file, &"--folder", &folder]);
    let written = ["pack-2.json", "pack-2.proof.jsonl", "pack.json", "zoes-hall.json"];
    assert_eq!(names_in(&folder)[..4], written);
    assert_eq!(pack(0, &[&"convert", &folder]).out, whole);
    assert!(pack(1, &[&"convert", &file, &"--folder", &folder]).err.contains("--replace"));

    // One level is renamed, and the other leaves.
    let mut changed: Value = serde_json::from_str(&whole).unwrap();
    changed["levels"].as_array_mut().unwrap().pop();
    changed["levels"][0]["level"]["name"] = json!("Renamed");
    let read = || fs::read_to_string(folder.join("zoes-hall.json")).unwrap();
    let before = read();
    fs::write(folder.join("README.md"), "Mine").unwrap();
    let file = scratch.file("changed.pack.json", changed.to_string());
    pack(0, &[&"convert", &file, &"--folder", &folder, &"--replace"]);
    let left = ["README.md", "pack.json", "zoes-hall.json", "zoes-hall.proof.jsonl"];
    assert_eq!(names_in(&folder), left);
    assert_eq!(read(), before.replace("Zoë's Hall", "Renamed"));
    assert!(before.lines().count() > 10);
}

#[test]
fn every_bad_file_of_a_folder_is_named() {
    let scratch = Scratch::new();
    write_folder(&scratch, &["one.json", "two.json", "lost.json", "../two.json"]);
    scratch.file("two.proof.jsonl", go("E").to_string());
    let Printed { out, err } = pack(1, &[&"check", &scratch.path("")]);
    for problem in [
        "Level 2, “two.json”: Its proof does not win.",
        "Level 3, “lost.json”: The file cannot be read",
        "Level 4, “../two.json”: A level's file lies beside the list",
    ] {
        assert!(err.contains(problem) && out.is_empty(), "{err}");
    }
}

#[test]
fn a_folder_is_imported_and_exported_beside_a_running_server() {
    let scratch = Scratch::new();
    write_folder(&scratch, &["one.json", "two.json"]);
    let [folder, data] = [scratch.path(""), scratch.path("data")];
    let server = Process::with_guest(serve(&data, ""));
    let get = |path: &str| server.client.ask("GET", path, &Value::Null).unwrap();
    let name = text(&get("/me").ok()["name"]);
    let import =
        |code, player: &str| pack(code, &[&"import", &folder, &"--as", &player, &"--data", &data]);
    assert!(import(1, "Nobody").err.contains("there is no player `Nobody`"));

    let first = import(0, &name);
    assert_eq!(first.err, "added: Zoë's Hall\nadded: Pack\n");
    let id = first.out.trim_end();
    let level = &get(&format!("/collections/{id}")).ok()["levels"][0];
    assert_eq!((&level["par"], &level["credit"]["claimedAuthor"]), (&json!(2), &json!("Ada")));
    let again = import(0, &name);
    assert_eq!(
        (&*again.out, &*again.err),
        (&*first.out, "unchanged: Zoë's Hall\nunchanged: Pack\n")
    );

    let exported = pack(0, &[&"export", &id, &"--data", &data]).out;
    assert_eq!(exported.as_bytes(), get(&format!("/collections/{id}/pack")).body);
    pack(0, &[&"export", &id, &"--data", &data, &"--folder", &folder, &"--replace"]);
    assert!(fs::read_to_string(scratch.path("one.json")).unwrap().contains("Zoë's Hall"));
}
