//! How much of the disk one player may take.

use futures_util::future::BoxFuture;
use sqlx::SqliteConnection;
use turnstone_shared::api::LevelId;
use turnstone_shared::engine::replay::Entry;

use super::{PlayerKey, Result, StoreError, Writer, draft_snapshots};

/// A row of the log with its index, less its action.
const ENTRY_BYTES: usize = 80;

/// Whose quota a write counts against.
pub(super) enum Payer {
    Player(PlayerKey),
    AuthorOf(LevelId),
}

impl Payer {
    /// `None` for a level that has no author.
    async fn player(&self, db: &mut SqliteConnection) -> sqlx::Result<Option<PlayerKey>> {
        match self {
            Self::Player(player) => Ok(Some(*player)),
            Self::AuthorOf(level) => {
                let author = "SELECT (SELECT author FROM authored_levels WHERE level = ?)";
                sqlx::query_scalar(author).bind(level).fetch_one(db).await
            }
        }
    }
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
    ///
    /// Snapshots of drafts have whatever room is left, so they never cause a refusal.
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
                let Some(player) = payer.player(db).await? else {
                    return Ok(Ok(statements(db).await?));
                };
                let before = usage(db, player).await?;
                let output = statements(&mut *db).await?;
                let after = usage(db, player).await?;
                if after <= quota.max(before) {
                    draft_snapshots::fit_in(db, player, quota.saturating_sub(after)).await?;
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
async fn usage(db: &mut SqliteConnection, player: PlayerKey) -> sqlx::Result<u64> {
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
         FROM players WHERE key = ?1",
    );
    usage.bind(player).fetch_one(db).await
}
