//! Players and their tokens.

use super::{Reader, Result, Writer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, sqlx::Type)]
#[sqlx(transparent)]
pub struct PlayerKey(i64);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TokenHash(pub [u8; 32]);

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct PlayerRecord {
    pub key: PlayerKey,
    pub id: String,
    pub name: String,
}

impl Reader {
    pub async fn player_by_token(&self, token: TokenHash) -> Result<Option<PlayerRecord>> {
        let player = sqlx::query_as(
            "SELECT key, id, name FROM tokens JOIN players ON key = player WHERE hash = ?",
        );
        Ok(player.bind(&token.0[..]).fetch_optional(&self.pool).await?)
    }
}

impl Writer {
    pub async fn add_player(
        &self,
        id: String,
        name: String,
        token: TokenHash,
        now: i64,
    ) -> Result<()> {
        self.run(move |db| {
            Box::pin(async move {
                sqlx::query(
                    "INSERT INTO players (id, name, created_at) VALUES (?1, ?2, ?4);
                     INSERT INTO tokens (hash, player, created_at)
                     VALUES (?3, last_insert_rowid(), ?4)",
                )
                .bind(id)
                .bind(name)
                .bind(&token.0[..])
                .bind(now)
                .execute(db)
                .await
                .map(drop)
            })
        })
        .await
    }
}
