//! Players, their roles and their tokens.

use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::sqlite::SqliteTypeInfo;
use sqlx::{Database, Encode, FromRow, Sqlite, SqliteConnection, Type};
use turnstone_shared::api::{PlayerId, Role};

use super::{Paged, Reader, Result, Window, Writer, leaderboards};
use crate::platform::names;
use crate::platform::scheduler::Requester;
use crate::platform::token_hash::TokenHash;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, sqlx::Type)]
#[sqlx(transparent)]
pub struct PlayerKey(pub(crate) i64);

impl From<PlayerKey> for Requester {
    fn from(player: PlayerKey) -> Self {
        Self::Player(player.0)
    }
}

impl Type<Sqlite> for TokenHash {
    fn type_info() -> SqliteTypeInfo {
        <Vec<u8> as Type<Sqlite>>::type_info()
    }
}

impl Encode<'_, Sqlite> for TokenHash {
    fn encode_by_ref(
        &self,
        arguments: &mut <Sqlite as Database>::ArgumentBuffer,
    ) -> Result<IsNull, BoxDynError> {
        Encode::<Sqlite>::encode(self.0.to_vec(), arguments)
    }
}

#[derive(Clone, Debug, FromRow)]
pub struct PlayerRecord {
    pub key: PlayerKey,
    pub id: PlayerId,
    pub name: String,
}

/// The facts that decide what a player may do.
#[derive(Clone, Copy, Debug, Default, FromRow)]
pub struct Privileges {
    pub role: Role,
    /// Whether they have a password. A guest has none.
    pub is_registered: bool,
    pub is_suspended: bool,
}

/// A player as admins see them.
#[derive(FromRow)]
pub struct MemberRecord {
    pub id: PlayerId,
    pub name: String,
    #[sqlx(flatten)]
    pub privileges: Privileges,
    pub created_at: i64,
    /// How many they have published.
    pub levels: u32,
}

#[derive(FromRow)]
struct TokenRow {
    #[sqlx(flatten)]
    player: PlayerRecord,
    #[sqlx(flatten)]
    privileges: Privileges,
}

impl Reader {
    pub async fn player_by_token(
        &self,
        token: TokenHash,
    ) -> Result<Option<(PlayerRecord, Privileges)>> {
        let row = sqlx::query_as::<_, TokenRow>(
            "SELECT key, id, name, role, suspended_at IS NOT NULL AS is_suspended,
                    key IN (SELECT player FROM accounts) AS is_registered
             FROM tokens JOIN players ON key = player WHERE hash = ?",
        );
        let row = row.bind(token).fetch_optional(&self.pool).await?;
        Ok(row.map(|row| (row.player, row.privileges)))
    }

    /// The player of this id, or else the first few of this name. None of them is suspended.
    pub async fn players_known_as(&self, typed: &str) -> Result<Vec<PlayerRecord>> {
        let players = sqlx::query_as(
            "SELECT key, id, name FROM players
             WHERE suspended_at IS NULL AND (id = ?1 OR search_name = ?2
                 AND NOT EXISTS (SELECT 1 FROM players WHERE id = ?1))
             ORDER BY key LIMIT 10",
        );
        Ok(players.bind(typed).bind(names::fold(typed)).fetch_all(&self.pool).await?)
    }

    pub async fn is_admin(&self, player: PlayerKey) -> Result<bool> {
        let found = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM players
                            WHERE key = ? AND role = 'admin' AND suspended_at IS NULL)",
        );
        Ok(found.bind(player).fetch_one(&self.pool).await?)
    }

    /// Those with a role, then those with an account, then guests; the newest first.
    pub async fn members(
        &self,
        folded_search: &str,
        window: Window,
    ) -> Result<Paged<MemberRecord>> {
        let members = sqlx::query_as(
            "SELECT id, name, role, p.created_at, suspended_at IS NOT NULL AS is_suspended,
                    player IS NOT NULL AS is_registered,
                    (SELECT count(published) FROM authored_levels WHERE author = key) AS levels
             FROM players p LEFT JOIN accounts ON player = key
             WHERE id = ?1 OR instr(search_name, ?1) OR instr(replace(search_name, '''', ''), ?1)
             ORDER BY role = 'player', player IS NULL, key DESC LIMIT ?2 OFFSET ?3",
        );
        let members = members.bind(folded_search).bind(window.rows()).bind(window.offset);
        Ok(window.page(members.fetch_all(&self.pool).await?))
    }
}

impl Writer {
    pub async fn add_player(
        &self,
        id: PlayerId,
        name: String,
        role: Role,
        token: TokenHash,
        now: i64,
    ) -> Result<()> {
        let insert = sqlx::query_scalar(
            "INSERT INTO players (id, name, search_name, role, created_at) VALUES (?, ?, ?, ?, ?)
             RETURNING key",
        );
        let folded = names::fold(&name);
        let insert = insert.bind(id).bind(name).bind(folded).bind(role).bind(now);
        self.run(move |db| {
            Box::pin(async move {
                let player = insert.fetch_one(&mut *db).await?;
                insert_token(db, token, player, now).await
            })
        })
        .await
    }

    /// Changes what is not `None`. False if there is no such player.
    pub async fn edit_member(
        &self,
        id: &PlayerId,
        role: Option<Role>,
        suspended: Option<bool>,
        now: i64,
    ) -> Result<bool> {
        let update = sqlx::query_scalar(
            "UPDATE players SET role = coalesce(?2, role), suspended_at = CASE ?3
                 WHEN TRUE THEN coalesce(suspended_at, ?4) WHEN FALSE THEN NULL ELSE suspended_at END
             WHERE id = ?1 RETURNING key",
        );
        let update = update.bind(id.clone()).bind(role).bind(suspended).bind(now);
        self.run(move |db| {
            Box::pin(async move {
                let Some(player) = update.fetch_optional(&mut *db).await? else { return Ok(false) };
                leaderboards::rerank(db, player, None).await?;
                Ok(true)
            })
        })
        .await
    }
}

pub(super) async fn insert_token(
    db: &mut SqliteConnection,
    token: TokenHash,
    player: PlayerKey,
    now: i64,
) -> sqlx::Result<()> {
    let insert = sqlx::query("INSERT INTO tokens (hash, player, created_at) VALUES (?, ?, ?)");
    insert.bind(token).bind(player).bind(now).execute(db).await.map(drop)
}
