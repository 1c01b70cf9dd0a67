//! Whom a task is working for, and whether they are still waiting.
//!
//! It goes with the task, so that no service has to hand it down.

use std::net::IpAddr;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Weak};

use anyhow::Context;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::runtime::Handle;

use crate::platform::error::Result;

tokio::task_local! {
    static REQUEST: Request;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Requester {
    Player(i64),
    Stranger(Option<IpAddr>),
    /// Outside any request.
    Site,
}

#[derive(Clone)]
pub(super) struct Request {
    pub requester: Requester,
    /// `None` if there is no client to lose.
    pub client: Option<Awaited>,
}

/// Held by whoever waits for a result.
#[derive(Default)]
pub(super) struct Interest(Arc<()>);

/// Tells whether an [`Interest`] is still held.
#[derive(Clone)]
pub(super) struct Awaited(Weak<()>);

/// What is left of an answer when it is dropped goes on in a task of its own.
struct Unstoppable<T: Send + 'static>(Option<BoxFuture<'static, T>>);

/// Answers a request, and finishes its writes even if the client hangs up and this future is
/// dropped. Its interactive jobs are then told to stop.
pub fn on_behalf_of<T: Send + 'static>(
    requester: Requester,
    answer: impl Future<Output = T> + Send + 'static,
) -> impl Future<Output = Result<T>> {
    let interest = Interest::default();
    let request = Request { requester, client: Some(interest.watch()) };
    let answer = AssertUnwindSafe(REQUEST.scope(request, answer)).catch_unwind();
    let mut answer = Unstoppable(Some(answer.boxed()));
    async move {
        let _interest = interest;
        Ok(answer.finish().await.and_then(Result::ok).context("a handler panicked")?)
    }
}

impl<T: Send> Unstoppable<T> {
    async fn finish(&mut self) -> Option<T> {
        let output = self.0.as_mut()?.await;
        self.0 = None;
        Some(output)
    }
}

impl<T: Send> Drop for Unstoppable<T> {
    fn drop(&mut self) {
        if let Some(rest) = self.0.take()
            && let Ok(runtime) = Handle::try_current()
        {
            runtime.spawn(rest);
        }
    }
}

impl Request {
    pub fn present() -> Self {
        REQUEST.try_with(Self::clone).unwrap_or(Self { requester: Requester::Site, client: None })
    }
}

impl Interest {
    pub fn watch(&self) -> Awaited {
        Awaited(Arc::downgrade(&self.0))
    }
}

impl Awaited {
    pub fn is_given_up(&self) -> bool {
        self.0.strong_count() == 0
    }
}
