//! `turnstone simulate --players`: a crowd that comes and goes, to try the analytics on.

mod person;
mod sitting;

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use turnstone_shared::api::LevelId;
use turnstone_shared::core::game::Status;

use self::person::Person;
use self::sitting::Sitting;
use super::archive::Archive;
use crate::platform::clock::Clock;
use crate::platform::day::Day;
use crate::services::catalog::shipped::{self, ShippedLevel};
use crate::store::{SimulatedSession, Store};

/// A server's moves wait behind each write, so it is kept short.
const ACTIONS_STORED_AT_ONCE: usize = 2_000;

const YEAR_2000: i64 = 946_684_800_000;

/// The levels of one game, in the order of play.
type Course = Vec<&'static ShippedLevel>;

pub struct Population<'a> {
    pub players: u32,
    pub days: u32,
    /// Yesterday if `None`.
    pub last_day: Option<Day>,
    pub seed: &'a str,
    /// Every campaign if there are none.
    pub levels: &'a [PathBuf],
    pub json: bool,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct DayReport {
    day: String,
    players: u32,
    new_players: u32,
    sessions: usize,
    won: usize,
    actions: usize,
}

/// Reads `--last-day`.
pub fn past_day(text: &str) -> Result<Day, String> {
    let day = text.parse::<Day>().map_err(|error| error.to_string())?;
    let is_past = day.end() > YEAR_2000 && day < today();
    is_past.then_some(day).ok_or("the day must be from 2000-01-01 to yesterday, in UTC".to_owned())
}

fn today() -> Day {
    Day::at(Clock::default().now())
}

impl Population<'_> {
    pub async fn run(&self, data: Option<&Path>) -> Result<()> {
        let courses = self.courses()?;
        let Some(data) = data else {
            self.live(&courses, None).await?;
            eprintln!("Nothing was stored. Add --data DIR to put these players on a site.");
            return Ok(());
        };
        let levels: Vec<LevelId> = courses.iter().flatten().map(|it| it.id.clone()).collect();
        let archive = Archive::open(data, &levels).await?;
        let outcome = self.live(&courses, Some(&archive)).await;
        archive.close().await;
        outcome
    }

    async fn live(&self, courses: &[Course], archive: Option<&Archive>) -> Result<()> {
        let prefix = format!("sim-{}-", self.seed);
        if let Some(archive) = archive {
            ensure!(
                !archive.has_simulated_players(&prefix).await?,
                "the site has players of the seed `{}` already; give another --seed, or use \
                 --remove-players first",
                self.seed
            );
        }
        let person = |number| Person::new(format!("{prefix}{number}"), self.days, courses);
        let mut people: Vec<_> = (1..=self.players).map(person).collect();
        let style = ProgressStyle::with_template("{bar:30} {percent}%, {eta}")?;
        let progress = ProgressBar::new(u64::from(self.players * self.days)).with_style(style);
        let last_day = self.last_day.unwrap_or_else(|| today().previous());
        let mut day = (1..self.days).fold(last_day, |day, _| day.previous());
        for number in 0..self.days {
            let mut report = DayReport { day: day.to_string(), ..DayReport::default() };
            let mut unstored = Vec::new();
            for person in &mut people {
                let sittings = person.live(number, day.previous().end(), courses)?;
                report.add(&sittings, person.arrival == number);
                progress.inc(1);
                let Some(archive) = archive else { continue };
                for sitting in sittings {
                    unstored.push(sitting.into_session(&person.name, archive)?);
                }
                if unstored.iter().map(|it| it.log.len()).sum::<usize>() >= ACTIONS_STORED_AT_ONCE {
                    archive.store_simulated(std::mem::take(&mut unstored)).await?;
                }
            }
            if let Some(archive) = archive {
                archive.store_simulated(unstored).await?;
            }
            let text = if self.json { serde_json::to_string(&report)? } else { report.to_string() };
            progress.suspend(|| writeln!(io::stdout(), "{text}"))?;
            day = day.next();
        }
        progress.finish_and_clear();
        Ok(())
    }

    fn courses(&self) -> Result<Vec<Course>> {
        let campaigns = shipped::campaigns()?;
        let named = |name: &PathBuf| {
            let mut all = campaigns.iter().flat_map(|campaign| &campaign.levels);
            all.find(|level| name == Path::new(level.id.as_str()))
                .with_context(|| format!("{} is not a shipped level's id", name.display()))
        };
        let mut levels = self.levels.iter().map(named).collect::<Result<Course>>()?;
        if levels.is_empty() {
            levels.extend(campaigns.iter().flat_map(|it| &it.levels).filter(|it| !it.is_extra));
        }
        let courses = campaigns.iter().map(|campaign| {
            let game = campaign.game.info().id;
            levels.iter().copied().filter(|level| level.level.game().id == game).collect::<Course>()
        });
        Ok(courses.filter(|course| !course.is_empty()).collect())
    }
}

/// `--remove-players`
pub async fn remove(data: &Path) -> Result<()> {
    let store = Store::open_existing(data).await?;
    let erase_all = async {
        let mut total = 0;
        while let count @ 1.. = store.write.erase_simulated_sessions().await? {
            total += count;
        }
        anyhow::Ok(total)
    };
    let total = erase_all.await;
    store.close().await;
    Ok(writeln!(io::stdout(), "removed {} sessions of simulated players", total?)?)
}

impl Sitting {
    fn into_session(self, player: &str, archive: &Archive) -> Result<SimulatedSession> {
        let Self { level, seed, started_at, seats, log, .. } = self;
        let (seat, _) = *seats.first().context("a session has no seats")?;
        let (setup, seats) = archive.opening(&level.id, seed, &seats, started_at)?;
        Ok(SimulatedSession { setup, seats, player: player.to_owned(), seat, log })
    }
}

impl DayReport {
    fn add(&mut self, sittings: &[Sitting], is_new: bool) {
        self.players += u32::from(!sittings.is_empty());
        self.new_players += u32::from(is_new);
        self.sessions += sittings.len();
        self.won += sittings.iter().filter(|sitting| sitting.status == Status::Won).count();
        self.actions += sittings.iter().map(|sitting| sitting.log.len()).sum::<usize>();
    }
}

impl fmt::Display for DayReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { day, players, new_players, sessions, won, actions } = self;
        write!(f, "{day}: players {players} ({new_players} new), ")?;
        write!(f, "sessions {sessions} ({won} won), actions {actions}")
    }
}
