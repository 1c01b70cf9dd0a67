//! Has the browser ask before a page is closed or reloaded, while that would lose something.

use std::rc::Rc;

use leptos::ev;
use leptos::prelude::*;

thread_local! {
    static UNCONFIRMED: Rc<()> = Rc::default();
}

/// Stands for a change that the server has yet to confirm, for as long as it is kept.
pub fn unconfirmed_change() -> impl Sized {
    UNCONFIRMED.with(Rc::clone)
}

pub fn has_unconfirmed_changes() -> bool {
    UNCONFIRMED.with(|changes| Rc::strong_count(changes) > 1)
}

/// Holds until the view that calls it is gone.
pub fn ask_while(is_at_risk: impl Fn() -> bool + 'static) {
    let listener = window_event_listener(ev::beforeunload, move |event| {
        if untrack(&is_at_risk) {
            event.prevent_default();
        }
    });
    on_cleanup(move || listener.remove());
}
