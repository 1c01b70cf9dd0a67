//! The cost of analytics at two sizes of log, and of play beside a heavy query.

use std::fs;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use futures_util::future::try_join_all;
use serde_json::{Value, json};

use crate::Options;
use crate::growth::{compare, compare_medians, play_games};
use crate::http::Client;
use crate::load::{self, PLAYERS, TURNS_A_GAME, Timings, percentile};
use crate::player::Player;
use crate::process::{self, Server};
use crate::script::Script;
use crate::site::Site;

/// The quickest pair of bots whose games differ from each other.
const SIMULATE: &str = "simulate ctf-small --player medium --opponent easy";
const TRIAL_GAMES: u64 = 100;
/// Bots are on no leaderboard and in no count of players, so guests play too.
const ACTIONS_FOR_EACH_GUEST: u64 = 2_500;
const GAMES_OF_A_GUEST: usize = 5;
const GUESTS_AT_ONCE: usize = 40;

const PAGES: [&str; 8] = [
    "/levels/ctf-small/report?bots=include",
    "/levels/charges-decoy/report",
    "/levels/ctf-small/position?bots=include",
    "/analytics/levels?bots=include",
    "/games/ctf/funnel?bots=include",
    "/games/charges/funnel",
    "/levels",
    "/levels/charges-decoy/leaderboard",
];
const SAMPLES: usize = 11;
const HEAVY_QUERY: &str = "SELECT count(*) FROM actions a, actions b WHERE a.action < b.action";

pub async fn run(options: &Options) -> Result<()> {
    let sites = sites(options).await?;
    println!("{:<56}{:>10}{:>10}{:>8}", "Analytics", "smaller", "larger", "ratio");
    let exports = [export(&sites[0])?, export(&sites[1])?];
    for (index, name) in ["Actions", "Export, s", "Export, MB of memory"].iter().enumerate() {
        compare(name, exports.map(|figures| figures[index]));
    }
    pages(&sites).await?;
    play_beside_query(options, &sites[1]).await
}

/// Makes whichever of the two an earlier run has not.
pub async fn sites(options: &Options) -> Result<[Site; 2]> {
    let site = async |actions: u64| {
        let site = Site::kept(options, &format!("analytics-{actions}"))?;
        let mark = site.folder.join("complete");
        if !mark.exists() {
            eprintln!("Making {actions} actions in {}", site.folder.display());
            site.empty()?;
            add_guests(&site, actions / ACTIONS_FOR_EACH_GUEST).await?;
            add_simulations(options, &site, actions)?;
            site.run("reindex")?;
            fs::write(mark, "")?;
        }
        anyhow::Ok(site)
    };
    Ok([site(options.actions).await?, site(10 * options.actions).await?])
}

async fn add_guests(site: &Site, guests: u64) -> Result<()> {
    let server = site.serve()?;
    let win = Script::proof("charges-decoy")?;
    for _ in (0..guests).step_by(GUESTS_AT_ONCE) {
        let mut players = Player::crowd(server.address, &win, GUESTS_AT_ONCE).await?;
        let games = players.iter_mut().map(|player| play_games(player, &win, GAMES_OF_A_GUEST));
        try_join_all(games).await?;
    }
    Ok(())
}

fn add_simulations(options: &Options, site: &Site, actions: u64) -> Result<()> {
    let trial = Site::temporary(options, "trial")?;
    trial.run(&format!("{SIMULATE} --games {TRIAL_GAMES}"))?;
    let games = (actions * TRIAL_GAMES).div_ceil(trial.actions()?.lines().count() as u64);
    site.run(&format!("{SIMULATE} --games {games}")).map(drop)
}

/// The actions exported, the seconds that it took and its peak memory.
fn export(site: &Site) -> Result<[f64; 3]> {
    let began = Instant::now();
    let mut peak = 0.0;
    let mut export = site.export("parquet").stdout(Stdio::piped()).spawn()?;
    while let Ok(megabytes) = process::peak_megabytes(export.id()) {
        peak = megabytes;
        std::thread::sleep(Duration::from_millis(10));
    }
    ensure!(export.wait()?.success(), "the export failed");
    let seconds = began.elapsed().as_secs_f64();
    let printed = std::io::read_to_string(export.stdout.context("no pipe")?)?;
    let rows = printed.split_once("actions.parquet: ").and_then(|(_, rest)| rest.split_once(' '));
    Ok([rows.context("no actions were exported")?.0.parse()?, seconds, peak])
}

async fn pages(sites: &[Site; 2]) -> Result<()> {
    let servers = [sites[0].serve()?, sites[1].serve()?];
    let mut analysts =
        [analyst(&sites[0], &servers[0]).await?, analyst(&sites[1], &servers[1]).await?];
    for page in PAGES {
        let mut timings = <[Timings; 2]>::default();
        for _ in 0..SAMPLES {
            for (analyst, timings) in analysts.iter_mut().zip(&mut timings) {
                timings.time(analyst.get(page)).await?;
            }
        }
        compare_medians(&format!("{page}, ms"), &timings);
    }
    Ok(())
}

async fn play_beside_query(options: &Options, site: &Site) -> Result<()> {
    let server = site.serve()?;
    let script = Script::waiting(TURNS_A_GAME);
    let play = async || {
        let players = Player::crowd(server.address, &script, PLAYERS).await?;
        anyhow::Ok(load::measure(&server, players, options.duration()).await?.turns_a_second)
    };
    let mut alone = Vec::new();
    let mut beside = Vec::new();
    let mut beside_background = Vec::new();
    for _ in 0..options.rounds {
        alone.push(play().await?);
        let mut analyst = analyst(site, &server).await?;
        let is_playing = std::cell::Cell::new(true);
        let playing = async {
            let turns = play().await;
            is_playing.set(false);
            turns
        };
        let querying = async {
            while is_playing.get() {
                run_out_of_time(&mut analyst).await?;
            }
            Ok(())
        };
        beside.push(tokio::try_join!(playing, querying)?.0);

        let query = json!({"sql": HEAVY_QUERY}).to_string();
        let job: Value =
            serde_json::from_slice(analyst.request("POST", "/analytics/jobs", &query).await?.1)?;
        let job = format!("/analytics/jobs/{}", job["id"].as_str().context("the job was refused")?);
        beside_background.push(play().await?);
        let progress: Value = serde_json::from_slice(analyst.request("GET", &job, "").await?.1)?;
        ensure!(progress["state"] == "running", "the background query came to {progress}");
        analyst.request("DELETE", &job, "").await?;
    }
    let [alone, beside, background] =
        [alone, beside, beside_background].map(|it| percentile(it, 50));
    compare("Turns a second, alone and beside a heavy query", [alone, beside]);
    compare("Turns a second, alone and beside a background query", [alone, background]);
    Ok(())
}

async fn run_out_of_time(analyst: &mut Client) -> Result<()> {
    let query = json!({"sql": HEAVY_QUERY}).to_string();
    let (_, reply) = analyst.request("POST", "/analytics/query", &query).await?;
    match str::from_utf8(reply)? {
        reply if reply.contains("longer than the limit") => Ok(()),
        reply => bail!("the heavy query was answered with {reply}"),
    }
}

pub async fn analyst(site: &Site, server: &Server) -> Result<Client> {
    Client::connect(server.address, site.run("token --role analyst")?.trim()).await
}
