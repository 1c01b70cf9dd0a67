//! Every level, shipped or authored: who may see it, and what its name stands for.
//!
//! A reference to a level is one of three things. Its id names the published revision, or for the
//! author of an unpublished level the draft. The id with `@draft` always names the draft. The code
//! of a playtest link names the revision that the link froze. A daily's id names nothing until its
//! day has come.

mod checked;
mod collections;
mod drafts;
mod playtests;
mod proof;
mod publishing;

use std::sync::Arc;

use anyhow::Context;
use turnstone_shared::api::{DRAFT_SUFFIX, Json, LevelSummary, Purpose, split_daily_id};
use turnstone_shared::erased::{AnyGame, AnyLevel};
use turnstone_shared::games;

use self::checked::Checked;
use crate::catalog::{self, Catalog, Listed, Revision};
use crate::clock::Clock;
use crate::day::Day;
use crate::error::{Error, Result};
use crate::store::{
    Authorship, DailyRecord, DraftRecord, PlayerKey, RevisionKey, RevisionRecord, Store,
};
use crate::workers::{self, Workers};

const WORK_QUEUE: usize = 256;

/// Also the answer about another's draft, of which a stranger must not learn.
const NO_LEVEL: Error = Error::NotFound("level");

pub struct Library {
    store: Store,
    catalog: Arc<Catalog>,
    /// For reading level files and replaying proofs.
    workers: Workers,
    clock: Clock,
}

/// What a new session is opened on.
pub struct Playable {
    pub revision: Arc<Revision>,
    pub purpose: Purpose,
    pub daily: Option<DailyRecord>,
}

/// What a reference stands for.
enum Found<'a> {
    Shipped(&'a Listed),
    Published(RevisionKey),
    Playtest(RevisionKey),
    Draft(DraftRecord),
    Daily(DailyRecord),
}

impl Library {
    pub fn new(store: Store, catalog: Arc<Catalog>, clock: Clock) -> Self {
        Self { store, catalog, workers: Workers::new(workers::cores(), WORK_QUEUE), clock }
    }

    /// Playing a draft freezes it, so that later edits leave the session alone.
    pub async fn playable(&self, reference: &str, player: PlayerKey) -> Result<Playable> {
        let (revision, purpose) = match self.find(reference, Some(player)).await? {
            Found::Shipped(listed) => (Arc::clone(&listed.revision), Purpose::Play),
            Found::Published(key) => (self.load(key).await?, Purpose::Play),
            Found::Playtest(key) => (self.load(key).await?, Purpose::Playtest),
            Found::Draft(draft) => (self.freeze(draft).await?, Purpose::Test),
            Found::Daily(daily) => {
                let revision = self.load(daily.revision).await?;
                return Ok(Playable { revision, purpose: Purpose::Daily, daily: Some(daily) });
            }
        };
        Ok(Playable { revision, purpose, daily: None })
    }

    /// The reference by which a session was opened. A link that has been closed since gives way to
    /// the level's id.
    pub async fn reference(&self, played: &RevisionRecord, purpose: Purpose) -> Result<String> {
        let link = match purpose {
            Purpose::Play | Purpose::Fork | Purpose::Daily => None,
            Purpose::Test => return Ok(format!("{}{DRAFT_SUFFIX}", played.level)),
            Purpose::Playtest => self.playtest_of(played).await?,
        };
        Ok(link.map_or_else(|| played.level.clone(), |link| link.code))
    }

    /// The summary's `id` is the reference itself, so that it opens what was described.
    pub async fn describe(
        &self,
        reference: &str,
        viewer: Option<PlayerKey>,
    ) -> Result<LevelSummary> {
        let found = self.find(reference, viewer).await?;
        let daily = if let Found::Daily(daily) = &found { Some(daily.clone()) } else { None };
        let (id, name, number, par, difficulty, level) = match found {
            Found::Shipped(listed) => return Ok(listed.summary.clone()),
            Found::Published(key)
            | Found::Playtest(key)
            | Found::Daily(DailyRecord { revision: key, .. }) => {
                let revision = self.load(key).await?;
                let RevisionRecord { level, name, number, par, difficulty, .. } =
                    revision.record.clone();
                (level, name, number, par, difficulty, Arc::clone(&revision.level))
            }
            Found::Draft(draft) => {
                let id = draft.level.clone();
                let Checked { name, level, .. } = self.check(draft).await?;
                (id, name, 0, None, None, level)
            }
        };
        Ok(LevelSummary {
            id: reference.to_owned(),
            game: level.game().id.to_owned(),
            name,
            revision: number,
            chapter: None,
            par,
            difficulty,
            teaches: Vec::new(),
            picture: match &daily {
                Some(daily) => catalog::opening(&*level, &daily.seed),
                None => catalog::picture(&*level),
            },
            secret: daily.is_some_and(|daily| self.is_running(&daily))
                || catalog::is_secret(&*level),
            credit: self.store.read.credit(&id, viewer).await?,
        })
    }

    /// A level's id and its normalised file. A secret one is for its author alone.
    pub async fn file(&self, reference: &str, viewer: Option<PlayerKey>) -> Result<(String, Json)> {
        let revision = match self.find(reference, viewer).await? {
            Found::Shipped(listed) => Arc::clone(&listed.revision),
            Found::Published(key) | Found::Playtest(key) => self.load(key).await?,
            Found::Daily(daily) if self.is_running(&daily) => return Err(Error::DailyRunning),
            Found::Daily(daily) => self.load(daily.revision).await?,
            Found::Draft(draft) => return Ok((draft.level.clone(), self.check(draft).await?.file)),
        };
        let id = &revision.record.level;
        if catalog::is_secret(&*revision.level) && !self.is_author(id, viewer).await? {
            return Err(Error::SecretLevel);
        }
        Ok((id.clone(), revision.record.file.clone()))
    }

    /// Whether the caller may see it is for them to check.
    pub async fn numbered_revision(&self, id: &str, number: u32) -> Result<Arc<Revision>> {
        self.load(self.store.read.revision_key(id, number).await?.ok_or(NO_LEVEL)?).await
    }

    pub async fn checked_draft(&self, id: &str, author: PlayerKey) -> Result<Arc<dyn AnyLevel>> {
        Ok(self.check(self.own_draft(id, author).await?).await?.level)
    }

    /// Whether everyone can see the level: it is shipped, or published and not hidden.
    pub async fn is_public(&self, id: &str) -> Result<bool> {
        let is_listed = |authorship: Authorship| authorship.listed.is_some();
        Ok(self.catalog.level(id).is_ok()
            || self.store.read.authorship(id).await?.is_some_and(is_listed))
    }

    /// Whether it is public, or a daily whose day has come.
    pub async fn is_open_to_all(&self, id: &str) -> Result<bool> {
        Ok(self.is_public(id).await? || self.daily(id).await?.is_some())
    }

    /// The daily with this id, if its day has come.
    pub async fn daily(&self, id: &str) -> Result<Option<DailyRecord>> {
        let named = split_daily_id(id).and_then(|(game, day)| Some((game, day.parse().ok()?)));
        match named.filter(|&(_, day)| day <= Day::at(self.clock.now())) {
            Some((game, day)) => Ok(self.store.read.daily(game, day).await?),
            None => Ok(None),
        }
    }

    pub fn is_running(&self, daily: &DailyRecord) -> bool {
        self.clock.now() < daily.day.end()
    }

    pub async fn is_author(&self, id: &str, viewer: Option<PlayerKey>) -> Result<bool> {
        let author = self.store.read.authorship(id).await?.and_then(|level| level.author);
        Ok(author.is_some() && author == viewer)
    }

    /// Anyone else gets 403 for a level that they can see, and 404 for one that they cannot.
    pub async fn require_author(&self, id: &str, player: PlayerKey) -> Result<()> {
        if self.is_author(id, Some(player)).await? {
            return Ok(());
        }
        Err(if self.is_public(id).await? { Error::NotYours("level") } else { NO_LEVEL })
    }

    /// Refuses all but the community's published levels.
    pub async fn require_listed(&self, id: &str) -> Result<()> {
        let listed = self.store.read.authorship(id).await?.and_then(|level| level.listed);
        listed.map(drop).ok_or(Error::NotFound("community level"))
    }

    async fn find(&self, reference: &str, viewer: Option<PlayerKey>) -> Result<Found<'_>> {
        if let Ok(listed) = self.catalog.level(reference) {
            return Ok(Found::Shipped(listed));
        }
        if let Some(daily) = self.daily(reference).await? {
            return Ok(Found::Daily(daily));
        }
        let id = reference.strip_suffix(DRAFT_SUFFIX).unwrap_or(reference);
        let read = &self.store.read;
        let found = match read.authorship(id).await? {
            Some(Authorship { listed: Some(key), .. }) if id == reference => {
                Some(Found::Published(key))
            }
            Some(Authorship { author, .. }) if author.is_some() && author == viewer => {
                read.draft(id).await?.map(Found::Draft)
            }
            Some(_) => None,
            None => (read.playtest(reference).await?)
                .and_then(|link| link.is_open.then_some(Found::Playtest(link.revision))),
        };
        found.ok_or(NO_LEVEL)
    }

    /// Loads a revision under the present rules.
    async fn load(&self, key: RevisionKey) -> Result<Arc<Revision>> {
        let record = self.store.read.revision(key).await?;
        let rules_version = stored_game(&record.game)?.info().rules_version;
        self.workers.run(move || Ok(Arc::new(Revision::load(record, rules_version)?))).await
    }

    async fn own_draft(&self, id: &str, player: PlayerKey) -> Result<DraftRecord> {
        self.require_author(id, player).await?;
        self.store.read.draft(id).await?.ok_or(NO_LEVEL)
    }

    async fn check(&self, draft: DraftRecord) -> Result<Checked> {
        let game = stored_game(&draft.game)?;
        self.workers.run(move || Checked::read(game, &draft.text)).await
    }

    async fn freeze(&self, draft: DraftRecord) -> Result<Arc<Revision>> {
        let id = draft.level.clone();
        let checked = self.check(draft).await?;
        let record = self.store.write.freeze(checked.revision(id), self.clock.now()).await?;
        Ok(Arc::new(Revision::new(record.ok_or(NO_LEVEL)?, checked.level)))
    }
}

fn stored_game(id: &str) -> Result<&'static dyn AnyGame> {
    Ok(games::find(id).with_context(|| format!("a stored level is for the unknown game `{id}`"))?)
}
