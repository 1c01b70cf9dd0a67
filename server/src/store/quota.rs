//! How much of the disk one player may take.

use futures_util::future::BoxFuture;
use sqlx::SqliteConnection;
use turnstone_shared::api::LevelId;
use turnstone_shared::engine::replay::Entry;

use super::{PlayerKey, Result, StoreError, Writer};

/// A row of the log with its index, less its action.
const ENTRY_BYTES: usize = 80;

/// Whose quota a write counts against.
pub(super) enum Payer {
    Player(PlayerKey),
    AuthorOf(LevelId),
}

impl Writer {
    /// Holds for this writer and the clones that are made of it afterwards.
    pub fn set_quota(&mut self, bytes: u64) {
        self.quota = bytes;
    }

    /// Counts the entries that a player is about to store at one go, as in a fork.
    pub async fn pay_for_entries(&self, player: PlayerKey, log: &[Entry]) -> Result<()> {
        let bytes: usize = log.iter().map(|entry| ENTRY_BYTES + entry.action.get().len()).sum();
        let pay = sqlx::query("UPDATE players SET forked_bytes = forked_bytes + ? WHERE key = ?");
        let pay = pay.bind(bytes as i64).bind(player);
        self.run_within_quota(Payer::Player(player), 0, move |db| Box::pin(pay.execute(db)))
            .await?;
        Ok(())
    }

    /// As [`Writer::run_sized`], but undone if it adds to what the payer has stored and leaves that
    /// over the quota. So one who is over it already can still make things smaller.
    pub(super) async fn run_within_quota<T, F>(
        &self,
        payer: Payer,
        bytes: usize,
        statements: F,
    ) -> Result<T>
    where
        T: Send + 'static,
        F: FnOnce(&mut SqliteConnection) -> BoxFuture<'_, sqlx::Result<T>> + Send + 'static,
    {
        let quota = self.quota;
        let outcome = self.run_sized(bytes, move |db| {
            Box::pin(async move {
                let before = usage(db, &payer).await?;
                let output = statements(&mut *db).await?;
                if usage(db, &payer).await? <= quota.max(before) {
                    return Ok(Ok(output));
                }
                super::writer::undo_task(db).await?;
                Ok(Err(StoreError::OverQuota(quota)))
            })
        });
        outcome.await?
    }
}

/// `octet_length` reads a row's header alone. A revision counts for at least a page, which bounds
/// how many there are to add up.
async fn usage(db: &mut SqliteConnection, payer: &Payer) -> sqlx::Result<u64> {
    let (player, level) = match payer {
        Payer::Player(player) => (Some(player), None),
        Payer::AuthorOf(level) => (None, Some(level)),
    };
    let usage = sqlx::query_scalar(
        "SELECT coalesce(sum(forked_bytes + (
             SELECT coalesce(sum(
                 coalesce(octet_length(a.picture), 0)
                 + coalesce((SELECT octet_length(description) + octet_length(search_text)
                             FROM level_descriptions WHERE level = a.level), 0)
                 + coalesce((SELECT octet_length(text) + coalesce(octet_length(file), 0)
                                    + coalesce(octet_length(d.picture), 0)
                             FROM drafts d WHERE d.level = a.level), 0)
                 + (SELECT coalesce(sum(max(4096, octet_length(file)
                                                  + coalesce(octet_length(proof), 0))), 0)
                    FROM revisions r WHERE r.level = a.level AND octet_length(file) > 4)), 0)
             FROM authored_levels a WHERE author = players.key)), 0)
         FROM players
         WHERE key = coalesce(?1, (SELECT author FROM authored_levels WHERE level = ?2))",
    );
    usage.bind(player).bind(level).fetch_one(db).await
}
