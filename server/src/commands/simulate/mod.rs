//! `turnstone simulate`

mod archive;
mod matchup;
mod report;
mod subject;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use turnstone_shared::engine::contest::BotSkill;

use self::archive::Archive;
use self::matchup::Matchup;
use self::report::Tally;
use self::subject::Subject;

/// Leaves room within the limit on seeds for the number that is added.
const LONGEST_SEED: usize = 64;

const GAMES_STORED_AT_ONCE: usize = 200;

#[derive(clap::Args)]
pub struct Options {
    /// Ids of shipped levels, or level files
    #[arg(value_name = "LEVEL", required = true)]
    levels: Vec<PathBuf>,
    /// Games for each level and pairing of bots
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The bots whose results are reported [default: hard in a contest, all three in a puzzle]
    #[arg(long, value_name = "easy,medium,hard", value_delimiter = ',')]
    player: Vec<BotSkill>,
    /// The bots that they meet in a contest [default: all three]
    #[arg(long, value_name = "easy,medium,hard", value_delimiter = ',')]
    opponent: Vec<BotSkill>,
    /// The games' seeds are this text with -1, -2 and so on added
    #[arg(long, default_value = "simulate", value_parser = seed)]
    seed: String,
    /// Print a line of JSON for each result
    #[arg(long)]
    json: bool,
    /// Store the games in this data folder, as bots' games; a server may be using it
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

fn seed(text: &str) -> Result<String, String> {
    let fits = text.chars().count() <= LONGEST_SEED && !text.contains(char::is_control);
    let fault = || format!("a seed is one line of at most {LONGEST_SEED} characters");
    fits.then(|| text.to_owned()).ok_or_else(fault)
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(options: &Options) -> Result<()> {
    let subjects = options.levels.iter().map(|name| Subject::find(name));
    let subjects = subjects.collect::<Result<Vec<_>>>()?;
    subjects.iter().for_each(|subject| options.require_suited_to(subject));
    let levels: Vec<_> = subjects.iter().map(|subject| subject.name.as_str().into()).collect();
    let archive = match &options.data {
        Some(data) => Some(Archive::open(data, &levels).await?),
        None => None,
    };
    let outcome = simulate(options, &subjects, archive.as_ref()).await;
    if let Some(archive) = archive {
        archive.close().await;
    }
    outcome
}

async fn simulate(
    options: &Options,
    subjects: &[Subject],
    archive: Option<&Archive>,
) -> Result<()> {
    let matchups: usize = subjects.iter().map(|subject| options.matchups(subject).len()).sum();
    let style =
        ProgressStyle::with_template("{bar:30} {human_pos}/{human_len} games, {eta} {msg}")?;
    let progress = ProgressBar::new(matchups as u64 * u64::from(options.games)).with_style(style);
    for subject in subjects {
        progress.set_message(subject.name.clone());
        let mut solver = subject.noisy_solver();
        for matchup in options.matchups(subject) {
            let mut tally = Tally::default();
            let mut unstored = Vec::new();
            for number in 0..options.games {
                let game = matchup.play(&*subject.level, solver.as_mut(), &options.seed, number);
                let game =
                    game.with_context(|| format!("in game {} of {}", number + 1, subject.name))?;
                tally.add(&game);
                if let Some(archive) = archive {
                    unstored.push(game);
                    if unstored.len() == GAMES_STORED_AT_ONCE || number + 1 == options.games {
                        archive
                            .store(&subject.name.as_str().into(), std::mem::take(&mut unstored))
                            .await?;
                    }
                }
                progress.inc(1);
            }
            let report = tally.report(&subject.name, matchup);
            let text =
                if options.json { serde_json::to_string(&report)? } else { report.to_string() };
            progress.suspend(|| writeln!(io::stdout(), "{text}"))?;
        }
    }
    progress.finish_and_clear();
    Ok(())
}

impl Options {
    /// Exits as for any other bad usage if an option makes no sense for this level.
    fn require_suited_to(&self, subject: &Subject) {
        let fault = if self.data.is_some() && !subject.is_shipped {
            "--data stores only games of shipped levels; name one by its id"
        } else if !self.opponent.is_empty() && subject.level.contest().is_none() {
            "a puzzle has no --opponent"
        } else {
            return;
        };
        clap::Error::raw(ErrorKind::ArgumentConflict, format!("{}: {fault}\n", subject.name))
            .exit();
    }

    fn matchups(&self, subject: &Subject) -> Vec<Matchup> {
        let or = |given: &[BotSkill], default: &[BotSkill]| {
            if given.is_empty() { default.to_vec() } else { given.to_vec() }
        };
        if subject.level.contest().is_none() {
            let alone = |player| Matchup { player, opponent: None };
            return or(&self.player, &BotSkill::ALL).into_iter().map(alone).collect();
        }
        let meetings = |player| {
            let opponents = or(&self.opponent, &BotSkill::ALL).into_iter();
            opponents.map(move |opponent| Matchup { player, opponent: Some(opponent) })
        };
        or(&self.player, &[BotSkill::Hard]).into_iter().flat_map(meetings).collect()
    }
}
