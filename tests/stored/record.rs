//! Records the fixtures that are missing: one for each game's present rules, and one of a whole
//! site when the others leave a table empty.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use turnstone_server::services::catalog::shipped::{self, Campaign, ShippedLevel};
use turnstone_shared::core::game::GameInfo;
use turnstone_shared::engine::contest::{ContestInfo, Mode};

use super::{ANSWERS, Answers, DATABASE};
use crate::cli::backup::backup;
use crate::cli::exits;
use crate::support::{Client, Scene, Server, Table, json_lines, repository, rows_by_table, shell};

/// A contest that is not over after so many of the player's moves is resigned.
const LONGEST_GAME: u64 = 30;
/// Between them, these show something of each table.
const SITE_PATHS: &str = "/whoami /me/progress /me/sessions /me/data /sessions/<playing> /drafts \
    /drafts/<draft> /levels?source=community /levels/<level>/file /levels/<level>/leaderboard \
    /levels/<draft>/playtests /playtests/<playtest>/sessions /collections/<collection> \
    /analytics/queries/<query> /admin/players /admin/reports /sessions/<daily> \
    /levels/daily-grid-<today>/leaderboard /packs /collections/<collection>/group /notes \
    /levels/<level>/revisions /drafts/<draft>/snapshots /analytics/dashboards/<dashboard>";

pub fn folder(game: GameInfo) -> PathBuf {
    repository("tests/stored").join(format!("{}-{}", game.id, game.rules_version))
}

#[tokio::test]
#[ignore = "writes into the repository"]
async fn missing_fixtures() {
    for campaign in shipped::campaigns().unwrap() {
        let folder = folder(campaign.game.info());
        if !folder.exists() {
            record(campaign, &folder).await;
        }
    }
    if !super::uncovered_tables().await.is_empty() {
        record_site().await;
    }
}

/// Its player is the scene's author, made an admin so as to see the most.
async fn record_site() {
    let server = Server::start().await;
    let scene = Scene::stage(&server).await;
    let admin = scene.client(&server, "admin");
    admin.patch(&scene.fill("/admin/players/<player>"), json!({"role": "admin"})).await.done();

    let author = scene.client(&server, "author");
    let mut by_path = BTreeMap::new();
    for path in SITE_PATHS.split_whitespace().map(|path| scene.fill(path)) {
        by_path.insert(path.clone(), author.get(&path).await.ok());
    }
    let schema = rows_by_table(&server.data().join(DATABASE))["_sqlx_migrations"].len();
    let folder = repository(&format!("tests/stored/site-{schema}"));
    fs::create_dir(&folder).expect("this schema has its fixture, so the scene must be lacking");
    let replay = author.get(&scene.fill("/replays/<won>")).await.body;
    fs::write(folder.join(scene.fill("<won>.replay.json")), replay).unwrap();
    finish(&server, &folder, scene.get("author").to_owned(), by_path).await;
}

pub async fn finish(
    server: &Server,
    folder: &Path,
    token: String,
    by_path: BTreeMap<String, Value>,
) {
    let answers = Answers { recorded_at: server.config.clock.now(), token, by_path };
    fs::write(folder.join(ANSWERS), serde_json::to_vec(&answers).unwrap()).unwrap();
    server.app.close().await.unwrap();
    exits(0, backup(server.data(), &folder.join(DATABASE)));
}

/// Plays the level on the campaign's cover, as one that shows the game well.
async fn record(campaign: &Campaign, folder: &Path) {
    let is_cover = |level: &&ShippedLevel| Some(&level.id) == campaign.cover.as_ref();
    let level = campaign.levels.iter().find(is_cover).unwrap();
    let only = Campaign {
        game: campaign.game,
        cover: None,
        levels: vec![level.clone()],
        chapters: Vec::new(),
        finale: None,
        is_wordless: false,
        daily: None,
        training: None,
    };
    let server = Server::start_with(&[only], |_| {}).await;
    let guest = server.visitor().post("/guests", json!({})).await.created();
    let token = guest["token"].as_str().unwrap().to_owned();
    let player = server.visitor().with_token(&token);
    let tables = match campaign.game.contest() {
        Some(info) => play_contest(&server, &player, level.id.as_str(), info).await,
        None => play_puzzle(&player, level).await,
    };

    fs::create_dir(folder).unwrap();
    let mut by_path = BTreeMap::new();
    for path in ["/me", "/me/progress", "/me/sessions"] {
        by_path.insert(path.to_owned(), player.get(path).await.ok());
    }
    for table in tables {
        let mut session = table.session().await;
        if let Some(contest) = session["contest"].as_object_mut() {
            contest.retain(|key, _| key != "now" && key != "claimAt");
        }
        by_path.insert(format!("/sessions/{}", table.id), session);
        let replay = table.replay().await;
        if replay.status == 200 {
            fs::write(folder.join(format!("{}.replay.json", table.id)), replay.body).unwrap();
        }
    }
    finish(&server, folder, token, by_path).await;
}

/// A win that uses all of the shell, a resignation, and a hinted game with a move to redo.
async fn play_puzzle(player: &Client, level: &ShippedLevel) -> Vec<Table> {
    let proof = json_lines(&level.proof.as_ref().unwrap().to_string());
    let mut won = player.open(level.id.as_str()).await;
    won.play_all([proof[0].clone(), shell("undo"), shell("redo"), shell("restart")]).await;
    won.play_all(proof.clone()).await;

    let mut resigned = player.open(level.id.as_str()).await;
    resigned.play(shell("resign")).await;

    let mut unfinished = player.open(level.id.as_str()).await;
    unfinished.play_all(proof.into_iter().chain([shell("undo")])).await;
    unfinished.hint("move").await.ok();
    vec![won, resigned, unfinished]
}

/// A game that ran out of time or expired, one played out, its rematch in progress, and a game of
/// each other mode.
async fn play_contest(
    server: &Server,
    player: &Client,
    level: &str,
    info: ContestInfo,
) -> Vec<Table> {
    let take_turn =
        async |table: &mut Table| table.play(server.sensible_move(&table.id).await).await;

    let options = json!({"timed": info.optional_clock.is_some(), "seed": "stored"});
    let mut abandoned = player.open_with(level, options).await;
    take_turn(&mut abandoned).await;
    server.pass_seconds(31 * 24 * 60 * 60);

    let mut finished = player.open_with(level, json!({"difficulty": "medium"})).await;
    while take_turn(&mut finished).await["status"] == "playing" {
        if finished.seq == LONGEST_GAME {
            finished.play(shell("resign")).await;
            break;
        }
    }
    let mut rematch = player.sit(finished.post("rematch", json!({})).await.ok());
    take_turn(&mut rematch).await;
    server.app.sweep().await;
    let mut tables = vec![abandoned, finished, rematch];

    for &mode in info.modes.iter().filter(|&&mode| mode != Mode::Bot) {
        let mut table = player.open_with(level, json!({"mode": mode})).await;
        if mode == Mode::Online {
            server.guest().await.join(&table).await;
        }
        take_turn(&mut table).await;
        if mode == Mode::Online {
            server.pass_seconds(server.config.claim_after.as_secs());
            table.post("claim", json!({})).await.ok();
        }
        tables.push(table);
    }
    tables
}
