//! The dailies: making them ahead of time, and showing a day's.
//!
//! A daily is an ordinary level and its sessions are ordinary sessions. `access` keeps it out of
//! reach before its day, and keeps its secrets until that day ends.

mod calendar;
mod making;
mod summary;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use turnstone_shared::api::{Daily, DailyDay, DailyId, DayMark, LevelRef};
use turnstone_shared::games;

pub(super) use self::calendar::{calendar, streak};
use self::making::Recipe;
use self::summary::Background;
use super::access::Access;
use super::catalog::shipped::Campaign;
use super::levels::Levels;
use crate::platform::clock::{Clock, millis};
use crate::platform::day::Day;
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::Scheduler;
use crate::store::{DayRecord, PlayerKey, Store};

/// How soon a failure is tried again, and a machine that slept through midnight catches up.
const CHECK_INTERVAL: i64 = millis(Duration::from_mins(5));
const NEARBY_DAYS: usize = 7;

pub struct Dailies {
    store: Store,
    access: Arc<Access>,
    levels: Arc<Levels>,
    recipes: Vec<Recipe>,
    scheduler: Scheduler,
    clock: Clock,
    /// Whether one that is missing is on its way.
    is_making: AtomicBool,
}

impl Dailies {
    pub fn new(
        store: &Store,
        access: &Arc<Access>,
        levels: &Arc<Levels>,
        campaigns: &[Campaign],
        scheduler: &Scheduler,
        clock: &Clock,
    ) -> Self {
        Self {
            store: store.clone(),
            access: access.clone(),
            levels: levels.clone(),
            recipes: campaigns.iter().filter_map(Recipe::of).collect(),
            scheduler: scheduler.clone(),
            clock: clock.clone(),
            is_making: AtomicBool::new(false),
        }
    }

    pub async fn keep_for_ever(&self) {
        self.is_making.store(true, Ordering::Relaxed);
        loop {
            let midnight = self.today().end();
            if let Err(error) = self.prepare().await {
                tracing::error!("could not prepare the dailies: {error:#}");
            }
            self.clock.sleep_until(midnight.min(self.clock.now() + CHECK_INTERVAL)).await;
        }
    }

    /// Makes those of today and tomorrow that are missing. One that fails holds up no other.
    pub async fn prepare(&self) -> anyhow::Result<()> {
        let today = self.today();
        let mut outcome = self.release().await;
        for day in [today, today.next()] {
            for recipe in &self.recipes {
                let made = self.make_if_missing(recipe, day).await;
                outcome = outcome.and(made.with_context(|| format!("{} on {day}", recipe.game())));
            }
        }
        outcome
    }

    /// Lets analytics have the days that are over.
    pub async fn release(&self) -> anyhow::Result<()> {
        Ok(self.store.write.release_dailies(self.today()).await?)
    }

    pub fn today(&self) -> Day {
        Day::at(self.clock.now())
    }

    /// A day that is still to come gets the same answer as one that had no dailies.
    pub async fn show(&self, day: Day, viewer: Option<PlayerKey>) -> Result<DailyDay> {
        let now = self.clock.now();
        let read = &self.store.read;
        let today = Day::at(now);
        let days = read.daily_days(viewer, today).await?;
        let place = match days.binary_search_by_key(&day, |record| record.day) {
            Ok(place) => place,
            Err(place) if day == today => place,
            Err(_) => return Err(Error::NotFound("daily")),
        };
        let streak = streak(&days, today);

        let mut items = Vec::new();
        for game in games::all().map(|game| game.info()) {
            let Some(daily) = read.daily(game.id, day).await? else { continue };
            let id = LevelRef::Daily(DailyId { game: game.id.to_owned(), day: day.to_string() });
            let level = self.levels.describe(&self.access.view_level(&id, viewer).await?).await?;
            let sessions = match viewer {
                Some(player) => read.daily_sessions(player, daily.revision).await?,
                None => Vec::new(),
            };
            let background = Background { game, par: level.par, day, today, streak };
            let own = summary::result(&sessions, &background);
            items.push(Daily { game_name: game.name.to_owned(), level, own });
        }

        let first = place.saturating_sub(NEARBY_DAYS / 2);
        let nearby = &days[first.min(days.len().saturating_sub(NEARBY_DAYS))..];
        let mark = |&DayRecord { day, is_won }| DayMark {
            day: day.to_string(),
            name: day.name(),
            won: is_won,
        };
        let is_short = day == today && items.len() < self.recipes.len();
        Ok(DailyDay {
            day: day.to_string(),
            name: day.name(),
            seconds_left: (day == today).then(|| ((day.end() - now) / 1000) as u32),
            items,
            pending: is_short && self.is_making.load(Ordering::Relaxed),
            nearby: nearby.iter().take(NEARBY_DAYS).map(mark).collect(),
            streak,
        })
    }

    async fn make_if_missing(&self, recipe: &Recipe, day: Day) -> anyhow::Result<()> {
        if self.store.read.daily(recipe.game(), day).await?.is_none() {
            self.store
                .write
                .add_daily(recipe.make(day, &self.scheduler).await?, self.clock.now())
                .await?;
            tracing::info!(game = recipe.game(), %day, "made a daily");
        }
        Ok(())
    }
}
