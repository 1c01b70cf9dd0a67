//! Finding published levels, and what players make of them: likes, notes, reports and collections.

mod collections;
mod moderation;
mod notes;

use std::sync::Arc;

use turnstone_shared::api::{About, LevelId, LevelOrder, LevelSummary, Page, PlayerId, Shelf};

pub(super) use self::collections::own_collection;
use super::access::{Access, ListedLevel};
use super::catalog::Catalog;
use super::levels;
use super::paging::page;
use crate::platform::clock::Clock;
use crate::platform::error::{Error, Result};
use crate::platform::search::SearchTerms;
use crate::store::{ListedLevelRecord, PlayerKey, Selection, Store, Window};

pub struct Community {
    store: Store,
    access: Arc<Access>,
    catalog: Arc<Catalog>,
    clock: Clock,
}

/// Which levels to list. What is `None` lets all through.
pub struct LevelSearch {
    pub has_campaigns: bool,
    pub has_community: bool,
    pub game: Option<String>,
    pub terms: SearchTerms,
    pub author: Option<PlayerId>,
    pub shelf: Option<Shelf>,
    pub order: LevelOrder,
}

impl Community {
    pub fn new(store: &Store, access: &Arc<Access>, catalog: &Arc<Catalog>, clock: &Clock) -> Self {
        Self {
            store: store.clone(),
            access: access.clone(),
            catalog: catalog.clone(),
            clock: clock.clone(),
        }
    }

    /// The shipped levels all come on the first page, before the community's.
    pub async fn search(
        &self,
        search: &LevelSearch,
        viewer: Option<PlayerKey>,
        window: Window,
    ) -> Result<Page<LevelSummary>> {
        let is_wanted = |game: &str| search.game.as_deref().is_none_or(|wanted| wanted == game);
        if !self.catalog.games().iter().any(|game| is_wanted(&game.id)) {
            return Err(Error::NotFound("game"));
        }
        let selection = Selection {
            viewer,
            ids: None,
            game: search.game.as_deref(),
            author: search.author.as_ref(),
            terms: search.terms.clone(),
            shelf: search.shelf,
            order: search.order,
        };
        let mut found = if search.has_community {
            page(self.store.read.community_levels(&selection, window).await?, summary)
        } else {
            Page::whole([])
        };
        if search.has_campaigns && window.offset == 0 {
            let shipped = self.catalog.levels().iter().map(|level| &level.summary);
            found.items.splice(..0, shipped.filter(|level| is_wanted(&level.game)).cloned());
        }
        Ok(found)
    }

    pub async fn like(&self, level: &ListedLevel, player: PlayerKey) -> Result<()> {
        Ok(self.store.write.set_like(level.id(), player, true).await?)
    }

    /// Needs no permit: a like can be taken back after its level has gone out of sight.
    pub async fn unlike(&self, level: &LevelId, player: PlayerKey) -> Result<()> {
        Ok(self.store.write.set_like(level, player, false).await?)
    }
}

fn summary(record: ListedLevelRecord) -> LevelSummary {
    let About { description, tags } = record.credit.about.clone().into();
    LevelSummary {
        id: record.level.into(),
        game: record.game,
        name: record.name,
        description,
        tags,
        revision: record.number,
        chapter: None,
        setting: None,
        par: record.par,
        difficulty: record.difficulty,
        teaches: Vec::new(),
        picture: record.picture,
        secret: record.secret,
        credit: Some(levels::credit(record.credit)),
    }
}
