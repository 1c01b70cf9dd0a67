//! The cards that links unfurl into, in chat programs.
//!
//! Nothing here takes a viewer. A card is what a stranger may know, whoever asks for it.

mod link;
mod posters;
mod words;

use std::sync::Arc;

use anyhow::Context;
use sha2::{Digest, Sha256};
use turnstone_shared::api::{About, CollectionId, DailyId, LevelId, Picture, SessionId};
use turnstone_shared::core::game::GameInfo;
use turnstone_shared::games;

pub use self::link::Link;
pub use self::posters::{HEIGHT as POSTER_HEIGHT, WIDTH as POSTER_WIDTH};
use super::access::{Access, NO_LEVEL, Version, VisibleLevel};
use super::catalog::{self, Catalog, Revision};
use super::community::Community;
use super::levels::Levels;
use crate::platform::clock::Clock;
use crate::platform::config::{CacheBudgets, Config};
use crate::platform::day::Day;
use crate::platform::error::{Error, Result};
use crate::platform::lru::Lru;
use crate::platform::scheduler::{Priority, Scheduler, Work};
use crate::store::{Reader, RevisionRecord, Store};

const NO_CARD: Error = Error::NotFound("picture");

pub struct Unfurls {
    read: Reader,
    access: Arc<Access>,
    catalog: Arc<Catalog>,
    community: Arc<Community>,
    levels: Arc<Levels>,
    /// By [`Poster::version`].
    drawn: Lru<String, Arc<[u8]>>,
    scheduler: Scheduler,
    /// A site with a join code shows a stranger nothing.
    is_closed: bool,
    clock: Clock,
}

/// Its words may be users' text.
pub struct Card {
    /// What it is the card of. `None` for the site's plain card, as is the title.
    pub link: Option<Link>,
    pub title: Option<String>,
    pub description: String,
    pub poster: Poster,
}

/// What a card's picture shows. With no boards, it is the site's own.
#[derive(Default)]
pub struct Poster {
    boards: Vec<Board>,
    is_replay: bool,
}

/// A level at the revision that everyone gets.
struct Board {
    record: RevisionRecord,
    game: GameInfo,
    kind: Kind,
}

enum Kind {
    /// As its campaign has it, which may be in another setting than its file's.
    Shipped(Arc<Revision>),
    Published,
    /// It opens the same way for everyone, and the day's page shows that opening.
    Daily {
        seed: String,
    },
}

impl Card {
    pub fn plain() -> Self {
        let description = words::SITE.to_owned();
        Self { link: None, title: None, description, poster: Poster::default() }
    }

    fn of(link: Link, title: String, description: String, boards: Vec<Board>) -> Self {
        let poster = Poster { boards, is_replay: matches!(link, Link::Replay(_)) };
        Self { link: Some(link), title: Some(title), description, poster }
    }
}

impl Poster {
    /// Changes whenever the picture may, and is made of nothing secret.
    pub fn version(&self) -> String {
        let mut hash = Sha256::new_with_prefix(env!("CARGO_PKG_VERSION"));
        hash.update([u8::from(self.is_replay)]);
        for Board { record, .. } in &self.boards {
            hash.update(format!("{} {} ", record.level, record.number));
        }
        hex::encode(&hash.finalize()[..12])
    }
}

impl Unfurls {
    pub fn new(
        store: &Store,
        access: &Arc<Access>,
        catalog: &Arc<Catalog>,
        community: &Arc<Community>,
        levels: &Arc<Levels>,
        scheduler: &Scheduler,
        config: &Config,
    ) -> Self {
        Self {
            read: store.read.clone(),
            access: access.clone(),
            catalog: catalog.clone(),
            community: community.clone(),
            levels: levels.clone(),
            drawn: Lru::new(CacheBudgets::of(config.cache_bytes).posters),
            scheduler: scheduler.clone(),
            is_closed: config.join_code.is_some(),
            clock: config.clock.clone(),
        }
    }

    /// A page waits for this, so it loads no level and draws nothing. What is private is refused as
    /// if it did not exist.
    pub async fn card(&self, link: Link) -> Result<Card> {
        if self.is_closed {
            return Err(NO_CARD);
        }
        let card = match &link {
            Link::Level(id) => self.level_card(id).await,
            Link::Campaign(game) => self.campaign_card(game).await,
            Link::Collection(id) => self.collection_card(id).await,
            Link::Dailies(day) => self.dailies_card(*day).await,
            Link::Replay(id) => self.replay_card(id).await,
        };
        card.map_err(conceal)
    }

    /// The PNG of a poster that was drawn lately.
    pub fn drawn(&self, poster: &Poster) -> Option<Arc<[u8]>> {
        self.drawn.get(&poster.version())
    }

    pub async fn draw(&self, poster: Poster) -> Result<Arc<[u8]>> {
        let version = poster.version();
        let cache = Arc::clone(self.levels.cache());
        let draw = move |work: &mut Work| {
            let mut openings: Vec<(String, Picture)> = Vec::new();
            for Board { record, game, kind } in poster.boards {
                work.check()?;
                let load = || cache.load(record, game.rules_version);
                let opening = match kind {
                    Kind::Shipped(revision) => catalog::picture(&*revision.level),
                    Kind::Published => catalog::picture(&*load()?.level),
                    Kind::Daily { seed } => catalog::opening(&*load()?.level, &seed),
                };
                openings.push((game.id.to_owned(), opening));
            }
            posters::draw(&openings, poster.is_replay, work)
        };
        let png: Arc<[u8]> = self.scheduler.run(Priority::Interactive, draw).await?.into();
        self.drawn.insert(version, Arc::clone(&png), png.len());
        Ok(png)
    }

    async fn level_card(&self, id: &LevelId) -> Result<Card> {
        let board = self.public_board(id).await?;
        let credit = self.read.credit(id, None).await?;
        let about: About = credit.as_ref().map(|it| it.about.clone().into()).unwrap_or_default();
        let by = credit.map(|it| words::byline(&it.author_name, it.claimed_author.as_deref()));
        let description = words::level(board.game, by, board.record.par, &about.description);
        let link = Link::Level(board.record.level.clone());
        Ok(Card::of(link, board.record.name.clone(), description, vec![board]))
    }

    async fn campaign_card(&self, game: &str) -> Result<Card> {
        let summary = self.catalog.games().iter().find(|it| it.id == game).ok_or(NO_CARD)?;
        let boards = self.sample(summary.campaign()).await?;
        let description = words::campaign(boards[0].game, summary.levels.len());
        Ok(Card::of(Link::Campaign(summary.id.clone()), summary.name.clone(), description, boards))
    }

    async fn collection_card(&self, id: &CollectionId) -> Result<Card> {
        let pack = self.community.collection(self.access.view_collection(id).await?, None).await?;
        let levels: Vec<_> = pack.levels.iter().filter_map(|level| level.id.level()).collect();
        let boards = self.sample(&levels).await?;
        let by = words::byline(&pack.owner.name, pack.claimed_author.as_deref());
        let description = words::collection(&by, levels.len(), &pack.description);
        Ok(Card::of(Link::Collection(pack.id), pack.name, description, boards))
    }

    async fn dailies_card(&self, day: Option<Day>) -> Result<Card> {
        let today = Day::at(self.clock.now());
        let day = day.unwrap_or(today);
        let mut boards = Vec::new();
        for game in games::all() {
            let daily = DailyId { game: game.info().id.to_owned(), day: day.to_string() };
            match self.public_board(&daily.level()).await {
                Err(Error::NotFound(_)) => {}
                board => boards.push(board?),
            }
        }
        if boards.is_empty() {
            return Err(NO_CARD);
        }
        let games: Vec<_> = boards.iter().map(|board| board.game.name).collect();
        let description = words::dailies(day, today, &games);
        boards.truncate(posters::MOST_BOARDS);
        let title = format!("Daily for {}", day.name());
        Ok(Card::of(Link::Dailies(Some(day)), title, description, boards))
    }

    async fn replay_card(&self, id: &SessionId) -> Result<Card> {
        let board = self.board(&self.access.view_level_of_shared_replay(id).await?).await?;
        let title = format!("Replay of {}", board.record.name);
        Ok(Card::of(Link::Replay(id.clone()), title, words::replay(board.game), vec![board]))
    }

    /// A few levels, evenly spread from the first to the last. A list of none has no card: it may
    /// be of drafts.
    async fn sample(&self, levels: &[LevelId]) -> Result<Vec<Board>> {
        let last = levels.len().checked_sub(1).ok_or(NO_CARD)?;
        let gaps = last.min(posters::MOST_BOARDS - 1);
        let mut boards = Vec::new();
        for place in 0..=gaps {
            boards.push(self.public_board(&levels[place * last / gaps.max(1)]).await?);
        }
        Ok(boards)
    }

    async fn public_board(&self, id: &LevelId) -> Result<Board> {
        self.board(&self.access.level(id).await?.view(None)?).await
    }

    async fn board(&self, level: &VisibleLevel) -> Result<Board> {
        let (record, kind) = match level.version() {
            Version::Shipped => {
                let revision = &self.catalog.level(level.id())?.revision;
                (revision.record.clone(), Kind::Shipped(Arc::clone(revision)))
            }
            Version::Published(revision) => (self.read.revision(*revision).await?, Kind::Published),
            Version::Daily(daily) => (
                self.read.revision(daily.revision).await?,
                Kind::Daily { seed: daily.seed.clone() },
            ),
            Version::Playtest(_) | Version::Withheld(_) | Version::Draft | Version::Puzzle(_) => {
                return Err(NO_LEVEL);
            }
        };
        let game = games::find(&record.game).context("a stored level's game is unknown")?.info();
        Ok(Board { record, game, kind })
    }
}

/// What was not found must not tell a private replay from one of a private level.
fn conceal(error: Error) -> Error {
    if matches!(error, Error::NotFound(_)) { NO_CARD } else { error }
}
