//! What an ordinary player feels while others do the costliest things that the limits allow.

mod loads;
mod ordinary;

use anyhow::{Result, ensure};
use clap::ValueEnum;

pub use self::loads::Load;
use self::ordinary::Ordinary;
use crate::Options;
use crate::load::{self, PLAYERS, TURNS_A_GAME, percentile};
use crate::player::Player;
use crate::script::Script;
use crate::site::Site;

const LONGEST_TURN_MILLIS: f64 = 50.0;
const LONGEST_HINT_MILLIS: f64 = 1000.0;
const MOST_MEGABYTES: f64 = 256.0;

/// Each load has a new server. It fails if any misses a goal.
pub async fn run(options: &Options) -> Result<()> {
    let scripts = [
        Script::waiting(TURNS_A_GAME),
        Script::against_bot(options, "mines-classic", "medium", TURNS_A_GAME)?,
    ];
    let loads = if options.load.is_empty() { Load::value_variants() } else { &options.load };
    let mut misses = Vec::new();
    println!("Load            requests  99% ms  slowest ms  hint ms  peak MB  The neighbour");
    for load in loads {
        let site = Site::temporary(options, "neighbours")?;
        let server = site.serve_with(&format!("--idle-seconds 600 {}", load.flags()))?;
        let ordinary = Ordinary::start(server.address, scripts.clone());
        let remark = load.run(server.address, options.duration()).await;
        let (turns, hints) = ordinary.stop()?;
        let [slow, hint] = [turns.percentile(99), hints.percentile(100)];
        let peak = server.peak_megabytes()?;
        let (name, count, slowest) = (format!("{load:?}"), turns.count(), turns.percentile(100));
        println!(
            "{name:<16}{count:>8}{slow:>8.1}{slowest:>12.1}{hint:>9.1}{peak:>9.0}  {}",
            remark?
        );
        if slow > LONGEST_TURN_MILLIS || hint > LONGEST_HINT_MILLIS || peak > MOST_MEGABYTES {
            misses.push(name);
        }
    }
    if options.load.is_empty() {
        first_dailies(options).await?;
    }
    ensure!(misses.is_empty(), "a goal was missed beside {}", misses.join(", "));
    Ok(())
}

/// The throughput of a new server that is making its dailies, against one that is not.
async fn first_dailies(options: &Options) -> Result<()> {
    let script = Script::waiting(TURNS_A_GAME);
    let throughput = async |dailies: &str| {
        let site = Site::temporary(options, "neighbours")?;
        let server = site.serve_with(&format!("--rate-limits off --dailies {dailies}"))?;
        let players = Player::crowd(server.address, &script, PLAYERS).await?;
        anyhow::Ok(load::measure(&server, players, options.duration()).await?.turns_a_second)
    };
    let mut ratios = Vec::new();
    for _ in 0..options.rounds {
        ratios.push(throughput("on").await? / throughput("off").await?);
    }
    let kept = 100.0 * percentile(ratios, 50);
    println!("While it makes its first dailies, a server keeps {kept:.0}% of its turns a second");
    Ok(())
}
