//! The benchmarks of `docs/performance.md`. They run real servers and read `/proc`, so they need
//! Linux, and a machine with nothing else to do.

mod analytics;
mod boardgame;
mod drill;
mod growth;
mod heavy_levels;
mod http;
mod load;
mod memory;
mod neighbours;
mod overload;
mod player;
mod process;
mod script;
mod site;
mod starters;
mod throughput;
mod turn;
mod visitor;
mod wire;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{Parser, ValueEnum};

#[derive(Parser)]
#[command(about)]
struct Options {
    #[arg(default_values = ["throughput", "games", "memory", "growth", "overload"])]
    benchmarks: Vec<Benchmark>,
    /// The server [default: the one that was built with this program]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// The build that `turn` compares it with
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// The loads of `neighbours` to run [default: all]
    #[arg(long, value_delimiter = ',')]
    load: Vec<neighbours::Load>,
    /// The Litestream of `drill`
    #[arg(long, env = "LITESTREAM", value_name = "FILE", default_value = "litestream")]
    litestream: PathBuf,
    /// Where data folders are made. It should be on a real disk, or a sync costs nothing
    #[arg(long, value_name = "DIR", default_value = "target/bench")]
    scratch: PathBuf,
    /// How long each load is measured for, after its warm-up
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..))]
    seconds: u64,
    /// How often two things that are compared take turns
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// The smaller log of `analytics`; the larger, and that of `starters`, is ten times as long
    #[arg(long, default_value_t = 1_000_000)]
    actions: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Benchmark {
    /// Turnstone against boardgame.io, with a trivial move
    Throughput,
    /// Real games of Charges, Reactor and CTF
    Games,
    /// 10,000 open sessions and 2,000 event streams
    Memory,
    /// A turn late in a session, and with ten times the stored games
    Growth,
    /// More requests than the server may or can answer
    Overload,
    /// An ordinary player beside the costliest things that others can do
    Neighbours,
    /// The processor time of a turn, against that of --baseline
    Turn,
    /// Kills a replicated site under load, restores it, and counts what was lost
    Drill,
    /// Pages, export and play at two sizes of log. Its data is kept, and used again
    Analytics,
    /// Only makes the data for `analytics`
    AnalyticsData,
    /// The console's starters on a simulated population. Its data is kept, and used again
    Starters,
}

impl Options {
    fn binary(&self) -> Result<PathBuf> {
        match &self.binary {
            Some(binary) => Ok(binary.clone()),
            None => Ok(std::env::current_exe()?.with_file_name("../turnstone")),
        }
    }

    fn duration(&self) -> Duration {
        Duration::from_secs(self.seconds)
    }
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// One thread, since it shares the cores with what it measures.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    for benchmark in &options.benchmarks {
        match benchmark {
            Benchmark::Throughput => throughput::against_boardgame(&options).await?,
            Benchmark::Games => throughput::real_games(&options).await?,
            Benchmark::Memory => memory::run(&options).await?,
            Benchmark::Growth => growth::run(&options).await?,
            Benchmark::Overload => overload::run(&options).await?,
            Benchmark::Neighbours => neighbours::run(&options).await?,
            Benchmark::Turn => turn::run(&options).await?,
            Benchmark::Drill => drill::run(&options).await?,
            Benchmark::Analytics => analytics::run(&options).await?,
            Benchmark::AnalyticsData => _ = analytics::sites(&options).await?,
            Benchmark::Starters => starters::run(&options).await?,
        }
        println!();
    }
    Ok(())
}
