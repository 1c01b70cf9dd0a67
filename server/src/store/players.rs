//! Players, their standing and their tokens.

use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::sqlite::{SqliteRow, SqliteTypeInfo};
use sqlx::{Database, Encode, FromRow, Row, Sqlite, SqliteConnection, Type};
use turnstone_shared::api::{Member, MemberEdit, Page, Role, Standing};

use super::columns::{self, Word};
use super::{Reader, Result, Window, Writer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, sqlx::Type)]
#[sqlx(transparent)]
pub struct PlayerKey(pub(super) i64);

/// All that is stored of a token, or of a code that opens an account.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TokenHash(pub [u8; 32]);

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

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct PlayerRecord {
    pub key: PlayerKey,
    pub id: String,
    pub name: String,
}

impl Reader {
    pub async fn player_by_token(
        &self,
        token: TokenHash,
    ) -> Result<Option<(PlayerRecord, Standing)>> {
        let player = sqlx::query(
            "SELECT key, id, name, role, suspended_at, key IN (SELECT player FROM accounts) AS registered
             FROM tokens JOIN players ON key = player WHERE hash = ?",
        );
        let read = |row| Ok((PlayerRecord::from_row(&row)?, standing(&row)?));
        Ok(player.bind(token).try_map(read).fetch_optional(&self.pool).await?)
    }

    /// Those with a role, then those with an account, then guests; the newest first.
    pub async fn members(&self, folded_search: &str, window: Window) -> Result<Page<Member>> {
        let members = sqlx::query(
            "SELECT id, name, role, suspended_at, p.created_at, player IS NOT NULL AS registered,
                    (SELECT count(published) FROM authored_levels WHERE author = key) AS levels
             FROM players p LEFT JOIN accounts ON player = key
             WHERE id = ?1 OR instr(coalesce(folded_name, lower(name)), ?1)
             ORDER BY role = 'player', player IS NULL, key DESC LIMIT ?2 OFFSET ?3",
        );
        let members = members.bind(folded_search).bind(window.rows()).bind(window.offset);
        Ok(window.page(members.try_map(member).fetch_all(&self.pool).await?))
    }
}

impl Writer {
    pub async fn add_player(
        &self,
        id: String,
        name: String,
        role: Role,
        token: TokenHash,
        now: i64,
    ) -> Result<()> {
        let insert = sqlx::query_scalar(
            "INSERT INTO players (id, name, role, created_at) VALUES (?, ?, ?, ?) RETURNING key",
        );
        let insert = insert.bind(id).bind(name).bind(Word(role)).bind(now);
        self.run(move |db| {
            Box::pin(async move {
                let player = insert.fetch_one(&mut *db).await?;
                insert_token(db, token, player, now).await
            })
        })
        .await
    }

    /// False if there is no such player.
    pub async fn edit_member(&self, id: &str, edit: MemberEdit, now: i64) -> Result<bool> {
        let update = sqlx::query(
            "UPDATE players SET role = coalesce(?2, role), suspended_at = CASE ?3
                 WHEN TRUE THEN coalesce(suspended_at, ?4) WHEN FALSE THEN NULL ELSE suspended_at END
             WHERE id = ?1",
        );
        self.change(update.bind(id).bind(edit.role.map(Word)).bind(edit.suspended).bind(now)).await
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

fn standing(row: &SqliteRow) -> sqlx::Result<Standing> {
    Ok(Standing {
        role: columns::word(row, "role")?,
        registered: row.try_get("registered")?,
        suspended: row.try_get::<Option<i64>, _>("suspended_at")?.is_some(),
    })
}

fn member(row: SqliteRow) -> sqlx::Result<Member> {
    Ok(Member {
        id: row.try_get("id")?,
        name: row.try_get("name")?,
        standing: standing(&row)?,
        created_at: row.try_get("created_at")?,
        levels: row.try_get("levels")?,
    })
}
