//! What admins do with players, and how a site gets its first admin.

use turnstone_shared::api::{Member, MemberEdit, OneTimeCode, Page, PlayerId};

use super::{Accounts, codes, players};
use crate::platform::error::{Error, Result};
use crate::platform::names;
use crate::services::access::{Admin, Identity};
use crate::services::paging::page;
use crate::store::{MemberRecord, Window};

impl Accounts {
    /// While the site has no admin, a new link that makes one.
    pub async fn first_admin_link(&self, site: &str) -> Result<Option<String>> {
        if self.store.read.has_admin().await? {
            return Ok(None);
        }
        Ok(Some(codes::admin_link(&self.store, site, self.clock.now()).await?))
    }

    /// An account is needed, so that the role is not lost with a cookie.
    pub async fn use_admin_link(&self, caller: &Identity, code: &str) -> Result<()> {
        caller.require_account()?;
        let code = codes::hash(code);
        if !self.store.write.use_admin_link(code, caller.key(), self.clock.now()).await? {
            return Err(Error::WrongCode);
        }
        self.players.forget(&caller.player.id);
        Ok(())
    }

    /// `search` is part of a name, or a whole id.
    pub async fn members(&self, _: &Admin, search: &str, window: Window) -> Result<Page<Member>> {
        let member = |MemberRecord { id, name, privileges, created_at, levels }| Member {
            id,
            name,
            standing: players::account_status(privileges),
            created_at,
            levels,
        };
        Ok(page(self.store.read.members(&names::fold(search), window).await?, member))
    }

    /// Admins cannot change themselves, so the last one cannot be lost by a slip.
    pub async fn edit_member(&self, admin: &Admin, id: &PlayerId, edit: MemberEdit) -> Result<()> {
        let admin = &admin.player().id;
        if id == admin {
            return Err(Error::OwnRole);
        }
        if !self.store.write.edit_member(id, edit.role, edit.suspended, self.clock.now()).await? {
            return Err(Error::NotFound("player"));
        }
        self.players.forget(id);
        tracing::info!(admin = admin.as_str(), player = id.as_str(), ?edit, "changed a player");
        Ok(())
    }

    /// The old password works until the code is used.
    pub async fn issue_reset(&self, admin: &Admin, id: &PlayerId) -> Result<OneTimeCode> {
        let code = codes::draw();
        let expires_at = self.clock.now() + codes::LINK_LIFE;
        if !self.store.write.add_reset(id, codes::hash(&code), expires_at).await? {
            return Err(Error::NotFound("account"));
        }
        let admin = admin.player().id.as_str();
        tracing::info!(admin, player = id.as_str(), "issued a password reset");
        Ok(OneTimeCode { code })
    }
}
