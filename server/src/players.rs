//! Making players, and knowing them again by their tokens.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashlink::LruCache;
use sha2::{Digest, Sha256};
use turnstone_shared::api::Guest;

use crate::clock::Clock;
use crate::error::Result;
use crate::random;
use crate::store::{PlayerRecord, Store, TokenHash};

const REMEMBERED_TOKENS: usize = 20_000;

pub struct Players {
    store: Store,
    clock: Clock,
    /// Saves a query on every move.
    recent: Mutex<LruCache<TokenHash, Arc<PlayerRecord>>>,
}

impl Players {
    pub fn new(store: Store, clock: Clock) -> Self {
        Self { store, clock, recent: Mutex::new(LruCache::new(REMEMBERED_TOKENS)) }
    }

    pub async fn create_guest(&self) -> Result<Guest> {
        let guest = Guest { id: random::id(), name: random::guest_name(), token: random::secret() };
        let (id, name) = (guest.id.clone(), guest.name.clone());
        self.store.write.add_player(id, name, hash(&guest.token), self.clock.now()).await?;
        Ok(guest)
    }

    pub async fn by_token(&self, token: &str) -> Result<Option<Arc<PlayerRecord>>> {
        let hash = hash(token);
        if let Some(player) = self.recent().get(&hash) {
            return Ok(Some(Arc::clone(player)));
        }
        let player = self.store.read.player_by_token(hash).await?.map(Arc::new);
        if let Some(player) = &player {
            self.recent().insert(hash, Arc::clone(player));
        }
        Ok(player)
    }

    fn recent(&self) -> MutexGuard<'_, LruCache<TokenHash, Arc<PlayerRecord>>> {
        self.recent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Tokens are long and random, so a fast unsalted hash protects them.
fn hash(token: &str) -> TokenHash {
    TokenHash(Sha256::digest(token).into())
}
