//! Finds out whether the server is back, and sends it the games that were played without it.

use std::cell::{Cell, RefCell};
use std::pin::pin;

use futures_util::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use js_sys::Promise;
use leptos::prelude::*;
use turnstone_client_logic::backoff::Backoff;
use turnstone_client_logic::offline::Fate;
use turnstone_shared::api::{SessionId, Visitor};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, future_to_promise, spawn_local};

use super::{DEVICE, Link, PATIENCE_MILLIS, change_device, link, set_link, stock, suspect_link};
use crate::browser::offline as browser;
use crate::browser::tabs::Channel;
use crate::net::outbox::{Overtaken, overtaken};
use crate::net::{Failure, api, upgrade};

thread_local! {
    static RUNNING: RefCell<Option<Promise>> = const { RefCell::new(None) };
    static IS_TIMER_SET: Cell<bool> = const { Cell::new(false) };
    static BACKOFF: RefCell<Backoff> = RefCell::default();
    static OWES_GUEST: Cell<bool> = const { Cell::new(false) };
    /// Says `FROM TO` of a game that has become a second one, which another tab may be showing.
    static SECOND_GAMES: Channel = Channel::open("turnstone.offline", hear_of_second_game);
}

pub fn follow() {
    SECOND_GAMES.with(|_| {});
    window_event_listener_untyped("storage", |_| change_device(|_| {}));
    window_event_listener_untyped("online", |_| {
        if link() != Link::Up {
            spawn_local(run());
        }
    });
}

/// Puts off making a guest until the server is back.
pub(in crate::net) fn owe_guest() {
    OWES_GUEST.set(true);
}

/// Sends what is unsent, so that the page that is loaded next includes it.
pub async fn send_games() {
    if link() != Link::Up || DEVICE.unsent().is_empty() {
        return;
    }
    let impatience = TimeoutFuture::new(PATIENCE_MILLIS);
    if let Either::Right(_) = select(pin!(run()), pin!(impatience)).await {
        suspect_link();
    }
}

pub(super) fn run_soon() {
    if IS_TIMER_SET.replace(true) {
        return;
    }
    spawn_local(async {
        TimeoutFuture::new(BACKOFF.with_borrow_mut(Backoff::next_millis)).await;
        IS_TIMER_SET.set(false);
        if link() != Link::Up || !DEVICE.unsent().is_empty() {
            run().await;
        }
    });
}

/// Makes one try, or waits for the one that is under way.
pub(super) async fn run() {
    let start = || {
        future_to_promise(async {
            let is_finished = try_once().await;
            RUNNING.take();
            if is_finished {
                BACKOFF.take();
            } else {
                run_soon();
            }
            Ok(JsValue::UNDEFINED)
        })
    };
    let running = RUNNING.with_borrow_mut(|running| running.get_or_insert_with(start).clone());
    _ = JsFuture::from(running).await;
}

/// Returns whether there is no point in trying again.
async fn try_once() -> bool {
    // Otherwise two tabs could each make a guest, and the games go to the one that is forgotten.
    let _turn = browser::take_turn().await;
    let sending = match api::reach_server().await {
        Ok(visitor) => send_all(&visitor).await,
        Err(Failure::Unreachable) if browser::is_kept().await => {
            set_link(Link::Down);
            return false;
        }
        Err(failure) => Err(failure),
    };
    if link() == Link::Down {
        stock::restock();
    }
    set_link(Link::Up);
    sending.unwrap_or_else(|failure| !failure.is_retryable())
}

/// Returns whether all were sent. One that is delayed does not hold up the others.
async fn send_all(visitor: &Visitor) -> Result<bool, Failure> {
    let needs_player = OWES_GUEST.take() || !DEVICE.unsent().is_empty();
    if needs_player && visitor.player.is_none() {
        api::create_owed_guest().await?;
    }
    let mut delayed: Vec<SessionId> = Vec::new();
    loop {
        let mut logs = DEVICE.unsent().into_iter().map(|game| game.log);
        let Some(log) = logs.find(|log| !delayed.contains(&log.session)) else {
            return Ok(delayed.is_empty());
        };
        let outcome = match api::record_offline_game(&log).await {
            // A server that was rolled back refuses what the next upgrade will take.
            Err(failure) if upgrade::is_outdated() => return Err(failure),
            Err(failure @ Failure::Unreachable) => return Err(failure),
            outcome => outcome,
        };
        match change_device(|device| device.settle(&log, outcome)) {
            Fate::Settled | Fate::SetAside => {}
            Fate::Delayed => delayed.push(log.session),
            Fate::SecondGame(second) => {
                let news = format!("{} {second}", log.session);
                SECOND_GAMES.with(|tabs| tabs.say(&news));
                hear_of_second_game(&news);
                stock::restock();
            }
        }
    }
}

fn hear_of_second_game(news: &str) {
    if let Some((first, second)) = news.split_once(' ') {
        overtaken().set(Some(Overtaken::SecondGame { first: first.into(), second: second.into() }));
    }
}
