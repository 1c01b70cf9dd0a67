//! The loading and error states that every page shares.

use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use turnstone_client_logic::address;
use turnstone_client_logic::backoff::Backoff;

use super::{Icon, failure_page, link, page};
use crate::net::{Failure, offline, outbox};

/// A page that has stood for so long has what it needs, and is no mere step to another.
const AT_REST_MILLIS: u32 = 1_000;

/// Fetches, then shows the result. It fetches again when a signal that `fetch` reads before its
/// first `await` changes, once by itself after a failure that may pass, and when the player retries.
pub fn when_loaded<T: 'static, F: Future<Output = Result<T, Failure>> + 'static>(
    fetch: impl Fn() -> F + 'static,
    show: fn(&T) -> AnyView,
) -> AnyView {
    build(Box::new(move || {
        let fetching = fetch();
        Box::pin(async move {
            outbox::send_leftovers().await?;
            offline::send_games().await;
            let loaded = fetching.await?;
            Ok(Rc::new(move || show(&loaded)) as Show)
        })
    }))
}

type Show = Rc<dyn Fn() -> AnyView>;
type Fetching = std::pin::Pin<Box<dyn Future<Output = Result<Show, Failure>>>>;

fn build(fetch: Box<dyn Fn() -> Fetching>) -> AnyView {
    let result = RwSignal::new_local(None);
    let retry = Trigger::new();
    let latest = StoredValue::new(0_u32);
    let has_retried = StoredValue::new(false);
    Effect::new(move || {
        retry.track();
        let fetching = fetch();
        let number = latest.get_value() + 1;
        latest.set_value(number);
        result.set(None);
        spawn_local(async move {
            let fetched = fetching.await;
            let is_latest = || latest.try_get_value() == Some(number);
            if !is_latest() {
                return;
            }
            let retries =
                !has_retried.get_value() && fetched.as_ref().is_err_and(Failure::is_retryable);
            has_retried.set_value(retries);
            if !retries {
                let is_shown = fetched.is_ok();
                result.set(Some(fetched));
                TimeoutFuture::new(AT_REST_MILLIS).await;
                if is_shown && is_latest() {
                    offline::stock_up();
                }
                return;
            }
            TimeoutFuture::new(Backoff::default().next_millis()).await;
            if is_latest() {
                retry.notify();
            }
        });
    });
    (move || match result.get() {
        None => {
            view! { <main class="loading" role="status" aria-label="Loading"></main> }.into_any()
        }
        Some(Ok(show)) => untrack(|| show()),
        Some(Err(failure)) => untrack(|| failed(&failure, retry)),
    })
    .into_any()
}

fn failed(failure: &Failure, retry: Trigger) -> AnyView {
    if failure.has_code("join_code_needed") {
        return super::join::join_page(retry);
    }
    if failure.is_retryable() {
        let back_online = window_event_listener_untyped("online", move |_| retry.notify());
        on_cleanup(move || back_online.remove());
        Effect::watch(offline::track_returns, move |(), _, _| retry.notify(), false);
    }
    failure_page(failure, Some(Box::new(move || retry.notify())))
}

/// A page that holds one message and an action, which by default leads home.
pub fn message(icon: Icon, title: &str, detail: &str, action: Option<AnyView>) -> AnyView {
    let action =
        action.unwrap_or_else(|| link("button primary", None, "All games", address::home()));
    let content = view! {
        <section class="message">
            {icon.view()}
            <h1>{title.to_owned()}</h1>
            <p>{detail.to_owned()}</p>
            {action}
        </section>
    };
    page(Some(title), content.into_any())
}
