//! The side panel: a column on a desktop, a bottom sheet on a phone.

mod bot_games;
mod check;
mod difficulty;
mod fields;
mod generate;
mod properties;
mod solver;
mod source;

use leptos::prelude::*;

pub use self::check::summary;
use super::Editor;
use crate::ui::{Icon, icon_button, live};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Check,
    Properties,
    Source,
    Generate,
}

const SPARKLES: Icon =
    Icon::drawn("M10 6l1.9 5.1L17 13l-5.1 1.9L10 20l-1.9-5.1L3 13l5.1-1.9zM18 3v5M15.5 5.5h5");
const GENERATE: (Tab, &str) = (Tab::Generate, "Generate");
const TABS: [(Tab, &str); 3] =
    [(Tab::Check, "Check"), (Tab::Properties, "Properties"), (Tab::Source, "Source")];

#[derive(Clone, Copy)]
pub struct Panel {
    pub tab: RwSignal<Tab>,
    /// Only a phone's panel is ever out of sight.
    is_raised: RwSignal<bool>,
    /// A line for the source tab to go to.
    sought_line: RwSignal<Option<u32>>,
}

impl Panel {
    pub fn new() -> Self {
        Self {
            tab: RwSignal::new(Tab::Check),
            is_raised: RwSignal::new(false),
            sought_line: RwSignal::new(None),
        }
    }

    pub fn show(self, tab: Tab) {
        self.tab.set(tab);
        self.is_raised.set(true);
    }

    fn toggle(self, tab: Tab) {
        let was_showing = self.tab.get_untracked() == tab && self.is_raised.get_untracked();
        self.show(tab);
        self.is_raised.set(!was_showing);
    }
}

pub fn tabs(editor: Editor) -> AnyView {
    let panel = editor.panel;
    let tab = move |(tab, name): (Tab, &'static str)| {
        let is_chosen = move || (panel.tab.get() == tab).to_string();
        view! { <button type="button" aria-pressed=is_chosen on:click=move |_| panel.toggle(tab)>{name}</button> }
    };
    view! {
        <div class="panel-tabs" class:raised=panel.is_raised role="group" aria-label="Panels">
            {TABS.into_iter().map(tab).collect_view()}
            {live(move || editor.review.offer.read().is_some().then(|| tab(GENERATE)))}
        </div>
    }
    .into_any()
}

/// A phone has no room for the Generate tab, so its header has this instead.
pub fn generate_button(editor: Editor) -> AnyView {
    let (tab, name) = GENERATE;
    let press = move || editor.panel.toggle(tab);
    live(move || {
        let has_generator = editor.review.offer.read().is_some();
        has_generator.then(|| icon_button(SPARKLES, name, "quiet generate-button", true, press))
    })
}

pub fn panel(editor: Editor) -> AnyView {
    let tab = Memo::new(move |_| editor.panel.tab.get());
    let content = live(move || {
        let sections = match tab.get() {
            Tab::Check => check::sections,
            Tab::Properties => properties::sections,
            Tab::Source => source::sections,
            Tab::Generate => generate::sections,
        };
        untrack(|| sections(editor))
    });
    view! { <aside class="side-panel" aria-label="Panel" tabindex="0">{content}</aside> }.into_any()
}
