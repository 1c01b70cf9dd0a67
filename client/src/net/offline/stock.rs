//! Fetches what offline play will need, while there is a network.

use std::cell::Cell;

use wasm_bindgen_futures::spawn_local;

use super::{DEVICE, change_device};
use crate::browser::offline as browser;
use crate::net::{Failure, api, upgrade};

thread_local! {
    static IS_STOCKED: Cell<bool> = const { Cell::new(false) };
}

/// Does nothing once it has worked. For when a page has all that it needs itself.
pub fn stock_up() {
    // Registering again would keep a service worker that a rolled-back server has just dismissed.
    if !upgrade::is_outdated() && !IS_STOCKED.replace(true) {
        spawn_local(async {
            IS_STOCKED.set(browser::install().await && fetch_own_games().await.is_ok());
            change_device(|_| {});
        });
    }
}

/// For when the server has been away, and may know more by now.
pub(super) fn restock() {
    IS_STOCKED.set(false);
    stock_up();
}

/// The device keeps these replies as they pass. They include games that were begun elsewhere.
async fn fetch_own_games() -> Result<(), Failure> {
    if api::visitor().await?.player.is_none() {
        return Ok(());
    }
    api::progress().all().await?;
    for session in api::recent_sessions().await? {
        if DEVICE.lacks(&session) {
            api::session(&session.id).await?;
            DEVICE.backdate(&session);
        }
    }
    Ok(())
}
