//! Who may see a player's page.

use crate::platform::error::{Error, Result};
use crate::store::{PlayerKey, ProfileOwner};

/// A permit to see a player's page.
pub struct VisibleProfile(ProfileOwner);

/// Its player may, and anyone while they share it and are not suspended. No role opens it.
pub(super) fn view(
    found: Option<ProfileOwner>,
    viewer: Option<PlayerKey>,
) -> Result<VisibleProfile> {
    let is_open = |owner: &ProfileOwner| {
        Some(owner.player.key) == viewer || (owner.is_shared && !owner.is_suspended)
    };
    found.filter(is_open).map(VisibleProfile).ok_or(Error::NotFound("shared page"))
}

impl VisibleProfile {
    pub fn into_owner(self) -> ProfileOwner {
        self.0
    }
}
