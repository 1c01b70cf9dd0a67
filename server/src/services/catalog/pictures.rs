//! A level's opening position, as lists show it.

use serde_json::Map;
use turnstone_shared::api::Picture;
use turnstone_shared::core::game::{Seat, Setup};
use turnstone_shared::core::json::json;
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::games;

use crate::store::{Store, StoreError};

/// Pictures must not change from one request to the next, nor show a game that anyone is playing.
pub(super) const PICTURE_SEED: &str = "picture";
/// A list has a miniature in place of a larger picture.
const LISTED_BYTES: usize = 16 << 10;

pub fn picture(level: &dyn AnyLevel) -> Picture {
    opening(level, PICTURE_SEED)
}

pub fn listed_picture(level: &dyn AnyLevel) -> Picture {
    let picture = picture(level);
    let is_small = json(&picture).get().len() <= LISTED_BYTES;
    if is_small { picture } else { miniature(level.game().id, &picture) }
}

/// Earlier releases stored every picture whole.
pub async fn shrink_stored_pictures(store: &Store) -> Result<(), StoreError> {
    while let Some(large) = store.read.picture_over(LISTED_BYTES).await? {
        store.write.replace_picture(&large, &miniature(&large.game, &large.picture)).await?;
    }
    Ok(())
}

pub fn opening(level: &dyn AnyLevel, seed: &str) -> Picture {
    let view = level.start(&Setup { seed: seed.to_owned() }).view(Seat::FIRST);
    Picture { board: level.board(), view, miniature: None }
}

fn miniature(game: &str, Picture { board, view, .. }: &Picture) -> Picture {
    let rows = games::find(game).map(|game| game.miniature(board, view)).unwrap_or_default();
    Picture { board: json(&Map::new()), view: json(&Map::new()), miniature: Some(rows) }
}
