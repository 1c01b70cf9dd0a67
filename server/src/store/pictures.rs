//! Replacing the large pictures that earlier releases stored for lists.

use sqlx::FromRow;
use sqlx::types::Json as AsJson;
use turnstone_shared::api::{LevelId, Picture};

use super::{Reader, Result, Writer};

#[derive(FromRow)]
pub struct StoredPicture {
    level: LevelId,
    is_of_draft: bool,
    pub game: String,
    #[sqlx(json)]
    pub picture: Picture,
}

impl Reader {
    /// Any one of them.
    pub async fn picture_over(&self, bytes: usize) -> Result<Option<StoredPicture>> {
        let found = sqlx::query_as(
            "SELECT level, TRUE AS is_of_draft, game, picture
             FROM drafts CROSS JOIN levels ON id = level WHERE octet_length(picture) > ?1
             UNION ALL
             SELECT level, FALSE, game, picture
             FROM authored_levels CROSS JOIN levels ON id = level WHERE octet_length(picture) > ?1
             LIMIT 1",
        );
        Ok(found.bind(bytes as i64).fetch_optional(&self.pool).await?)
    }
}

impl Writer {
    pub async fn replace_picture(&self, old: &StoredPicture, new: &Picture) -> Result<()> {
        let update = sqlx::query(if old.is_of_draft {
            "UPDATE drafts SET picture = ? WHERE level = ?"
        } else {
            "UPDATE authored_levels SET picture = ? WHERE level = ?"
        });
        self.change(update.bind(AsJson(new)).bind(&old.level)).await.map(drop)
    }
}
