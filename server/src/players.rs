//! Making players, and knowing them again by their tokens.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashlink::LruCache;
use sha2::{Digest, Sha256};
use turnstone_shared::api::{Guest, Role, Standing};

use crate::clock::Clock;
use crate::error::{Error, Result};
use crate::random;
use crate::store::{PlayerRecord, Store, TokenHash};

const REMEMBERED_TOKENS: usize = 20_000;

/// The holder of a token.
#[derive(Clone)]
pub struct Identity {
    pub player: Arc<PlayerRecord>,
    pub standing: Standing,
    pub token: TokenHash,
}

impl Identity {
    /// Refuses anyone below a role. A suspended player has none.
    pub fn require(&self, role: Role) -> Result<()> {
        match self.standing {
            Standing { suspended: true, .. } => Err(Error::Suspended),
            standing if standing.role < role => Err(Error::RoleNeeded(role)),
            _ => Ok(()),
        }
    }
}

pub struct Players {
    store: Store,
    clock: Clock,
    /// Saves a query on every move.
    recent: Mutex<Recent>,
}

struct Recent {
    identities: LruCache<TokenHash, Identity>,
    /// Counts changes, so that a lookup which began before one is not kept.
    era: u64,
}

impl Players {
    pub fn new(store: Store, clock: Clock) -> Self {
        let recent = Recent { identities: LruCache::new(REMEMBERED_TOKENS), era: 0 };
        Self { store, clock, recent: Mutex::new(recent) }
    }

    pub async fn create_guest(&self) -> Result<Guest> {
        self.create(random::guest_name(), Role::Player).await
    }

    pub async fn create(&self, name: String, role: Role) -> Result<Guest> {
        let guest = Guest { id: random::id(), name, token: random::secret() };
        let (id, name) = (guest.id.clone(), guest.name.clone());
        self.store.write.add_player(id, name, role, hash(&guest.token), self.clock.now()).await?;
        Ok(guest)
    }

    pub async fn by_token(&self, token: &str) -> Result<Option<Identity>> {
        let token = hash(token);
        let era = {
            let mut recent = self.recent();
            if let Some(identity) = recent.identities.get(&token) {
                return Ok(Some(identity.clone()));
            }
            recent.era
        };
        let Some((player, standing)) = self.store.read.player_by_token(token).await? else {
            return Ok(None);
        };
        let identity = Identity { player: Arc::new(player), standing, token };
        let mut recent = self.recent();
        if recent.era == era {
            recent.identities.insert(token, identity.clone());
        }
        Ok(Some(identity))
    }

    /// To be called after any change to a player or their tokens.
    pub fn forget(&self, id: &str) {
        let mut recent = self.recent();
        recent.era += 1;
        let theirs = recent.identities.iter().filter(|(_, identity)| identity.player.id == id);
        for token in theirs.map(|(&token, _)| token).collect::<Vec<_>>() {
            recent.identities.remove(&token);
        }
    }

    fn recent(&self) -> MutexGuard<'_, Recent> {
        self.recent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Tokens and codes are long and random, so a fast unsalted hash protects them.
pub fn hash(token: &str) -> TokenHash {
    TokenHash(Sha256::digest(token).into())
}
