//! Measures the solver: `cargo bench -p turnstone-shared --bench solver`.
//!
//! It proves every shipped Charges and Grid level and the large rooms in `open/`, then races plain
//! breadth-first search on the Charges levels in `hard/`. It fails if an answer is wrong or a goal
//! below is missed.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use turnstone_shared::core::game::Setup;
use turnstone_shared::engine::level_file::load_str;
use turnstone_shared::engine::search::{
    self, Aim, Answer, Budget, Puzzle, SearchProgress, Watcher, plain,
};
use turnstone_shared::games::charges::Charges;
use turnstone_shared::games::grid::Grid;

const LONGEST_PROOF: Duration = Duration::from_secs(1);
const LONGEST_OPEN_ROOM: Duration = Duration::from_secs(10);
const PROOF_BUDGET: Budget = Budget { nodes: u64::MAX, bytes: 256 << 20 };
const PLAIN_BUDGET: Budget = Budget { nodes: u64::MAX, bytes: 2 << 30 };
const LEAST_SPEEDUP: f64 = 50.0;
/// The solver is quick enough for noise to matter, so its time is the median of several runs.
const RUNS: usize = 5;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut misses = Vec::new();

    println!("{:<28}{:>5}{:>12}{:>12}{:>12}", "shipped level", "par", "moves", "time", "memory");
    prove_all::<Charges>(&package.join("../levels/charges"), LONGEST_PROOF, &mut misses)?;
    prove_all::<Grid>(&package.join("../levels/grid"), LONGEST_PROOF, &mut misses)?;
    if let Some(peak) = peak_resident_memory() {
        println!("peak resident memory of the whole process: {peak}");
    }

    println!("\n{:<28}{:>5}{:>12}{:>12}{:>12}", "open room", "par", "moves", "time", "memory");
    prove_all::<Charges>(&package.join("benches/open"), LONGEST_OPEN_ROOM, &mut misses)?;

    println!(
        "\n{:<28}{:>5}{:>12}{:>12}{:>12}{:>12}{:>10}",
        "hard level", "par", "plain moves", "plain time", "moves", "time", "speedup"
    );
    for path in level_files(&package.join("benches/hard"))? {
        race(&path, &mut misses)?;
    }
    if misses.is_empty() { Ok(()) } else { Err(misses.join("; ").into()) }
}

fn prove_all<G: Puzzle>(
    folder: &Path,
    longest: Duration,
    misses: &mut Vec<String>,
) -> Fallible<()> {
    for path in level_files(folder)? {
        let (name, level) = load::<G>(&path)?;
        let Measurement { par, time, progress } =
            prove::<G>(&level).map_err(|why| format!("{name}: {why}"))?;
        let moves = progress.nodes;
        let kib = progress.bytes.div_ceil(1024);
        println!("{name:<28}{par:>5}{moves:>12}{time:>12.2?}{kib:>8} KiB");
        if time > longest {
            misses.push(format!("{name} took longer than {longest:?}"));
        }
    }
    Ok(())
}

fn race(path: &Path, misses: &mut Vec<String>) -> Fallible<()> {
    let (name, level) = load::<Charges>(path)?;
    let fast = prove::<Charges>(&level)?;
    let slow = measure::<Charges>(&level, |start, watcher| {
        plain::solve::<Charges>(&level, start, PLAIN_BUDGET, watcher)
    })?;
    let speedup = slow.time.div_duration_f64(fast.time);
    println!(
        "{name:<28}{:>5}{:>12}{:>12.2?}{:>12}{:>12.2?}{speedup:>9.0}x",
        slow.par, slow.progress.nodes, slow.time, fast.progress.nodes, fast.time
    );
    if fast.par != slow.par {
        misses.push(format!("{name}: the solver's par is {}", fast.par));
    }
    if speedup < LEAST_SPEEDUP {
        misses.push(format!("{name} is less than {LEAST_SPEEDUP} times faster"));
    }
    Ok(())
}

struct Measurement {
    par: u32,
    time: Duration,
    progress: SearchProgress,
}

fn prove<G: Puzzle>(level: &G::Level) -> Fallible<Measurement> {
    let run = |_| {
        measure::<G>(level, |start, watcher| {
            search::solve::<G>(level, start, Aim::Shortest, PROOF_BUDGET, watcher)
        })
    };
    let mut runs = (0..RUNS).map(run).collect::<Fallible<Vec<_>>>()?;
    runs.sort_by_key(|run| run.time);
    Ok(runs.swap_remove(RUNS / 2))
}

fn measure<G: Puzzle>(
    level: &G::Level,
    solve: impl FnOnce(&G::State, Watcher) -> Answer<G::Action>,
) -> Fallible<Measurement> {
    let began = Instant::now();
    let mut progress = SearchProgress::default();
    let answer = solve(&G::start(level, &Setup::default()), &mut |latest| {
        progress = *latest;
        search::unwatched(latest)
    });
    let time = began.elapsed();
    let proven = answer.solution().filter(|solution| solution.optimal);
    Ok(Measurement { par: proven.ok_or("no shortest win was proven")?.turns, time, progress })
}

fn load<G: Puzzle>(path: &Path) -> Fallible<(String, G::Level)> {
    let name = path.file_stem().unwrap_or_default().display().to_string();
    let loaded = load_str::<G>(&fs::read_to_string(path)?);
    let level = loaded.map_err(|problems| format!("{name}: {problems:?}"))?.level;
    Ok((name, level))
}

fn level_files(folder: &Path) -> Fallible<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Fallible<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    Ok(paths)
}

/// Only Linux tells.
fn peak_resident_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()))
}
