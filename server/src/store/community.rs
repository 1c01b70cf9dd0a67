//! Published levels as everyone sees them, and their likes.

use sqlx::FromRow;
use sqlx::types::Json as AsJson;
use turnstone_shared::api::{LevelId, LevelOrder, Picture, PlayerId, Rating, Shelf};

use super::search::{has_tag, has_words};
use super::{AboutRecord, Paged, PlayerKey, Reader, Result, Window, Writer};
use crate::platform::search::SearchTerms;

#[derive(FromRow)]
pub struct ListedLevelRecord {
    pub level: LevelId,
    pub game: String,
    pub name: String,
    pub number: u32,
    pub par: Option<u32>,
    pub difficulty: Option<Rating>,
    #[sqlx(json)]
    pub picture: Picture,
    pub secret: bool,
    #[sqlx(flatten)]
    pub credit: CreditRecord,
}

/// Who made a level, what they say of it, and how it has been received.
#[derive(FromRow)]
pub struct CreditRecord {
    pub author_id: PlayerId,
    pub author_name: String,
    pub claimed_author: Option<String>,
    #[sqlx(flatten)]
    pub about: AboutRecord,
    pub published_at: Option<i64>,
    pub likes: u32,
    /// By the viewer.
    pub liked: bool,
    pub plays: u32,
    pub is_published: bool,
    pub is_withheld: bool,
}

/// Which published levels to list. What is `None` lets all through.
#[derive(Default)]
pub struct Selection<'a> {
    pub viewer: Option<PlayerKey>,
    pub ids: Option<&'a [LevelId]>,
    pub game: Option<&'a str>,
    pub author: Option<&'a PlayerId>,
    /// Each word is in the level's name, description or tags, or in its author's name.
    pub terms: SearchTerms,
    pub shelf: Option<Shelf>,
    pub order: LevelOrder,
}

impl Reader {
    pub async fn community_levels(
        &self,
        selection: &Selection<'_>,
        window: Window,
    ) -> Result<Paged<ListedLevelRecord>> {
        // Pictures are large, so they are fetched for the page alone, after sorting.
        let levels = sqlx::query_as(concat!(
            "WITH chosen AS (
                 SELECT a.level, game, r.name, r.number, r.par, r.difficulty, secret, published_at,
                        plays, p.id AS author_id, p.name AS author_name,
                        TRUE AS is_published, is_withheld,
                        (SELECT count(*) FROM likes WHERE level = a.level) AS likes,
                        EXISTS (SELECT 1 FROM likes WHERE level = a.level AND player = ?1) AS liked
                 FROM listed_levels a
                 JOIN levels l ON l.id = a.level
                 JOIN revisions r ON r.key = published
                 JOIN players p ON p.key = author
                 LEFT JOIN level_descriptions d ON d.level = a.level
                 WHERE (?2 IS NULL OR a.level IN (SELECT value FROM json_each(?2)))
                   AND (?3 IS NULL OR game = ?3) AND (?4 IS NULL OR p.id = ?4) AND ",
            has_words!("concat_ws(' ', a.folded_name, p.search_name, d.search_text)", "?5"),
            " AND ",
            has_tag!("d.tags", "?10"),
            "      AND (?6 IS NOT 'unplayed' OR a.level NOT IN (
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
             SELECT page.*, picture, description, tags, claimed_author
             FROM page JOIN authored_levels USING (level)
             LEFT JOIN level_descriptions USING (level) LEFT JOIN imported_levels USING (level)
             ORDER BY place NULLS LAST, page.published_at DESC, level",
        ))
        .bind(selection.viewer)
        .bind(selection.ids.map(AsJson))
        .bind(selection.game)
        .bind(selection.author)
        .bind(AsJson(&selection.terms.words))
        .bind(selection.shelf)
        .bind(selection.order)
        .bind(window.rows())
        .bind(window.offset)
        .bind(&selection.terms.tag);
        Ok(window.page(levels.fetch_all(&self.pool).await?))
    }

    /// `None` for a level without an author.
    pub async fn credit(
        &self,
        level: &LevelId,
        viewer: Option<PlayerKey>,
    ) -> Result<Option<CreditRecord>> {
        let found = sqlx::query_as(
            "SELECT id AS author_id, name AS author_name, published_at, plays, description, tags,
                    published IS NOT NULL AS is_published, is_withheld, claimed_author,
                    (SELECT count(*) FROM likes WHERE level = ?1) AS likes,
                    EXISTS (SELECT 1 FROM likes WHERE level = ?1 AND player = ?2) AS liked
             FROM moderated_levels JOIN players ON key = author
             LEFT JOIN level_descriptions USING (level) LEFT JOIN imported_levels USING (level)
             WHERE level = ?1",
        );
        Ok(found.bind(level).bind(viewer).fetch_optional(&self.pool).await?)
    }
}

impl Writer {
    pub async fn set_like(&self, level: &LevelId, player: PlayerKey, likes: bool) -> Result<()> {
        let change = sqlx::query(if likes {
            "INSERT INTO likes (level, player) VALUES (?, ?) ON CONFLICT DO NOTHING"
        } else {
            "DELETE FROM likes WHERE level = ? AND player = ?"
        });
        self.change(change.bind(level).bind(player)).await.map(drop)
    }
}
