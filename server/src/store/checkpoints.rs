//! The positions that players have named.

use sqlx::FromRow;
use turnstone_shared::api::{CheckpointId, SessionId};

use super::{PlayerKey, Reader, Result, SessionKey, Writer};

#[derive(FromRow)]
pub struct CheckpointRecord {
    pub id: CheckpointId,
    pub name: String,
    pub after_entry: u32,
    pub turns: u32,
}

#[derive(FromRow)]
pub struct CheckpointPlace {
    pub session: SessionId,
    pub after_entry: u32,
}

impl Reader {
    /// The oldest first.
    pub async fn checkpoints(&self, session: SessionKey) -> Result<Vec<CheckpointRecord>> {
        let all = sqlx::query_as("SELECT * FROM checkpoints WHERE session = ? ORDER BY rowid");
        Ok(all.bind(session).fetch_all(&self.pool).await?)
    }

    pub async fn checkpoint(
        &self,
        player: PlayerKey,
        id: &CheckpointId,
    ) -> Result<Option<CheckpointPlace>> {
        let place = sqlx::query_as(
            "SELECT s.id AS session, after_entry FROM checkpoints c
             CROSS JOIN sessions s ON s.key = c.session WHERE c.id = ? AND player = ?",
        );
        Ok(place.bind(id).bind(player).fetch_optional(&self.pool).await?)
    }
}

impl Writer {
    /// Replaces any of the same name.
    pub async fn set_checkpoint(
        &self,
        player: PlayerKey,
        session: SessionKey,
        checkpoint: &CheckpointRecord,
    ) -> Result<()> {
        let insert = sqlx::query("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?, ?)");
        let insert = insert.bind(&checkpoint.id).bind(player).bind(session).bind(&checkpoint.name);
        self.change(insert.bind(checkpoint.after_entry).bind(checkpoint.turns)).await.map(drop)
    }

    /// Returns whether the player had such a checkpoint.
    pub async fn delete_checkpoint(&self, player: PlayerKey, id: &CheckpointId) -> Result<bool> {
        let delete = sqlx::query("DELETE FROM checkpoints WHERE id = ? AND player = ?");
        self.change(delete.bind(id).bind(player)).await
    }
}
