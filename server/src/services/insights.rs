//! Reports on a level, a campaign or a pack, from the analytics and the levels themselves.

use std::cmp::Reverse;
use std::sync::Arc;

use turnstone_shared::api::{
    Bots, ComparedRevision, Filter, Impact, LevelId, LevelReport, NoReturn, PositionReport,
    PositionRequest, RevisionComparison, Stage, Turnout,
};
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::games;

use super::access::{Access, Analyst, OwnedCollection, StudiedLevel, VisibleLevel};
use super::analytics::{Analytics, Figures, PlayerResults, Scope, StageLevel};
use super::catalog::Catalog;
use super::community::Community;
use super::levels::Levels;
use crate::platform::error::{Error, Result};
use crate::store::{CollectionRecord, Reader, Store};

pub struct Insights {
    read: Reader,
    access: Arc<Access>,
    analytics: Arc<Analytics>,
    catalog: Arc<Catalog>,
    community: Arc<Community>,
    levels: Arc<Levels>,
}

impl Insights {
    pub fn new(
        store: &Store,
        access: &Arc<Access>,
        analytics: &Arc<Analytics>,
        catalog: &Arc<Catalog>,
        community: &Arc<Community>,
        levels: &Arc<Levels>,
    ) -> Self {
        Self {
            read: store.read.clone(),
            access: access.clone(),
            analytics: analytics.clone(),
            catalog: catalog.clone(),
            community: community.clone(),
            levels: levels.clone(),
        }
    }

    pub async fn report(&self, level: &StudiedLevel, filter: Filter) -> Result<LevelReport> {
        let studied = self.studied_revisions(level, &filter).await?;
        let scope = any_revision(&filter)?.on_revisions(&studied);
        let Figures { revisions, outcomes, matchups, detail } =
            self.analytics.figures(level.id().clone(), scope).await?;
        // Only a revision that is in the analytics is sure not to be a private draft.
        let summary = match studied.first().filter(|number| revisions.contains(number)) {
            Some(&number) => self.levels.played_revision(level, number).await?.summary(),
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
        let filter = Filter::default();
        let level = self.stage_level(level.id().clone(), String::new(), &filter).await?;
        let Stage { players, winners, outcomes, .. } =
            self.analytics.stage(level, any_revision(&filter)?).await?;
        Ok(Turnout { players, winners, attempts: outcomes.attempts, wins: outcomes.won })
    }

    pub async fn points_of_no_return(
        &self,
        level: &StudiedLevel,
        filter: Filter,
    ) -> Result<NoReturn> {
        let studied = self.studied_revisions(level, &filter).await?;
        let scope = any_revision(&filter)?.on_revisions(&studied);
        studied.first().ok_or(Error::NotFound("level that has been played"))?;
        self.analytics.points_of_no_return(scope.on_level(Some(level.id()))).await
    }

    pub async fn explore(
        &self,
        level: &StudiedLevel,
        filter: Filter,
        request: PositionRequest,
    ) -> Result<PositionReport> {
        let studied = self.studied_revisions(level, &filter).await?;
        let scope = any_revision(&filter)?.on_level(Some(level.id())).on_revisions(&studied);
        self.analytics.explore(level.id().clone(), scope, request).await
    }

    pub async fn compare(
        &self,
        level: &StudiedLevel,
        [first, second]: [u32; 2],
        filter: &Filter,
    ) -> Result<RevisionComparison> {
        if first == second {
            return Err(Error::MalformedUrl("`first` and `second` are the same".to_owned()));
        }
        // One that is not in the analytics may be a private draft.
        let played = self.analytics.revisions(level.id().clone()).await?;
        if !played.contains(&first) || !played.contains(&second) {
            return Err(Error::NotFound("revision that has been played"));
        }
        let (game, first, before) = self.compared_revision(level, first, filter).await?;
        let (_, second, after) = self.compared_revision(level, second, filter).await?;
        let measures = before.compare(&after);
        Ok(RevisionComparison {
            game,
            first,
            second,
            players_of_both: before.players_also_in(&after),
            verdict: measures[0].verdict,
            measures,
        })
    }

    /// With its game, and its players' results. It must have been played.
    async fn compared_revision(
        &self,
        level: &StudiedLevel,
        revision: u32,
        filter: &Filter,
    ) -> Result<(String, ComparedRevision, PlayerResults)> {
        let summary = self.levels.played_revision(level, revision).await?.summary();
        let scope = any_revision(filter)?.on_level(Some(level.id())).on_revisions(&[revision]);
        let results = self.analytics.player_results(scope).await?;
        let compared = ComparedRevision {
            revision,
            name: summary.name,
            picture: summary.picture,
            par: summary.par,
            difficulty: summary.difficulty,
            attempts: results.attempts(),
            players: results.players(),
        };
        Ok((summary.game, compared, results))
    }

    /// What a draft would make of the attempts on its level. Unless the filter names a revision,
    /// those of every playtest are among them.
    pub async fn impact(
        &self,
        level: &StudiedLevel,
        draft: Arc<dyn AnyLevel>,
        filter: Filter,
    ) -> Result<Impact> {
        let studied = self.studied_revisions(level, &filter).await?;
        let scope = any_revision(&filter)?.on_level(Some(level.id()));
        let scope = match filter.revision {
            Some(_) => scope.on_revisions(&studied),
            None => scope.on_revisions_or_playtests(&studied),
        };
        self.analytics.impact(scope, draft).await
    }

    /// A stage for each level of a game's campaign.
    pub async fn funnel(&self, _: &Analyst, game: &str, filter: &Filter) -> Result<Vec<Stage>> {
        games::find(game).ok_or(Error::NotFound("game"))?;
        let revisions = self.catalog.levels().iter().map(|level| &level.revision.record);
        let levels = (revisions.filter(|revision| revision.game == game))
            .map(|revision| (revision.level.clone(), revision.name.clone()))
            .collect();
        self.stages(levels, filter).await
    }

    /// A stage for each of a pack's levels that its owner can see.
    pub async fn pack_funnel(&self, pack: &OwnedCollection, filter: &Filter) -> Result<Vec<Stage>> {
        let CollectionRecord { owner, levels: ids, .. } = pack.record();
        let drafts = self.levels.drafts_among(owner.key, ids).await?;
        let listed = self.community.listed_among(ids, None).await?;
        let named = |id: &LevelId| {
            let draft = drafts.iter().find(|draft| draft.id == *id).map(|draft| &draft.name);
            let public = listed.iter().find(|level| level.id.level().as_ref() == Some(id));
            Some((id.clone(), draft.or(public.map(|level| &level.name))?.clone()))
        };
        self.stages(ids.iter().filter_map(named).collect(), filter).await
    }

    pub async fn most_played(&self, _: &Analyst, filter: &Filter) -> Result<Vec<Stage>> {
        let levels = self.analytics.most_played(Scope::new(filter, Bots::Exclude)?).await?;
        let mut stages = self.stages(levels, filter).await?;
        stages.sort_by_key(|stage| Reverse(stage.outcomes.attempts));
        Ok(stages)
    }

    /// For levels that are given by id and name.
    async fn stages(&self, levels: Vec<(LevelId, String)>, filter: &Filter) -> Result<Vec<Stage>> {
        let mut staged = Vec::new();
        for (id, name) in levels {
            staged.push(self.stage_level(id, name, filter).await?);
        }
        self.analytics.funnel(staged, any_revision(filter)?).await
    }

    async fn stage_level(&self, id: LevelId, name: String, filter: &Filter) -> Result<StageLevel> {
        Ok(StageLevel { revisions: self.named_or_present(&id, filter).await?, id, name })
    }

    /// Cells, turns and solutions mean something only on one board. So these are the revision that
    /// the filter names, or else the present ones, or else the latest that was played.
    async fn studied_revisions(&self, level: &StudiedLevel, filter: &Filter) -> Result<Vec<u32>> {
        let mut numbers = self.named_or_present(level.id(), filter).await?;
        if numbers.is_empty() {
            numbers.extend(self.analytics.revisions(level.id().clone()).await?.pop());
        }
        Ok(numbers)
    }

    async fn named_or_present(&self, level: &LevelId, filter: &Filter) -> Result<Vec<u32>> {
        match filter.revision {
            Some(named) => Ok(vec![named]),
            None => Ok(self.read.present_revisions(level).await?),
        }
    }
}

/// The rest of a filter, whose revision is settled for each level.
fn any_revision(filter: &Filter) -> Result<Scope> {
    Scope::new(&Filter { revision: None, ..filter.clone() }, Bots::Exclude)
}
