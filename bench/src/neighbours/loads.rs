//! The costly things that the neighbours do. Each says what came of it.

use std::fs;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::heavy_levels::{self, maze, maze_lure};
use crate::in_repository;
use crate::load::Timings;
use crate::visitor::{Game, Visitor, text};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Load {
    Nobody,
    LongSession,
    WatchMaze,
    LargeDrafts,
    PublishMaze,
    PlayMaze,
    PlantFilm,
    HardHints,
    LargeLevels,
    BusyDaily,
}

impl Load {
    pub fn flags(self) -> &'static str {
        match self {
            Self::LargeDrafts => "--rate-limits on",
            Self::BusyDaily => "--rate-limits off --dailies on",
            _ => "--rate-limits off",
        }
    }

    /// A load that has no end of its own lasts for `time`.
    pub async fn run(self, address: SocketAddr, time: Duration) -> Result<String> {
        let mut first = Visitor::arrive(address).await?;
        let mut second = Visitor::arrive(address).await?;
        match self {
            Self::Nobody => {
                sleep(time).await;
                Ok(String::new())
            }
            Self::LongSession => long_session(&mut first).await,
            Self::WatchMaze => watch(&mut first, &maze(), &maze_lure(), 100).await,
            Self::LargeDrafts => large_drafts(&mut first).await,
            Self::PublishMaze => {
                Ok(tokio::try_join!(publish_maze(&mut first), publish_maze(&mut second))?.0)
            }
            Self::PlayMaze => {
                Ok(tokio::try_join!(play_maze(&mut first, time), play_maze(&mut second, time))?.0)
            }
            Self::PlantFilm => {
                watch(&mut first, &heavy_levels::full_plant(), &json!({"type": "interact"}), 800)
                    .await
            }
            Self::HardHints => hard_hints(address, [&first, &second]).await,
            Self::LargeLevels => large_levels(&mut first, time).await,
            Self::BusyDaily => busy_daily(address, &mut first, time).await,
        }
    }
}

/// Through a playtest link, since analytics leaves drafts out. It then asks for the level's report
/// until that has every turn.
async fn long_session(author: &mut Visitor) -> Result<String> {
    const TURNS: usize = 5000;
    let id = author.upload(&heavy_levels::crowded_room()).await?;
    let link = author.ask("POST", &format!("/levels/{id}/playtests"), &json!({})).await?;
    let mut game = author.open(&text(&link["code"])?).await?;
    for number in 0..TURNS {
        author.play(&mut game, &heavy_levels::crowd_turn(number)).await?;
    }
    let mut waits = Vec::new();
    for action in [json!({"type": "restart"}), heavy_levels::crowd_turn(0)] {
        let began = Instant::now();
        author.play(&mut game, &action).await?;
        let path = format!("/levels/{id}/report");
        let wanted = if waits.is_empty() { "restarted" } else { "abandoned" };
        while !has_outcome(&author.ask("GET", &path, &Value::Null).await?, wanted) {
            sleep(Duration::from_millis(50)).await;
        }
        waits.push(began.elapsed());
    }
    Ok(format!(
        "analytics caught up in {:.1?}, and took one more turn in {:.1?}",
        waits[0], waits[1]
    ))
}

fn has_outcome(report: &Value, outcome: &str) -> bool {
    report["outcomes"][outcome].as_u64() > Some(0) && report["outcomes"]["restarted"] == 1
}

/// Plays so many turns, and then fetches every page of their film.
async fn watch(
    player: &mut Visitor,
    level: &Value,
    action: &Value,
    turns: usize,
) -> Result<String> {
    let mut game = player.test(level).await?;
    for _ in 0..turns {
        player.play(&mut game, action).await?;
    }
    let mut pages = Timings::default();
    let mut largest = 0;
    let mut from = 0;
    while from <= turns {
        let path = format!("/replays/{}/film?from={from}", game.id);
        let page = pages.time(player.ask_raw("POST", &path, "{}")).await?;
        largest = largest.max(page.len());
        let page: Value = serde_json::from_slice(page)?;
        from +=
            page["shots"].as_array().filter(|shots| !shots.is_empty()).context("no shots")?.len();
    }
    let (count, slowest, megabytes) = (pages.count(), pages.percentile(100), largest as f64 / 1e6);
    Ok(format!("{count} pages of at most {megabytes:.1} MB and {slowest:.0} ms"))
}

/// Saves, edits and tests drafts of nearly 1 MiB until refused, and then deletes the guest.
async fn large_drafts(author: &mut Visitor) -> Result<String> {
    let file = format!("{}{}", heavy_levels::lattice("@"), " ".repeat(450_000));
    let mut drafts = 0;
    let refusal = loop {
        let save_and_test = async {
            let new =
                json!({"game": "grid", "text": file.replace('@', &format!("Draft {drafts}"))});
            let id = text(&author.ask("POST", "/drafts", &new).await?["level"]["id"])?;
            author.open(&format!("{id}@draft")).await?;
            let edit = json!({"version": 1, "text": file.replace('@', &format!("Edit {drafts}"))});
            author.ask("PUT", &format!("/drafts/{id}"), &edit).await?;
            author.open(&format!("{id}@draft")).await
        };
        match save_and_test.await {
            Ok(_) => drafts += 1,
            Err(refusal) => break format!("{refusal:#}"),
        }
    };
    ensure!(refusal.contains("over_quota"), "{refusal}");
    let began = Instant::now();
    author.ask("DELETE", "/me", &json!({})).await?;
    Ok(format!("refused after {drafts} drafts, and erased in {:.1?}", began.elapsed()))
}

async fn publish_maze(author: &mut Visitor) -> Result<String> {
    let id = author.upload(&maze()).await?;
    let began = Instant::now();
    let solution = json!({"solution": heavy_levels::maze_solution(20)});
    author.ask("POST", &format!("/levels/{id}/publish"), &solution).await?;
    Ok(format!("published in {:.1?}", began.elapsed()))
}

async fn play_maze(player: &mut Visitor, time: Duration) -> Result<String> {
    let mut game = player.test(&maze()).await?;
    let mut turns = Timings::default();
    let began = Instant::now();
    while began.elapsed() < time {
        turns.time(player.play(&mut game, &maze_lure())).await?;
    }
    Ok(format!("{:.0} ms a turn", turns.percentile(50)))
}

/// Five at once, between two players.
async fn hard_hints(address: SocketAddr, players: [&Visitor; 2]) -> Result<String> {
    let room = fs::read_to_string(in_repository("shared/benches/open/open-64-timers.json"))?;
    let room = serde_json::from_str(&room)?;
    let mut askers = Vec::new();
    for (player, level) in players.iter().cycle().zip([&room, &room, &room, &maze(), &maze()]) {
        let mut tab = Visitor(crate::http::Client::connect(address, &player.0.token).await?);
        askers.push((tab.test(level).await?, tab));
    }
    let began = Instant::now();
    let hints = try_join_all(askers.iter_mut().map(|(game, tab)| tab.hint(game))).await?;
    let answered = hints.iter().filter(|hint| hint["outlook"] != "unknown").count();
    Ok(format!("all ended in {:.1?}, {answered} with a move", began.elapsed()))
}

/// Publishes them, and then asks for the list and for each level's page.
async fn large_levels(author: &mut Visitor, time: Duration) -> Result<String> {
    let solution = json!({"solution": [{"type": "move", "direction": "E"}]});
    let mut ids = Vec::new();
    for number in 0..24 {
        let id = author.upload(&heavy_levels::lattice(&format!("Lattice {number}"))).await?;
        author.ask("POST", &format!("/levels/{id}/publish"), &solution).await?;
        ids.push(id);
    }
    let mut lists = Timings::default();
    let mut bytes = 0;
    let began = Instant::now();
    for id in ids.iter().cycle().take_while(|_| began.elapsed() < time) {
        bytes = lists.time(author.ask_raw("GET", "/levels?source=community", "")).await?.len();
        author.ask_raw("GET", &format!("/levels/{id}"), "").await?;
    }
    Ok(format!("the list is {} KB, in {:.1} ms", bytes / 1000, lists.percentile(50)))
}

/// 5,000 guests win today's Grid. Then 100 of them each look at it and its ranks once a second.
async fn busy_daily(address: SocketAddr, scout: &mut Visitor, time: Duration) -> Result<String> {
    const VIEWERS: u32 = 100;
    let level = loop {
        let today = scout.ask("GET", "/dailies/today", &Value::Null).await?;
        let mut levels = today["items"].as_array().into_iter().flatten().map(|item| &item["level"]);
        match levels.find(|level| level["game"] == "grid") {
            Some(level) => break text(&level["id"])?,
            None => sleep(Duration::from_millis(200)).await,
        }
    };
    let game = scout.open(&level).await?;
    let solution = follow_hints(scout, game).await?;
    let mut viewers = Vec::new();
    while viewers.len() < VIEWERS as usize {
        let win_often = async |_| {
            let mut guest = Visitor::arrive(address).await?;
            for _ in 0..5000 / VIEWERS {
                guest.0.become_new_guest().await?;
                let mut game = guest.open(&level).await?;
                for action in &solution {
                    guest.play(&mut game, action).await?;
                }
            }
            anyhow::Ok(guest)
        };
        viewers.extend(try_join_all((0..10).map(win_often)).await?);
    }
    let ranks = format!("/levels/{level}/leaderboard");
    let look = async |(place, viewer): (u32, &mut Visitor)| {
        let mut slowest = Duration::ZERO;
        sleep(Duration::from_secs(1) * place / VIEWERS).await;
        for _ in 0..time.as_secs() {
            let began = Instant::now();
            viewer.ask_raw("GET", "/dailies/today", "").await?;
            viewer.ask_raw("GET", &ranks, "").await?;
            slowest = slowest.max(began.elapsed());
            sleep(Duration::from_secs(1)).await;
        }
        anyhow::Ok(slowest)
    };
    let slowest = try_join_all((0..).zip(&mut viewers).map(look)).await?.into_iter().max();
    Ok(format!("a view takes at most {:.1?}", slowest.unwrap_or_default()))
}

/// Returns the actions that won.
async fn follow_hints(player: &mut Visitor, mut game: Game) -> Result<Vec<Value>> {
    let mut solution = Vec::new();
    loop {
        let hint = player.hint(&game).await?;
        for action in hint["actions"].as_array().filter(|it| !it.is_empty()).context("no hint")? {
            solution.push(action.clone());
            let reply: Value = serde_json::from_slice(player.play(&mut game, action).await?)?;
            if reply["status"] == "won" {
                return Ok(solution);
            }
        }
    }
}
