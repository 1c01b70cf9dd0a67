//! Published levels as everyone sees them, and their likes.

use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use turnstone_shared::api::{Credit, LevelOrder, LevelSummary, Page, Player, Shelf};
use turnstone_shared::erased::json;

use super::columns::{self, Word};
use super::{PlayerKey, Reader, Result, Window, Writer};

/// Which published levels to list. What is `None` lets all through.
#[derive(Default)]
pub struct Selection<'a> {
    pub viewer: Option<PlayerKey>,
    pub ids: Option<&'a [String]>,
    pub game: Option<&'a str>,
    /// The id of a player.
    pub author: Option<&'a str>,
    /// Folded words, each of which is in the level's name or its author's.
    pub words: Vec<&'a str>,
    pub shelf: Option<Shelf>,
    pub order: LevelOrder,
}

impl Reader {
    pub async fn community_levels(
        &self,
        selection: &Selection<'_>,
        window: Window,
    ) -> Result<Page<LevelSummary>> {
        // Pictures are large, so they are fetched for the page alone, after sorting.
        let levels = sqlx::query(
            "WITH chosen AS (
                 SELECT a.level, game, r.name, r.number, r.par, r.difficulty, secret, published_at,
                        plays, p.id AS author_id, p.name AS author_name,
                        (SELECT count(*) FROM likes WHERE level = a.level) AS likes,
                        EXISTS (SELECT 1 FROM likes WHERE level = a.level AND player = ?1) AS liked
                 FROM listed_levels a
                 JOIN levels l ON l.id = a.level
                 JOIN revisions r ON r.key = published
                 JOIN players p ON p.key = author
                 LEFT JOIN accounts ON accounts.player = author
                 WHERE (?2 IS NULL OR a.level IN (SELECT value FROM json_each(?2)))
                   AND (?3 IS NULL OR game = ?3) AND (?4 IS NULL OR p.id = ?4)
                   AND NOT EXISTS (SELECT 1 FROM json_each(?5) WHERE NOT instr(
                       a.folded_name || ' ' || coalesce(accounts.folded_name, lower(p.name)), value))
                   AND (?6 IS NOT 'unplayed' OR a.level NOT IN (
                       SELECT level FROM seats
                       CROSS JOIN sessions s ON s.key = session
                       CROSS JOIN revisions ON revisions.key = s.revision
                       WHERE seats.player = ?1))),
             page AS MATERIALIZED (
                 SELECT *, CASE ?7
                     WHEN 'mostLiked' THEN -likes WHEN 'mostPlayed' THEN -plays
                     WHEN 'shortest' THEN par WHEN 'longest' THEN -par END AS place
                 FROM chosen WHERE ?6 IS NOT 'liked' OR liked
                 ORDER BY place NULLS LAST, published_at DESC, level LIMIT ?8 OFFSET ?9)
             SELECT page.*, picture FROM page JOIN authored_levels USING (level)
             ORDER BY place NULLS LAST, page.published_at DESC, level",
        )
        .bind(selection.viewer)
        .bind(selection.ids.map(|ids| json(&ids).get().to_owned()))
        .bind(selection.game)
        .bind(selection.author)
        .bind(json(&selection.words).get())
        .bind(selection.shelf.map(Word))
        .bind(Word(selection.order))
        .bind(window.rows())
        .bind(window.offset);
        Ok(window.page(levels.try_map(summary).fetch_all(&self.pool).await?))
    }

    /// `None` for a level without an author.
    pub async fn credit(&self, level: &str, viewer: Option<PlayerKey>) -> Result<Option<Credit>> {
        let found = sqlx::query(
            "SELECT id AS author_id, name AS author_name, published_at, plays,
                    (SELECT count(*) FROM likes WHERE level = ?1) AS likes,
                    EXISTS (SELECT 1 FROM likes WHERE level = ?1 AND player = ?2) AS liked
             FROM authored_levels JOIN players ON key = author WHERE level = ?1",
        );
        let found = found.bind(level).bind(viewer).try_map(|row| credit(&row));
        Ok(found.fetch_optional(&self.pool).await?)
    }
}

impl Writer {
    pub async fn set_like(&self, level: &str, player: PlayerKey, likes: bool) -> Result<()> {
        let change = sqlx::query(match likes {
            true => "INSERT INTO likes (level, player) VALUES (?, ?) ON CONFLICT DO NOTHING",
            false => "DELETE FROM likes WHERE level = ? AND player = ?",
        });
        self.change(change.bind(level).bind(player)).await.map(drop)
    }
}

pub(super) fn author(row: &SqliteRow) -> sqlx::Result<Player> {
    Ok(Player { id: row.try_get("author_id")?, name: row.try_get("author_name")? })
}

fn credit(row: &SqliteRow) -> sqlx::Result<Credit> {
    Ok(Credit {
        author: author(row)?,
        published_at: row.try_get("published_at")?,
        likes: row.try_get("likes")?,
        liked: row.try_get("liked")?,
        plays: row.try_get("plays")?,
    })
}

fn summary(row: SqliteRow) -> sqlx::Result<LevelSummary> {
    Ok(LevelSummary {
        id: row.try_get("level")?,
        game: row.try_get("game")?,
        name: row.try_get("name")?,
        revision: row.try_get("number")?,
        chapter: None,
        par: row.try_get("par")?,
        difficulty: columns::difficulty(&row)?,
        teaches: Vec::new(),
        picture: columns::parsed(&row, "picture")?,
        secret: row.try_get("secret")?,
        credit: Some(credit(&row)?),
    })
}
