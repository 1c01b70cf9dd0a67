//! Stars, ranks and streaks must come through an upgrade unchanged.
//!
//! `rankings-N` is the site of [`super::rivals`] as schema N stored it. Beside the usual files it
//! has what each of its players was told.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Executor};

use super::rivals::Rivals;
use super::{ANSWERS, Answers, DATABASE, read, record};
use crate::support::{
    Client, Server, first_difference, go, repository, rows_by_table, test_campaigns,
};

const PLAYERS: &str = "players.json";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Told {
    token: String,
    by_path: BTreeMap<String, Value>,
}

type Players = BTreeMap<String, Told>;

fn first_release() -> PathBuf {
    repository("tests/stored/rankings-10")
}

async fn upgrade(fixture: &Path) -> (Server, Players) {
    let answers: Answers = read(&fixture.join(ANSWERS));
    let server = Server::start_with(test_campaigns(), |config| {
        fs::copy(fixture.join(DATABASE), config.data.join(DATABASE)).unwrap();
        config.clock.set(answers.recorded_at);
    });
    (server.await, read(&fixture.join(PLAYERS)))
}

async fn assert_same_answers(server: &Server, players: &Players) {
    for (name, Told { token, by_path }) in players {
        let player = server.visitor().with_token(token);
        for (path, recorded) in by_path {
            let difference = first_difference(&player.get(path).await.ok(), recorded);
            assert_eq!(difference, None, "{path} as {name}");
        }
    }
}

#[tokio::test]
async fn every_player_keeps_their_stars_ranks_and_streaks() {
    let (server, players) = upgrade(&first_release()).await;
    assert_same_answers(&server, &players).await;
}

/// A suspension throws a player's ranks away, and lifting it works them out from `results`.
#[tokio::test]
async fn ranks_that_are_worked_out_afresh_are_the_same() {
    let (server, players) = upgrade(&first_release()).await;
    let admin = server.visitor().with_token(&players["Admin"].token);
    for (_, told) in
        players.iter().filter(|(name, _)| !["Admin", "Banned"].contains(&name.as_str()))
    {
        let path =
            format!("/admin/players/{}", server.visitor().with_token(&told.token).id().await);
        for suspended in [true, false] {
            admin.patch(&path, json!({"suspended": suspended})).await.done();
        }
    }
    assert_same_answers(&server, &players).await;
}

#[tokio::test]
async fn the_migration_judges_a_log_as_the_server_does() {
    let server = Server::start().await;
    Rivals::stage(&server).await;
    let results = || rows_by_table(&server.data().join(DATABASE)).remove("results").unwrap();
    let judged = results();
    let mut database = server.database().await;
    let kinds = sqlx::query_scalar("SELECT count(DISTINCT outcome || counts_for) FROM results");
    let kinds: u32 = kinds.fetch_one(&mut database).await.unwrap();
    assert!(kinds >= 9, "the site has only {kinds} kinds of result");

    let migration = include_str!("../../migrations/0011_results.sql");
    let (_, fill) = migration.split_once("INSERT INTO results").unwrap();
    let (fill, _) = fill.split_once(';').unwrap();
    let refill = format!("DELETE FROM results; INSERT INTO results {fill}");
    database.execute(AssertSqlSafe(refill)).await.unwrap();
    assert_eq!(results(), judged);
}

#[tokio::test]
#[ignore = "writes into the repository"]
async fn record_this_schema() {
    let server = Server::start().await;
    let Rivals { tokens, paths } = Rivals::stage(&server).await;
    let admin = server.visitor().with_token(&tokens["Admin"]);
    let won = admin.win("grid-hall").await;
    let mut playing = admin.open("grid-hall").await;
    playing.play(go("E")).await;

    let schema = rows_by_table(&server.data().join(DATABASE))["_sqlx_migrations"].len();
    let folder = repository(&format!("tests/stored/rankings-{schema}"));
    fs::create_dir(&folder).expect("this schema has been recorded");
    let replay = admin.get(&format!("/replays/{won}")).await.body;
    fs::write(folder.join(format!("{won}.replay.json")), replay).unwrap();
    let mut players = Players::new();
    for (name, token) in &tokens {
        let by_path = ask(&server.visitor().with_token(token), &paths).await;
        players.insert((*name).to_owned(), Told { token: token.clone(), by_path });
    }
    fs::write(folder.join(PLAYERS), serde_json::to_vec(&players).unwrap()).unwrap();
    let by_path =
        ask(&admin, &["/me/progress".to_owned(), format!("/sessions/{}", playing.id)]).await;
    record::finish(&server, &folder, tokens["Admin"].clone(), by_path).await;
}

/// Leaves out what changes with the time, and the pictures of dailies.
async fn ask(player: &Client, paths: &[String]) -> BTreeMap<String, Value> {
    let mut by_path = BTreeMap::new();
    for path in paths {
        let mut answer = player.get(path).await.ok();
        if path.starts_with("/dailies/") {
            let own =
                answer["items"].as_array().unwrap().iter().map(|it| json!({"own": it["own"]}));
            let own: Vec<_> = own.collect();
            answer = json!({"items": own, "nearby": answer["nearby"], "streak": answer["streak"]});
        }
        by_path.insert(path.clone(), answer);
    }
    by_path
}
