//! Data that earlier releases wrote must still open whole.
//!
//! Each folder here holds a database, the replays of its sessions, and what the API said of them
//! when it was recorded. `docs/storage.md` says how to add one.

mod rankings;
mod record;
mod rivals;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::types::Value as SqlValue;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use turnstone_server::services::catalog::shipped::{self, Campaign};
use turnstone_shared::games;

use crate::cli::backup::{backup, restore};
use crate::cli::{Scratch, exits, turnstone};
use crate::support::{
    Server, Tables, files_in, first_difference, repository, rows_by_table, shell,
};

const DATABASE: &str = "turnstone.db";
const ANSWERS: &str = "answers.json";

/// What the API told one player.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Answers {
    recorded_at: i64,
    /// Good for this database only.
    token: String,
    by_path: BTreeMap<String, Value>,
}

fn fixtures() -> Vec<PathBuf> {
    files_in(&repository("tests/stored"), "").into_iter().filter(|path| path.is_dir()).collect()
}

fn read<T: serde::de::DeserializeOwned>(file: &Path) -> T {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

/// A server on a copy of a fixture, at the time of its recording, with no levels but its own.
async fn open(fixture: &Path, answers: &Answers) -> Server {
    let bare = |game| Campaign {
        game,
        cover: None,
        levels: Vec::new(),
        chapters: Vec::new(),
        finale: None,
        is_wordless: false,
        daily: None,
        training: None,
    };
    Server::start_with(&games::all().map(bare).collect::<Vec<_>>(), |config| {
        fs::copy(fixture.join(DATABASE), config.data.join(DATABASE)).unwrap();
        config.clock.set(answers.recorded_at);
    })
    .await
}

/// The rows of a fixture as it was recorded. Even reading can change a database, so this is a copy.
fn recorded_rows(fixture: &Path) -> Tables {
    let scratch = Scratch::new();
    rows_by_table(&scratch.file(DATABASE, fs::read(fixture.join(DATABASE)).unwrap()))
}

/// The tables of today's schema that have no row in any fixture.
async fn uncovered_tables() -> Vec<String> {
    let mut tables = rows_by_table(&Server::start().await.data().join(DATABASE));
    for recorded in fixtures().iter().map(|fixture| recorded_rows(fixture)) {
        tables.retain(|table, _| recorded.get(table).is_none_or(Vec::is_empty));
    }
    tables.into_keys().collect()
}

#[tokio::test]
async fn every_table_has_rows_in_a_fixture() {
    let uncovered = uncovered_tables().await;
    assert!(uncovered.is_empty(), "no fixture has {uncovered:?}: see docs/storage.md");
}

#[tokio::test]
async fn every_stored_row_outlasts_an_upgrade_a_backup_and_a_restore() {
    for fixture in fixtures() {
        let server = open(&fixture, &read(&fixture.join(ANSWERS))).await;
        let scratch = Scratch::new();
        exits(0, backup(server.data(), &scratch.path("backup.db")));
        exits(0, restore(&scratch.path("backup.db"), &scratch.path("data")));
        let restored = rows_by_table(&scratch.path("data").join(DATABASE));
        assert!(restored == rows_by_table(&server.data().join(DATABASE)), "{}", fixture.display());
        let mut recorded = recorded_rows(&fixture);
        for win in recorded.remove("wins").unwrap_or_default() {
            assert!(is_among_results(&win, &restored), "{} has lost {win:?}", fixture.display());
        }
        for (table, rows) in recorded {
            for row in rows {
                // An upgrade may have added columns.
                let is_kept = restored[&table].iter().any(|kept| kept.starts_with(&row));
                assert!(is_kept, "{table} of {} has lost {row:?}", fixture.display());
            }
        }
    }
}

/// Since schema 11, `results` holds what `wins` did.
fn is_among_results(win: &[SqlValue], tables: &Tables) -> bool {
    let [_, session, turns, seat, _] = win else { return false };
    let won = SqlValue::from("won".to_owned());
    let wanted = [session, seat, &won, turns];
    tables["results"].iter().any(|result| [0, 1, 3, 5].map(|column| &result[column]) == wanted)
}

#[test]
fn every_game_has_a_fixture_for_its_rules() {
    for game in games::all().map(|game| game.info()) {
        let folder = record::folder(game);
        assert!(folder.is_dir(), "{} is missing: see docs/storage.md", folder.display());
    }
}

#[test]
fn every_stored_replay_verifies() {
    for fixture in fixtures() {
        let mut verify = turnstone(&[&"verify"]);
        verify.args(files_in(&fixture, ".replay.json"));
        exits(0, verify);
    }
}

#[tokio::test]
async fn every_stored_database_gives_its_recorded_answers() {
    for fixture in fixtures() {
        let answers: Answers = read(&fixture.join(ANSWERS));
        let server = open(&fixture, &answers).await;
        let player = server.visitor().with_token(&answers.token);
        let replays = files_in(&fixture, ".replay.json").into_iter().map(|file| {
            let id = file.file_prefix().unwrap().display();
            (format!("/replays/{id}"), read(&file))
        });
        for (path, recorded) in answers.by_path.into_iter().chain(replays) {
            let difference = first_difference(&player.get(&path).await.ok(), &recorded);
            assert_eq!(difference, None, "{path} of {}", fixture.display());
        }
        exits(0, turnstone(&[&"verify", &"--data", &server.data()]));
    }
}

#[tokio::test]
async fn a_rating_by_an_earlier_estimate_is_replaced() {
    let fixture = repository("tests/stored/site-10");
    let server = open(&fixture, &read(&fixture.join(ANSWERS))).await;
    let database = rusqlite::Connection::open(server.data().join(DATABASE)).unwrap();
    database.execute("UPDATE revisions SET difficulty = 4.1 WHERE par = 2", []).unwrap();
    Arc::clone(&server.app).update_ratings().await;

    let ratings = "SELECT group_concat(DISTINCT difficulty) FROM revisions WHERE par = 2";
    assert_eq!(database.query_row(ratings, [], |row| row.get::<_, String>(0)).unwrap(), "1.0");
    assert_eq!(server.visitor().get("/levels/83zwtd5109m85k4c").await.ok()["difficulty"], 1.0);
}

#[tokio::test]
async fn every_stored_game_goes_on_beside_the_levels_of_today() {
    for fixture in fixtures() {
        let answers: Answers = read(&fixture.join(ANSWERS));
        let mut server = open(&fixture, &answers).await;
        server.restart_with(shipped::campaigns().unwrap()).await;
        let player = server.visitor().with_token(&answers.token);
        let recorded = &answers.by_path["/me/progress"]["items"][0];
        assert_eq!(player.progress().await[0]["won"], recorded["won"]);

        let unfinished = answers.by_path.values().filter(|answer| answer["status"] == "playing");
        let mut resumed = 0;
        for session in unfinished {
            assert_eq!(player.sit(session.clone()).play(shell("resign")).await["status"], "lost");
            resumed += 1;
        }
        assert!(resumed > 0, "{}", fixture.display());
    }
}
