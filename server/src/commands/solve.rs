//! `turnstone solve`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::error::ErrorKind;
use serde::Serialize;
use turnstone_shared::core::json::{Json, json};
use turnstone_shared::engine::search::{Aim, Answer, AnySolver, SearchProgress};

use super::files;
use super::searching::{Limits, explain, turns};

#[derive(clap::Args)]
pub struct Options {
    /// The level file, of any puzzle game
    file: PathBuf,
    /// Print the answer as one JSON object
    #[arg(long)]
    json: bool,
    /// Switch a mechanic off, to see whether the level needs it
    #[arg(long, value_name = "MECHANIC", value_delimiter = ',')]
    without: Vec<String>,
    /// Stop at the first win, shortest or not
    #[arg(long)]
    any: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Serialize)]
struct Report<'a> {
    result: &'static str,
    turns: Option<u32>,
    optimal: bool,
    actions: Vec<&'a Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    nodes: u64,
    bytes: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let loaded = files::load_level(&options.file)?;
    let game = loaded.level.game().name;
    let mut solver = (loaded.level.solver())
        .with_context(|| format!("{game} is not a puzzle, so it has no solver"))?;
    for mechanic in &options.without {
        solver =
            solver.without(mechanic).ok_or_else(|| no_such_mechanic(game, mechanic, &*solver))?;
    }
    let aim = if options.any { Aim::AnyWin } else { Aim::Shortest };
    let (answer, progress) = options.limits.search(&loaded.header.name, &*solver, aim);

    let mut out = io::stdout().lock();
    if options.json {
        writeln!(out, "{}", json(&Report::new(&answer, progress)))?;
    } else {
        print(&mut out, &answer)?;
    }
    Ok(())
}

impl<'a> Report<'a> {
    fn new(answer: &'a Answer<Json>, SearchProgress { nodes, bytes, .. }: SearchProgress) -> Self {
        let (result, reason) = match answer {
            Answer::Solved(_) => ("solved", None),
            Answer::Unsolvable => ("unsolvable", None),
            Answer::Unknown(doubt) => ("unknown", Some(explain(*doubt))),
        };
        let solution = answer.solution();
        Self {
            result,
            turns: solution.map(|solution| solution.turns),
            optimal: solution.is_some_and(|solution| solution.optimal),
            actions: solution.into_iter().flat_map(|solution| solution.actions()).collect(),
            reason,
            nodes,
            bytes,
        }
    }
}

fn print(out: &mut impl Write, answer: &Answer<Json>) -> io::Result<()> {
    match answer {
        Answer::Solved(solution) => {
            let claim = if solution.optimal { "proven shortest" } else { "not proven shortest" };
            writeln!(out, "solved in {}, {claim}", turns(solution.turns))?;
            solution.actions().try_for_each(|action| writeln!(out, "{action}"))
        }
        Answer::Unsolvable => writeln!(out, "unsolvable: no line of play wins"),
        Answer::Unknown(doubt) => writeln!(out, "unknown: {}", explain(*doubt)),
    }
}

fn no_such_mechanic(game: &str, name: &str, solver: &dyn AnySolver) -> clap::Error {
    let mechanics = solver.mechanics();
    let list: String =
        mechanics.iter().map(|it| format!("  {:<16} {}\n", it.name, it.effect)).collect();
    let message = format!("{game} has no mechanic `{name}`. These can be switched off:\n{list}");
    clap::Error::raw(ErrorKind::InvalidValue, message)
}
