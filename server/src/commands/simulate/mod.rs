//! `turnstone simulate`

mod archive;
mod matchup;
mod population;
mod program;
mod report;
mod series;
mod subject;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::error::ErrorKind;
use turnstone_shared::engine::contest::BotSkill;

use self::archive::Archive;
use self::matchup::{Contestant, Matchup};
use self::population::Population;
use self::subject::Subject;
use super::process;
use crate::platform::day::Day;

/// Leaves room within the limit on seeds for the number that is added.
const LONGEST_SEED: usize = 64;
const USUAL_DAYS: u32 = 30;

/// The options that make sense only for a series of games.
const OF_A_SERIES: [&str; 6] =
    ["games", "player", "opponent", "program", "opponent_program", "move_seconds"];

#[derive(clap::Args)]
pub struct Options {
    /// Ids of shipped levels, or level files
    #[arg(value_name = "LEVEL", required_unless_present_any = ["players", "remove_players"])]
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
    /// A shell command that plays in place of --player, by the protocol of `play --observe`
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["player", "data"])]
    program: Option<String>,
    /// One that plays in place of --opponent
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["opponent", "data"])]
    opponent_program: Option<String>,
    /// The time that a program has for each answer. The first includes its start
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = time_limit)]
    move_seconds: Duration,
    /// The games' seeds are this text with -1, -2 and so on added. It also decides a population
    #[arg(long, default_value = "simulate", value_parser = seed)]
    seed: String,
    /// Print a line of JSON for each result
    #[arg(long)]
    json: bool,
    /// Store the games in this data folder, as bots' games; a server may be using it
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Make a population of so many simulated players, who go through the campaigns or the levels
    /// that are named
    #[arg(long, value_name = "N", conflicts_with_all = OF_A_SERIES)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    players: Option<u32>,
    /// The days over which they come and go [default: 30]
    #[arg(long, value_name = "N", requires = "players", conflicts_with_all = OF_A_SERIES)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=366))]
    days: Option<u32>,
    /// The last of those days, in UTC [default: yesterday]
    #[arg(long, value_name = "YYYY-MM-DD", requires = "players", conflicts_with_all = OF_A_SERIES)]
    #[arg(value_parser = population::past_day)]
    last_day: Option<Day>,
    /// Take every simulated player and their games off the site in --data
    #[arg(long, requires = "data", conflicts_with_all = OF_A_SERIES)]
    #[arg(conflicts_with_all = ["levels", "players", "days", "last_day", "seed", "json"])]
    remove_players: bool,
}

fn seed(text: &str) -> Result<String, String> {
    let fits = text.chars().count() <= LONGEST_SEED && !text.contains(char::is_control);
    let fault = || format!("a seed is one line of at most {LONGEST_SEED} characters");
    fits.then(|| text.to_owned()).ok_or_else(fault)
}

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.01..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("a time limit is from 0.01 to 3600 seconds")
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(options: &Options) -> Result<()> {
    let Options { levels, seed, last_day, json, data, .. } = options;
    if let Some(data) = data.as_deref().filter(|_| options.remove_players) {
        return population::remove(data).await;
    }
    if let Some(players) = options.players {
        let days = options.days.unwrap_or(USUAL_DAYS);
        let population =
            Population { players, days, last_day: *last_day, seed, levels, json: *json };
        return population.run(data.as_deref()).await;
    }
    let subjects = levels.iter().map(|name| Subject::find(name));
    let subjects = subjects.collect::<Result<Vec<_>>>()?;
    subjects.iter().for_each(|subject| options.require_suited_to(subject));
    if options.seats_a_program() {
        // Programs are out of the terminal's reach, so a signal must end them by way of this.
        let stop = process::stop_signal()?;
        tokio::select! {
            outcome = series::play_all(options, &subjects, None) => return outcome,
            () = stop => bail!("interrupted"),
        }
    }
    let levels: Vec<_> = subjects.iter().map(|subject| subject.name.as_str().into()).collect();
    let archive = match data {
        Some(data) => Some(Archive::open(data, &levels).await?),
        None => None,
    };
    let outcome = series::play_all(options, &subjects, archive.as_ref()).await;
    if let Some(archive) = archive {
        archive.close().await;
    }
    outcome
}

impl Options {
    /// Exits as for any other bad usage if an option makes no sense for this level.
    fn require_suited_to(&self, subject: &Subject) {
        let has_opponent = !self.opponent.is_empty() || self.opponent_program.is_some();
        let fault = if self.data.is_some() && !subject.is_shipped {
            "--data stores only games of shipped levels; name one by its id"
        } else if has_opponent && subject.level.contest().is_none() {
            "a puzzle has no --opponent"
        } else {
            return;
        };
        clap::Error::raw(ErrorKind::ArgumentConflict, format!("{}: {fault}\n", subject.name))
            .exit();
    }

    fn seats_a_program(&self) -> bool {
        self.program.is_some() || self.opponent_program.is_some()
    }

    fn matchups(&self, subject: &Subject) -> Vec<Matchup<'_>> {
        let is_puzzle = subject.level.contest().is_none();
        let usual: &[_] = if is_puzzle { &BotSkill::ALL } else { &[BotSkill::Hard] };
        let players = self.contestants(self.program.as_deref(), &self.player, usual).into_iter();
        if is_puzzle {
            return players.map(|player| Matchup { player, opponent: None }).collect();
        }
        let program = self.opponent_program.as_deref();
        let opponents = self.contestants(program, &self.opponent, &BotSkill::ALL);
        let meetings = |player| {
            opponents.iter().map(move |&opponent| Matchup { player, opponent: Some(opponent) })
        };
        players.flat_map(meetings).collect()
    }

    fn contestants<'a>(
        &self,
        program: Option<&'a str>,
        given: &[BotSkill],
        usual: &[BotSkill],
    ) -> Vec<Contestant<'a>> {
        if let Some(command) = program {
            return vec![Contestant::Program { command, time_limit: self.move_seconds }];
        }
        let skills = if given.is_empty() { usual } else { given };
        skills.iter().copied().map(Contestant::Bot).collect()
    }
}
