//! What the tables say of levels beyond their play: ratings, careless win rates and packs.
//!
//! A careless win rate takes a search, so a level waits for its own in `untried`, and holds up no
//! session meanwhile.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, params};
use turnstone_shared::api::LevelId;
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::engine::search::{CarelessPlayer, SearchProgress, Trial};

use super::database::put;
use super::schema::{LevelRow, PackLevelRow};
use crate::platform::scheduler::Work;
use crate::services::catalog::shipped::Campaign;
use crate::services::player_ratings::points;
use crate::store::{PackedLevel, RatedPuzzle, Reader};

/// Of computing. A level that needs more has no careless win rate.
const LONGEST_TRIAL: Duration = Duration::from_secs(10);

/// The rows that change without any session changing.
pub struct Listing {
    puzzles: Vec<LevelRow>,
    /// In the order of their key.
    packs: Vec<PackLevelRow>,
}

impl Listing {
    pub async fn read(live: &Reader, campaigns: &[Campaign]) -> Result<Self> {
        let shipped = campaigns.iter().flat_map(|campaign| &campaign.levels);
        let listed =
            live.packed_levels(&shipped.map(|level| &level.id).collect::<Vec<_>>()).await?;
        let mut packs: Vec<_> = campaigns.iter().flat_map(campaign_rows).collect();
        packs.extend(listed.into_iter().map(pack_row));
        packs.sort_by(|a, b| (&a.pack, a.place).cmp(&(&b.pack, b.place)));
        Ok(Self {
            puzzles: live.rated_puzzles().await?.into_iter().map(puzzle_row).collect(),
            packs,
        })
    }

    /// Writes only what differs, so that no warehouse loads the rest again.
    pub fn store(&self, db: &Connection) -> Result<()> {
        let mut rate = db.prepare_cached(
            "UPDATE levels SET rating = ?3 WHERE level = ?1 AND revision = ?2 AND rating IS NOT ?3",
        )?;
        for puzzle in &self.puzzles {
            put_level(db, puzzle)?;
            rate.execute((puzzle.level.as_str(), puzzle.revision, puzzle.rating))?;
        }
        let mut stored = db.prepare_cached("SELECT * FROM pack_levels ORDER BY pack, place")?;
        let stored: Vec<(String, String, u32, String, String)> =
            stored.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
        let stored = stored.iter().map(|it| (&it.0, &it.1, it.2, it.3.as_str(), &it.4));
        let wanted = self.packs.iter();
        if stored
            .ne(wanted.map(|it| (&it.pack, &it.pack_name, it.place, it.level.as_str(), &it.name)))
        {
            db.execute("DELETE FROM pack_levels", [])?;
            put(db, "INSERT", &self.packs)?;
        }
        Ok(())
    }
}

fn campaign_rows(campaign: &Campaign) -> impl Iterator<Item = PackLevelRow> {
    let game = campaign.game.info();
    let levels = (1..).zip(campaign.levels.iter().filter(|level| !level.is_extra));
    levels.map(move |(place, level)| PackLevelRow {
        pack: game.id.to_owned(),
        pack_name: game.name.to_owned(),
        place,
        level: level.id.clone(),
        name: level.name.clone(),
    })
}

fn pack_row(PackedLevel { pack, pack_name, place, level, name }: PackedLevel) -> PackLevelRow {
    PackLevelRow { pack: pack.into(), pack_name, place, level, name }
}

fn puzzle_row(puzzle: RatedPuzzle) -> LevelRow {
    LevelRow {
        level: puzzle.level,
        revision: puzzle.number,
        game: puzzle.game,
        name: puzzle.name,
        par: puzzle.par,
        estimate: puzzle.difficulty,
        rating: Some(points(puzzle.rating)),
        careless_win_rate: None,
    }
}

/// Leaves a row that already says this of the level as it is, with its careless win rate.
pub fn put_level(db: &Connection, row: &LevelRow) -> Result<()> {
    let LevelRow { level, revision, name, par, estimate, .. } = row;
    let mut same = db.prepare_cached(
        "SELECT 1 FROM levels WHERE level = ? AND revision = ? AND (name, par, estimate) IS (?, ?, ?)",
    )?;
    if !same.exists(params![level.as_str(), revision, name, par, estimate.map(f64::from)])? {
        put(db, "REPLACE", [row])?;
        let queue = "REPLACE INTO untried SELECT ?1, ?2, ?3 WHERE ?3 IS NOT NULL";
        db.execute(queue, (level.as_str(), revision, par))?;
    }
    Ok(())
}

/// A revision that has yet to get its careless win rate.
pub struct Untried {
    pub level: LevelId,
    pub revision: u32,
    par: u32,
}

impl Untried {
    pub fn first(db: &Connection) -> Result<Option<Self>> {
        let mut first = db.prepare_cached("SELECT * FROM untried LIMIT 1")?;
        let found: Option<(String, u32, u32)> =
            first.query_row([], |row| row.try_into()).optional()?;
        Ok(found.map(|(level, revision, par)| Self { level: level.into(), revision, par }))
    }

    /// From the same tries as the level's estimate.
    pub fn win_rate(&self, level: &dyn AnyLevel, work: &mut Work) -> Option<f64> {
        let mut watcher = |progress: &SearchProgress| {
            let may_go_on =
                work.spent() < LONGEST_TRIAL && work.check_holding(progress.bytes).is_ok();
            if may_go_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let trial = level.solver()?.trial(self.par, Trial::SEED, &mut watcher)?;
        let tallies = CarelessPlayer::ALL.map(|player| trial.of(player));
        tallies.iter().map(|it| f64::from(it.wins) / f64::from(it.tries.max(1))).reduce(f64::max)
    }

    /// It does nothing if the level has got another par meanwhile.
    pub fn finish(&self, db: &Connection, win_rate: Option<f64>) -> Result<()> {
        let Self { level, revision, par } = self;
        let key = (level.as_str(), revision, par);
        db.execute("DELETE FROM untried WHERE (level, revision, par) = (?, ?, ?)", key)?;
        db.execute(
            "UPDATE levels SET careless_win_rate = ? WHERE (level, revision, par) = (?, ?, ?)",
            params![win_rate, key.0, revision, par],
        )?;
        Ok(())
    }
}
