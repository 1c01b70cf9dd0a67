//! Making players, and knowing them again by their tokens.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashlink::LruCache;
use turnstone_shared::api::{AccountStatus, Guest, Player, PlayerId, Role};

use crate::platform::clock::Clock;
use crate::platform::error::Result;
use crate::platform::random;
use crate::platform::token_hash::TokenHash;
use crate::services::access::Identity;
use crate::store::{Privileges, Store};

const REMEMBERED_TOKENS: usize = 20_000;

pub struct Players {
    store: Store,
    clock: Clock,
    /// Saves a query on every move.
    recent: Mutex<Recent>,
}

struct Recent {
    identities: LruCache<TokenHash, Identity>,
    /// Counted so that a lookup which began before one is not kept.
    changes: u64,
}

impl Players {
    pub fn new(store: &Store, clock: &Clock) -> Self {
        let recent = Recent { identities: LruCache::new(REMEMBERED_TOKENS), changes: 0 };
        Self { store: store.clone(), clock: clock.clone(), recent: Mutex::new(recent) }
    }

    pub async fn create_guest(&self) -> Result<Guest> {
        self.create(random::guest_name(), Role::Player).await
    }

    pub async fn create(&self, name: String, role: Role) -> Result<Guest> {
        let id: PlayerId = random::id();
        let token: String = random::secret();
        let hash = TokenHash::of(&token);
        self.store.write.add_player(id.clone(), name.clone(), role, hash, self.clock.now()).await?;
        Ok(Guest { id, name, token })
    }

    pub async fn by_token(&self, token: &str) -> Result<Option<Identity>> {
        let token = TokenHash::of(token);
        let changes = {
            let mut recent = self.recent();
            if let Some(identity) = recent.identities.get(&token) {
                return Ok(Some(identity.clone()));
            }
            recent.changes
        };
        // Boxed, since every request would otherwise carry the room for it.
        let stored = Box::pin(self.store.read.player_by_token(token));
        let Some((player, privileges)) = stored.await? else {
            return Ok(None);
        };
        let identity = Identity { player: Arc::new(player), privileges, token };
        let mut recent = self.recent();
        if recent.changes == changes {
            recent.identities.insert(token, identity.clone());
        }
        Ok(Some(identity))
    }

    /// To be called after any change to a player or their tokens.
    pub fn forget(&self, id: &PlayerId) {
        let mut recent = self.recent();
        recent.changes += 1;
        let theirs = recent.identities.iter().filter(|(_, identity)| identity.player.id == *id);
        for token in theirs.map(|(&token, _)| token).collect::<Vec<_>>() {
            recent.identities.remove(&token);
        }
    }

    fn recent(&self) -> MutexGuard<'_, Recent> {
        self.recent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Identity {
    pub fn describe(&self) -> Player {
        Player { id: self.player.id.clone(), name: self.player.name.clone() }
    }

    pub fn account_status(&self) -> AccountStatus {
        account_status(self.privileges)
    }
}

pub(super) fn account_status(privileges: Privileges) -> AccountStatus {
    let Privileges { role, is_registered, is_suspended } = privileges;
    AccountStatus { role, registered: is_registered, suspended: is_suspended }
}
