//! A pack's playtest link, which leads to a link for each of its drafts.

use sqlx::FromRow;
use sqlx::types::Json as AsJson;
use turnstone_shared::api::{CollectionId, LevelId, PlaytestCode};

use super::{PlayerKey, Reader, Result, Writer};

/// Closes the levels' links that testers of pack `?1` have been given, unless another pack's
/// testers are using them.
macro_rules! close_level_links {
    () => {
        "DELETE FROM playtests
         WHERE code IN (SELECT playtest FROM pack_playtests WHERE collection = ?1)
           AND NOT EXISTS (SELECT 1 FROM pack_playtests WHERE playtest = code AND collection <> ?1);"
    };
}
pub(super) use close_level_links;

/// The link that a pack's link leads to for one level.
#[derive(FromRow)]
pub struct TestedLevelRecord {
    pub level: LevelId,
    pub code: PlaytestCode,
    /// Whether it plays the draft as it is now.
    pub is_current: bool,
}

impl Reader {
    pub async fn tested_levels(&self, pack: &CollectionId) -> Result<Vec<TestedLevelRecord>> {
        let levels = sqlx::query_as(
            "SELECT t.level, code, d.file IS r.file AS is_current FROM pack_playtests t
             CROSS JOIN playtests ON code = playtest
             CROSS JOIN revisions r ON r.key = revision
             CROSS JOIN drafts d ON d.level = t.level
             WHERE collection = ? AND is_latest",
        );
        Ok(levels.bind(pack).fetch_all(&self.pool).await?)
    }

    /// Those of the links on whose revision the player has won.
    pub async fn won_playtests(
        &self,
        player: PlayerKey,
        links: &[&PlaytestCode],
    ) -> Result<Vec<PlaytestCode>> {
        let won = sqlx::query_scalar(
            "SELECT DISTINCT code FROM seats
             CROSS JOIN sessions s ON s.key = seats.session
             CROSS JOIN playtests p ON p.revision = s.revision
             CROSS JOIN results r ON r.session = s.key AND r.seat = seats.seat
             WHERE player = ?1 AND +code IN (SELECT value FROM json_each(?2))
               AND outcome = 'won' AND counts_for <> 'nothing' AND purpose <> 'test'",
        );
        Ok(won.bind(player).bind(AsJson(links)).fetch_all(&self.pool).await?)
    }
}

impl Writer {
    /// Has the pack's link lead to these, in place of their levels' earlier links. Returns its
    /// code, which is `fresh` unless it had one, or `None` if the pack has been deleted.
    pub async fn put_pack_playtest(
        &self,
        pack: &CollectionId,
        fresh: &PlaytestCode,
        links: &[PlaytestCode],
    ) -> Result<Option<PlaytestCode>> {
        let put = sqlx::query_scalar(
            "UPDATE pack_playtests SET is_latest = FALSE WHERE collection = ?1 AND level IN (
                 SELECT level FROM json_each(?3) CROSS JOIN playtests ON code = value
                 CROSS JOIN revisions r ON r.key = revision);
             INSERT OR REPLACE INTO pack_playtests (collection, playtest, level, is_latest)
             SELECT c.id, code, level, TRUE FROM collections c
             CROSS JOIN json_each(?3) CROSS JOIN playtests ON code = value
             CROSS JOIN revisions r ON r.key = revision
             WHERE c.id = ?1;
             UPDATE collections SET playtest_code = coalesce(playtest_code, ?2) WHERE id = ?1
             RETURNING playtest_code",
        );
        let put = put.bind(pack.clone()).bind(fresh.clone()).bind(AsJson(links.to_vec()));
        Ok(self.run(move |db| Box::pin(put.fetch_all(db))).await?.pop())
    }

    pub async fn close_pack_playtest(&self, pack: &CollectionId) -> Result<()> {
        let close = sqlx::query(concat!(
            close_level_links!(),
            "DELETE FROM pack_playtests WHERE collection = ?1;
             UPDATE collections SET playtest_code = NULL WHERE id = ?1"
        ));
        self.change(close.bind(pack)).await.map(drop)
    }
}
