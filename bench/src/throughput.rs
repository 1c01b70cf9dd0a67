//! Turns a second, and how long each waits.

use anyhow::Result;
use futures_util::future::try_join_all;

use crate::load::{self, Measured, PLAYERS, TURNS_A_GAME, percentile};
use crate::player::Player;
use crate::script::Script;
use crate::site::Site;
use crate::{Options, boardgame};

/// The two take turns, each on a new server that has the machine to itself.
pub async fn against_boardgame(options: &Options) -> Result<()> {
    print_heading();
    let mut rounds = Vec::new();
    for _ in 0..options.rounds {
        let theirs = print("boardgame.io", measure_boardgame(options).await?);
        let ours = print("Turnstone", measure(options, &Script::waiting(TURNS_A_GAME)).await?);
        rounds.push((ours, theirs));
    }
    let ratio = |figure: fn(&Measured) -> f64| {
        percentile(rounds.iter().map(|(ours, theirs)| figure(ours) / figure(theirs)), 50)
    };
    println!(
        "In the median round: {:.2} times the turns a second, and {:.2} times the 99th percentile",
        ratio(|measured| measured.turns_a_second),
        ratio(|measured| measured.turns.percentile(99)),
    );
    Ok(())
}

pub async fn real_games(options: &Options) -> Result<()> {
    print_heading();
    for level in ["charges-countdown", "reactor-last-shift"] {
        print(level, measure(options, &Script::repeated_proof(level, TURNS_A_GAME)?).await?);
    }
    for bot in ["medium", "hard"] {
        let script = Script::against_bot(options, "ctf-classic", bot, TURNS_A_GAME)?;
        print(&format!("ctf-classic, {bot}"), measure(options, &script).await?);
    }
    Ok(())
}

async fn measure(options: &Options, script: &Script) -> Result<Measured> {
    let site = Site::temporary(options, "throughput")?;
    let server = site.serve()?;
    let players = Player::crowd(server.address, script, PLAYERS).await?;
    load::measure(&server, players, options.duration()).await
}

async fn measure_boardgame(options: &Options) -> Result<Measured> {
    let server = boardgame::serve()?;
    let players = (0..PLAYERS).map(|number| boardgame::Player::connect(server.address, number));
    load::measure(&server, try_join_all(players).await?, options.duration()).await
}

fn print_heading() {
    println!("{PLAYERS} players             turns/s  median ms     99% ms  server µs  driver µs");
}

fn print(name: &str, measured: Measured) -> Measured {
    let Measured { turns, turns_a_second, server_cpu, own_cpu, .. } = &measured;
    let median = turns.percentile(50);
    let slow = turns.percentile(99);
    println!(
        "{name:<20}{turns_a_second:>10.0}{median:>11.2}{slow:>11.2}{server_cpu:>11.1}{own_cpu:>11.1}"
    );
    measured
}
