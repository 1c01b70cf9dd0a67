//! Training: endless rated puzzles, each chosen for its player.
//!
//! A puzzle is an ordinary level, and a try at it an ordinary session. The store decides and rates
//! a try as its log grows, and `access` keeps a puzzle from those who have not been served it.

mod miss;
mod pool;
pub mod puzzle;
mod record;

use std::sync::Arc;

use tokio::sync::OnceCell;
use turnstone_shared::api::{NextPuzzle, Purpose, Session, SessionOptions};
use turnstone_shared::core::random::Random;

use self::pool::{Pool, Want};
use self::puzzle::Maker;
use super::catalog::shipped::Campaign;
use super::levels::{Levels, Playable};
use super::play::Sessions;
use crate::platform::clock::Clock;
use crate::platform::error::{Error, Result};
use crate::platform::random;
use crate::platform::scheduler::Scheduler;
use crate::scoring::training::{self, RECENT_TRIES};
use crate::store::{PlayerRecord, RevisionKey, Store, TryRecord};

pub struct Training {
    store: Store,
    levels: Arc<Levels>,
    sessions: Arc<Sessions>,
    courses: Vec<Course>,
    pub(super) pool: Pool,
    scheduler: Scheduler,
    clock: Clock,
}

/// A game that has training.
struct Course {
    maker: Maker,
    /// The text of its `training.jsonl`.
    stock: &'static str,
    /// The stock is stored when it is first needed, so that a site that never trains has none.
    stocked: OnceCell<()>,
}

impl Training {
    pub fn new(
        store: &Store,
        levels: &Arc<Levels>,
        sessions: &Arc<Sessions>,
        campaigns: &[Campaign],
        scheduler: &Scheduler,
        clock: &Clock,
    ) -> Self {
        let course = |campaign: &Campaign| {
            let maker = Maker::of(campaign.game)?;
            Some(Course { maker, stock: campaign.training?, stocked: OnceCell::new() })
        };
        Self {
            store: store.clone(),
            levels: levels.clone(),
            sessions: sessions.clone(),
            courses: campaigns.iter().filter_map(course).collect(),
            pool: Pool::new(store, scheduler, clock),
            scheduler: scheduler.clone(),
            clock: clock.clone(),
        }
    }

    /// The player's undecided try, whatever they ask for, or else a new one.
    pub async fn next(
        &self,
        player: &PlayerRecord,
        game: &str,
        request: NextPuzzle,
    ) -> Result<Session> {
        let course = self.course(game)?;
        let mechanic = request.mechanic.map(|name| offered(course.maker, &name)).transpose()?;
        course.stocked.get_or_try_init(|| self.store_stock(course)).await?;

        let _tries = self.sessions.hold_tries_of(player).await;
        let read = &self.store.read;
        let recent = read.latest_tries(player.key, game, RECENT_TRIES).await?;
        if let Some(undecided) = recent.first().filter(|it| it.won.is_none()) {
            return self.sessions.get(&undecided.id, player.key).await;
        }
        let rating = read.player_rating(player.key, game).await?.at(self.clock.now());
        let aim = training::aim(rating);
        let want = Want { player: player.key, maker: course.maker, mechanic, aim };
        let (puzzle, purpose) = match self.missed_puzzle(want, &recent, request.missed).await? {
            Some(puzzle) => (puzzle, Purpose::Review),
            None if request.missed => return Err(Error::NotFound("missed puzzle")),
            None => self.new_puzzle(want, recent).await?,
        };
        let puzzle = Playable { revision: self.levels.load(puzzle).await?, purpose, daily: None };
        let session = self.sessions.open_try(player, puzzle, SessionOptions::default()).await?;
        self.pool.note(want);
        Ok(session)
    }

    /// Unless one is asked for, it must be due, and none of the recent tries may be a review.
    async fn missed_puzzle(
        &self,
        want: Want,
        recent: &[TryRecord],
        is_asked_for: bool,
    ) -> Result<Option<RevisionKey>> {
        if !is_asked_for && recent.iter().any(|it| it.purpose == Purpose::Review) {
            return Ok(None);
        }
        let missed = self.store.read.missed_puzzles(want.player, want.maker.id(), want.mechanic);
        let missed = missed.await?;
        let now = self.clock.now();
        let found = missed
            .iter()
            .find(|it| is_asked_for || training::returns_at(it.missed_at, it.misses) <= now);
        Ok(found.map(|it| it.revision))
    }

    /// If the player has outrun the generator, an old puzzle stands in, unrated.
    async fn new_puzzle(
        &self,
        want: Want,
        recent: Vec<TryRecord>,
    ) -> Result<(RevisionKey, Purpose)> {
        let Want { player, maker, mechanic, aim } = want;
        let read = &self.store.read;
        let unseen = read.unseen_puzzles(player, maker.id(), mechanic, aim).await?;
        let recent: Vec<_> = recent.into_iter().map(|it| it.mechanics).collect();
        let mut chance = Random::from_seed(&random::seed());
        if let Some(chosen) = training::choose(unseen, aim, &recent, &mut chance) {
            return Ok((chosen.revision, Purpose::Training));
        }
        if let Some(made) = self.pool.make_in_a_hurry(want).await? {
            return Ok((made, Purpose::Training));
        }
        self.pool.note(want);
        let old = read.longest_untried(player, maker.id(), mechanic).await?;
        Ok((old.ok_or(Error::Overloaded)?, Purpose::Review))
    }

    fn course(&self, game: &str) -> Result<&Course> {
        let course = self.courses.iter().find(|course| course.maker.id() == game);
        course.ok_or(Error::NotFound("game with training"))
    }

    async fn store_stock(&self, course: &Course) -> Result<()> {
        let stock = puzzle::read_stock(course.stock)?;
        let stock = stock.into_iter().map(|puzzle| course.maker.for_storing(puzzle)).collect();
        self.store.write.add_puzzles(stock, self.clock.now()).await?;
        Ok(())
    }
}

fn offered(maker: Maker, mechanic: &str) -> Result<&'static str> {
    let offered = maker.mechanics();
    offered.iter().copied().find(|&name| name == mechanic).ok_or_else(|| {
        Error::InvalidRequest(format!("`mechanic` must be one of {}", offered.join(", ")))
    })
}
