//! Earlier texts of a draft: taking them, thinning them, and giving up their room.

use sqlx::{FromRow, SqliteConnection};
use turnstone_shared::api::LevelId;

use super::quota::Payer;
use super::{PlayerKey, Reader, Result, Writer};

/// Saves take a snapshot no more often than this.
const INTERVAL_MILLIS: i64 = 60_000;
const MOST_KEPT: usize = 30;
const MOST_BYTES: u32 = 4 << 20;

#[derive(FromRow)]
pub struct DraftSnapshotRecord {
    pub version: u32,
    pub name: String,
    pub saved_at: i64,
}

#[derive(FromRow)]
pub struct DraftSnapshotText {
    #[sqlx(flatten)]
    pub snapshot: DraftSnapshotRecord,
    pub text: String,
}

/// What thinning needs to know of a snapshot.
#[derive(Clone, Copy, FromRow)]
struct Kept {
    key: i64,
    saved_at: i64,
    bytes: u32,
}

impl Reader {
    /// The newest first.
    pub async fn draft_snapshots(&self, level: &LevelId) -> Result<Vec<DraftSnapshotRecord>> {
        let snapshots = sqlx::query_as(
            "SELECT version, name, saved_at FROM draft_snapshots WHERE level = ?
             ORDER BY version DESC",
        );
        Ok(snapshots.bind(level).fetch_all(&self.pool).await?)
    }

    pub async fn draft_snapshot(
        &self,
        level: &LevelId,
        version: u32,
    ) -> Result<Option<DraftSnapshotText>> {
        let snapshot = sqlx::query_as(
            "SELECT version, name, saved_at, text FROM draft_snapshots
             WHERE level = ? AND version = ?",
        );
        Ok(snapshot.bind(level).bind(version).fetch_optional(&self.pool).await?)
    }
}

impl Writer {
    /// Keeps a draft's present text, which has about so many bytes.
    pub async fn take_draft_snapshot(&self, level: LevelId, bytes: usize, now: i64) -> Result<()> {
        self.run_within_quota(Payer::AuthorOf(level.clone()), bytes, move |db| {
            Box::pin(async move { take(db, &level, now).await })
        })
        .await
    }
}

/// Keeps the text that a save of `text` over `version` is about to replace, unless a snapshot was
/// taken a moment ago. So the text at which an author paused is always kept.
pub(super) async fn take_before_save(
    db: &mut SqliteConnection,
    level: &LevelId,
    version: u32,
    text: &str,
    now: i64,
) -> sqlx::Result<()> {
    let is_due = sqlx::query_scalar(
        "SELECT EXISTS (SELECT 1 FROM drafts WHERE level = ?1 AND version = ?2 AND text <> ?3)
            AND NOT EXISTS (SELECT 1 FROM draft_snapshots
                            WHERE level = ?1 AND taken_at > ?4 - ?5 AND taken_at <= ?4)",
    );
    let is_due = is_due.bind(level).bind(version).bind(text).bind(now).bind(INTERVAL_MILLIS);
    let is_due: bool = is_due.fetch_one(&mut *db).await?;
    if is_due { take(db, level, now).await } else { Ok(()) }
}

pub(super) async fn take(db: &mut SqliteConnection, level: &LevelId, now: i64) -> sqlx::Result<()> {
    let insert = sqlx::query(
        "INSERT INTO draft_snapshots (level, version, saved_at, taken_at, name, text)
         SELECT level, version, updated_at, ?2, name, text FROM drafts WHERE level = ?1
         ON CONFLICT DO NOTHING",
    );
    insert.bind(level).bind(now).execute(&mut *db).await?;
    let kept = sqlx::query_as(
        "SELECT key, saved_at, octet_length(text) AS bytes FROM draft_snapshots WHERE level = ?
         ORDER BY version",
    );
    let mut kept: Vec<Kept> = kept.bind(level).fetch_all(&mut *db).await?;
    for key in thin(&mut kept, now) {
        sqlx::query("DELETE FROM draft_snapshots WHERE key = ?")
            .bind(key)
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}

/// Brings a draft's snapshots, the oldest first, within their limits, and returns the keys of those
/// that go. Each is the one that leaves the smallest gap for its age, so they lie close together in
/// the last hour and far apart last month. The first and the last stay.
fn thin(kept: &mut Vec<Kept>, now: i64) -> Vec<i64> {
    let mut dropped = Vec::new();
    while kept.len() > MOST_KEPT || kept.iter().map(|it| it.bytes).sum::<u32>() > MOST_BYTES {
        let loss = |index: usize| {
            let gap = kept[index + 1].saved_at - kept[index - 1].saved_at;
            let age = (now - kept[index].saved_at).max(INTERVAL_MILLIS);
            gap as f64 / age as f64
        };
        let least = (1..kept.len() - 1).min_by(|&one, &other| loss(one).total_cmp(&loss(other)));
        dropped.push(kept.remove(least.unwrap_or(0)).key);
    }
    dropped
}

/// Drops a player's oldest snapshots until the rest fit in so many bytes.
pub(super) async fn fit_in(
    db: &mut SqliteConnection,
    author: PlayerKey,
    room: u64,
) -> sqlx::Result<()> {
    let bytes = sqlx::query_scalar(
        "SELECT coalesce(sum(octet_length(text)), 0)
         FROM authored_levels a CROSS JOIN draft_snapshots s ON s.level = a.level WHERE author = ?",
    );
    let bytes: u64 = bytes.bind(author).fetch_one(&mut *db).await?;
    if bytes <= room {
        return Ok(());
    }
    let delete = sqlx::query(
        "DELETE FROM draft_snapshots WHERE key IN (
             SELECT key FROM (
                 SELECT key, sum(octet_length(text)) OVER (ORDER BY key DESC) AS with_newer
                 FROM authored_levels a CROSS JOIN draft_snapshots s ON s.level = a.level
                 WHERE author = ?1)
             WHERE with_newer > ?2)",
    );
    delete.bind(author).bind(room as i64).execute(db).await.map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ages, in minutes and the newest first, of what is left of a snapshot every minute.
    fn ages_after(minutes: i64, bytes: u32) -> Vec<i64> {
        let mut kept = Vec::new();
        for minute in 0..=minutes {
            let now = minute * INTERVAL_MILLIS;
            kept.push(Kept { key: minute, saved_at: now, bytes });
            thin(&mut kept, now);
        }
        kept.iter().rev().map(|it| minutes - it.key).collect()
    }

    #[test]
    fn gaps_grow_with_age_and_both_ends_stay() {
        let week = 7 * 24 * 60;
        let ages = ages_after(week, 1000);
        assert_eq!((ages.len(), ages[0], ages[1], ages[MOST_KEPT - 1]), (MOST_KEPT, 0, 1, week));
        assert!(ages[1..].windows(2).all(|pair| pair[1] <= 3 * pair[0]), "{ages:?}");
    }

    #[test]
    fn a_large_draft_has_fewer() {
        assert_eq!(ages_after(100, 1 << 20).len(), 4);
    }
}
