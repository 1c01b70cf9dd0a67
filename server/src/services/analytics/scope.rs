//! Which attempts or sessions a report or an export is about.

use chrono::NaiveDate;
use rusqlite::types::Value;
use turnstone_shared::api::{Bots, Filter, LevelId};

use crate::platform::error::{Error, Result};

/// Conditions on the columns that `attempts`, `sessions` and `daily` have in common.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    conditions: Vec<&'static str>,
    values: Vec<Value>,
    bots: &'static [bool],
}

impl Scope {
    pub fn new(filter: &Filter, usual: Bots) -> Result<Self> {
        let bots: &[bool] = match filter.bots.unwrap_or(usual) {
            Bots::Exclude => &[false],
            Bots::Include => &[false, true],
            Bots::Only => &[true],
        };
        Ok(Self { bots, ..Self::default() }
            .and("day >= ?", filter.from.as_deref().map(day).transpose()?)
            .and("day <= ?", filter.to.as_deref().map(day).transpose()?)
            .and("revision = ?", filter.revision))
    }

    pub fn everything() -> Self {
        Self { bots: &[false, true], ..Self::default() }
    }

    #[must_use]
    pub fn on_level(self, level: Option<&LevelId>) -> Self {
        self.and("level = ?", level.map(LevelId::to_string))
    }

    #[must_use]
    pub fn in_game(self, game: Option<&str>) -> Self {
        self.and("game = ?", game.map(str::to_owned))
    }

    /// Narrows it to some revisions of a level.
    #[must_use]
    pub fn on_revisions(self, numbers: &[u32]) -> Self {
        match *numbers {
            // An index serves this in the order of time.
            [only] => self.and("revision = ?", Some(only)),
            _ => self.and("revision IN (SELECT value FROM json_each(?))", Some(list(numbers))),
        }
    }

    /// Narrows attempts to those on some revisions of a level, and those of any of its playtests.
    #[must_use]
    pub fn on_revisions_or_playtests(self, numbers: &[u32]) -> Self {
        let condition = "(revision IN (SELECT value FROM json_each(?)) OR EXISTS (
            SELECT 1 FROM sessions s WHERE s.session = attempts.session AND purpose = 'playtest'))";
        self.and(condition, Some(list(numbers)))
    }

    pub(super) fn is_everything(&self) -> bool {
        self.conditions.is_empty() && self.bots.len() == 2
    }

    /// Whether it has every attempt of each player that it has any of.
    pub(super) fn has_whole_players(&self) -> bool {
        self.conditions.is_empty()
    }

    /// The people's part and the bots' part. Each lies in one run of an index.
    pub(super) fn parts(&self) -> impl Iterator<Item = Self> {
        let part =
            |&is_bot: &bool| Self { bots: if is_bot { &[true] } else { &[false] }, ..self.clone() };
        self.bots.iter().map(part)
    }

    /// An SQL condition, with a `?` for each of [`Scope::values`].
    pub(super) fn sql(&self) -> String {
        let bots = match self.bots {
            [false] => "is_bot = 0",
            [true] => "is_bot = 1",
            _ => "TRUE",
        };
        [bots].iter().chain(&self.conditions).copied().collect::<Vec<_>>().join(" AND ")
    }

    pub(super) fn values(&self) -> impl rusqlite::Params {
        rusqlite::params_from_iter(&self.values)
    }

    /// For a statement with one more `?` after the condition.
    pub(super) fn values_and(&self, last: &str) -> impl rusqlite::Params {
        rusqlite::params_from_iter(
            self.values.iter().cloned().chain([Value::from(last.to_owned())]),
        )
    }

    fn and(mut self, condition: &'static str, value: Option<impl Into<Value>>) -> Self {
        if let Some(value) = value {
            self.conditions.push(condition);
            self.values.push(value.into());
        }
        self
    }
}

fn list(numbers: &[u32]) -> String {
    serde_json::json!(numbers).to_string()
}

fn day(text: &str) -> Result<String> {
    let day: NaiveDate = text
        .parse()
        .map_err(|_| Error::MalformedUrl("a day is written as 2026-01-31".to_owned()))?;
    Ok(day.to_string())
}
