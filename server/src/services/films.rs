//! Making a film a page at a time, going on from the nearest position that has been played before.

use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest, Sha256};
use turnstone_shared::api::{Film, FilmRequest, Shot};
use turnstone_shared::core::game::Setup;
use turnstone_shared::engine::erased::{AnyLevel, AnyRun};
use turnstone_shared::engine::replay::Replay;

use crate::platform::error::Result;
use crate::platform::lru::Lru;
use crate::platform::scheduler::Work;

/// On the way to a page, a bookmark is left at a multiple of this, after so much work.
const BOOKMARK_STRIDE: usize = 10;
const WORK_BETWEEN_BOOKMARKS: Duration = Duration::from_millis(100);

/// Runs of replays, by the replay and the number of actions played.
pub struct Bookmarks(Lru<(ReplayKey, usize), Arc<dyn AnyRun>>);

/// The hash of a session's id or of a file. A log only grows, so a bookmark is never out of date.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ReplayKey {
    Session([u8; 32]),
    File([u8; 32]),
}

/// Plays one replay.
pub struct Projector<'a> {
    pub key: ReplayKey,
    pub replay: &'a Replay,
    pub level: &'a dyn AnyLevel,
    pub bookmarks: &'a Bookmarks,
    pub work: &'a mut Work,
}

impl Bookmarks {
    pub fn new(bytes: usize) -> Self {
        Self(Lru::new(bytes))
    }
}

impl ReplayKey {
    pub fn of_session(id: &str) -> Self {
        Self::Session(Sha256::digest(id).into())
    }

    pub fn of_file(bytes: &[u8]) -> Self {
        Self::File(Sha256::digest(bytes).into())
    }
}

impl Projector<'_> {
    /// Fails unless every action leads where it is recorded to.
    pub fn verify(&mut self) -> Result<()> {
        let end = self.replay.actions.len();
        let run = self.seek(end)?;
        self.leave_bookmark(end, run);
        Ok(())
    }

    pub fn film(&mut self, level_name: String, request: FilmRequest) -> Result<Film> {
        let mut film = Film::without_shots(self.replay, self.level, level_name);
        let end = self.replay.actions.len();
        let mut position = request.from as usize;
        if position > end {
            return Ok(film);
        }
        let mut run = self.seek(position)?;
        let mut bytes = 0;
        while film.shots.len() < Film::SHOTS && bytes < Film::SHOT_BYTES {
            let shot = Shot::of(&*run, request.vantage);
            bytes += shot.bytes();
            film.shots.push(shot);
            if position == end {
                break;
            }
            self.advance(position, &mut *run)?;
            position += 1;
        }
        self.leave_bookmark(position, run);
        Ok(film)
    }

    fn seek(&mut self, wanted: usize) -> Result<Box<dyn AnyRun>> {
        let strides = (1..=wanted / BOOKMARK_STRIDE).rev().map(|stride| stride * BOOKMARK_STRIDE);
        let marked = |at| Some((at, self.bookmarks.0.get(&(self.key, at))?.duplicate()));
        let start = || (0, self.level.start(&Setup { seed: self.replay.seed.clone() }));
        let (from, mut run) =
            [wanted].into_iter().chain(strides).find_map(marked).unwrap_or_else(start);
        let mut marked_after = self.work.spent();
        for position in from..wanted {
            if position.is_multiple_of(BOOKMARK_STRIDE)
                && self.work.spent() - marked_after >= WORK_BETWEEN_BOOKMARKS
            {
                self.leave_bookmark(position, run.duplicate());
                marked_after = self.work.spent();
            }
            self.advance(position, &mut *run)?;
        }
        Ok(run)
    }

    fn advance(&mut self, from: usize, run: &mut dyn AnyRun) -> Result<()> {
        self.work.check()?;
        Ok(self.replay.actions[from].repeat_as(from + 1, self.level, run)?)
    }

    fn leave_bookmark(&self, position: usize, run: Box<dyn AnyRun>) {
        // A replay's bookmarks share its level, so each counts for a part of that.
        let bytes = run.weight() + self.replay.level.get().len();
        self.bookmarks.0.insert((self.key, position), run.into(), bytes);
    }
}
