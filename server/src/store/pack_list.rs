//! The packs that are in the community's list, and on the home page.

use sqlx::FromRow;
use sqlx::types::Json as AsJson;
use turnstone_shared::api::{CollectionId, LevelId, PlayerId};

use super::search::{has_tag, has_words};
use super::{AboutRecord, Paged, Reader, Result, Window, Writer};
use crate::platform::search::SearchTerms;

#[derive(FromRow)]
pub struct ListedPackRecord {
    pub id: CollectionId,
    pub name: String,
    #[sqlx(flatten)]
    pub about: AboutRecord,
    pub owner_id: PlayerId,
    pub owner_name: String,
    pub claimed_author: Option<String>,
    /// Those that everyone can see. There is at least one.
    #[sqlx(json)]
    pub levels: Vec<LevelId>,
    pub is_featured: bool,
    pub is_hidden: bool,
}

/// Which listed packs to give. The default lets all through but the hidden.
#[derive(Default)]
pub struct PackSelection {
    /// Each word is in the pack's name, description or tags, or in its owner's name.
    pub terms: SearchTerms,
    /// That of any of its levels.
    pub game: Option<String>,
    pub owner: Option<PlayerId>,
    pub only_featured: bool,
}

impl Reader {
    /// The featured come first, in their order, and then the latest to be listed.
    pub async fn listed_packs(
        &self,
        selection: &PackSelection,
        with_hidden: bool,
        shipped: &[&LevelId],
        window: Window,
    ) -> Result<Paged<ListedPackRecord>> {
        let packs = sqlx::query_as(concat!(
            "WITH shown AS NOT MATERIALIZED (
                 SELECT collection, position, level FROM collection_levels held
                 WHERE EXISTS (SELECT 1 FROM listed_levels l WHERE l.level = held.level)
                    OR +level IN (SELECT value FROM json_each(?1))),
             page AS MATERIALIZED (
                 SELECT c.id, c.name, description, tags, featured, listed_at, hidden_at,
                        p.id AS owner_id, p.name AS owner_name, claimed_author
                 FROM collections c CROSS JOIN players p ON p.key = owner
                 WHERE listed_at IS NOT NULL AND suspended_at IS NULL AND (?2 OR hidden_at IS NULL)
                   AND (NOT ?3 OR featured IS NOT NULL) AND (?4 IS NULL OR p.id = ?4) AND ",
            has_words!("concat_ws(' ', c.search_text, p.search_name)", "?5"),
            " AND ",
            has_tag!("c.tags", "?6"),
            "      AND EXISTS (SELECT 1 FROM shown CROSS JOIN levels ON levels.id = level
                               WHERE collection = c.id AND (?7 IS NULL OR game = ?7))
                 ORDER BY featured NULLS LAST, listed_at DESC, c.id LIMIT ?8 OFFSET ?9)
             SELECT *, featured IS NOT NULL AS is_featured, hidden_at IS NOT NULL AS is_hidden,
                    (SELECT json_group_array(level ORDER BY position) FROM shown
                     WHERE collection = page.id) AS levels
             FROM page ORDER BY featured NULLS LAST, listed_at DESC, id",
        ))
        .bind(AsJson(shipped))
        .bind(with_hidden)
        .bind(selection.only_featured)
        .bind(&selection.owner)
        .bind(AsJson(&selection.terms.words))
        .bind(&selection.terms.tag)
        .bind(&selection.game)
        .bind(window.rows())
        .bind(window.offset);
        Ok(window.page(packs.fetch_all(&self.pool).await?))
    }
}

/// A pack that leaves the list also leaves the home page, so that only an admin can put it back.
impl Writer {
    pub async fn list_pack(&self, id: &CollectionId, listed: bool, now: i64) -> Result<()> {
        let update = sqlx::query(
            "UPDATE collections SET listed_at = iif(?2, coalesce(listed_at, ?3), NULL),
                 featured = iif(?2, featured, NULL)
             WHERE id = ?1",
        );
        self.change(update.bind(id).bind(listed).bind(now)).await.map(drop)
    }

    /// False if there is no such pack.
    pub async fn hide_pack(&self, id: &CollectionId, hidden: bool, now: i64) -> Result<bool> {
        let update = sqlx::query(
            "UPDATE collections SET hidden_at = iif(?2, coalesce(hidden_at, ?3), NULL),
                 featured = iif(?2, NULL, featured)
             WHERE id = ?1",
        );
        self.change(update.bind(id).bind(hidden).bind(now)).await
    }

    pub async fn feature_packs(&self, packs: &[CollectionId]) -> Result<()> {
        let update = sqlx::query(
            "UPDATE collections SET featured = NULL
             WHERE listed_at IS NOT NULL AND featured IS NOT NULL;
             UPDATE collections SET featured = wanted.key FROM json_each(?1) wanted
             WHERE collections.id = wanted.value AND listed_at IS NOT NULL AND hidden_at IS NULL",
        );
        self.change(update.bind(AsJson(packs))).await.map(drop)
    }
}
