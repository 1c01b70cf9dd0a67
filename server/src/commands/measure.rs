//! `turnstone measure`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use turnstone_shared::api::Rating;
use turnstone_shared::core::json::{Json, json};
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::engine::proof::Proof;
use turnstone_shared::engine::search::{
    Aim, Answer, AnySolver, CarelessPlayer, Estimate, Tally, unwatched,
};

use super::resistance::{Resistance, Verdict};
use super::searching::{Limits, explain, turns};
use super::{estimates, files};

#[derive(clap::Args)]
pub struct Options {
    /// Level files, or folders whose .json files are levels
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also print the shortest win of a careless player, if one won
    #[arg(long)]
    win: bool,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

struct Measured {
    estimate: Estimate,
    verdict: Verdict,
    careless_win: Option<CarelessWin>,
}

#[derive(Serialize)]
struct CarelessWin {
    player: CarelessPlayer,
    turns: u32,
    actions: Vec<Json>,
}

/// A line of `--json`. Win rates run from 0 to 1.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    file: String,
    par: u32,
    difficulty: Rating,
    resists: bool,
    owes_budget: bool,
    greedy: f64,
    wandering: f64,
    effort: f64,
    positions: u32,
    dead_ends: u32,
    all_positions_counted: bool,
    wins_at_par: Option<u32>,
    detours: u32,
    opens_with_detour: bool,
    idle_turns: u32,
    cycle: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    careless_win: Option<&'a CarelessWin>,
}

pub fn run(options: &Options) -> Result<()> {
    let mut resistance = Resistance::default();
    let mut failures = 0;
    for path in options.files()? {
        match options.measure(&path) {
            Ok(measured) => {
                resistance.count(measured.verdict);
                if options.json {
                    writeln!(io::stdout(), "{}", json(&measured.report(&path)))?;
                } else {
                    measured.print(&mut io::stdout(), &path)?;
                }
            }
            Err(error) => {
                failures += 1;
                eprintln!("{}: {error:#}", path.display());
            }
        }
    }
    eprintln!("{resistance}");
    ensure!(failures == 0, "{failures} could not be measured");
    Ok(())
}

impl Options {
    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.paths {
            if path.is_dir() {
                files.extend(levels_in(path)?);
            } else {
                files.push(path.clone());
            }
        }
        Ok(files)
    }

    fn measure(&self, path: &Path) -> Result<Measured> {
        let level = files::load_level(path)?.level;
        let solver = level.solver().context("it is a contest, and only puzzles are measured")?;
        let estimate = estimates::along(&*solver, &self.best_win(path, &*level, &*solver)?)?;
        let verdict = Verdict::of(&*solver, estimate.par, estimate.trial);
        let careless_win = self.win.then(|| careless_win(&*solver, &estimate)).flatten();
        Ok(Measured { estimate, verdict, careless_win })
    }

    /// The proof beside the level if that wins it, and otherwise the solver's best.
    fn best_win(
        &self,
        path: &Path,
        level: &dyn AnyLevel,
        solver: &dyn AnySolver,
    ) -> Result<Vec<Json>> {
        let proof = files::read_text(&path.with_extension("proof.jsonl"))?;
        let proof =
            proof.and_then(|text| text.parse::<Proof>().ok()?.trimmed(level, &mut unwatched).ok());
        if let Some((proof, _)) = proof {
            return Ok(proof.actions().to_vec());
        }
        match self.limits.search(&path.to_string_lossy(), solver, Aim::Shortest).0 {
            Answer::Solved(solution) => Ok(solution.moves.concat()),
            Answer::Unsolvable => bail!("it is unsolvable"),
            Answer::Unknown(reason) => bail!("no win was found: {}", explain(reason)),
        }
    }
}

/// In the order of their names.
fn levels_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let name = folder.display();
    let paths: io::Result<Vec<_>> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| entry.map(|it| it.path())).collect());
    let mut paths = paths.with_context(|| format!("cannot read {name}"))?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "json"));
    ensure!(!paths.is_empty(), "{name} has no .json file");
    paths.sort();
    Ok(paths)
}

fn careless_win(solver: &dyn AnySolver, estimate: &Estimate) -> Option<CarelessWin> {
    let winners = CarelessPlayer::ALL.into_iter().filter(|&it| estimate.trial.of(it).wins > 0);
    let wins = winners.filter_map(|player| {
        let moves = solver.careless_win(player, estimate.par, &mut unwatched)?;
        Some(CarelessWin { player, turns: moves.len() as u32, actions: moves.concat() })
    });
    wins.min_by_key(|win| win.turns)
}

impl Measured {
    fn print(&self, out: &mut impl Write, path: &Path) -> io::Result<()> {
        let Estimate { par, rating, detours, idle_turns, .. } = self.estimate;
        let measures = estimates::describe(&self.estimate);
        let budget = if self.verdict.owes_budget { "; falls without its budget" } else { "" };
        writeln!(
            out,
            "{}: par {par}, difficulty {rating}; {measures}, detours {detours}, idle turns {idle_turns}{budget}",
            path.display()
        )?;
        let Some(win) = &self.careless_win else { return Ok(()) };
        writeln!(out, "the {} player wins in {}:", win.player, turns(win.turns))?;
        win.actions.iter().try_for_each(|action| writeln!(out, "{action}"))
    }

    fn report(&self, path: &Path) -> Report<'_> {
        let rate = |Tally { wins, tries, .. }| f64::from(wins) / f64::from(tries);
        let Estimate { trial, census, .. } = self.estimate;
        Report {
            file: path.display().to_string(),
            par: self.estimate.par,
            difficulty: self.estimate.rating,
            resists: trial.resists(),
            owes_budget: self.verdict.owes_budget,
            greedy: rate(trial.greedy),
            wandering: rate(trial.wandering),
            effort: f64::from(self.estimate.effort) / 10.0,
            positions: census.positions,
            dead_ends: census.dead_ends,
            all_positions_counted: census.is_complete,
            wins_at_par: self.estimate.wins_at_par,
            detours: self.estimate.detours,
            opens_with_detour: self.estimate.opens_with_detour,
            idle_turns: self.estimate.idle_turns,
            cycle: self.estimate.cycle,
            careless_win: self.careless_win.as_ref(),
        }
    }
}
