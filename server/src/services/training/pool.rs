//! Keeping puzzles ready. Nothing is made until a player who asks is running short.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;
use turnstone_shared::api::Rating;
use turnstone_shared::engine::generate::Request;

use super::puzzle::{Maker, Puzzle};
use crate::platform::clock::Clock;
use crate::platform::error::Result;
use crate::platform::random;
use crate::platform::scheduler::{Priority, Scheduler, Work};
use crate::scoring::training::{self, AHEAD, Candidate, NEAR};
use crate::store::{PlayerKey, RevisionKey, Store};

/// Past this many, the oldest want is forgotten. Its player's next request brings it back.
const MOST_WANTS: usize = 32;
/// The generator tends to fall short of the difficulty that it is asked for, by about so many points.
const OVERSHOOT: f64 = 100.0;
/// With its waits for more urgent work.
const LONGEST_SEARCH: Duration = Duration::from_mins(2);
/// For a player who is waiting, and is to have an answer within a second.
const LONGEST_HURRIED_SEARCH: Duration = Duration::from_millis(600);
/// Of medium difficulty and more, a search goes on until its level resists careless players.
const HARDEST_HURRIED: f64 = 1450.0;

/// What a player has just asked for, and is likely to again.
#[derive(Clone, Copy)]
pub struct Want {
    pub player: PlayerKey,
    pub maker: Maker,
    pub mechanic: Option<&'static str>,
    pub aim: f64,
}

pub struct Pool {
    store: Store,
    scheduler: Scheduler,
    clock: Clock,
    /// One at most for each player and game, the oldest first.
    wants: Mutex<VecDeque<Want>>,
    wanted: Notify,
}

impl Pool {
    pub fn new(store: &Store, scheduler: &Scheduler, clock: &Clock) -> Self {
        Self {
            store: store.clone(),
            scheduler: scheduler.clone(),
            clock: clock.clone(),
            wants: Mutex::default(),
            wanted: Notify::new(),
        }
    }

    pub fn note(&self, want: Want) {
        let mut wants = self.wants.lock().unwrap_or_else(PoisonError::into_inner);
        wants.retain(|other| (other.player, other.maker.id()) != (want.player, want.maker.id()));
        if wants.len() == MOST_WANTS {
            wants.pop_front();
        }
        wants.push_back(want);
        self.wanted.notify_one();
    }

    pub async fn keep_for_ever(&self) {
        loop {
            self.wanted.notified().await;
            self.top_up().await;
        }
    }

    /// Sees to every want, one search at a time.
    pub async fn top_up(&self) {
        let next = || self.wants.lock().unwrap_or_else(PoisonError::into_inner).pop_front();
        while let Some(want) = next() {
            if let Err(error) = self.supply(want).await {
                tracing::error!(?error, game = want.maker.id(), "could not make a puzzle");
            }
        }
    }

    /// For a player who has seen them all. `None` if no new one is found in time.
    pub async fn make_in_a_hurry(&self, want: Want) -> Result<Option<RevisionKey>> {
        let difficulty = training::difficulty(want.aim.min(HARDEST_HURRIED));
        let Some(request) = request(want, difficulty) else { return Ok(None) };
        let request = Request { effort: 1, ..request };
        let search =
            self.search(want.maker, request, Priority::Interactive, LONGEST_HURRIED_SEARCH);
        // The job's own limit runs only once it has begun, which under load may be too late.
        match tokio::time::timeout(LONGEST_HURRIED_SEARCH, search).await {
            Ok(Ok(Some(puzzle))) => self.add(want.maker, puzzle).await,
            Ok(Ok(None) | Err(_)) | Err(_) => Ok(None),
        }
    }

    async fn supply(&self, want: Want) -> Result<()> {
        let Want { player, maker, mechanic, aim } = want;
        let aim = training::makeable(aim);
        let read = &self.store.read;
        for _ in 0..training::SEARCHES_A_REQUEST {
            let unseen = read.unseen_puzzles(player, maker.id(), mechanic, aim).await?;
            let near = unseen.iter().filter(|puzzle| (puzzle.rating() - aim).abs() <= NEAR);
            let is_short = near.count() < AHEAD;
            let request = request(want, training::difficulty(aim + OVERSHOOT)).filter(|_| is_short);
            let Some(request) = request else { break };
            let found = self.search(maker, request, Priority::Background, LONGEST_SEARCH).await?;
            let Some(puzzle) = found else { continue };
            let rating = training::estimate(puzzle.difficulty);
            let unserved = read.unserved_puzzles(maker.id(), rating).await?;
            if training::has_room(&puzzle.mechanics, &unserved) {
                self.add(maker, puzzle).await?;
                tracing::debug!(game = maker.id(), aim, rating, "made a puzzle");
            }
        }
        Ok(())
    }

    /// `None` if the seed gave nothing, or the time ran out.
    async fn search(
        &self,
        maker: Maker,
        request: Request,
        priority: Priority,
        time: Duration,
    ) -> Result<Option<Puzzle>> {
        let search = move |work: &mut Work| {
            work.limit_time(time);
            let made = maker.make(&request, || work.flow());
            Ok(made.inspect_err(|error| tracing::debug!("found no puzzle: {error:#}")).ok())
        };
        self.scheduler.run(priority, search).await
    }

    /// `None` if the site has it already, whichever way round.
    async fn add(&self, maker: Maker, puzzle: Puzzle) -> Result<Option<RevisionKey>> {
        let puzzles = vec![maker.for_storing(puzzle)];
        Ok(self.store.write.add_puzzles(puzzles, self.clock.now()).await?.pop())
    }
}

fn request(want: Want, difficulty: Rating) -> Option<Request> {
    want.maker.request(want.mechanic, difficulty, &random::seed())
}
