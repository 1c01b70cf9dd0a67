//! Starting levels, saving their drafts and deleting them.

use turnstone_shared::api::{Draft, DraftEdit, NewDraft, OwnLevel, Upload};
use turnstone_shared::erased::AnyGame;
use turnstone_shared::level_file::{Source, decode_text, indent};
use turnstone_shared::{games, limits};

use super::checked::{self, Checked};
use super::{Library, NO_LEVEL, stored_game};
use crate::error::{Error, Result};
use crate::random;
use crate::store::{DraftContent, NewLevel, PlayerKey};

impl Library {
    /// Takes a level file as it was saved. Without a game, the file says which it is for.
    pub async fn upload(
        &self,
        author: PlayerKey,
        game: Option<&str>,
        bytes: Vec<u8>,
    ) -> Result<Upload> {
        let game = game.map(known_game).transpose()?;
        let read = move || {
            let game = match game {
                Some(game) => game,
                None => games::named_by(&Source::decode(&bytes)?)?,
            };
            let text = decode_text(&bytes)?;
            let checked = Checked::read(game, &text)?;
            Ok((game, checked.content(text), checked))
        };
        let (game, content, checked) = self.workers.run(read).await?;
        let id = self.add(author, game, content, None).await?.id;
        let frozen = self.store.write.freeze(checked.revision(id.clone()), self.clock.now());
        Ok(Upload {
            id,
            revision: frozen.await?.ok_or(NO_LEVEL)?.number,
            warnings: checked.warnings,
        })
    }

    pub async fn start_draft(&self, author: PlayerKey, new: NewDraft) -> Result<Draft> {
        self.start(author, known_game(&new.game)?, new.text, None).await
    }

    /// A new draft from the caller's own draft, or from a level that everyone can see.
    pub async fn remix(&self, id: &str, player: PlayerKey) -> Result<Draft> {
        let (game, text, note, original) = if self.is_author(id, Some(player)).await? {
            let draft = self.own_draft(id, player).await?;
            (stored_game(&draft.game)?, draft.text, " (copy)", None)
        } else if self.is_open_to_all(id).await? {
            let game = stored_game(&self.describe(id, None).await?.game)?;
            let (id, file) = self.file(id, None).await?;
            (game, indent(file.get()), " (remix)", Some(id))
        } else {
            return Err(NO_LEVEL);
        };
        let text = self.workers.run(move || Ok(with_note_in_name(text, note))).await?;
        self.start(player, game, text, original).await
    }

    pub async fn draft(&self, id: &str, player: PlayerKey) -> Result<Draft> {
        self.require_author(id, player).await?;
        let (level, text) = self.store.read.own_level(id).await?.ok_or(NO_LEVEL)?;
        Ok(Draft { level, text })
    }

    pub async fn save_draft(
        &self,
        id: &str,
        player: PlayerKey,
        edit: DraftEdit,
    ) -> Result<OwnLevel> {
        let game = stored_game(&self.own_draft(id, player).await?.game)?;
        let content = self.workers.run(move || checked::content(game, edit.text)).await?;
        let saved =
            self.store.write.save_draft(id.to_owned(), edit.version, content, self.clock.now());
        saved.await?.ok_or(Error::DraftConflict)
    }

    pub async fn delete(&self, id: &str, player: PlayerKey) -> Result<()> {
        self.require_author(id, player).await?;
        Ok(self.store.write.delete_level(id.to_owned(), self.clock.now()).await?)
    }

    async fn start(
        &self,
        author: PlayerKey,
        game: &'static dyn AnyGame,
        text: String,
        remix_of: Option<String>,
    ) -> Result<Draft> {
        let content = self.workers.run(move || checked::content(game, text)).await?;
        let text = content.text.clone();
        Ok(Draft { level: self.add(author, game, content, remix_of).await?, text })
    }

    async fn add(
        &self,
        author: PlayerKey,
        game: &'static dyn AnyGame,
        content: DraftContent,
        remix_of: Option<String>,
    ) -> Result<OwnLevel> {
        let new = NewLevel { id: random::id(), game: game.info().id, author, remix_of, content };
        let added = self.store.write.add_level(new, self.clock.now()).await?;
        added.ok_or(Error::TooMany { what: "levels", most: limits::LEVELS_PER_PLAYER })
    }
}

fn known_game(id: &str) -> Result<&'static dyn AnyGame> {
    games::find(id).ok_or(Error::NotFound("game"))
}

/// Leaves the rest of the text as it is, and all of it if the name cannot be found.
fn with_note_in_name(text: String, note: &str) -> String {
    let renamed = Source::decode(text.as_bytes()).ok().and_then(|source| {
        let name = source.name();
        let stem = name.trim_end_matches(note).chars().take(limits::NAME_CHARS - note.len());
        source.renamed(&stem.chain(note.chars()).collect::<String>())
    });
    renamed.unwrap_or(text)
}
