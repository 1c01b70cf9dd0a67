//! What a release offered to scripts must keep working: its API, problem codes and commands.
//!
//! Each folder of `pins` holds one release and is never edited. `docs/testing.md` says how to add
//! one.

mod commands;
mod openapi;
mod problems;

use std::fs;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::support::{Server, files_in, repository};

const PINS: &str = "tests/release/pins";
const OPENAPI: &str = "openapi.json";
const PROBLEMS: &str = "problems.json";
const COMMANDS: &str = "commands.json";

fn releases() -> Vec<PathBuf> {
    let mut folders = files_in(&repository(PINS), "");
    folders.retain(|path| path.is_dir());
    assert!(!folders.is_empty(), "no release is pinned");
    folders
}

/// Compares what this build offers with the file of that name in every release.
#[track_caller]
fn assert_kept<T: DeserializeOwned>(name: &str, current: &T, breaks: fn(&T, &T) -> Vec<String>) {
    for release in releases() {
        let file = release.join(name);
        let pinned = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        let breaks = breaks(&pinned, current);
        assert!(breaks.is_empty(), "this breaks {}:\n{}", file.display(), breaks.join("\n"));
    }
}

async fn served_openapi() -> Value {
    Server::start().await.visitor().get("/openapi.json").await.ok()
}

#[tokio::test]
async fn the_api_of_every_release_is_kept() {
    assert_kept(OPENAPI, &served_openapi().await, openapi::breaks);
}

#[test]
fn the_problem_codes_of_every_release_are_kept() {
    assert_kept(PROBLEMS, &problems::current(), problems::breaks);
}

#[test]
fn the_commands_of_every_release_are_kept() {
    assert_kept(COMMANDS, &commands::current(), commands::breaks);
}

#[tokio::test]
#[ignore = "writes the pin of this version"]
async fn record() {
    let files = [
        (OPENAPI, pretty(&served_openapi().await)),
        (PROBLEMS, pretty(&problems::current())),
        (COMMANDS, pretty(&commands::current())),
    ];
    let folder = repository(PINS).join(env!("CARGO_PKG_VERSION"));
    assert!(!folder.exists(), "this version is pinned already: raise it in Cargo.toml first");
    fs::create_dir(&folder).unwrap();
    for (name, text) in files {
        fs::write(folder.join(name), text).unwrap();
    }
}

fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap() + "\n"
}
