//! The processor time of an ordinary turn, against another build's.
//!
//! A server may leave analytics behind while it is busy, so its time is counted until it is idle.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use tokio::time::sleep;

use crate::Options;
use crate::load::{PLAYERS, TURNS_A_GAME, percentile};
use crate::player::Player;
use crate::process::Server;
use crate::script::Script;
use crate::site::Site;

const GAMES_EACH: usize = 30;
/// Longer than analytics ever rests while it has work to do.
const IDLE_TIME: Duration = Duration::from_secs(2);

pub async fn run(options: &Options) -> Result<()> {
    let baseline = options.baseline.clone().context("`turn` needs --baseline")?;
    let mut ratios = Vec::new();
    println!("µs a turn    baseline  this build");
    for round in 1..=options.rounds {
        let before = microseconds(options, baseline.clone()).await?;
        let now = microseconds(options, options.binary()?).await?;
        println!("Round {round:<7}{before:>8.1}{now:>12.1}");
        ratios.push(now / before);
    }
    println!("In the median round: {:.2} times the processor time", percentile(ratios, 50));
    Ok(())
}

async fn microseconds(options: &Options, binary: PathBuf) -> Result<f64> {
    let mut site = Site::temporary(options, "turn")?;
    site.binary = binary;
    let server = site.serve()?;
    let script = Script::waiting(TURNS_A_GAME);
    let mut players = Player::crowd(server.address, &script, PLAYERS).await?;
    let before = server.cpu_time()?;
    let play = async |player: &mut Player| {
        for _ in 0..GAMES_EACH * (TURNS_A_GAME + 1) {
            player.advance().await?;
        }
        anyhow::Ok(())
    };
    try_join_all(players.iter_mut().map(play)).await?;
    let used = cpu_time_when_idle(&server).await? - before;
    Ok(used.as_secs_f64() * 1e6 / (PLAYERS * GAMES_EACH * TURNS_A_GAME) as f64)
}

async fn cpu_time_when_idle(server: &Server) -> Result<Duration> {
    loop {
        let before = server.cpu_time()?;
        sleep(IDLE_TIME).await;
        if server.cpu_time()? - before <= Duration::from_millis(10) {
            return Ok(before);
        }
    }
}
