//! Reports of levels, and what admins decide about them.

use serde::Deserialize;
use sqlx::FromRow;
use turnstone_shared::api::{LevelId, Picture, PlayerId, ReportReason};

use super::{AboutRecord, Paged, PlayerKey, Reader, Result, Window, Writer};

const REPORTS_SHOWN: u32 = 20;

/// A level that is hidden, or has reports that are not settled.
#[derive(FromRow)]
pub struct FlaggedLevelRecord {
    pub level: LevelId,
    pub game: String,
    pub name: String,
    #[sqlx(flatten)]
    pub about: AboutRecord,
    pub author_id: PlayerId,
    pub author_name: String,
    #[sqlx(json(nullable))]
    pub picture: Option<Picture>,
    pub hidden: bool,
    /// The newest of those reports.
    #[sqlx(json)]
    pub reports: Vec<ReportRecord>,
    #[sqlx(json)]
    pub settled_reports: Vec<ReportRecord>,
}

#[derive(Deserialize)]
pub struct ReportRecord {
    pub reporter: String,
    pub reason: ReportReason,
    pub note: String,
    pub created_at: i64,
}

/// The newest `?1` reports of the level `a` that meet a condition, as JSON.
macro_rules! reports_where {
    ($condition:literal) => {
        concat!(
            "(SELECT json_group_array(json(report)) FROM (
                  SELECT json_object('reporter', name, 'reason', reason, 'note', note,
                                     'created_at', r.created_at) AS report
                  FROM reports r JOIN players ON key = player
                  WHERE level = a.level AND ",
            $condition,
            " ORDER BY r.created_at DESC LIMIT ?1))"
        )
    };
}

impl Reader {
    /// The most reported first. A level is shown as it was published, never as its draft.
    pub async fn flagged_levels(&self, window: Window) -> Result<Paged<FlaggedLevelRecord>> {
        let levels = sqlx::query_as(concat!(
            "SELECT level, game, picture, hidden_at IS NOT NULL AS hidden, description, tags,
                    p.id AS author_id, p.name AS author_name,
                    coalesce((SELECT name FROM revisions WHERE key = last_published), folded_name)
                        AS name,
                    (SELECT count(*) FROM reports WHERE level = a.level AND settled_at IS NULL)
                        AS unsettled, ",
            reports_where!("settled_at IS NULL"),
            " AS reports, ",
            reports_where!("settled_at IS NOT NULL"),
            " AS settled_reports
             FROM authored_levels a JOIN levels l ON l.id = level JOIN players p ON p.key = author
             LEFT JOIN level_descriptions USING (level)
             WHERE deleted_at IS NULL AND (hidden OR unsettled > 0)
             ORDER BY unsettled DESC, hidden_at DESC, level LIMIT ?2 OFFSET ?3",
        ));
        let levels = levels.bind(REPORTS_SHOWN).bind(window.rows()).bind(window.offset);
        Ok(window.page(levels.fetch_all(&self.pool).await?))
    }
}

impl Writer {
    /// Replaces the player's earlier report of the level.
    pub async fn add_report(
        &self,
        level: &LevelId,
        player: PlayerKey,
        reason: ReportReason,
        note: &str,
        now: i64,
    ) -> Result<()> {
        let insert = sqlx::query(
            "INSERT OR REPLACE INTO reports (level, player, reason, note, created_at)
             VALUES (?, ?, ?, ?, ?)",
        );
        let insert = insert.bind(level).bind(player).bind(reason).bind(note);
        self.change(insert.bind(now)).await.map(drop)
    }

    /// Settles the level's reports either way. False unless it has been published at some time.
    pub async fn moderate(&self, level: &LevelId, hidden: bool, now: i64) -> Result<bool> {
        let update = sqlx::query(
            "UPDATE authored_levels SET hidden_at = iif(?2, coalesce(hidden_at, ?3), NULL)
             WHERE level = ?1 AND published_at IS NOT NULL AND deleted_at IS NULL;
             UPDATE reports SET settled_at = ?3 WHERE level = ?1 AND settled_at IS NULL",
        );
        self.change(update.bind(level).bind(hidden).bind(now)).await
    }
}
