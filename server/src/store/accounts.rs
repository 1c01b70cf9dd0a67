//! Passwords, recovery codes and the other ways into an account.

use sqlx::SqliteConnection;
use turnstone_shared::api::PlayerId;

use super::players::insert_token;
use super::{PlayerKey, PlayerRecord, Reader, Result, Writer, player_data};
use crate::platform::names;
use crate::platform::token_hash::TokenHash;

/// Each costs a hash when a password is checked.
const MOST_NAMESAKES: u32 = 4;

#[derive(sqlx::FromRow)]
pub struct AccountRecord {
    #[sqlx(flatten)]
    pub player: PlayerRecord,
    /// A PHC string.
    pub password: String,
}

pub struct NewAccount {
    pub player: PlayerKey,
    pub name: String,
    pub password: String,
    pub recovery: TokenHash,
}

/// A device being let into an account.
pub struct NewDevice {
    pub token: TokenHash,
    /// The guest on that device, whose belongings come along.
    pub merging: Option<PlayerKey>,
    pub now: i64,
}

impl Reader {
    /// The accounts that a typed name could mean, the closest first. Only a site from before
    /// accents were folded can have more than one.
    pub async fn accounts_named(&self, name: &str) -> Result<Vec<AccountRecord>> {
        let accounts = sqlx::query_as(
            "SELECT key, id, name, password FROM accounts JOIN players ON key = player
             WHERE key IN (SELECT key FROM players WHERE search_name = ?1
                           UNION SELECT player FROM accounts WHERE folded_name = ?2)
             ORDER BY folded_name <> ?2, key LIMIT ?3",
        );
        let accounts = accounts.bind(names::fold(name)).bind(names::fold_case(name));
        Ok(accounts.bind(MOST_NAMESAKES).fetch_all(&self.pool).await?)
    }

    /// The PHC string of a player's password. `None` for a guest.
    pub async fn password(&self, player: PlayerKey) -> Result<Option<String>> {
        let password = sqlx::query_scalar("SELECT password FROM accounts WHERE player = ?");
        Ok(password.bind(player).fetch_optional(&self.pool).await?)
    }

    /// Whether a recovery code, or a reset that has not expired, has this hash.
    pub async fn is_recoverable(&self, code: TokenHash, now: i64) -> Result<bool> {
        Ok(recoverable(&mut *self.pool.acquire().await?, code, now).await?.is_some())
    }

    /// Whether anyone can sign in as an admin. A script's token does not count.
    pub async fn has_admin(&self) -> Result<bool> {
        let exists = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM accounts JOIN players ON key = player
                            WHERE role = 'admin' AND suspended_at IS NULL)",
        );
        Ok(exists.fetch_one(&self.pool).await?)
    }
}

impl Writer {
    /// False if an account's name folds as this one does, or the player has an account already.
    pub async fn add_account(&self, new: NewAccount, now: i64) -> Result<bool> {
        let insert = sqlx::query(
            "INSERT INTO accounts (player, folded_name, password, recovery, created_at)
             SELECT ?1, ?2, ?3, ?4, ?5 WHERE NOT EXISTS (
                 SELECT 1 FROM players CROSS JOIN accounts ON player = key WHERE search_name = ?7)
             ON CONFLICT DO NOTHING;
             UPDATE players SET name = ?6, search_name = ?7 WHERE key = ?1 AND changes() = 1",
        )
        .bind(new.player)
        .bind(names::fold_case(&new.name))
        .bind(new.password)
        .bind(new.recovery)
        .bind(now)
        .bind(&new.name)
        .bind(names::fold(&new.name));
        self.change(insert).await
    }

    /// False if the password has been changed since `account` was read.
    pub async fn sign_in(&self, account: AccountRecord, device: NewDevice) -> Result<bool> {
        self.run(move |db| {
            Box::pin(async move {
                let unchanged =
                    sqlx::query("SELECT 1 FROM accounts WHERE player = ? AND password = ?")
                        .bind(account.player.key)
                        .bind(account.password)
                        .fetch_optional(&mut *db)
                        .await?;
                if unchanged.is_some() {
                    admit(db, account.player.key, device).await?;
                }
                Ok(unchanged.is_some())
            })
        })
        .await
    }

    pub async fn sign_out(&self, token: TokenHash) -> Result<()> {
        self.change(sqlx::query("DELETE FROM tokens WHERE hash = ?").bind(token)).await.map(drop)
    }

    /// Signs out every device but the one that holds `kept`.
    pub async fn change_password(
        &self,
        player: PlayerKey,
        password: String,
        kept: TokenHash,
    ) -> Result<()> {
        self.run(move |db| Box::pin(set_password(db, player, password, kept))).await
    }

    pub async fn set_recovery_code(&self, player: PlayerKey, code: TokenHash) -> Result<()> {
        let update = sqlx::query("UPDATE accounts SET recovery = ? WHERE player = ?");
        self.change(update.bind(code).bind(player)).await.map(drop)
    }

    /// Spends a code on a new password and recovery code. `None` if the code opens no account.
    pub async fn recover(
        &self,
        code: TokenHash,
        password: String,
        next_code: TokenHash,
        device: NewDevice,
    ) -> Result<Option<PlayerRecord>> {
        self.run(move |db| {
            Box::pin(async move {
                let Some(player) = recoverable(db, code, device.now).await? else {
                    return Ok(None);
                };
                set_password(db, player.key, password, device.token).await?;
                let replace = sqlx::query("UPDATE accounts SET recovery = ? WHERE player = ?");
                replace.bind(next_code).bind(player.key).execute(&mut *db).await?;
                admit(db, player.key, device).await?;
                Ok(Some(player))
            })
        })
        .await
    }

    /// Replaces any earlier reset. False if the player has no account.
    pub async fn add_reset(&self, id: &PlayerId, code: TokenHash, expires_at: i64) -> Result<bool> {
        let insert = sqlx::query(
            "INSERT OR REPLACE INTO password_resets (player, hash, expires_at)
             SELECT key, ?, ? FROM players JOIN accounts ON player = key WHERE id = ?",
        );
        self.change(insert.bind(code).bind(expires_at).bind(id)).await
    }

    pub async fn set_admin_link(&self, code: TokenHash, expires_at: i64) -> Result<()> {
        let replace = sqlx::query(
            "DELETE FROM admin_links; INSERT INTO admin_links (hash, expires_at) VALUES (?, ?)",
        );
        self.change(replace.bind(code).bind(expires_at)).await.map(drop)
    }

    /// False if the link is unknown, spent or expired.
    pub async fn use_admin_link(
        &self,
        code: TokenHash,
        player: PlayerKey,
        now: i64,
    ) -> Result<bool> {
        let spend = sqlx::query(
            "DELETE FROM admin_links WHERE hash = ?1 AND expires_at > ?2;
             UPDATE players SET role = 'admin' WHERE key = ?3 AND changes() = 1",
        );
        self.change(spend.bind(code).bind(now).bind(player)).await
    }
}

async fn recoverable(
    db: &mut SqliteConnection,
    code: TokenHash,
    now: i64,
) -> sqlx::Result<Option<PlayerRecord>> {
    let player = sqlx::query_as(
        "SELECT key, id, name FROM players WHERE key IN (
             SELECT player FROM accounts WHERE recovery = ?1
             UNION ALL SELECT player FROM password_resets WHERE hash = ?1 AND expires_at > ?2)",
    );
    player.bind(code).bind(now).fetch_optional(db).await
}

async fn set_password(
    db: &mut SqliteConnection,
    player: PlayerKey,
    password: String,
    kept: TokenHash,
) -> sqlx::Result<()> {
    let update = sqlx::query(
        "UPDATE accounts SET password = ?2 WHERE player = ?1;
         DELETE FROM password_resets WHERE player = ?1;
         DELETE FROM tokens WHERE player = ?1 AND hash <> ?3",
    );
    update.bind(player).bind(password).bind(kept).execute(db).await.map(drop)
}

async fn admit(
    db: &mut SqliteConnection,
    player: PlayerKey,
    device: NewDevice,
) -> sqlx::Result<()> {
    if let Some(guest) = device.merging {
        player_data::merge(db, guest, player).await?;
    }
    insert_token(db, device.token, player, device.now).await
}
