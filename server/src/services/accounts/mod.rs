//! Accounts: taking a name, coming back to it on any device, and leaving.

pub mod codes;
mod download;
mod members;
mod passwords;
mod players;

use std::sync::Arc;

use turnstone_shared::api::{
    OneTimeCode, PasswordChange, Recovery, Registration, SignIn, SignedIn,
};

use self::passwords::Passwords;
pub use self::players::Players;
use super::access::Identity;
use super::analytics::Analytics;
use super::play::Sessions;
use crate::platform::clock::Clock;
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::Scheduler;
use crate::platform::token_hash::TokenHash;
use crate::platform::{names, random};
use crate::store::{AccountRecord, NewAccount, NewDevice, PlayerRecord, Store};

pub struct Accounts {
    store: Store,
    players: Arc<Players>,
    sessions: Arc<Sessions>,
    analytics: Arc<Analytics>,
    passwords: Passwords,
    clock: Clock,
}

impl Accounts {
    pub fn new(
        store: &Store,
        players: &Arc<Players>,
        sessions: &Arc<Sessions>,
        analytics: &Arc<Analytics>,
        scheduler: &Scheduler,
        clock: &Clock,
    ) -> Self {
        Self {
            store: store.clone(),
            players: players.clone(),
            sessions: sessions.clone(),
            analytics: analytics.clone(),
            passwords: Passwords(scheduler.clone()),
            clock: clock.clone(),
        }
    }

    /// A guest takes a name and stays the same player, so all that they have is kept.
    pub async fn register(&self, guest: &Identity, request: Registration) -> Result<OneTimeCode> {
        if guest.privileges.is_registered {
            return Err(Error::AlreadyRegistered);
        }
        let name = names::tidy(&request.name)?;
        let code = codes::draw();
        let account = NewAccount {
            player: guest.player.key,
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
        let account = self.authenticate(&request.name, &request.password).await?;
        let player = account.player.clone();
        let token: String = random::secret();
        let guest = mergeable(device, request.merge)?;
        if !self.store.write.sign_in(account, self.new_device(&token, guest)).await? {
            return Err(Error::WrongPassword);
        }
        self.signed_in(player, guest, token, None).await
    }

    /// Sets a new password by a code, and signs out every other device.
    pub async fn recover(&self, device: Option<&Identity>, request: Recovery) -> Result<SignedIn> {
        let code = codes::hash(&request.code);
        if !self.store.read.is_recoverable(code, self.clock.now()).await? {
            return Err(Error::WrongCode);
        }
        let guest = mergeable(device, request.merge)?;
        let password = self.passwords.hash(&request.password).await?;
        let token: String = random::secret();
        let next_code = codes::draw();
        let device = self.new_device(&token, guest);
        let player = self.store.write.recover(code, password, codes::hash(&next_code), device);
        let player = player.await?.ok_or(Error::WrongCode)?;
        self.recheck_tokens(&player);
        self.signed_in(player, guest, token, Some(next_code)).await
    }

    pub async fn sign_out(&self, device: &Identity) -> Result<()> {
        self.store.write.sign_out(device.token).await?;
        self.recheck_tokens(&device.player);
        Ok(())
    }

    pub async fn change_password(&self, caller: &Identity, change: PasswordChange) -> Result<()> {
        self.confirm(caller, &change.current).await?;
        let password = self.passwords.hash(&change.password).await?;
        self.store.write.change_password(caller.player.key, password, caller.token).await?;
        self.recheck_tokens(&caller.player);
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
        if caller.privileges.is_registered {
            self.confirm(caller, password).await?;
        }
        let sessions = self.store.read.session_ids_of(caller.player.key).await?;
        self.store.erase_player(caller.player.key, self.clock.now()).await?;
        self.recheck_tokens(&caller.player);
        self.sessions.reseat(&sessions).await?;
        self.erase_traces().await;
        Ok(())
    }

    /// A write-ahead log keeps old copies of pages, deleted rows and all, until it is emptied.
    /// A long read such as a backup can prevent that, so the sweep does it again.
    pub async fn erase_traces(&self) {
        if let Err(error) = self.store.write.empty_wal().await {
            tracing::error!(?error, "could not empty the write-ahead log");
        }
        if let Err(error) = self.analytics.empty_wal().await {
            tracing::error!(?error, "could not empty the analytics' write-ahead log");
        }
    }

    async fn authenticate(&self, name: &str, password: &str) -> Result<AccountRecord> {
        let accounts = self.store.read.accounts_named(name).await?;
        if accounts.is_empty() {
            self.passwords.verify(password, None).await?;
        }
        for account in accounts {
            if self.passwords.verify(password, Some(account.password.clone())).await? {
                return Ok(account);
            }
        }
        Err(Error::WrongPassword)
    }

    async fn confirm(&self, caller: &Identity, password: &str) -> Result<()> {
        caller.require_account()?;
        let stored = self.store.read.password(caller.key()).await?;
        let is_right = self.passwords.verify(password, stored).await?;
        if is_right { Ok(()) } else { Err(Error::WrongPassword) }
    }

    fn new_device(&self, token: &str, guest: Option<&PlayerRecord>) -> NewDevice {
        let merging = guest.map(|guest| guest.key);
        NewDevice { token: TokenHash::of(token), merging, now: self.clock.now() }
    }

    async fn signed_in(
        &self,
        player: PlayerRecord,
        merged: Option<&PlayerRecord>,
        token: String,
        recovery_code: Option<String>,
    ) -> Result<SignedIn> {
        if let Some(guest) = merged {
            self.recheck_tokens(guest);
            self.refresh(&player).await?;
        }
        Ok(SignedIn { id: player.id, name: player.name, token, recovery_code })
    }

    /// Stops a token that has just been deleted from being honoured any longer.
    fn recheck_tokens(&self, player: &PlayerRecord) {
        self.players.forget(&player.id);
        self.sessions.end_list_streams(player.key);
    }

    /// Brings what is in memory up to date with a player whose name or seats have changed.
    async fn refresh(&self, player: &PlayerRecord) -> Result<()> {
        self.players.forget(&player.id);
        self.sessions.reseat(&self.store.read.session_ids_of(player.key).await?).await
    }
}

/// The guest on a device that signs in, if they are to be merged into the account.
fn mergeable(device: Option<&Identity>, merge: bool) -> Result<Option<&PlayerRecord>> {
    let guest = device.filter(|_| merge);
    guest.map(|guest| guest.require_mergeable().map(|()| &*guest.player)).transpose()
}
