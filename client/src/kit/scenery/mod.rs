//! The place that a board is drawn as.
//!
//! A setting's colours are in `style/scenery.css`, so a board is whole without anything more. Its
//! art is `scenery/NAME.svg`, which holds patterns and shapes with the ids `NAME-PART`. The file is
//! fetched when a board first asks for it, and then stays in the document.

mod ambience;

use std::cell::RefCell;

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

pub use self::ambience::Ambience;
use crate::net;
use crate::ui::live;

thread_local! {
    static ARRIVED: ArcRwSignal<Vec<Scenery>> = ArcRwSignal::default();
    /// Those that have arrived or are on their way.
    static REQUESTED: RefCell<Vec<Scenery>> = const { RefCell::new(Vec::new()) };
}

/// A setting of any game, by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scenery(&'static str);

impl Scenery {
    pub fn of(setting: impl Into<&'static str>) -> Self {
        Self(setting.into())
    }

    /// Gives the setting's colours to what is drawn inside.
    pub fn around(self, shapes: Vec<AnyView>) -> AnyView {
        view! { <g class=self.class()>{shapes}</g> }.into_any()
    }

    /// An area that is filled with one of the setting's patterns, once the art is here.
    pub fn pattern(self, part: &'static str, area: String) -> AnyView {
        live(move || {
            self.has_art().then(|| {
                let class = format!("pattern {part}-pattern");
                view! { <path class=class d=area.clone() fill=format!("url(#{}-{part})", self.0) /> }
            })
        })
    }

    /// One of the setting's shapes, around the origin. `stand_in` is drawn for as long as there is no art.
    pub fn shape(self, part: &'static str, stand_in: fn() -> Vec<AnyView>) -> AnyView {
        live(move || {
            if self.has_art() {
                view! { <use href=format!("#{}-{part}", self.0) /> }.into_any()
            } else {
                stand_in().into_any()
            }
        })
    }

    /// The distance, which fills the page behind the board.
    pub(super) fn backdrop(self) -> AnyView {
        view! {
            <div class=format!("backdrop {}", self.class()) aria-hidden="true">
                <svg viewBox="0 0 1600 1000" preserveAspectRatio="xMidYMid slice">
                    {self.shape("backdrop", Vec::new)}
                </svg>
            </div>
        }
        .into_any()
    }

    fn class(self) -> String {
        format!("setting in-{}", self.0)
    }

    /// Reactive. Asking sends for the art.
    fn has_art(self) -> bool {
        if !REQUESTED.with_borrow(|requested| requested.contains(&self)) {
            REQUESTED.with_borrow_mut(|requested| requested.push(self));
            spawn_local(self.load());
        }
        ARRIVED.with(|arrived| arrived.read().contains(&self))
    }

    /// After a failure, the next board in this setting asks again.
    async fn load(self) {
        let art = net::scenery::fetch(self.0).await;
        let body = document().body().zip(art);
        if body.is_some_and(|(body, art)| body.insert_adjacent_html("beforeend", &art).is_ok()) {
            ARRIVED.with(|arrived| arrived.write().push(self));
        } else {
            REQUESTED.with_borrow_mut(|requested| requested.retain(|&other| other != self));
        }
    }
}
