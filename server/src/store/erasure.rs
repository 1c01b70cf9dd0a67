//! Erasing levels, revisions and players, in steps so small that no move waits long behind one.
//!
//! An erased revision that sessions still refer to is left with `null` for its file.

use sqlx::SqliteConnection;
use sqlx::types::Json as AsJson;
use turnstone_shared::api::{LevelId, SessionId};

use super::{PlayerKey, Result, RevisionKey, Store, player_data};

const BYTES_A_STEP: usize = 1 << 20;
const REVISIONS_A_STEP: usize = 32;
const SEATS_A_STEP: u32 = 200;

/// The revisions of deleted levels that still have something to erase. Those that were played
/// outside the editor keep their files, which those sessions need.
macro_rules! left_by_deletion {
    () => {
        "SELECT r.key, octet_length(file) FROM authored_levels a
         CROSS JOIN revisions r ON r.level = a.level
         WHERE deleted_at IS NOT NULL AND octet_length(file) > 4
           AND (NOT EXISTS (SELECT 1 FROM sessions WHERE revision = r.key AND NOT erased)
                OR EXISTS (SELECT 1 FROM sessions
                           WHERE revision = r.key AND purpose = 'test' AND NOT erased))"
    };
}

/// The revisions that were frozen for a test, in which nobody has moved or since `?1` sat down, and
/// that the draft has left behind. A level's latest stays, so that no number is given twice.
macro_rules! unused {
    () => {
        "SELECT key, octet_length(file) FROM revisions r
         WHERE is_provisional AND octet_length(file) > 4 AND created_at < ?1
           AND NOT EXISTS (
               SELECT 1 FROM sessions s WHERE revision = r.key AND (s.created_at >= ?1
                   OR shared_at IS NOT NULL OR EXISTS (SELECT 1 FROM log WHERE session = s.key)))
           AND EXISTS (SELECT 1 FROM revisions WHERE level = r.level AND number > r.number)
           AND NOT EXISTS (SELECT 1 FROM drafts WHERE level = r.level AND file = r.file)"
    };
}

impl Store {
    /// The level is gone after the first step. If a crash stops the rest,
    /// [`Store::finish_deletions`] does them.
    pub async fn delete_level(&self, level: LevelId, now: i64) -> Result<()> {
        let left = sqlx::query_as(concat!(left_by_deletion!(), " AND a.level = ? ORDER BY 1 DESC"));
        let left = left.bind(level.clone());
        let delete = self.write.run_sized(BYTES_A_STEP, move |db| {
            Box::pin(async move { mark_deleted(db, &level, now).await })
        });
        delete.await?;
        self.erase_all(left.fetch_all(&self.read.pool).await?, now).await
    }

    pub async fn finish_deletions(&self, now: i64) -> Result<()> {
        let left = sqlx::query_as(concat!(left_by_deletion!(), " ORDER BY 1 DESC"));
        self.erase_all(left.fetch_all(&self.read.pool).await?, now).await
    }

    /// Erases the test revisions that have been unused since a time, with their empty sessions,
    /// whose ids it returns.
    pub async fn collect_revisions(&self, since: i64, now: i64) -> Result<Vec<SessionId>> {
        let unused = sqlx::query_as(unused!()).bind(since).fetch_all(&self.read.pool).await?;
        let mut sessions = Vec::new();
        for step in steps(unused) {
            let erased = self.write.run_sized(BYTES_A_STEP, move |db| {
                Box::pin(async move {
                    // One may have been played or published since it was listed.
                    let still = concat!(unused!(), " AND key IN (SELECT value FROM json_each(?2))");
                    let still = sqlx::query_scalar(still).bind(since).bind(AsJson(step));
                    let still = still.fetch_all(&mut *db).await?;
                    erase(db, still, now).await
                })
            });
            sessions.extend(erased.await?);
        }
        Ok(sessions)
    }

    /// Deletes a player and their levels. Their games stay, in seats that name nobody. The player
    /// goes last, so after a crash they can ask again.
    pub async fn erase_player(&self, player: PlayerKey, now: i64) -> Result<()> {
        for level in levels_of(&self.read.pool, player).await? {
            self.delete_level(level, now).await?;
        }
        while self.write.change(leave_some_seats(player)).await? {}
        let last_step = self.write.run(move |db| {
            Box::pin(async move {
                for added_meanwhile in levels_of(&mut *db, player).await? {
                    mark_deleted(db, &added_meanwhile, now).await?;
                }
                player_data::retire(db, player).await?;
                player_data::delete_player(db, player).await
            })
        });
        last_step.await?;
        self.finish_deletions(now).await
    }

    async fn erase_all(&self, revisions: Vec<(RevisionKey, u32)>, now: i64) -> Result<()> {
        for step in steps(revisions) {
            self.write.run_sized(BYTES_A_STEP, move |db| Box::pin(erase(db, step, now))).await?;
        }
        Ok(())
    }
}

/// Groups revisions, each given with its bytes.
fn steps(revisions: Vec<(RevisionKey, u32)>) -> Vec<Vec<RevisionKey>> {
    let mut steps = Vec::new();
    let mut step = Vec::new();
    let mut bytes = 0;
    for (key, size) in revisions {
        step.push(key);
        bytes += size as usize;
        if bytes >= BYTES_A_STEP || step.len() == REVISIONS_A_STEP {
            steps.push(std::mem::take(&mut step));
            bytes = 0;
        }
    }
    steps.extend((!step.is_empty()).then_some(step));
    steps
}

async fn levels_of(
    db: impl sqlx::SqliteExecutor<'_>,
    author: PlayerKey,
) -> sqlx::Result<Vec<LevelId>> {
    let levels = "SELECT level FROM authored_levels WHERE author = ? AND deleted_at IS NULL";
    sqlx::query_scalar(levels).bind(author).fetch_all(db).await
}

fn leave_some_seats(
    player: PlayerKey,
) -> sqlx::query::Query<'static, sqlx::Sqlite, sqlx::sqlite::SqliteArguments> {
    let leave = sqlx::query(
        "INSERT INTO session_changes (session)
         SELECT session FROM seats WHERE player = ?1 ORDER BY session LIMIT ?2;
         UPDATE seats SET player = NULL WHERE player = ?1 AND session IN (
             SELECT session FROM seats WHERE player = ?1 ORDER BY session LIMIT ?2)",
    );
    leave.bind(player).bind(SEATS_A_STEP)
}

async fn mark_deleted(db: &mut SqliteConnection, level: &LevelId, now: i64) -> sqlx::Result<()> {
    let delete = sqlx::query(
        "UPDATE authored_levels SET deleted_at = coalesce(deleted_at, ?2), published = NULL,
             last_published = NULL, folded_name = NULL, picture = NULL
         WHERE level = ?1;
         DELETE FROM drafts WHERE level = ?1;
         DELETE FROM level_descriptions WHERE level = ?1;
         DELETE FROM imported_levels WHERE level = ?1;
         DELETE FROM likes WHERE level = ?1;
         DELETE FROM notes WHERE level = ?1;
         DELETE FROM reports WHERE level = ?1;
         DELETE FROM collection_levels WHERE level = ?1;
         DELETE FROM playtests WHERE revision IN (SELECT key FROM revisions WHERE level = ?1)",
    );
    delete.bind(level).bind(now).execute(db).await.map(drop)
}

/// Erases the revisions' test sessions, whose ids it returns, and then all that nothing else needs.
async fn erase(
    db: &mut SqliteConnection,
    revisions: Vec<RevisionKey>,
    now: i64,
) -> sqlx::Result<Vec<SessionId>> {
    let mut sessions = Vec::new();
    for revision in revisions {
        let erase = sqlx::query_scalar::<_, SessionId>(
            "UPDATE sessions SET erased = 1, shared_at = NULL, closed_at = coalesce(closed_at, ?2)
             WHERE revision = ?1 AND purpose = 'test' RETURNING id;
             UPDATE seats SET player = NULL
             WHERE session IN (SELECT key FROM sessions WHERE revision = ?1 AND erased);
             DELETE FROM revisions WHERE key = ?1
                 AND NOT EXISTS (SELECT 1 FROM sessions WHERE revision = ?1)
                 AND NOT EXISTS (SELECT 1 FROM revisions WHERE inherits = ?1);
             UPDATE revisions SET name = '', file = 'null', proof = NULL, is_provisional = 0
             WHERE key = ?1
                 AND NOT EXISTS (SELECT 1 FROM sessions WHERE revision = ?1 AND NOT erased)",
        );
        sessions.extend(erase.bind(revision).bind(now).fetch_all(&mut *db).await?);
    }
    Ok(sessions)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_bounded_in_bytes_and_in_revisions() {
        let sizes = [700_000, 700_000, 1 << 20].into_iter().chain([100; 40]);
        let steps = steps(sizes.map(|size| (RevisionKey(0), size)).collect());
        assert_eq!(steps.iter().map(Vec::len).collect::<Vec<_>>(), [2, 1, 32, 8]);
    }
}
