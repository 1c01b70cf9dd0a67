//! What a player may do by their role, and by being suspended or not.

use std::sync::Arc;

use turnstone_shared::api::Role;

use crate::platform::error::{Error, Result};
use crate::platform::token_hash::TokenHash;
use crate::store::{PlayerKey, PlayerRecord, Privileges};

/// The holder of a token.
#[derive(Clone)]
pub struct Identity {
    pub player: Arc<PlayerRecord>,
    pub privileges: Privileges,
    pub token: TokenHash,
}

/// A permit to query everything in the analytics.
pub struct Analyst(PlayerKey);

/// A permit to moderate players and levels.
pub struct Admin(Arc<PlayerRecord>);

/// A permit to read the metrics.
pub struct Operator(());

impl Identity {
    pub fn key(&self) -> PlayerKey {
        self.player.key
    }

    /// Refuses anyone below a role. A suspended player has none.
    pub fn require(&self, role: Role) -> Result<()> {
        if self.privileges.is_suspended {
            Err(Error::Suspended)
        } else if self.privileges.role < role {
            Err(Error::RoleNeeded(role))
        } else {
            Ok(())
        }
    }

    pub fn require_account(&self) -> Result<()> {
        if self.privileges.is_registered { Ok(()) } else { Err(Error::AccountNeeded) }
    }

    /// Only a guest can be merged into an account. A suspended one could otherwise bring their
    /// levels back into sight that way.
    pub fn require_mergeable(&self) -> Result<()> {
        if self.privileges.is_registered {
            return Err(Error::AlreadyRegistered);
        }
        self.require(Role::Player)
    }

    pub fn analyst(&self) -> Result<Analyst> {
        self.require(Role::Analyst).map(|()| Analyst(self.key()))
    }

    pub fn admin(&self) -> Result<Admin> {
        self.require(Role::Admin).map(|()| Admin(Arc::clone(&self.player)))
    }
}

impl Analyst {
    pub fn key(&self) -> PlayerKey {
        self.0
    }
}

impl Admin {
    pub fn player(&self) -> &PlayerRecord {
        &self.0
    }
}

impl Operator {
    /// Metrics show when and how much a site is used, so they are for its own machine and analysts.
    pub fn admit(is_local: bool, identity: Option<&Identity>) -> Result<Self> {
        if !is_local {
            identity.ok_or(Error::Unauthenticated)?.require(Role::Analyst)?;
        }
        Ok(Self(()))
    }
}
