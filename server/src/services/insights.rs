//! Reports on a level or a campaign, from the analytics and the levels themselves.

use std::sync::Arc;

use turnstone_shared::api::{Bots, Filter, Impact, LevelId, LevelReport, NoReturn, Stage, Turnout};
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::games;

use super::access::{Access, Analyst, StudiedLevel, VisibleLevel};
use super::analytics::{Analytics, Figures, Scope};
use super::catalog::Catalog;
use super::levels::Levels;
use crate::platform::error::{Error, Result};

pub struct Insights {
    access: Arc<Access>,
    analytics: Arc<Analytics>,
    catalog: Arc<Catalog>,
    levels: Arc<Levels>,
}

impl Insights {
    pub fn new(
        access: &Arc<Access>,
        analytics: &Arc<Analytics>,
        catalog: &Arc<Catalog>,
        levels: &Arc<Levels>,
    ) -> Self {
        Self {
            access: access.clone(),
            analytics: analytics.clone(),
            catalog: catalog.clone(),
            levels: levels.clone(),
        }
    }

    pub async fn report(&self, level: &StudiedLevel, filter: Filter) -> Result<LevelReport> {
        let (scope, revision) = self.one_revision(level, filter).await?;
        let Figures { revisions, outcomes, matchups, detail } =
            self.analytics.figures(level.id().clone(), scope).await?;
        // Only a revision that is in the analytics is sure not to be a private draft.
        let summary = match revision.filter(|number| revisions.contains(number)) {
            Some(number) => self.levels.played_revision(level, number).await?.summary(),
            None => {
                let reference = level.id().as_str().into();
                let visible = self.access.view_level(&reference, Some(level.viewer())).await?;
                self.levels.describe(&visible).await?
            }
        };
        Ok(LevelReport {
            game: summary.game,
            name: summary.name,
            revisions,
            picture: summary.picture,
            par: summary.par,
            difficulty: summary.difficulty,
            outcomes,
            matchups,
            detail,
        })
    }

    pub async fn turnout(&self, level: &VisibleLevel) -> Result<Turnout> {
        let summary = self.levels.describe(level).await?;
        let filter = Filter { revision: Some(summary.revision), ..Filter::default() };
        let scope = Scope::new(&filter, Bots::Exclude)?;
        let Stage { players, winners, outcomes, .. } =
            self.analytics.stage(level.id().clone(), summary.name, scope).await?;
        Ok(Turnout { players, winners, attempts: outcomes.attempts, wins: outcomes.won })
    }

    pub async fn points_of_no_return(
        &self,
        level: &StudiedLevel,
        filter: Filter,
    ) -> Result<NoReturn> {
        let (scope, revision) = self.one_revision(level, filter).await?;
        revision.ok_or(Error::NotFound("level that has been played"))?;
        self.analytics.points_of_no_return(scope.on_level(Some(level.id()))).await
    }

    /// What a draft would make of the attempts on its level.
    pub async fn impact(
        &self,
        level: &StudiedLevel,
        draft: Arc<dyn AnyLevel>,
        filter: Filter,
    ) -> Result<Impact> {
        let (scope, _) = self.one_revision(level, filter).await?;
        self.analytics.impact(scope.on_level(Some(level.id())), draft).await
    }

    /// A stage for each level of a game's campaign.
    pub async fn funnel(&self, _: &Analyst, game: &str, filter: &Filter) -> Result<Vec<Stage>> {
        games::find(game).ok_or(Error::NotFound("game"))?;
        let revisions = self.catalog.levels().iter().map(|level| &level.revision.record);
        let levels: Vec<(LevelId, String)> = (revisions.filter(|revision| revision.game == game))
            .map(|revision| (revision.level.clone(), revision.name.clone()))
            .collect();
        self.analytics.funnel(levels, Scope::new(filter, Bots::Exclude)?).await
    }

    pub async fn most_played(&self, _: &Analyst, filter: &Filter) -> Result<Vec<Stage>> {
        let scope = Scope::new(filter, Bots::Exclude)?;
        let levels = self.analytics.most_played(scope.clone()).await?;
        self.analytics.funnel(levels, scope).await
    }

    /// Cells, turns and solutions mean something only on one board. Unless the filter names a
    /// revision, it is the one that players get, or else the latest that was played.
    async fn one_revision(
        &self,
        level: &StudiedLevel,
        filter: Filter,
    ) -> Result<(Scope, Option<u32>)> {
        let revision = match (filter.revision, level.listed()) {
            (Some(named), _) => Some(named),
            (None, Some(listed)) => Some(self.levels.describe(&listed).await?.revision),
            (None, None) => self.analytics.revisions(level.id().clone()).await?.pop(),
        };
        Ok((Scope::new(&Filter { revision, ..filter }, Bots::Exclude)?, revision))
    }
}
