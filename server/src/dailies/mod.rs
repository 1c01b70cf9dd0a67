//! The dailies: making them ahead of time, and showing a day's.
//!
//! A daily is an ordinary level and its sessions are ordinary sessions. The library keeps it out of
//! reach before its day, and the sessions keep its secrets until that day ends.

mod making;
mod results;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use turnstone_shared::api::{Daily, DailyDay, DayMark, Streak, daily_id};
use turnstone_shared::games;

use self::making::Recipe;
pub use self::results::ranked_wins;
use crate::clock::{Clock, millis};
use crate::day::Day;
use crate::error::{Error, Result};
use crate::library::Library;
use crate::shipped::Campaign;
use crate::store::{PlayerKey, Store};

/// How soon a failure is tried again, and a machine that slept through midnight catches up.
const CHECK_INTERVAL: i64 = millis(Duration::from_mins(5));
const NEARBY_DAYS: usize = 7;

pub struct Dailies {
    store: Store,
    library: Arc<Library>,
    recipes: Vec<Recipe>,
    clock: Clock,
    /// Whether one that is missing is on its way.
    is_kept: AtomicBool,
}

impl Dailies {
    pub fn new(store: Store, library: Arc<Library>, campaigns: &[Campaign], clock: Clock) -> Self {
        let recipes = campaigns.iter().filter_map(Recipe::of).collect();
        Self { store, library, recipes, clock, is_kept: AtomicBool::new(false) }
    }

    pub async fn keep_for_ever(&self) {
        self.is_kept.store(true, Ordering::Relaxed);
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
        let (today, mut outcome) = (self.today(), self.release().await);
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
        let (now, read) = (self.clock.now(), &self.store.read);
        let today = Day::at(now);
        let days = read.daily_days(viewer, today).await?;
        let place = match days.binary_search_by_key(&day, |&(day, _)| day) {
            Ok(place) => place,
            Err(place) if day == today => place,
            Err(_) => return Err(Error::NotFound("daily")),
        };
        let streak = streak(&days, today);

        let mut items = Vec::new();
        for game in games::all().map(|game| game.info()) {
            let Some(daily) = read.daily(game.id, day).await? else { continue };
            let id = daily_id(game.id, &day.to_string());
            let level = self.library.describe(&id, viewer).await?;
            let runs = match viewer {
                Some(_) => read.daily_runs(daily.revision, viewer).await?,
                None => Vec::new(),
            };
            let occasion = results::Occasion { game, par: level.par, day, today, streak };
            let own = results::result(&runs, &occasion);
            items.push(Daily { game_name: game.name.to_owned(), level, own });
        }

        let first = place.saturating_sub(NEARBY_DAYS / 2);
        let nearby = &days[first.min(days.len().saturating_sub(NEARBY_DAYS))..];
        let mark =
            |&(day, won): &(Day, bool)| DayMark { day: day.to_string(), name: day.name(), won };
        let is_short = day == today && items.len() < self.recipes.len();
        Ok(DailyDay {
            day: day.to_string(),
            name: day.name(),
            seconds_left: (day == today).then(|| ((day.end() - now) / 1000) as u32),
            items,
            pending: is_short && self.is_kept.load(Ordering::Relaxed),
            nearby: nearby.iter().take(NEARBY_DAYS).map(mark).collect(),
            streak,
        })
    }

    async fn make_if_missing(&self, recipe: &Recipe, day: Day) -> anyhow::Result<()> {
        if self.store.read.daily(recipe.game(), day).await?.is_none() {
            self.store.write.add_daily(recipe.make(day).await?, self.clock.now()).await?;
            tracing::info!(game = recipe.game(), %day, "made a daily");
        }
        Ok(())
    }
}

/// A day without dailies breaks no streak, and neither does today before it is over.
fn streak(days: &[(Day, bool)], today: Day) -> Streak {
    days.iter().filter(|&&(day, won)| won || day < today).fold(Streak::default(), |so_far, day| {
        let current = if day.1 { so_far.current + 1 } else { 0 };
        Streak { current, longest: so_far.longest.max(current) }
    })
}
