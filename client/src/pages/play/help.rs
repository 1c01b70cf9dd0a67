//! What is under the question mark: the pieces' cards, the rules, and the keys or the gestures.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::Purpose;

use super::Play;
use super::keys::{COMMON_KEYS, CONTEST_KEYS, PUZZLE_KEYS};
use crate::kit::Gesture;
use crate::ui::{Icon, choice, dialog, group, icon_button, link, toggle};

const TITLE: &str = "How to play";
const COMMON_GESTURES: &[(Gesture, &str)] =
    &[(Gesture::Pinch, "Zoom, and then drag to look around")];

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Pieces,
    Rules,
    Controls,
}

pub(super) fn help_button(play: Play) -> AnyView {
    let button = icon_button(Icon::HELP, TITLE, "quiet", true, move || play.shows_help.set(true));
    let button =
        view! { <span class="help" class:has-news=move || play.cards.has_news()>{button}</span> };
    (button, dialog(TITLE, play.shows_help, move || untrack(|| help(play)))).into_any()
}

fn help(play: Play) -> AnyView {
    let chosen = RwSignal::new(Tab::Pieces);
    let mut tabs =
        vec![(Tab::Pieces, "Pieces"), (Tab::Rules, "Rules"), (Tab::Controls, "Controls")];
    tabs.retain(|&(tab, _)| tab != Tab::Rules || !play.game.is_wordless());
    let sheet = |tab, content: AnyView| {
        view! { <div class="guide" tabindex="0" hidden=move || chosen.get() != tab>{content}</div> }
            .into_any()
    };
    let pause = toggle("Pause the cards".to_owned(), RwSignal::new(false));
    let mut parts = vec![
        choice("Show", &tabs, move || chosen.get(), move |tab| chosen.set(tab)),
        sheet(Tab::Pieces, vec![play.cards.album(), pause].into_any()),
        sheet(Tab::Rules, play.game.guide.map(|guide| guide()).into_any()),
        sheet(Tab::Controls, vec![gestures(play), keys(play)].into_any()),
    ];
    let session = play.session.loaded.read();
    if session.purpose == Purpose::Play {
        let about = address::level(&session.level);
        parts.push(link("button", Some(Icon::PENCIL), "Remix or share this level", about));
    }
    // A tablet with a keyboard looks like any other, until a key is pressed.
    let class = if play.has_typed.get_value() { "stack tabbed typed" } else { "stack tabbed" };
    group(class, parts)
}

fn keys(play: Play) -> AnyView {
    let shell_keys = if play.is_puzzle() { PUZZLE_KEYS } else { CONTEST_KEYS };
    let keys = play.game.keys.iter().chain(shell_keys).chain(COMMON_KEYS);
    let term = |key: &'static str| view! { <kbd>{key}</kbd> }.into_any();
    definitions("keys", keys.map(|&(key, meaning)| (term(key), meaning)).collect())
}

fn gestures(play: Play) -> AnyView {
    let gestures = play.game.gestures.iter().chain(COMMON_GESTURES);
    let term = |gesture: Gesture| (gesture.icon().view(), gesture.name()).into_any();
    definitions("gestures", gestures.map(|&(gesture, meaning)| (term(gesture), meaning)).collect())
}

fn definitions(class: &'static str, rows: Vec<(AnyView, &'static str)>) -> AnyView {
    let row =
        |(term, meaning): (AnyView, &'static str)| view! { <dt>{term}</dt><dd>{meaning}</dd> };
    view! { <dl class=class>{rows.into_iter().map(row).collect_view()}</dl> }.into_any()
}
