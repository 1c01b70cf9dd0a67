//! Accounts: taking a name, coming back to it on any device, and leaving.

pub mod codes;
mod download;
mod passwords;

use std::sync::Arc;

use turnstone_shared::api::{
    MemberEdit, OneTimeCode, PasswordChange, Recovery, Registration, SignIn, SignedIn,
};

use self::passwords::Passwords;
use crate::clock::Clock;
use crate::error::{Error, Result};
use crate::players::{self, Identity, Players};
use crate::sessions::Sessions;
use crate::store::{AccountRecord, Arrival, NewAccount, PlayerRecord, Store};
use crate::{random, text};

pub struct Accounts {
    store: Store,
    players: Arc<Players>,
    sessions: Arc<Sessions>,
    passwords: Passwords,
    clock: Clock,
}

impl Accounts {
    pub fn new(store: Store, players: Arc<Players>, sessions: Arc<Sessions>, clock: Clock) -> Self {
        Self { store, players, sessions, passwords: Passwords::new(), clock }
    }

    /// A guest takes a name and stays the same player, so all that they have is kept.
    pub async fn register(&self, guest: &Identity, request: Registration) -> Result<OneTimeCode> {
        if guest.standing.registered {
            return Err(Error::AlreadyRegistered);
        }
        let (name, code) = (text::name(&request.name)?, codes::draw());
        let account = NewAccount {
            player: guest.player.key,
            folded_name: text::fold(&name),
            name,
            password: self.passwords.hash(&request.password).await?,
            recovery: codes::hash(&code),
        };
        if !self.store.write.add_account(account, self.clock.now()).await? {
            return Err(Error::NameTaken);
        }
        self.refresh(&guest.player).await?;
        Ok(OneTimeCode { code })
    }

    pub async fn sign_in(&self, device: Option<&Identity>, request: SignIn) -> Result<SignedIn> {
        let account = self.open(&request.name, &request.password).await?;
        let (player, token) = (account.player.clone(), random::secret());
        let guest = mergeable(device, request.merge)?;
        if !self.store.write.sign_in(account, self.arrival(&token, guest)).await? {
            return Err(Error::WrongPassword);
        }
        self.arrived(player, guest, token, None).await
    }

    /// Sets a new password by a code, and signs out every other device.
    pub async fn recover(&self, device: Option<&Identity>, request: Recovery) -> Result<SignedIn> {
        let code = codes::hash(&request.code);
        if !self.store.read.is_recoverable(code, self.clock.now()).await? {
            return Err(Error::WrongCode);
        }
        let guest = mergeable(device, request.merge)?;
        let password = self.passwords.hash(&request.password).await?;
        let (token, next_code) = (random::secret(), codes::draw());
        let arrival = self.arrival(&token, guest);
        let player = self.store.write.recover(code, password, codes::hash(&next_code), arrival);
        let player = player.await?.ok_or(Error::WrongCode)?;
        self.players.forget(&player.id);
        self.arrived(player, guest, token, Some(next_code)).await
    }

    pub async fn sign_out(&self, device: &Identity) -> Result<()> {
        self.store.write.sign_out(device.token).await?;
        self.players.forget(&device.player.id);
        Ok(())
    }

    pub async fn change_password(&self, caller: &Identity, change: PasswordChange) -> Result<()> {
        self.confirm(caller, &change.current).await?;
        let password = self.passwords.hash(&change.password).await?;
        self.store.write.change_password(caller.player.key, password, caller.token).await?;
        self.players.forget(&caller.player.id);
        Ok(())
    }

    pub async fn renew_recovery_code(
        &self,
        caller: &Identity,
        password: &str,
    ) -> Result<OneTimeCode> {
        self.confirm(caller, password).await?;
        let code = codes::draw();
        self.store.write.set_recovery_code(caller.player.key, codes::hash(&code)).await?;
        Ok(OneTimeCode { code })
    }

    pub async fn delete(&self, caller: &Identity, password: &str) -> Result<()> {
        if caller.standing.registered {
            self.confirm(caller, password).await?;
        }
        let sessions = self.store.read.session_ids_of(caller.player.key).await?;
        self.store.write.erase_player(caller.player.key, self.clock.now()).await?;
        self.players.forget(&caller.player.id);
        self.sessions.reseat(&sessions).await
    }

    /// An account is needed, so that the role is not lost with a cookie.
    pub async fn use_admin_link(&self, caller: &Identity, code: &str) -> Result<()> {
        require_account(caller)?;
        let (code, now) = (codes::hash(code), self.clock.now());
        if !self.store.write.use_admin_link(code, caller.player.key, now).await? {
            return Err(Error::WrongCode);
        }
        self.players.forget(&caller.player.id);
        Ok(())
    }

    /// Admins cannot change themselves, so the last one cannot be lost by a slip.
    pub async fn edit_member(&self, admin: &Identity, id: &str, edit: MemberEdit) -> Result<()> {
        if id == admin.player.id {
            return Err(Error::OwnStanding);
        }
        if !self.store.write.edit_member(id, edit, self.clock.now()).await? {
            return Err(Error::NotFound("player"));
        }
        self.players.forget(id);
        Ok(())
    }

    /// The old password works until the code is used.
    pub async fn issue_reset(&self, id: &str) -> Result<OneTimeCode> {
        let (code, expires_at) = (codes::draw(), self.clock.now() + codes::LINK_LIFE);
        match self.store.write.add_reset(id, codes::hash(&code), expires_at).await? {
            true => Ok(OneTimeCode { code }),
            false => Err(Error::NotFound("account")),
        }
    }

    async fn open(&self, name: &str, password: &str) -> Result<AccountRecord> {
        let account = self.store.read.account(&text::fold(name)).await?;
        let stored = account.as_ref().map(|account| account.password.clone());
        let is_right = self.passwords.verify(password, stored).await?;
        account.filter(|_| is_right).ok_or(Error::WrongPassword)
    }

    async fn confirm(&self, caller: &Identity, password: &str) -> Result<()> {
        require_account(caller)?;
        self.open(&caller.player.name, password).await.map(drop)
    }

    fn arrival(&self, token: &str, guest: Option<&PlayerRecord>) -> Arrival {
        let merging = guest.map(|guest| guest.key);
        Arrival { token: players::hash(token), merging, now: self.clock.now() }
    }

    async fn arrived(
        &self,
        player: PlayerRecord,
        merged: Option<&PlayerRecord>,
        token: String,
        recovery_code: Option<String>,
    ) -> Result<SignedIn> {
        if let Some(guest) = merged {
            self.players.forget(&guest.id);
            self.refresh(&player).await?;
        }
        Ok(SignedIn { id: player.id, name: player.name, token, recovery_code })
    }

    /// Brings what is in memory up to date with a player whose name or seats have changed.
    async fn refresh(&self, player: &PlayerRecord) -> Result<()> {
        self.players.forget(&player.id);
        self.sessions.reseat(&self.store.read.session_ids_of(player.key).await?).await
    }
}

fn require_account(caller: &Identity) -> Result<()> {
    if caller.standing.registered { Ok(()) } else { Err(Error::AccountNeeded) }
}

/// The guest to merge. A suspended one cannot bring their levels back into sight this way.
fn mergeable(device: Option<&Identity>, merge: bool) -> Result<Option<&PlayerRecord>> {
    match device.filter(|_| merge) {
        Some(device) if device.standing.registered => Err(Error::AlreadyRegistered),
        Some(device) if device.standing.suspended => Err(Error::Suspended),
        device => Ok(device.map(|device| &*device.player)),
    }
}
