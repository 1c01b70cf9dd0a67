//! All that is stored about a player, as one JSON document.

use std::future::ready;

use futures_util::{Stream, StreamExt, stream};
use turnstone_shared::core::json::json;

use super::Accounts;
use crate::platform::error::Result;
use crate::services::ranking;
use crate::store::{PlayerKey, PlayerList, Reader, StoreError};

type Piece = Result<String, StoreError>;

impl Accounts {
    /// The document in pieces, so that a long history is never in memory at once.
    pub async fn download(&self, player: PlayerKey) -> Result<impl Stream<Item = Piece> + use<>> {
        let read = &self.store.read;
        let profile = read.profile(player).await?;
        let progress: Vec<_> =
            read.progress(player).await?.into_iter().map(ranking::progress).collect();
        let piece = |text: &str| stream::once(ready(Ok(text.to_owned())));
        let head = format!(r#"{{"player":{profile},"progress":{},"levels":["#, json(&progress));
        Ok(piece(&head)
            .chain(items(read.clone(), PlayerList::Levels, player))
            .chain(piece(r#"],"sessions":["#))
            .chain(items(read.clone(), PlayerList::Sessions, player))
            .chain(piece("]}\n")))
    }
}

fn items(read: Reader, list: PlayerList, player: PlayerKey) -> impl Stream<Item = Piece> {
    stream::try_unfold((read, None), move |(read, last)| async move {
        let next = read.next_in_list(list, player, last.unwrap_or(0)).await?;
        let comma = if last.is_some() { "," } else { "" };
        Ok(next.map(|(cursor, item)| (format!("{comma}\n{item}"), (read, Some(cursor)))))
    })
}
