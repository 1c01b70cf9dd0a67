//! Loading levels of every kind, and their life from draft to publication.

mod checked;
mod drafts;
mod history;
mod pack_files;
mod playtests;
mod proving;
mod publishing;
mod ratings;
mod solving;

use std::sync::Arc;

use anyhow::Context;
use tokio::sync::Mutex;
use turnstone_shared::api::{
    About, Credit, LevelId, LevelRef, LevelSummary, Player, Purpose, Visibility,
};
use turnstone_shared::core::game::GameInfo;
use turnstone_shared::core::json::Json;
use turnstone_shared::engine::erased::{AnyGame, AnyLevel};
use turnstone_shared::engine::level_file::indent;
use turnstone_shared::games;

use self::checked::{Checked, DraftCache};
pub use self::pack_files::{PackFiles, check_pack};
use super::access::{NO_LEVEL, OwnedLevel, StudiedLevel, Version, VisibleLevel};
use super::catalog::{self, Catalog, LevelCache, Revision};
use crate::platform::clock::Clock;
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{Priority, Scheduler, Work};
use crate::store::{
    CreditRecord, DailyRecord, DraftRecord, RevisionKey, RevisionRecord, SessionSetup, Store,
    Tenure,
};

pub struct Levels {
    store: Store,
    catalog: Arc<Catalog>,
    revisions: Arc<LevelCache>,
    drafts: Arc<DraftCache>,
    scheduler: Scheduler,
    clock: Clock,
    /// Held while levels are rated in the background, so that none is rated twice.
    rating: Mutex<()>,
}

/// What a new session is opened on.
pub struct Playable {
    pub revision: Arc<Revision>,
    pub purpose: Purpose,
    pub daily: Option<DailyRecord>,
}

/// A version of a level, loaded.
enum Content {
    Revision(Arc<Revision>),
    Draft(Checked),
}

impl Levels {
    /// Revisions and drafts each get half of `cache_bytes`.
    pub fn new(
        store: &Store,
        catalog: &Arc<Catalog>,
        scheduler: &Scheduler,
        cache_bytes: usize,
        clock: &Clock,
    ) -> Self {
        Self {
            store: store.clone(),
            catalog: catalog.clone(),
            revisions: LevelCache::new(cache_bytes / 2).into(),
            drafts: DraftCache::new(cache_bytes / 2).into(),
            scheduler: scheduler.clone(),
            clock: clock.clone(),
            rating: Mutex::default(),
        }
    }

    pub(super) fn cache(&self) -> &Arc<LevelCache> {
        &self.revisions
    }

    /// The level of a session, under the rules that it is played by.
    pub(super) async fn of_session(&self, setup: &SessionSetup) -> Result<Arc<Revision>> {
        match self.catalog.current(setup.revision, setup.rules_version) {
            Some(revision) => Ok(revision),
            None => {
                self.read(self.store.read.revision(setup.revision).await?, setup.rules_version)
                    .await
            }
        }
    }

    /// Playing a draft freezes it, so that later edits leave the session alone.
    pub async fn playable(&self, level: &VisibleLevel) -> Result<Playable> {
        let revision = match self.content(level).await? {
            Content::Revision(revision) => revision,
            Content::Draft(checked) => {
                self.freeze(level.id(), checked, Tenure::Provisional).await?
            }
        };
        let (purpose, daily) = match level.version() {
            Version::Shipped | Version::Published(_) => (Purpose::Play, None),
            Version::Playtest(_) | Version::Withheld(_) => (Purpose::Playtest, None),
            Version::Draft => (Purpose::Test, None),
            Version::Daily(daily) => (Purpose::Daily, Some(daily.clone())),
            // Only training itself opens a rated try.
            Version::Puzzle(_) => (Purpose::Review, None),
        };
        Ok(Playable { revision, purpose, daily })
    }

    /// The reference by which a session was opened. A link that has been closed since gives way to
    /// the level's id.
    pub(super) async fn reference(
        &self,
        played: &RevisionRecord,
        purpose: Purpose,
    ) -> Result<LevelRef> {
        let link = match purpose {
            Purpose::Play
            | Purpose::Fork
            | Purpose::Daily
            | Purpose::Training
            | Purpose::Review => None,
            Purpose::Test => return Ok(LevelRef::Draft(played.level.clone())),
            Purpose::Playtest => self.playtest_of(played).await?,
        };
        Ok(link.map_or_else(|| played.level.clone().into(), |link| LevelRef::Playtest(link.code)))
    }

    /// The summary's `id` is the reference that was asked for, so that it opens what was described.
    pub async fn describe(&self, level: &VisibleLevel) -> Result<LevelSummary> {
        let summary = match (level.version(), self.content(level).await?) {
            (Version::Shipped, _) => return Ok(self.catalog.level(level.id())?.summary.clone()),
            (Version::Daily(daily), Content::Revision(revision)) => {
                revision.summary_on_seed(&daily.seed)
            }
            (_, Content::Revision(revision)) => revision.summary(),
            (_, Content::Draft(checked)) => checked.summary(level.id()),
        };
        let authored = self.store.read.credit(level.id(), level.viewer()).await?;
        let About { description, tags } =
            authored.as_ref().map(|record| record.about.clone().into()).unwrap_or_default();
        Ok(LevelSummary {
            id: level.reference().clone(),
            description,
            tags,
            secret: summary.secret || level.is_running_daily() || level.is_at_stake(),
            credit: authored.map(credit),
            ..summary
        })
    }

    /// As [`Levels::describe`], with a picture that is small enough for a list.
    pub async fn describe_in_list(&self, level: &VisibleLevel) -> Result<LevelSummary> {
        let loaded = match self.content(level).await? {
            Content::Revision(revision) => Arc::clone(&revision.level),
            Content::Draft(checked) => checked.level,
        };
        let draw = move |_: &mut Work| Ok(catalog::listed_picture(&*loaded));
        let picture = self.scheduler.run(Priority::Interactive, draw).await?;
        Ok(LevelSummary { picture, ..self.describe(level).await? })
    }

    /// The level's file, in its normal form.
    pub async fn file(&self, level: &VisibleLevel) -> Result<Json> {
        Ok(self.file_and_game(level).await?.0)
    }

    /// A level's file as it is downloaded.
    pub async fn lay_out(&self, file: Json) -> Result<String> {
        self.scheduler.run(Priority::Interactive, move |_| Ok(indent(file.get()))).await
    }

    async fn file_and_game(&self, level: &VisibleLevel) -> Result<(Json, GameInfo)> {
        let (file, loaded) = match self.content(level).await? {
            Content::Revision(revision) => (revision.record.file.clone(), revision.level.clone()),
            Content::Draft(checked) => (checked.file, checked.level),
        };
        level.require_file(catalog::holds_secret(&*loaded))?;
        Ok((file, loaded.game()))
    }

    /// The caller must know from the analytics that it was played, or it could be a private draft.
    pub(super) async fn played_revision(
        &self,
        level: &StudiedLevel,
        number: u32,
    ) -> Result<Arc<Revision>> {
        self.load(self.store.read.revision_key(level.id(), number).await?.ok_or(NO_LEVEL)?).await
    }

    /// Any revision of a shipped puzzle, under the rules that it was shipped with.
    pub(super) async fn shipped_puzzle(
        &self,
        level: &VisibleLevel,
        number: u32,
    ) -> Result<Arc<Revision>> {
        let shipped = self.catalog.level(level.id()).map(|level| &level.revision);
        let current = shipped.ok().filter(|revision| revision.level.contest().is_none());
        let current = current.ok_or(Error::NotFound("puzzle in a campaign"))?;
        if current.record.number == number {
            return Ok(Arc::clone(current));
        }
        let key = self.store.read.revision_key(level.id(), number).await?;
        let key = key.ok_or(Error::NotFound("revision"))?;
        let rules_version = self.store.read.rules_version(key).await?;
        self.read(self.store.read.revision(key).await?, rules_version).await
    }

    pub async fn checked_draft(&self, level: &OwnedLevel) -> Result<Arc<dyn AnyLevel>> {
        Ok(self.check(self.draft_record(level.id()).await?).await?.level)
    }

    async fn content(&self, level: &VisibleLevel) -> Result<Content> {
        let id = level.id();
        Ok(match level.version() {
            Version::Shipped => Content::Revision(self.catalog.level(id)?.revision.clone()),
            Version::Published(key)
            | Version::Playtest(key)
            | Version::Withheld(key)
            | Version::Puzzle(key) => Content::Revision(self.load(*key).await?),
            Version::Daily(daily) => Content::Revision(self.load(daily.revision).await?),
            Version::Draft => Content::Draft(self.check(self.draft_record(id).await?).await?),
        })
    }

    /// Loads a revision under the present rules.
    pub(super) async fn load(&self, key: RevisionKey) -> Result<Arc<Revision>> {
        let record = self.store.read.revision(key).await?;
        let rules_version = stored_game(&record.game)?.info().rules_version;
        self.read(record, rules_version).await
    }

    /// Whoever opens a level is about to move in it.
    async fn read(&self, record: RevisionRecord, rules_version: u32) -> Result<Arc<Revision>> {
        let cache = Arc::clone(&self.revisions);
        let load = move |_: &mut Work| Ok(Arc::new(cache.load(record, rules_version)?));
        self.scheduler.run(Priority::Turn, load).await
    }

    async fn with_drafts<T: Send + 'static>(
        &self,
        job: impl FnOnce(&DraftCache) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let cache = Arc::clone(&self.drafts);
        self.scheduler.run(Priority::Interactive, move |_| job(&cache)).await
    }

    async fn draft_record(&self, id: &LevelId) -> Result<DraftRecord> {
        self.store.read.draft(id).await?.ok_or(NO_LEVEL)
    }

    async fn check(&self, draft: DraftRecord) -> Result<Checked> {
        let game = stored_game(&draft.game)?;
        self.with_drafts(move |cache| cache.check(game, &draft.text)).await
    }

    async fn freeze(
        &self,
        id: &LevelId,
        checked: Checked,
        tenure: Tenure,
    ) -> Result<Arc<Revision>> {
        let record =
            self.store.write.freeze(checked.revision(id), tenure, self.clock.now()).await?;
        Ok(Arc::new(Revision::new(record.ok_or(NO_LEVEL)?, checked.level)))
    }
}

pub(super) fn credit(record: CreditRecord) -> Credit {
    let visibility = match record {
        CreditRecord { is_withheld: true, .. } => Visibility::Hidden,
        CreditRecord { is_published: true, .. } => Visibility::Published,
        _ => Visibility::Unpublished,
    };
    Credit {
        author: Player { id: record.author_id, name: record.author_name },
        claimed_author: record.claimed_author,
        published_at: record.published_at,
        likes: record.likes,
        liked: record.liked,
        plays: record.plays,
        visibility,
    }
}

fn stored_game(id: &str) -> Result<&'static dyn AnyGame> {
    Ok(games::find(id).with_context(|| format!("a stored level is for the unknown game `{id}`"))?)
}
