//! Deciding what each level of a pack file is on this site: new, the importer's own, or another's.

use std::sync::Arc;

use turnstone_shared::api::pack_file::{Carried, Entry, Pack, level_title};
use turnstone_shared::api::{About, ID_ALPHABET, ID_CHARS, ImportOutcome, ImportedLevel, LevelId};

use super::import::Incoming;
use super::{PackFiles, naming, refusal};
use crate::platform::error::{Error, Result};
use crate::platform::{names, random};
use crate::services::catalog;
use crate::store::{
    Counterpart, DraftImport, LevelImport, LevelOrigin, Listing, NewPack, PlayerKey,
};

pub(super) struct Plan {
    pub pack: NewPack,
    pub report: Vec<ImportedLevel>,
    /// The puzzles that may need a difficulty, each with its index in the pack's `levels`.
    pub unrated: Vec<(usize, Arc<Incoming>)>,
}

enum Placement {
    /// Another's level, which the site lists already.
    Link(LevelId),
    Own {
        import: Box<LevelImport>,
        outcome: ImportOutcome,
        loses_edits: bool,
    },
}

/// What is the same for every level of an import.
#[derive(Clone, Copy)]
struct Terms<'a> {
    importer: PlayerKey,
    pack_id: &'a str,
    replace: bool,
}

impl PackFiles {
    /// Only reads.
    pub(super) async fn place(
        &self,
        pack: &Pack<Arc<Incoming>>,
        importer: PlayerKey,
        replace: bool,
    ) -> Result<Plan> {
        let terms = Terms { importer, pack_id: &pack.label.id, replace };
        let mut report: Vec<ImportedLevel> = Vec::new();
        let mut levels = Vec::new();
        let mut unrated = Vec::new();
        let mut edited = Vec::new();
        for (index, entry) in pack.entries.iter().enumerate() {
            let placed = match entry {
                Entry::Shipped { id, name } => {
                    let lacking = |_| refusal(index, name, "This site does not ship that level.");
                    linked(
                        id.clone(),
                        &self.levels.catalog.level(id).map_err(lacking)?.summary.name,
                    )
                }
                Entry::Carried(carried) => {
                    let name = &carried.level.checked.name;
                    match self.place_level(carried, terms).await.map_err(naming(index, name))? {
                        Placement::Link(id) => linked(id, name),
                        Placement::Own { import, outcome, loses_edits } => {
                            edited.extend(loses_edits.then(|| level_title(index, name)));
                            if outcome != ImportOutcome::Unchanged {
                                unrated.push((levels.len(), Arc::clone(&carried.level)));
                            }
                            let id = import.revision.level.clone();
                            levels.push(*import);
                            ImportedLevel { outcome, draft: carried.is_draft, ..linked(id, name) }
                        }
                    }
                }
            };
            if report.iter().any(|earlier| earlier.id == placed.id) {
                let message = "On this site it is the same level as an earlier one.";
                return Err(refusal(index, &placed.name, message));
            }
            report.push(placed);
        }
        if !edited.is_empty() && !replace {
            return Err(Error::PackConflict(edited));
        }
        let pack = NewPack {
            importer,
            spare_id: random::id(),
            name: pack.name.clone(),
            label: pack.label.clone(),
            order: report.iter().map(|level| level.id.clone()).collect(),
            levels,
        };
        Ok(Plan { pack, report, unrated })
    }

    async fn place_level(
        &self,
        carried: &Carried<Arc<Incoming>>,
        terms: Terms<'_>,
    ) -> Result<Placement> {
        let read = &self.levels.store.read;
        let incoming = &carried.level;
        let origin = origin(&carried.label.id, terms.pack_id);
        let namesake = incoming.checked.revision(&origin.id.as_str().into());
        if let Some(own) = read.counterpart(terms.importer, &origin, &namesake).await? {
            return self.update(carried, origin, own, terms).await;
        }
        let facts = self.access.level(&namesake.level).await?;
        if read.has_revision(&namesake).await? {
            facts.require_not_withheld()?;
            if facts.is_listed() {
                return Ok(Placement::Link(namesake.level));
            }
        }
        let remix_of = facts.is_listed().then_some(namesake.level);
        let import = LevelImport {
            origin,
            label: carried.label.clone(),
            revision: incoming.revision(&random::id()),
            draft: DraftImport::Add { content: incoming.content.clone(), remix_of },
            listing: self.listing(carried, terms.importer).await?,
            inherited: None,
        };
        let outcome = ImportOutcome::Added;
        Ok(Placement::Own { import: Box::new(import), outcome, loses_edits: false })
    }

    /// A file that brings nothing new for a level leaves its draft alone, edits and all.
    async fn update(
        &self,
        carried: &Carried<Arc<Incoming>>,
        origin: LevelOrigin,
        own: Counterpart,
        terms: Terms<'_>,
    ) -> Result<Placement> {
        let incoming = &carried.level;
        let is_unchanged = if carried.is_draft {
            own.matches_draft || (own.matches_last_import && !terms.replace)
        } else {
            own.matches_published
        };
        let mut import = LevelImport {
            origin,
            label: carried.label.clone(),
            revision: incoming.revision(&own.level),
            draft: DraftImport::Keep,
            listing: None,
            inherited: None,
        };
        let mut loses_edits = false;
        if !is_unchanged {
            let level = self.access.own_level(&own.level, terms.importer).await?;
            level.require_shareable()?;
            import.listing = self.listing(carried, terms.importer).await?;
            import.inherited = self.levels.inherited_records(&level, &incoming.checked).await?;
            if !own.matches_draft {
                let content = incoming.content.clone();
                import.draft = DraftImport::Replace { content, version: own.version };
                loses_edits = own.has_edits;
            }
        }
        let outcome = if is_unchanged && About::from(own.about) == carried.label.about {
            ImportOutcome::Unchanged
        } else {
            ImportOutcome::Updated
        };
        Ok(Placement::Own { import: Box::new(import), outcome, loses_edits })
    }

    /// `None` for a draft.
    async fn listing(
        &self,
        carried: &Carried<Arc<Incoming>>,
        importer: PlayerKey,
    ) -> Result<Option<Listing>> {
        let Incoming { checked, content, .. } = &*carried.level;
        if carried.is_draft {
            return Ok(None);
        }
        self.levels.require_unlike_hidden(importer, checked).await?;
        Ok(Some(Listing {
            folded_name: names::fold(&checked.name),
            picture: content.picture.clone().unwrap_or_else(|| checked.picture()),
            secret: catalog::holds_secret(&*checked.level),
        }))
    }
}

fn linked(id: LevelId, name: &str) -> ImportedLevel {
    ImportedLevel { id, name: name.to_owned(), outcome: ImportOutcome::Linked, draft: false }
}

/// An id that a site drew means one level in any pack. One that a person chose, such as `intro`,
/// may mean another in the next.
fn origin(id: &str, pack_id: &str) -> LevelOrigin {
    let was_drawn = id.len() == ID_CHARS && id.bytes().all(|byte| ID_ALPHABET.contains(&byte));
    LevelOrigin { id: id.to_owned(), pack: (!was_drawn).then(|| pack_id.to_owned()) }
}
