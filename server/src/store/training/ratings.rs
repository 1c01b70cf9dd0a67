//! Deciding tries, and rating their players and puzzles. It all happens inside the transaction
//! that stores the cause, so a rating never lags behind the log.

use std::collections::{BTreeMap, HashSet};

use sqlx::{FromRow, SqliteConnection};

use super::own_tries;
use crate::scoring::training::{after_try, untried_puzzle};
use crate::scoring::{EntryKey, Glicko};
use crate::store::{PlayerKey, RevisionKey, SessionKey, StoredRating, player_ratings};

/// Something that ends a try, if nothing has before.
#[derive(FromRow)]
struct Ending {
    session: SessionKey,
    won: bool,
    entries: u32,
    log_end: EntryKey,
    hint: i64,
    at: i64,
}

/// Every [`Ending`] of the tries `t` that meet a condition, in order.
macro_rules! endings {
    ($condition:literal) => {
        concat!(
            "SELECT t.session, outcome = 'won' AS won, number AS entries, entry AS log_end,
                    0 AS hint, at
             FROM training_tries t
             CROSS JOIN results r ON r.session = t.session
             CROSS JOIN log ON log.key = entry WHERE ",
            $condition,
            " UNION ALL
             SELECT t.session, FALSE, after_entry, h.log_end, h.key, at
             FROM training_tries t CROSS JOIN hints h ON h.session = t.session WHERE ",
            $condition,
            " ORDER BY 4, 5"
        )
    };
}

/// The two sides of a try, as they stand.
#[derive(FromRow)]
struct Sides {
    /// `None` once they have been deleted.
    player: Option<PlayerKey>,
    game: String,
    revision: RevisionKey,
    is_rated: bool,
    is_fixed: bool,
    solver_rating: Option<f64>,
    solver_deviation: Option<f64>,
    puzzle_rating: f64,
    puzzle_deviation: f64,
    puzzle_volatility: f64,
    #[sqlx(flatten)]
    stored: StoredRating,
}

impl Sides {
    fn puzzle(&self) -> Glicko {
        Glicko {
            volatility: self.puzzle_volatility,
            ..opponent(self.puzzle_rating, self.puzzle_deviation)
        }
    }

    /// What the puzzle is rated against. `None` if it learns nothing from this try.
    fn solver(&self, at: i64) -> Option<Glicko> {
        if self.is_fixed || self.player.is_none() {
            return Some(opponent(self.solver_rating?, self.solver_deviation?));
        }
        self.is_rated.then(|| self.stored.at(at))
    }
}

/// A rated try, with the puzzle as it then stood.
#[derive(FromRow)]
struct PastTry {
    session: SessionKey,
    game: String,
    won: bool,
    decided_at: i64,
    puzzle_rating: f64,
    puzzle_deviation: f64,
    rating_after: f64,
}

/// An opponent's volatility has no bearing on a rating.
fn opponent(rating: f64, deviation: f64) -> Glicko {
    Glicko { rating, deviation, ..Glicko::default() }
}

/// Decides a session's try, if it has one that is undecided and something has ended it.
pub(in crate::store) async fn decide(
    db: &mut SqliteConnection,
    session: SessionKey,
) -> sqlx::Result<()> {
    let first = sqlx::query_as(concat!(endings!("t.session = ?1 AND t.won IS NULL"), " LIMIT 1"));
    let Some(ending) = first.bind(session).fetch_optional(&mut *db).await? else { return Ok(()) };
    let Sides { player, revision, .. } = record(db, &ending).await?;
    unrate_repeats(db, player, Some(revision)).await
}

/// Works out every try and rating again, once `player_ratings` has been emptied. Returns how many
/// tries have been decided.
pub(in crate::store) async fn rebuild(db: &mut SqliteConnection) -> sqlx::Result<usize> {
    let Glicko { deviation, volatility, .. } = untried_puzzle(0.0);
    let reset = "UPDATE training_puzzles SET rating = estimate, deviation = ?, volatility = ?";
    sqlx::query(reset).bind(deviation).bind(volatility).execute(&mut *db).await?;
    let mut endings: Vec<Ending> = sqlx::query_as(endings!("TRUE")).fetch_all(&mut *db).await?;
    let mut decided = HashSet::new();
    endings.retain(|ending| decided.insert(ending.session));
    for ending in &endings {
        record(db, ending).await?;
    }
    Ok(endings.len())
}

/// Rates an account anew, as one player who made both its own tries and a guest's. Puzzles keep
/// what they learnt from the two, so nobody else's rating changes.
pub(in crate::store) async fn after_merge(
    db: &mut SqliteConnection,
    account: PlayerKey,
) -> sqlx::Result<()> {
    unrate_repeats(db, Some(account), None).await?;
    let tries = sqlx::query_as(concat!(
        "UPDATE training_tries SET is_fixed = 1
         WHERE won IS NOT NULL AND session IN (SELECT session FROM seats WHERE player = ?1);
         DELETE FROM player_ratings WHERE player = ?1
             AND EXISTS (SELECT 1 FROM training_puzzles z WHERE z.game = player_ratings.game);
         SELECT t.session, game, won, decided_at, puzzle_rating, puzzle_deviation, rating_after",
        own_tries!(),
        "AND is_rated AND won IS NOT NULL ORDER BY log_end, hint"
    ));
    let tries: Vec<PastTry> = tries.bind(account).fetch_all(&mut *db).await?;
    let mut ratings = BTreeMap::<String, StoredRating>::new();
    for past in tries {
        let stored = ratings.entry(past.game).or_default();
        let before = stored.at(past.decided_at);
        let puzzle = opponent(past.puzzle_rating, past.puzzle_deviation);
        let after = after_try(before, puzzle, past.won);
        *stored = stored.after_game(after, past.decided_at);
        // A long past from before the guest began is as it was, and other writes are waiting.
        if after.rating != past.rating_after {
            note_ratings(db, past.session, before, after, puzzle).await?;
        }
    }
    for (game, stored) in ratings {
        player_ratings::save(db, account, &game, stored).await?;
    }
    Ok(())
}

async fn record(db: &mut SqliteConnection, ending: &Ending) -> sqlx::Result<Sides> {
    let &Ending { session, won, entries, log_end, hint, at } = ending;
    let sides = sqlx::query_as(
        "UPDATE training_tries SET won = ?2, entries = ?3, log_end = ?4, hint = ?5, decided_at = ?6
         WHERE session = ?1;
         SELECT seats.player, z.game, t.revision, is_rated, is_fixed, solver_rating,
                solver_deviation, z.rating AS puzzle_rating, z.deviation AS puzzle_deviation,
                z.volatility AS puzzle_volatility,
                p.rating, p.deviation, p.volatility, rated_at, games
         FROM training_tries t
         CROSS JOIN seats ON seats.session = t.session
         CROSS JOIN training_puzzles z ON z.revision = t.revision
         LEFT JOIN player_ratings p ON p.player = seats.player AND p.game = z.game
         WHERE t.session = ?1",
    );
    let sides = sides.bind(session).bind(won).bind(entries).bind(log_end).bind(hint).bind(at);
    let sides: Sides = sides.fetch_one(&mut *db).await?;
    if let Some(solver) = sides.solver(at) {
        let puzzle = after_try(sides.puzzle(), solver, !won);
        sqlx::query(
            "UPDATE training_tries SET solver_rating = ?, solver_deviation = ? WHERE session = ?;
             UPDATE training_puzzles SET rating = ?, deviation = ?, volatility = ?
             WHERE revision = ?",
        )
        .bind(solver.rating)
        .bind(solver.deviation)
        .bind(session)
        .bind(puzzle.rating)
        .bind(puzzle.deviation)
        .bind(puzzle.volatility)
        .bind(sides.revision)
        .execute(&mut *db)
        .await?;
    }
    if let Some(player) = sides.player.filter(|_| sides.is_rated) {
        let before = sides.stored.at(at);
        let after = after_try(before, sides.puzzle(), won);
        note_ratings(db, session, before, after, sides.puzzle()).await?;
        player_ratings::save(db, player, &sides.game, sides.stored.after_game(after, at)).await?;
    }
    Ok(sides)
}

async fn note_ratings(
    db: &mut SqliteConnection,
    session: SessionKey,
    before: Glicko,
    after: Glicko,
    puzzle: Glicko,
) -> sqlx::Result<()> {
    sqlx::query(
        "UPDATE training_tries
         SET rating = ?, deviation = ?, rating_after = ?, puzzle_rating = ?, puzzle_deviation = ?
         WHERE session = ?",
    )
    .bind(before.rating)
    .bind(before.deviation)
    .bind(after.rating)
    .bind(puzzle.rating)
    .bind(puzzle.deviation)
    .bind(session)
    .execute(db)
    .await
    .map(drop)
}

/// A try is no first try if its player had already decided another at that puzzle, or watched a
/// replay of it. Only a merge brings that about. Without `puzzle`, it looks at all of theirs.
async fn unrate_repeats(
    db: &mut SqliteConnection,
    player: Option<PlayerKey>,
    puzzle: Option<RevisionKey>,
) -> sqlx::Result<()> {
    let unrate = sqlx::query(concat!(
        "WITH own AS MATERIALIZED (SELECT t.session, t.revision, log_end, hint",
        own_tries!(),
        "AND (?2 IS NULL OR t.revision = ?2))
         UPDATE training_tries AS later SET is_rated = 0
         WHERE session IN (SELECT session FROM own) AND is_rated AND (
             EXISTS (SELECT 1 FROM own WHERE own.revision = later.revision
                       AND own.log_end IS NOT NULL AND (later.log_end IS NULL
                           OR (own.log_end, own.hint) < (later.log_end, later.hint)))
             OR EXISTS (SELECT 1 FROM revisions r
                        CROSS JOIN unranked u ON u.player = ?1 AND u.level = r.level
                        WHERE r.key = later.revision
                          AND (later.log_end IS NULL OR u.log_end < later.log_end)))"
    ));
    unrate.bind(player).bind(puzzle).execute(db).await.map(drop)
}
