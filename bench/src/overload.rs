//! What players get when they ask for too much. Each waits as `Retry-After` says and tries again.
//! A refusal without that header, or any other failure, stops the benchmark.

use anyhow::{Result, ensure};

use crate::Options;
use crate::load::{self, PLAYERS, TURNS_A_GAME, Timings};
use crate::player::Player;
use crate::script::Script;
use crate::site::Site;

/// About twice as many as may wait for a bot.
const FLOOD: usize = 2_000;

pub async fn run(options: &Options) -> Result<()> {
    println!("{PLAYERS} players at one address, with rate limits on");
    press(options, &Script::waiting(TURNS_A_GAME), PLAYERS, "on").await?;
    println!("{FLOOD} players against the hard miner, with rate limits off");
    let script = Script::against_bot(options, "mines-classic", "hard", TURNS_A_GAME)?;
    press(options, &script, FLOOD, "off").await
}

async fn press(options: &Options, script: &Script, players: usize, limits: &str) -> Result<()> {
    let site = Site::temporary(options, "overload")?;
    let server = site.serve_with(&format!("--rate-limits {limits}"))?;
    let players = Player::crowd(server.address, script, players).await?;
    let measured = load::measure_with_refusals(&server, players, options.duration()).await?;
    ensure!(!measured.refusals.is_empty(), "this machine was not overloaded");
    let print = |status: u16, replies: &Timings| {
        let rate = replies.count() as u64 / options.seconds;
        println!("  {status}: {rate} a second, 99% within {:.0} ms", replies.percentile(99));
    };
    print(200, &measured.turns);
    measured.refusals.iter().for_each(|(&status, replies)| print(status, replies));
    println!("  peak memory: {:.0} MB", server.peak_megabytes()?);
    Ok(())
}
