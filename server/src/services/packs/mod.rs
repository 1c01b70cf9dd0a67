//! What is done with a pack as a whole: listing, testing and publishing it. Arranging one is
//! [`Community`]'s, under the name of a collection.

mod listing;
mod playtests;
mod publishing;

use std::sync::Arc;

use turnstone_shared::api::{LevelId, OverviewLevel, OwnLevel, PackOverview, RefusedLevel};

use super::access::{Access, OwnedCollection};
use super::catalog::Catalog;
use super::community::{Community, own_collection};
use super::levels::Levels;
use crate::platform::clock::Clock;
use crate::platform::error::{Error, Result};
use crate::store::Store;

pub struct Packs {
    store: Store,
    access: Arc<Access>,
    catalog: Arc<Catalog>,
    community: Arc<Community>,
    levels: Arc<Levels>,
    clock: Clock,
}

impl Packs {
    pub fn new(
        store: &Store,
        access: &Arc<Access>,
        catalog: &Arc<Catalog>,
        community: &Arc<Community>,
        levels: &Arc<Levels>,
        clock: &Clock,
    ) -> Self {
        Self {
            store: store.clone(),
            access: access.clone(),
            catalog: catalog.clone(),
            community: community.clone(),
            levels: levels.clone(),
            clock: clock.clone(),
        }
    }

    pub async fn overview(&self, pack: &OwnedCollection) -> Result<PackOverview> {
        let record = pack.record();
        let drafts = self.drafts(pack).await?;
        let listed = self.community.listed_among(&record.levels, None).await?;
        let links = self.store.read.tested_levels(&record.id).await?;
        let level = |id: &LevelId| {
            let link = links.iter().find(|link| link.level == *id);
            OverviewLevel {
                id: id.clone(),
                draft: drafts.iter().find(|draft| draft.id == *id).cloned(),
                public: listed.iter().find(|level| level.id.level().as_ref() == Some(id)).cloned(),
                playtest: link.map(|link| link.code.clone()),
                playtest_is_current: link.is_some_and(|link| link.is_current),
            }
        };
        Ok(PackOverview {
            pack: own_collection(record),
            listed: record.is_listed,
            hidden: record.is_hidden,
            featured: record.is_featured,
            playtest: record.playtest_code.clone(),
            members: self.store.read.group_members(&record.id).await?.len() as u32,
            levels: record.levels.iter().map(level).collect(),
        })
    }

    /// Those of the pack's levels that are its owner's, in order.
    async fn drafts(&self, pack: &OwnedCollection) -> Result<Vec<OwnLevel>> {
        self.levels.drafts_among(pack.record().owner.key, &pack.record().levels).await
    }
}

fn refused(draft: &OwnLevel, detail: impl Into<String>) -> RefusedLevel {
    RefusedLevel {
        id: draft.id.clone(),
        name: draft.name.clone(),
        detail: detail.into(),
        resets_records: false,
    }
}

/// What is wrong with one level is told of that level, and the rest go on. A failure of the server
/// would meet them all, and so ends the action.
fn blame(draft: &OwnLevel, error: Error) -> Result<RefusedLevel> {
    if error.is_server_failure() { Err(error) } else { Ok(refused(draft, error.to_string())) }
}
