//! Chooses between the server and its [stand-in](turnstone_client_logic::offline) for each request.
//!
//! Until the service worker has kept the site, and wherever there is none, all go to the server.

mod stock;
mod sync;

use std::pin::{Pin, pin};

use futures_util::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use turnstone_client_logic::offline::{Call, Device};
use turnstone_shared::core::json::json;

pub use self::stock::stock_up;
pub(super) use self::sync::owe_guest;
pub use self::sync::{follow, send_games};
use super::Failure;
use crate::browser::offline::{self as browser, ThisBrowser};

/// How long a player waits for a network that neither answers nor refuses.
const PATIENCE_MILLIS: u32 = 3_000;

/// How this tab last found the server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Link {
    #[default]
    Up,
    /// A request was slow or failed. The stand-in answers what it can, and the rest waits for a check.
    Suspect,
    /// The check failed. The stand-in answers what it can, and the rest fails at once.
    Down,
}

thread_local! {
    static LINK: ArcRwSignal<Link> = ArcRwSignal::default();
    static RETURNED: ArcTrigger = ArcTrigger::new();
    static DEVICE_CHANGED: ArcTrigger = ArcTrigger::new();
}

const DEVICE: Device = Device(&ThisBrowser);

fn link() -> Link {
    LINK.with(ArcRwSignal::get_untracked)
}

fn set_link(now: Link) {
    let before = link();
    if before != now {
        LINK.with(|link| link.set(now));
    }
    if (before, now) == (Link::Down, Link::Up) {
        RETURNED.with(ArcTrigger::notify);
    }
}

/// Whether the stand-in is answering for the server. Reactive.
pub fn is_away() -> bool {
    LINK.with(ArcRwSignal::get) != Link::Up
}

/// Runs the calling effect again when the server can be reached after it could not.
pub fn track_returns() {
    RETURNED.with(ArcTrigger::track);
}

/// Reactive.
pub fn device() -> Device<'static> {
    DEVICE_CHANGED.with(ArcTrigger::track);
    DEVICE
}

pub fn change_device<T>(change: impl FnOnce(Device) -> T) -> T {
    let result = change(DEVICE);
    DEVICE_CHANGED.with(ArcTrigger::notify);
    result
}

/// For a part of a page that the rest can do without while the server is away.
pub async fn if_online<T>(
    fetch: impl Future<Output = Result<T, Failure>>,
) -> Result<Option<T>, Failure> {
    if link() != Link::Up {
        return Ok(None);
    }
    match fetch.await {
        Err(Failure::Offline) => Ok(None),
        fetched => fetched.map(Some),
    }
}

type Reply = Result<String, Failure>;

/// `server` makes the request once it is polled.
pub(super) async fn exchange(
    call: Option<&Call>,
    server: Pin<&mut dyn Future<Output = Reply>>,
) -> Reply {
    if !browser::is_allowed() {
        return server.await;
    }
    if (link() != Link::Up || call.is_some_and(|call| DEVICE.is_ahead_on(call)))
        && let Some(reply) = ask_stand_in(call).await
    {
        return reply;
    }
    if link() == Link::Suspect {
        sync::run().await;
    }
    if link() == Link::Down {
        return Err(Failure::Offline);
    }
    let reply = match select(server, pin!(TimeoutFuture::new(PATIENCE_MILLIS))).await {
        Either::Left((reply, _)) => reply,
        Either::Right(((), server)) => match ask_stand_in(call).await {
            // The request may yet arrive. The server then finds that action in its log already.
            Some(reply) => {
                suspect_link();
                return reply;
            }
            None => server.await,
        },
    };
    match (reply, call) {
        (Ok(text), Some(call)) => {
            observe(call, &text);
            // It may be news of a player whose games have been waiting.
            if matches!(call, Call::Visitor | Call::HasPlayer) && !DEVICE.unsent().is_empty() {
                sync::run_soon();
            }
            Ok(text)
        }
        (Err(Failure::Unreachable), _) if browser::is_kept().await => {
            suspect_link();
            if let Some(reply) = ask_stand_in(call).await {
                return reply;
            }
            // One request can fail alone, and that is no reason to say that the player is offline.
            sync::run().await;
            Err(if link() == Link::Down { Failure::Offline } else { Failure::Unreachable })
        }
        (reply, _) => reply,
    }
}

pub(super) fn observe(call: &Call, reply: &str) {
    if browser::is_allowed() {
        change_device(|device| device.observe(call, reply));
    }
}

fn suspect_link() {
    if link() == Link::Up {
        set_link(Link::Suspect);
    }
    sync::run_soon();
}

/// `None` if it cannot answer.
async fn ask_stand_in(call: Option<&Call>) -> Option<Reply> {
    let call = call.filter(|call| DEVICE.may_answer(call))?;
    let stand_in = browser::stand_in().await?;
    // Nothing is awaited from here on, so no other request comes between reading and storing.
    let answer = stand_in.answer(json(&DEVICE.question(call.clone())).get()).ok()??;
    let answer = serde_json::from_str(&answer).ok()?;
    sync::run_soon();
    change_device(|device| device.accept(answer))
}
