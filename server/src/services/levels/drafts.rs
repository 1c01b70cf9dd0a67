//! Starting levels, saving their drafts and deleting them.

use turnstone_shared::api::{
    About, Draft, DraftEdit, LevelId, NewDraft, NoteCount, OwnLevel, Page, Upload,
};
use turnstone_shared::core::{limits, text};
use turnstone_shared::engine::erased::AnyGame;
use turnstone_shared::engine::level_file::{Source, indent};
use turnstone_shared::games;

use super::checked::{self, DraftCache};
use super::{Levels, stored_game};
use crate::platform::error::{Error, Result};
use crate::platform::{about, random};
use crate::services::access::{NO_LEVEL, OwnedLevel, Version, VisibleLevel};
use crate::services::paging::page;
use crate::store::{DraftContent, NewLevel, OwnLevelRecord, PlayerKey, StoreError, Tenure, Window};

impl Levels {
    /// Takes a level file as it was saved. Without a game, the file says which it is for.
    pub async fn upload(
        &self,
        author: PlayerKey,
        game: Option<&str>,
        bytes: Vec<u8>,
    ) -> Result<Upload> {
        let game = game.map(known_game).transpose()?;
        let read = move |cache: &DraftCache| {
            let game = match game {
                Some(game) => game,
                None => games::named_by(&Source::decode(&bytes)?)?,
            };
            let text = text::decode(&bytes)?;
            let checked = cache.check(game, &text)?;
            Ok((game, checked.content(text), checked))
        };
        let (game, content, checked) = self.with_drafts(read).await?;
        let id = self.add(author, game, content, None).await?.id;
        let now = self.clock.now();
        let frozen = self.store.write.freeze(checked.revision(&id), Tenure::Lasting, now).await;
        if let Err(StoreError::OverQuota(_)) = frozen {
            self.store.delete_level(id.clone(), now).await?;
        }
        Ok(Upload { id, revision: frozen?.ok_or(NO_LEVEL)?.number, warnings: checked.warnings })
    }

    pub async fn start_draft(&self, author: PlayerKey, new: NewDraft) -> Result<Draft> {
        self.start(author, known_game(&new.game)?, new.text, None).await
    }

    /// A new draft that begins as a copy of the level.
    pub async fn remix(&self, level: &VisibleLevel, player: PlayerKey) -> Result<Draft> {
        let (game, text, note, original) = if let Version::Draft = level.version() {
            let draft = self.draft_record(level.id()).await?;
            (stored_game(&draft.game)?, draft.text, " (copy)", None)
        } else {
            let (file, game) = self.file_and_game(level).await?;
            (stored_game(game.id)?, indent(file.get()), " (remix)", Some(level.id().clone()))
        };
        let text = self.with_drafts(move |_| Ok(with_note_in_name(text, note))).await?;
        self.start(player, game, text, original).await
    }

    /// The most recently edited first.
    pub async fn drafts_of(&self, author: PlayerKey, window: Window) -> Result<Page<OwnLevel>> {
        Ok(page(self.store.read.own_levels(author, window).await?, own_level))
    }

    /// Those of the levels that are the author's, in the same order.
    pub async fn drafts_among(&self, author: PlayerKey, ids: &[LevelId]) -> Result<Vec<OwnLevel>> {
        let mut drafts = self.store.read.own_levels_among(author, ids).await?;
        drafts.sort_by_cached_key(|draft| ids.iter().position(|id| *id == draft.level));
        Ok(drafts.into_iter().map(own_level).collect())
    }

    pub async fn draft(&self, level: &OwnedLevel) -> Result<Draft> {
        let (record, text) = self.store.read.own_level(level.id()).await?.ok_or(NO_LEVEL)?;
        Ok(Draft { level: own_level(record), text })
    }

    pub async fn save_draft(&self, level: &OwnedLevel, edit: DraftEdit) -> Result<OwnLevel> {
        let id = level.id().clone();
        let game = stored_game(&self.draft_record(&id).await?.game)?;
        let content =
            self.with_drafts(move |cache| checked::content(cache, game, edit.text)).await?;
        let saved = self.store.write.save_draft(id, edit.version, content, self.clock.now());
        saved.await?.map(own_level).ok_or(Error::DraftConflict)
    }

    /// Makes no revision, and shows at once wherever the level does.
    pub async fn set_about(&self, level: &OwnedLevel, typed: About) -> Result<About> {
        let about = about::tidy(typed)?;
        let is_set = self.store.write.set_about(level.id().clone(), about.clone()).await?;
        is_set.then_some(about).ok_or(NO_LEVEL)
    }

    pub async fn delete(&self, level: &OwnedLevel) -> Result<()> {
        Ok(self.store.delete_level(level.id().clone(), self.clock.now()).await?)
    }

    async fn start(
        &self,
        author: PlayerKey,
        game: &'static dyn AnyGame,
        text: String,
        remix_of: Option<LevelId>,
    ) -> Result<Draft> {
        let content = self.with_drafts(move |cache| checked::content(cache, game, text)).await?;
        let text = content.text.clone();
        Ok(Draft { level: self.add(author, game, content, remix_of).await?, text })
    }

    async fn add(
        &self,
        author: PlayerKey,
        game: &'static dyn AnyGame,
        content: DraftContent,
        remix_of: Option<LevelId>,
    ) -> Result<OwnLevel> {
        let new = NewLevel { id: random::id(), game: game.info().id, author, remix_of, content };
        let added = self.store.write.add_level(new, self.clock.now()).await?;
        added
            .map(own_level)
            .ok_or(Error::TooMany { what: "levels", most: limits::LEVELS_PER_PLAYER })
    }
}

fn own_level(record: OwnLevelRecord) -> OwnLevel {
    let About { description, tags } = record.about.into();
    OwnLevel {
        id: record.level,
        game: record.game,
        name: record.name,
        description,
        tags,
        version: record.version,
        updated_at: record.updated_at,
        valid: record.valid,
        picture: record.picture,
        published: record.published,
        changed: record.changed,
        hidden: record.hidden,
        remix_of: record.remix_of,
        likes: record.likes,
        plays: record.plays,
        notes: NoteCount { total: record.notes, unread: record.unread_notes },
    }
}

fn known_game(id: &str) -> Result<&'static dyn AnyGame> {
    games::find(id).ok_or(Error::NotFound("game"))
}

/// Leaves the rest of the text as it is, and all of it if the name cannot be found.
fn with_note_in_name(text: String, note: &str) -> String {
    let renamed = Source::new(&text).ok().and_then(|source| {
        let name = source.name();
        let stem = name.trim_end_matches(note).chars().take(limits::NAME_CHARS - note.len());
        source.renamed(&stem.chain(note.chars()).collect::<String>())
    });
    renamed.unwrap_or(text)
}
