//! Reads the body of a request whose route had no use for it.
//!
//! A connection that is closed with bytes unread is reset, and that destroys whatever part of the
//! reply the client has yet to read.

use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};

use hyper::body::{Body, Bytes, Frame, Incoming};

use super::extract;

/// A body as a route gets it. It is the route's from the first time that it is read.
pub struct LentBody {
    taken: Option<Incoming>,
    lender: Lender,
}

#[derive(Clone)]
pub struct Lender(Arc<Mutex<Option<Incoming>>>);

pub fn lend(body: Incoming) -> (LentBody, Lender) {
    let lender = Lender(Arc::new(Mutex::new(Some(body))));
    (LentBody { taken: None, lender: lender.clone() }, lender)
}

impl Lender {
    pub async fn discard_if_unread(self) {
        let unread = self.body().take().filter(|body| !body.is_end_stream());
        if let Some(body) = unread {
            extract::discard(axum::body::Body::new(body)).await;
        }
    }

    fn body(&self) -> MutexGuard<'_, Option<Incoming>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Body for LentBody {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<hyper::Result<Frame<Bytes>>>> {
        if self.taken.is_none() {
            let body = self.lender.body().take();
            self.taken = body;
        }
        self.taken.as_mut().map_or(Poll::Ready(None), |body| Pin::new(body).poll_frame(context))
    }
}
