//! Drives the state machine by which the latest wish wins, with requests and timers.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use turnstone_client_logic::latest::{Effect, Event, Wishes};
use wasm_bindgen_futures::spawn_local;

use super::advice::failure_line;
use super::live;
use crate::browser::leaving;
use crate::net::Failure;

type Deliver = Box<dyn FnOnce()>;
type Answer = Pin<Box<dyn Future<Output = Result<Deliver, Failure>>>>;

/// For requests that replace one another and are safe to send twice: only the latest counts, and
/// it is sent again until it gets through. A one-off action is a [`Task`](super::Task).
#[derive(Clone, Copy)]
pub struct Latest {
    driver: StoredValue<Rc<Driver>, LocalStorage>,
    is_pending: RwSignal<bool>,
    failure: RwSignal<Option<Failure>>,
}

#[derive(Default)]
struct Driver {
    wishes: RefCell<Wishes>,
    wish: RefCell<Option<Rc<Wish>>>,
}

struct Wish {
    request: Box<dyn Fn() -> Answer>,
    outlives_page: bool,
}

impl Default for Latest {
    fn default() -> Self {
        Self {
            driver: StoredValue::new_local(Rc::default()),
            is_pending: RwSignal::new(false),
            failure: RwSignal::new(None),
        }
    }
}

impl Latest {
    /// Fetches something to show. `receive` is called only while the page is open, and only if
    /// nothing else has been asked for since.
    pub fn load<T: 'static, F: Future<Output = Result<T, Failure>> + 'static>(
        self,
        request: impl Fn() -> F + 'static,
        receive: impl Fn(T) + Copy + 'static,
    ) {
        let request = move || {
            let answer = request();
            Box::pin(async move {
                let value = answer.await?;
                Ok(Box::new(move || receive(value)) as Deliver)
            }) as Answer
        };
        self.wish(Wish { request: Box::new(request), outlives_page: false });
    }

    /// Sets something on the server. It goes on trying after the player has left the page, so
    /// `request` must own what it sends and read no signal.
    pub fn store<F: Future<Output = Result<(), Failure>> + 'static>(
        self,
        request: impl Fn() -> F + 'static,
    ) {
        let request = move || {
            let answer = request();
            Box::pin(async move { answer.await.map(|()| Box::new(|| ()) as Deliver) }) as Answer
        };
        self.wish(Wish { request: Box::new(request), outlives_page: true });
    }

    /// Gives up the latest wish, and says no more of it.
    pub fn forget(self) {
        self.load(|| std::future::ready(Ok(())), |()| ());
    }

    /// Whether the latest wish has yet to be answered or given up.
    pub fn is_pending(self) -> bool {
        self.is_pending.get()
    }

    /// Whether the latest wish was given up.
    pub fn has_failed(self) -> bool {
        !self.is_pending() && self.failure.read().is_some()
    }

    /// Says why the latest wish has not got through, if it has not.
    pub fn error_message(self) -> AnyView {
        live(move || {
            let failure = self.failure.get()?;
            let try_again = move || self.ask(self.driver.get_value());
            Some(failure_line(&failure, self.has_failed().then(|| Box::new(try_again) as _)))
        })
    }

    fn wish(self, wish: Wish) {
        if let Some(driver) = self.driver.try_get_value() {
            driver.wish.replace(Some(Rc::new(wish)));
            self.ask(driver);
        }
    }

    fn ask(self, driver: Rc<Driver>) {
        self.report(true, None);
        self.handle(driver, Event::Wished, None);
    }

    fn handle(self, driver: Rc<Driver>, event: Event, deliver: Option<Deliver>) {
        let is_open = !self.is_pending.is_disposed();
        let wish = driver.wish.borrow().clone();
        let Some(wish) = wish.filter(|wish| is_open || wish.outlives_page) else { return };
        let unconfirmed = wish.outlives_page.then(leaving::unconfirmed_change);
        let effect = driver.wishes.borrow_mut().handle(event);
        match effect {
            None => {}
            Some(Effect::Send) => {
                let answer = untrack(|| (wish.request)());
                spawn_local(async move {
                    let _unconfirmed = unconfirmed;
                    match answer.await {
                        Ok(deliver) => self.handle(driver, Event::Answered(Ok(())), Some(deliver)),
                        Err(failure) => self.handle(driver, Event::Answered(Err(failure)), None),
                    }
                });
            }
            Some(Effect::Deliver) => {
                self.report(false, None);
                deliver.into_iter().for_each(|deliver| deliver());
            }
            Some(Effect::Retry { failure, millis }) => {
                self.report(true, Some(failure));
                spawn_local(async move {
                    let _unconfirmed = unconfirmed;
                    TimeoutFuture::new(millis).await;
                    self.handle(driver, Event::TimerFired, None);
                });
            }
            Some(Effect::GiveUp(failure)) => self.report(false, Some(failure)),
        }
    }

    fn report(self, is_pending: bool, failure: Option<Failure>) {
        self.is_pending.try_set(is_pending);
        self.failure.try_set(failure);
    }
}
