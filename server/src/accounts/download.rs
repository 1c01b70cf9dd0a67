//! All that is stored about a player, as one JSON document.

use std::future::ready;

use futures_util::{Stream, StreamExt, stream};
use turnstone_shared::erased::json;

use super::Accounts;
use crate::error::Result;
use crate::store::{Belongings, PlayerKey, Reader, StoreError};

type Piece = Result<String, StoreError>;

impl Accounts {
    /// The document in pieces, so that a long history is never in memory at once.
    pub async fn download(&self, player: PlayerKey) -> Result<impl Stream<Item = Piece> + use<>> {
        let read = &self.store.read;
        let (profile, progress) = (read.profile(player).await?, read.progress(player).await?);
        let piece = |text: &str| stream::once(ready(Ok(text.to_owned())));
        let head = format!(r#"{{"player":{profile},"progress":{},"levels":["#, json(&progress));
        Ok(piece(&head)
            .chain(items(read.clone(), Belongings::Levels, player))
            .chain(piece(r#"],"sessions":["#))
            .chain(items(read.clone(), Belongings::Sessions, player))
            .chain(piece("]}\n")))
    }
}

fn items(read: Reader, kind: Belongings, player: PlayerKey) -> impl Stream<Item = Piece> {
    stream::try_unfold((read, None), move |(read, last)| async move {
        let next = read.next_belonging(kind, player, last.unwrap_or(0)).await?;
        let comma = if last.is_some() { "," } else { "" };
        Ok(next.map(|(cursor, item)| (format!("{comma}\n{item}"), (read, Some(cursor)))))
    })
}
