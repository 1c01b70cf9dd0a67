//! Importing a pack file: checking all of it, and then storing it in one commit.

use std::sync::Arc;
use std::time::Duration;

use turnstone_shared::api::pack_file::{Carried, Entry, Pack, PackedLevel, Win};
use turnstone_shared::api::{LevelId, PackImport, Rating};
use turnstone_shared::core::limits;
use turnstone_shared::engine::level_file::indent;

use super::{PackFiles, check_pack, refusal};
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{Priority, Work};
use crate::services::levels::checked::Checked;
use crate::services::levels::proving;
use crate::store::{DraftContent, NewRevision, PackRefusal, PlayerKey};

const LONGEST_CHECK: Duration = Duration::from_secs(30);
/// For all the levels together. Those that are left over are rated in the background.
const LONGEST_ESTIMATES: Duration = Duration::from_secs(5);
/// The memory that parsing and loading take, for each byte of the file.
const BYTES_PER_FILE_BYTE: usize = 16;
/// The same file may be arriving twice, as after a double click.
const MOST_TRIES: usize = 3;

/// A level of the file, with all that storing it needs.
pub(super) struct Incoming {
    pub checked: Checked,
    pub content: DraftContent,
    pub win: Option<Win>,
}

impl PackFiles {
    /// Takes a pack file as it was saved. A draft's edits are given up only if it may `replace` them.
    pub async fn import(
        &self,
        importer: PlayerKey,
        file: Vec<u8>,
        replace: bool,
    ) -> Result<PackImport> {
        let levels = &self.levels;
        let read = move |work: &mut Work| read(&file, work);
        let pack = levels.scheduler.run(Priority::Interactive, read).await?;
        for _ in 0..MOST_TRIES {
            let mut plan = self.place(&pack, importer, replace).await?;
            let ratings = self.estimate(std::mem::take(&mut plan.unrated)).await?;
            for (level, difficulty) in ratings {
                plan.pack.levels[level].revision.difficulty = difficulty;
            }
            let stored = match levels.store.write.import_pack(plan.pack, levels.clock.now()).await?
            {
                Ok(stored) => stored,
                Err(PackRefusal::Overtaken) => continue,
                Err(PackRefusal::TooManyLevels) => {
                    return Err(Error::TooMany { what: "levels", most: limits::LEVELS_PER_PLAYER });
                }
                Err(PackRefusal::TooManyCollections) => {
                    let most = limits::COLLECTIONS_PER_PLAYER;
                    return Err(Error::TooMany { what: "packs", most });
                }
            };
            let (id, created) = (stored.id, stored.is_new);
            return Ok(PackImport { id, name: pack.name, created, levels: plan.report });
        }
        Err(Error::DraftConflict)
    }

    /// Rates in the background whatever an import had no time for.
    pub fn rate_later(self: Arc<Self>) {
        tokio::spawn(async move {
            if let Err(error) = self.finish_rating().await {
                tracing::error!(?error, "could not rate imported levels");
            }
        });
    }

    /// Each level comes with a number, and so does its difficulty.
    async fn estimate(
        &self,
        unrated: Vec<(usize, Arc<Incoming>)>,
    ) -> Result<Vec<(usize, Option<Rating>)>> {
        let estimate = move |work: &mut Work| {
            work.limit_time(LONGEST_ESTIMATES);
            let mut rate = |incoming: &Incoming| {
                work.check().ok()?;
                proving::estimate(&*incoming.checked.level, &incoming.win.as_ref()?.proof, work)
            };
            Ok(unrated.iter().map(|(number, incoming)| (*number, rate(incoming))).collect())
        };
        self.levels.scheduler.run(Priority::Interactive, estimate).await
    }
}

fn read(file: &[u8], work: &mut Work) -> Result<Pack<Arc<Incoming>>> {
    work.outlast_client();
    work.limit_time(LONGEST_CHECK);
    work.check_holding(file.len() * BYTES_PER_FILE_BYTE)?;
    let pack = Pack::read(file).map_err(Error::InvalidPack)?;
    let pack = check_pack(pack, |carried| carried.check(&mut work.watcher()));
    let Pack { name, label, entries: checked } = pack.map_err(Error::InvalidPack)?;
    let mut entries = Vec::new();
    let mut bytes = 0;
    for (index, entry) in checked.into_iter().enumerate() {
        work.check()?;
        entries.push(match entry {
            Entry::Shipped { id, name } => Entry::Shipped { id, name },
            Entry::Carried(Carried { label, is_draft, level }) => {
                let level = Incoming::new(index, level)?;
                bytes += level.checked.file.get().len();
                Entry::Carried(Carried { label, is_draft, level: Arc::new(level) })
            }
        });
        if bytes > limits::PACK_FILE_BYTES {
            return Err(Error::PackTooLarge);
        }
    }
    Ok(Pack { name, label, entries })
}

impl Incoming {
    fn new(index: usize, PackedLevel { header, level, win }: PackedLevel) -> Result<Self> {
        let file = level.normalised(&header);
        if file.get().len() > limits::LEVEL_FILE_BYTES {
            return Err(refusal(index, &header.name, Error::LevelTooLarge.to_string()));
        }
        let checked = Checked { name: header.name, level, file, warnings: Vec::new() };
        Ok(Self { content: checked.content(indent(checked.file.get())), checked, win })
    }

    pub fn revision(&self, level: &LevelId) -> NewRevision {
        NewRevision {
            proof: self.win.as_ref().map(|win| win.proof.clone()),
            par: self.win.as_ref().map(|win| win.par),
            ..self.checked.revision(level)
        }
    }
}
