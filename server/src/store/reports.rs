//! Reports of levels, and what admins decide about them.

use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use turnstone_shared::api::{FlaggedLevel, NewReport, Page};

use super::columns::{self, Word};
use super::{PlayerKey, Reader, Result, Window, Writer, community};

const REPORTS_SHOWN: u32 = 20;

impl Reader {
    /// The most reported first. A level is shown as it was published, never as its draft.
    pub async fn flagged_levels(&self, window: Window) -> Result<Page<FlaggedLevel>> {
        let levels = sqlx::query(
            "SELECT level, game, picture, hidden_at IS NOT NULL AS hidden,
                    p.id AS author_id, p.name AS author_name,
                    coalesce((SELECT name FROM revisions WHERE key = published), folded_name) AS name,
                    (SELECT count(*) FROM reports WHERE level = a.level AND settled_at IS NULL)
                        AS unsettled,
                    (SELECT json_group_array(json(report)) FROM (
                         SELECT json_object('reporter', name, 'reason', reason, 'note', note,
                                            'createdAt', r.created_at) AS report
                         FROM reports r JOIN players ON key = player
                         WHERE level = a.level AND settled_at IS NULL
                         ORDER BY r.created_at DESC LIMIT ?1)) AS reports
             FROM authored_levels a JOIN levels l ON l.id = level JOIN players p ON p.key = author
             WHERE deleted_at IS NULL AND (hidden OR unsettled > 0)
             ORDER BY unsettled DESC, hidden_at DESC, level LIMIT ?2 OFFSET ?3",
        );
        let levels = levels.bind(REPORTS_SHOWN).bind(window.rows()).bind(window.offset);
        Ok(window.page(levels.try_map(flagged).fetch_all(&self.pool).await?))
    }
}

impl Writer {
    /// Replaces the player's earlier report of the level.
    pub async fn add_report(
        &self,
        level: &str,
        player: PlayerKey,
        report: NewReport,
        now: i64,
    ) -> Result<()> {
        let insert = sqlx::query(
            "INSERT OR REPLACE INTO reports (level, player, reason, note, created_at)
             VALUES (?, ?, ?, ?, ?)",
        );
        let insert = insert.bind(level).bind(player).bind(Word(report.reason)).bind(report.note);
        self.change(insert.bind(now)).await.map(drop)
    }

    /// Settles the level's reports either way. False unless it has been published at some time.
    pub async fn moderate(&self, level: &str, hidden: bool, now: i64) -> Result<bool> {
        let update = sqlx::query(
            "UPDATE authored_levels SET hidden_at = iif(?2, coalesce(hidden_at, ?3), NULL)
             WHERE level = ?1 AND published_at IS NOT NULL AND deleted_at IS NULL;
             UPDATE reports SET settled_at = ?3 WHERE level = ?1 AND settled_at IS NULL",
        );
        self.change(update.bind(level).bind(hidden).bind(now)).await
    }
}

fn flagged(row: SqliteRow) -> sqlx::Result<FlaggedLevel> {
    Ok(FlaggedLevel {
        id: row.try_get("level")?,
        game: row.try_get("game")?,
        name: row.try_get("name")?,
        author: community::author(&row)?,
        picture: columns::parsed(&row, "picture")?,
        hidden: row.try_get("hidden")?,
        reports: columns::parsed(&row, "reports")?,
    })
}
