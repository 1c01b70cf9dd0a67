//! Freezing drafts into revisions, and publishing them.

use sqlx::SqliteConnection;
use turnstone_shared::api::LevelId;
use turnstone_shared::core::json::Json;
use turnstone_shared::engine::proof::Proof;

use super::quota::Payer;
use super::{
    NewRevision, PlayerKey, Reader, Result, RevisionKey, RevisionRecord, Writer, levels, records,
};

/// How many earlier proofs, and how many of the author's wins, are tried on a draft.
const MOST_CANDIDATES: u32 = 8;

/// How long a revision is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tenure {
    /// It is for its author's test, and is collected if they make no move in it.
    Provisional,
    Lasting,
}

/// What lists need of a published revision.
pub struct Listing {
    pub folded_name: String,
    pub picture: Json,
    pub secret: bool,
}

impl Reader {
    /// Lines of play that won some revision of a level: its proofs, and its author's
    /// logs up to a win. Those of a revision with this very file come first.
    pub async fn past_wins(
        &self,
        level: &LevelId,
        author: PlayerKey,
        file: &Json,
    ) -> Result<Vec<Proof>> {
        let lines = sqlx::query_scalar::<_, String>(
            "WITH proofs AS (
                 SELECT proof FROM revisions WHERE level = ?1 AND proof IS NOT NULL
                 ORDER BY file = ?3 DESC, number DESC LIMIT ?4),
             wins AS MATERIALIZED (
                 SELECT results.session, (SELECT number FROM log WHERE key = entry) AS number
                 FROM seats
                 CROSS JOIN sessions s ON s.key = seats.session
                 CROSS JOIN revisions r ON r.key = s.revision
                 CROSS JOIN results ON results.session = s.key AND results.seat = seats.seat
                 WHERE player = ?2 AND r.level = ?1 AND outcome = 'won'
                 ORDER BY file = ?3 DESC, r.number DESC, turns LIMIT ?4)
             SELECT proof FROM proofs
             UNION ALL
             SELECT (SELECT group_concat(action, char(10) ORDER BY number) FROM log
                     WHERE session = wins.session AND number <= wins.number)
             FROM wins",
        );
        let lines = lines.bind(level).bind(author).bind(file.get()).bind(MOST_CANDIDATES);
        Ok(lines.fetch_all(&self.pool).await?.iter().filter_map(|text| text.parse().ok()).collect())
    }
}

impl Writer {
    /// `None` if the level has been deleted.
    pub async fn freeze(
        &self,
        new: NewRevision,
        tenure: Tenure,
        now: i64,
    ) -> Result<Option<RevisionRecord>> {
        self.run_within_quota(Payer::AuthorOf(new.level.clone()), new.file.get().len(), move |db| {
            Box::pin(async move { freeze(db, &new, tenure, now).await })
        })
        .await
    }

    /// `inherited` is the revision whose records it shares. `None` if the level has been deleted.
    pub async fn publish(
        &self,
        new: NewRevision,
        inherited: Option<RevisionKey>,
        listing: Listing,
        now: i64,
    ) -> Result<Option<RevisionRecord>> {
        self.run_within_quota(Payer::AuthorOf(new.level.clone()), new.file.get().len(), move |db| {
            Box::pin(async move {
                let Some(revision) = freeze(db, &new, Tenure::Lasting, now).await? else {
                    return Ok(None);
                };
                levels::set_proof(db, revision.key, &new).await?;
                list(db, &revision, inherited, &listing, now).await?;
                Ok(Some(RevisionRecord { par: new.par, difficulty: new.difficulty, ..revision }))
            })
        })
        .await
    }

    pub async fn unpublish(&self, level: &LevelId) -> Result<()> {
        let update = sqlx::query("UPDATE authored_levels SET published = NULL WHERE level = ?");
        self.change(update.bind(level)).await.map(drop)
    }
}

/// Makes a revision the one that players get.
pub(super) async fn list(
    db: &mut SqliteConnection,
    revision: &RevisionRecord,
    inherited: Option<RevisionKey>,
    listing: &Listing,
    now: i64,
) -> sqlx::Result<()> {
    records::inherit(db, revision.key, inherited).await?;
    sqlx::query(
        "UPDATE authored_levels SET published = ?1, last_published = ?1,
             published_at = coalesce(published_at, ?2), folded_name = ?3, picture = ?4, secret = ?5
         WHERE level = ?6",
    )
    .bind(revision.key)
    .bind(now)
    .bind(&listing.folded_name)
    .bind(listing.picture.get())
    .bind(listing.secret)
    .bind(&revision.level)
    .execute(db)
    .await
    .map(drop)
}

/// A draft that says what an earlier revision said is that revision, and so keeps its records.
pub(super) async fn freeze(
    db: &mut SqliteConnection,
    new: &NewRevision,
    tenure: Tenure,
    now: i64,
) -> sqlx::Result<Option<RevisionRecord>> {
    let same = sqlx::query_scalar(
        "SELECT (SELECT key FROM revisions WHERE level = ?1 AND file = ?2 AND rules_version = ?3)
         FROM drafts WHERE level = ?1",
    );
    let same = same.bind(&new.level).bind(new.file.get()).bind(new.game.rules_version);
    let key = match same.fetch_optional(&mut *db).await? {
        None => return Ok(None),
        Some(Some(key)) => key,
        Some(None) => levels::insert(db, new, tenure, now).await?,
    };
    if tenure == Tenure::Lasting {
        let keep = "UPDATE revisions SET is_provisional = 0 WHERE key = ? AND is_provisional";
        sqlx::query(keep).bind(key).execute(&mut *db).await?;
    }
    levels::revision(db, key).await.map(Some)
}
