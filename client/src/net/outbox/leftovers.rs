//! Moves that no page is sending: those of a closed tab, and those whose game has moved on.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use turnstone_client_logic::backoff::Backoff;
use turnstone_client_logic::outbox::{KEY_PREFIX, Leftovers, Unsent};
use turnstone_shared::api::{ForkRequest, NewSession, Purpose, SessionId, SessionOptions};
use wasm_bindgen_futures::spawn_local;

use super::stored;
use crate::browser::storage;
use crate::net::{Failure, api};

/// What became of moves whose game had moved on elsewhere.
#[derive(Clone)]
pub enum Overtaken {
    /// They won, and have been played again in this session.
    WinKept(SessionId),
    /// They were played offline in `first`, and the server has recorded them as `second`.
    SecondGame {
        first: SessionId,
        second: SessionId,
    },
    Dropped {
        moves: usize,
        had_won: bool,
    },
}

thread_local! {
    static OVERTAKEN: ArcRwSignal<Option<Overtaken>> = ArcRwSignal::default();
}

/// The news that the player has yet to dismiss, whichever page they are on.
pub fn overtaken() -> ArcRwSignal<Option<Overtaken>> {
    OVERTAKEN.with(Clone::clone)
}

/// Sends the moves that earlier pages left behind, so that what is loaded next includes them.
pub async fn send_leftovers() -> Result<(), Failure> {
    for key in storage::keys_under(KEY_PREFIX) {
        let sending = match storage::read(&key) {
            Some(mut unsent) => deliver(&key, &mut unsent).await,
            None => Ok(()),
        };
        match Leftovers::after(sending) {
            Leftovers::Discard => stored::remove(&key),
            Leftovers::KeepAndGoOn => {}
            Leftovers::KeepAndFail(failure) => return Err(failure),
        }
    }
    Ok(())
}

/// Looks after the moves that a page has just found to be overtaken.
pub(super) fn salvage(mut unsent: Unsent) {
    if !unsent.has_win() {
        // A single move that lost a race is plainly replaced on the board.
        if unsent.requests.len() > 1 {
            report_dropped(&unsent);
        }
        return;
    }
    let key = stored::new_key();
    stored::write(&key, &unsent);
    spawn_local(async move {
        let mut backoff = Backoff::default();
        loop {
            match Leftovers::after(deliver(&key, &mut unsent).await) {
                Leftovers::Discard => return stored::remove(&key),
                Leftovers::KeepAndGoOn => return,
                Leftovers::KeepAndFail(_) => TimeoutFuture::new(backoff.next_millis()).await,
            }
        }
    });
}

/// After a failure, `unsent` and the storage under `key` hold what is still to be sent.
async fn deliver(key: &str, unsent: &mut Unsent) -> Result<(), Failure> {
    match send_all(unsent).await {
        Err(failure) if failure.is_overtaken() => {}
        sent => return sent,
    }
    let reopened = if unsent.has_win() { reopen(&unsent.session).await } else { Ok(None) };
    match reopened {
        Ok(Some(session)) => {
            *unsent = unsent.win_in(session.clone());
            stored::write(key, unsent);
            let sent = send_all(unsent).await;
            overtaken().set(Some(Overtaken::WinKept(session)));
            sent
        }
        Err(failure) if failure.is_retryable() => Err(failure),
        Ok(None) | Err(_) => {
            report_dropped(unsent);
            Ok(())
        }
    }
}

async fn send_all(unsent: &mut Unsent) -> Result<(), Failure> {
    while let Some(request) = unsent.requests.front() {
        api::act(&unsent.session, request).await?;
        unsent.acknowledge();
    }
    Ok(())
}

/// A new session on the same board. There is none of a running daily, which is one game a day.
async fn reopen(id: &SessionId) -> Result<Option<SessionId>, Failure> {
    let old = api::session(id).await?;
    // A fork's win must not come back as a ranked one.
    if old.purpose != Purpose::Fork {
        let request = NewSession { level: old.reference, options: SessionOptions::default() };
        match api::create_session(&request).await {
            Ok(new) if new.id == *id => return Ok(None),
            Ok(new) if new.revision == old.revision => return Ok(Some(new.id)),
            Err(failure) if failure.is_retryable() => return Err(failure),
            // The level has been changed or withdrawn, so only a fork has that board.
            Ok(_) | Err(_) => {}
        }
    }
    let start = ForkRequest { at: 0, side: None, spoil: false };
    Ok(Some(api::fork(&id.as_str().into(), start).await?.id))
}

fn report_dropped(unsent: &Unsent) {
    overtaken()
        .set(Some(Overtaken::Dropped { moves: unsent.requests.len(), had_won: unsent.has_win() }));
}
