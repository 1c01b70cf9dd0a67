//! Storing the levels and the collection of a pack file, all or none.

use sqlx::SqliteConnection;
use turnstone_shared::api::pack_file::Label;
use turnstone_shared::api::{CollectionId, LevelId};
use turnstone_shared::core::limits;

use super::quota::Payer;
use super::{
    DraftContent, LevelOrigin, Listing, NewLevel, NewRevision, PlayerKey, Result, RevisionKey,
    RevisionRecord, Tenure, Writer, collections, descriptions, draft_snapshots, drafts, levels,
    pack_origins, publishing, writer,
};

pub struct NewPack {
    pub importer: PlayerKey,
    /// For the collection, unless the importer has it already.
    pub spare_id: CollectionId,
    pub name: String,
    pub label: Label,
    /// All of the collection's levels, of which `levels` are the importer's own.
    pub order: Vec<LevelId>,
    pub levels: Vec<LevelImport>,
}

pub struct LevelImport {
    pub origin: LevelOrigin,
    pub label: Label,
    pub revision: NewRevision,
    pub draft: DraftImport,
    /// `None` leaves published whatever is.
    pub listing: Option<Listing>,
    /// The revision whose records it shares, once published.
    pub inherited: Option<RevisionKey>,
}

pub enum DraftImport {
    Add {
        content: DraftContent,
        remix_of: Option<LevelId>,
    },
    /// `version` is the one that was compared with the file.
    Replace {
        content: DraftContent,
        version: u32,
    },
    Keep,
}

pub struct StoredPack {
    pub id: CollectionId,
    pub is_new: bool,
}

/// Why nothing was stored.
pub enum PackRefusal {
    /// A level has been saved, deleted or imported since it was compared with the file.
    Overtaken,
    TooManyLevels,
    TooManyCollections,
}

impl Writer {
    pub async fn import_pack(
        &self,
        pack: NewPack,
        now: i64,
    ) -> Result<Result<StoredPack, PackRefusal>> {
        let bytes = pack.levels.iter().map(|level| level.revision.file.get().len()).sum();
        self.run_within_quota(Payer::Player(pack.importer), bytes, move |db| {
            Box::pin(async move {
                let outcome = store_pack(db, pack, now).await?;
                if outcome.is_err() {
                    writer::undo_task(db).await?;
                }
                Ok(outcome)
            })
        })
        .await
    }
}

async fn store_pack(
    db: &mut SqliteConnection,
    NewPack { importer, spare_id, name, label, order, levels }: NewPack,
    now: i64,
) -> sqlx::Result<Result<StoredPack, PackRefusal>> {
    let added =
        levels.iter().filter(|level| matches!(level.draft, DraftImport::Add { .. })).count();
    if added > 0 && drafts::count(db, importer).await? + added as u32 > limits::LEVELS_PER_PLAYER {
        return Ok(Err(PackRefusal::TooManyLevels));
    }
    for level in levels {
        if !store_level(db, importer, level, now).await? {
            return Ok(Err(PackRefusal::Overtaken));
        }
    }
    let known = pack_origins::own_collection(db, importer, &label.id).await?;
    let is_new = known.is_none();
    let id = known.unwrap_or(spare_id);
    let put = collections::put(importer, &id, &name, &label.about, &order, now);
    if put.execute(&mut *db).await?.rows_affected() == 0 {
        return Ok(Err(PackRefusal::TooManyCollections));
    }
    // What was made on this site takes no credit from a file.
    let note = sqlx::query(
        "UPDATE collections SET origin = coalesce(origin, ?2), claimed_author = ?3
         WHERE id = ?1 AND (?4 OR origin IS NOT NULL)",
    );
    note.bind(&id).bind(&label.id).bind(&label.author).bind(is_new).execute(db).await?;
    Ok(Ok(StoredPack { id, is_new }))
}

/// False if it has been overtaken.
async fn store_level(
    db: &mut SqliteConnection,
    importer: PlayerKey,
    LevelImport { origin, label, revision, draft, listing, inherited }: LevelImport,
    now: i64,
) -> sqlx::Result<bool> {
    let level = &revision.level;
    let is_new = matches!(draft, DraftImport::Add { .. });
    match draft {
        DraftImport::Add { content, remix_of } => {
            if pack_origins::counterpart(&mut *db, importer, &origin, &revision).await?.is_some() {
                return Ok(false);
            }
            let game = revision.game.id;
            let new = NewLevel { id: level.clone(), game, author: importer, remix_of, content };
            drafts::add(db, &new, now).await?;
        }
        DraftImport::Replace { content, version } => {
            draft_snapshots::take(db, level, now).await?;
            if !drafts::save(db, level, version, &content, now).await? {
                return Ok(false);
            }
        }
        DraftImport::Keep => {}
    }
    let Some(frozen) = publishing::freeze(db, &revision, Tenure::Lasting, now).await? else {
        return Ok(false);
    };
    keep_shorter_proof(db, &frozen, &revision).await?;
    if let Some(listing) = listing {
        publishing::list(db, &frozen, inherited, &listing, now).await?;
    }
    descriptions::set_about(db, level, &label.about).await?;
    // A level that is found without a row was made on this site, and is its own origin.
    sqlx::query(
        "INSERT INTO imported_levels (level, origin, origin_pack, claimed_author, revision)
         VALUES (?1, iif(?6, ?2, ?1), iif(?6, ?3, NULL), iif(?6, ?4, NULL), ?5)
         ON CONFLICT DO UPDATE SET revision = ?5, claimed_author = iif(origin = level, NULL, ?4)",
    )
    .bind(level)
    .bind(&origin.id)
    .bind(&origin.pack)
    .bind(&label.author)
    .bind(frozen.number)
    .bind(is_new)
    .execute(db)
    .await?;
    Ok(true)
}

/// A proof that comes without a difficulty is left for the background to rate.
async fn keep_shorter_proof(
    db: &mut SqliteConnection,
    frozen: &RevisionRecord,
    new: &NewRevision,
) -> sqlx::Result<()> {
    let Some(par) = new.par else { return Ok(()) };
    if frozen.par.is_none_or(|known| par < known) {
        levels::set_proof(db, frozen.key, new).await?;
    } else if frozen.difficulty.is_some() {
        return Ok(());
    }
    let unrated = "UPDATE revisions SET estimate_version = 0 WHERE key = ? AND difficulty IS NULL";
    sqlx::query(unrated).bind(frozen.key).execute(db).await.map(drop)
}
