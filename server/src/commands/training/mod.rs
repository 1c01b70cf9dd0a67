//! `turnstone training`

mod simulation;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::{Context, Result};
use turnstone_shared::api::Rating;

use self::simulation::{Figures, RANKED_AFTER, Setting};
use super::generate;
use crate::services::catalog::shipped;
use crate::services::training::puzzle::{self, Maker};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make proven puzzles of each theme, as the lines of a training.jsonl
    Stock(StockOptions),
    /// Rate players of known skill as training does, and report how well it went
    Simulate(SimulateOptions),
}

#[derive(clap::Args)]
pub struct StockOptions {
    /// The game's id
    #[arg(long, value_name = "ID")]
    game: String,
    /// The difficulties to aim for, each once with every theme
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "1.3,1.6,1.9,2.2,2.4,2.6,2.8,3,3.2,3.5,3.8,4.2"
    )]
    difficulty: Vec<Rating>,
    /// Any text. The same options and seed give the same puzzles on every machine
    #[arg(long, default_value = "stock")]
    seed: String,
}

#[derive(clap::Args)]
pub struct SimulateOptions {
    /// The game whose stock each site starts with
    #[arg(long, value_name = "ID")]
    game: String,
    /// How many sites, each with a pool of its own
    #[arg(long, value_name = "N", default_value_t = 1000,
        value_parser = clap::value_parser!(u16).range(1..=2000))]
    sites: u16,
    /// How many players each site has
    #[arg(long, value_name = "N", default_value_t = 1,
        value_parser = clap::value_parser!(u16).range(1..=2000))]
    players: u16,
    /// The standard deviation of a puzzle's true rating from its estimate
    #[arg(long, value_name = "POINTS", default_value_t = 200)]
    error: u16,
    /// Any text. The same options and seed give the same figures
    #[arg(long, default_value = "1")]
    seed: String,
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Stock(options) => stock(options),
        Command::Simulate(options) => simulate(options),
    }
}

fn maker(game: &str) -> Result<Maker> {
    generate::generator(game)?;
    turnstone_shared::games::find(game).and_then(Maker::of).context("the game has no generator")
}

fn stock(StockOptions { game, difficulty, seed }: &StockOptions) -> Result<()> {
    let maker = maker(game)?;
    let mut made = BTreeSet::new();
    for &difficulty in difficulty {
        for (number, theme) in (1..).zip(maker.themes()) {
            let seed = format!("{seed}-{difficulty}-{number}");
            let request = puzzle::request(theme, difficulty, &seed);
            match maker.make(&request, || ControlFlow::Continue(())) {
                Ok(puzzle) if made.insert(puzzle.id.clone()) => {
                    writeln!(io::stdout(), "{}", serde_json::to_string(&puzzle)?)?;
                }
                Ok(puzzle) => eprintln!("seed {seed}: {} again", puzzle.id),
                Err(failure) => eprintln!("seed {seed}: {failure}"),
            }
        }
    }
    Ok(())
}

fn simulate(options: &SimulateOptions) -> Result<()> {
    let game = maker(&options.game)?.id();
    let campaign = shipped::campaigns()?.iter().find(|it| it.game.info().id == game);
    let stock = campaign.and_then(|it| it.training).context("the game has no training")?;
    let setting = Setting {
        stock: &puzzle::read_stock(stock)?,
        sites: options.sites.into(),
        players: options.players.into(),
        error: options.error.into(),
    };
    let figures = Figures::of(&simulation::run(&setting, &options.seed));
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let mut out = io::stdout().lock();
    writeln!(out, "After {RANKED_AFTER} puzzles")?;
    writeln!(out, "  pairs in the right order    {}", percent(figures.pairs_in_order))?;
    writeln!(out, "  of those 200 or more apart  {}", percent(figures.distant_pairs_in_order))?;
    writeln!(out, "  mean error of a rating      {:.0}", figures.mean_error)?;
    writeln!(out, "In the next {}", simulation::THEN_PLAYED)?;
    writeln!(out, "  puzzles won                 {}", percent(figures.won))?;
    let (least, most) = figures.won_range;
    writeln!(out, "  least and most by a player  {} to {}", percent(least), percent(most))?;
    Ok(writeln!(out, "  players within 55 to 80%    {}", percent(figures.players_on_target))?)
}
