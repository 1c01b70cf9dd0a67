//! Which revisions of a level share their records, since they play alike.

use sqlx::{FromRow, SqliteConnection};
use turnstone_shared::api::LevelId;
use turnstone_shared::core::json::Json;

use super::{NewRevision, PlayerKey, Reader, Result, RevisionKey};

/// How many earlier revisions a new one is compared with. Each must be loaded.
const MOST_COMPARED: u32 = 20;

/// The file of a revision, and the revision under which its records are kept.
#[derive(FromRow)]
pub struct RankedFile {
    pub scored_as: RevisionKey,
    #[sqlx(json)]
    pub file: Json,
}

impl Reader {
    /// The revisions whose records a new one could inherit, the most fitting first. They are the
    /// current one, and those that have been played under the same rules.
    pub async fn files_with_records(&self, new: &NewRevision) -> Result<Vec<RankedFile>> {
        let files = sqlx::query_as(
            "WITH known AS (
                 SELECT key, number, file = ?2 AS is_same,
                        key = (SELECT revision FROM current_revisions WHERE level = ?1) AS is_current,
                        EXISTS (SELECT 1 FROM sessions WHERE revision = r.key AND purpose = 'play')
                            AS is_played
                 FROM revisions r WHERE level = ?1 AND rules_version = ?3)
             SELECT scored_as, file FROM known CROSS JOIN revisions USING (key)
             WHERE is_played OR is_current
             ORDER BY is_same AND is_played DESC, is_played DESC, is_current DESC, known.number DESC
             LIMIT ?4",
        );
        let files = files.bind(&new.level).bind(new.file.get()).bind(new.game.rules_version);
        Ok(files.bind(MOST_COMPARED).fetch_all(&self.pool).await?)
    }

    /// The records of a level's last published revision, and how many players have won there.
    pub async fn published_records(&self, level: &LevelId) -> Result<Option<(RevisionKey, u32)>> {
        let records = sqlx::query_as(
            "SELECT scored_as, (
                 SELECT count(DISTINCT player) FROM revisions alike
                 CROSS JOIN sessions s ON s.revision = alike.key
                 CROSS JOIN results ON results.session = s.key
                 CROSS JOIN seats ON seats.session = s.key AND seats.seat = results.seat
                 WHERE alike.scored_as = r.scored_as AND player <> author
                   AND outcome = 'won' AND counts_for <> 'nothing')
             FROM authored_levels a JOIN revisions r ON r.key = last_published WHERE a.level = ?",
        );
        Ok(records.bind(level).fetch_optional(&self.pool).await?)
    }

    /// The number of the revision that players get, and then of those that share its records.
    /// Empty unless the level is in a campaign or the community.
    pub async fn present_revisions(&self, level: &LevelId) -> Result<Vec<u32>> {
        let numbers = sqlx::query_scalar(
            "SELECT alike.number FROM revisions present
             CROSS JOIN revisions alike ON alike.scored_as = present.scored_as
             WHERE present.key = (SELECT revision FROM current_revisions WHERE level = ?1)
               AND NOT EXISTS (SELECT 1 FROM dailies WHERE revision = present.key)
               AND NOT EXISTS (SELECT 1 FROM moderated_levels
                               WHERE level = ?1 AND (published IS NULL OR is_withheld))
             ORDER BY alike.key <> present.key, alike.number",
        );
        Ok(numbers.bind(level).fetch_all(&self.pool).await?)
    }

    /// What an author's hidden levels of one game were published as. Deleting one leaves the
    /// revisions that were played.
    pub async fn hidden_files(&self, author: PlayerKey, game: &str) -> Result<Vec<RankedFile>> {
        let files = sqlx::query_as(
            "SELECT scored_as, file FROM authored_levels a
             CROSS JOIN levels ON id = a.level
             CROSS JOIN revisions r ON r.level = a.level
             WHERE author = ?1 AND game = ?2 AND hidden_at IS NOT NULL
               AND (r.key = last_published OR EXISTS (
                   SELECT 1 FROM sessions WHERE revision = r.key AND purpose = 'play'))
             ORDER BY r.key IS NOT last_published, r.key DESC LIMIT ?3",
        );
        Ok(files.bind(author).bind(game).bind(MOST_COMPARED).fetch_all(&self.pool).await?)
    }
}

/// Has a revision share the records of another. One that players have had already keeps its own.
pub(super) async fn inherit(
    db: &mut SqliteConnection,
    revision: RevisionKey,
    records: Option<RevisionKey>,
) -> sqlx::Result<()> {
    let update = sqlx::query(
        "UPDATE revisions SET inherits = ?2 WHERE key = ?1 AND ?2 <> ?1
           AND NOT EXISTS (SELECT 1 FROM sessions WHERE revision = ?1 AND purpose = 'play')",
    );
    update.bind(revision).bind(records).execute(db).await.map(drop)
}
