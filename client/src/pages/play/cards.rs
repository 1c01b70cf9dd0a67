//! The cards of pieces that are new to the player, beside the board, and all of them in the help.

use leptos::prelude::*;

use crate::browser::storage;
use crate::games::GameEntry;
use crate::kit::session::LiveSession;
use crate::kit::{Card, html_art};
use crate::ui::{Icon, fixed_list, group, icon_button, live};

#[derive(Clone, Copy)]
pub(super) struct Cards {
    game: &'static GameEntry,
    session: LiveSession,
    /// The names of those that this browser has shown.
    known: RwSignal<Vec<String>>,
    /// Those beside the board. It gains none while it is empty, or the board would move in play.
    dealt: RwSignal<Vec<&'static Card>>,
    /// Which of them is on top.
    top: RwSignal<usize>,
}

impl Cards {
    pub fn new(game: &'static GameEntry, session: LiveSession) -> Self {
        let cards = Self {
            game,
            session,
            known: RwSignal::new(storage::read(&storage_key(game)).unwrap_or_default()),
            dealt: RwSignal::default(),
            top: RwSignal::new(0),
        };
        cards.dealt.set(untrack(|| cards.unknown()));
        // A card that was there for a whole move has had its chance.
        let seq = Memo::new(move |_| session.state.get().seq);
        Effect::watch(move || seq.get(), move |_, _, _| cards.after_move(), false);
        cards
    }

    /// Those of the pieces in sight that have not been shown.
    fn unknown(self) -> Vec<&'static Card> {
        self.session.stage.cards.get().into_iter().filter(|card| !self.is_known(card)).collect()
    }

    fn is_known(self, card: &Card) -> bool {
        self.known.read().iter().any(|name| name == card.name)
    }

    /// Whether a piece has turned up in play whose card is only in the help.
    pub fn has_news(self) -> bool {
        self.dealt.read().is_empty() && !self.unknown().is_empty()
    }

    fn on_top(self) -> Option<&'static Card> {
        self.dealt.read().get(self.top.get()).copied()
    }

    fn learn(self, cards: &[&'static Card]) {
        // Another tab may have added some.
        let key = storage_key(self.game);
        let mut known = self.known.get_untracked();
        let stored: Vec<String> = storage::read(&key).unwrap_or_default();
        for name in stored.into_iter().chain(cards.iter().map(|card| card.name.to_owned())) {
            if !known.contains(&name) {
                known.push(name);
            }
        }
        storage::write(&key, &known);
        self.known.set(known);
    }

    fn after_move(self) {
        let Some(shown) = self.on_top() else { return };
        self.learn(&[shown]);
        for card in self.unknown() {
            if self.dealt.read().iter().all(|dealt| dealt.name != card.name) {
                self.dealt.write().push(card);
            }
        }
    }

    fn turn_over(self) {
        self.learn(untrack(|| self.on_top()).as_slice());
        let count = self.dealt.read_untracked().len().max(1);
        self.top.update(|top| *top = (*top + 1) % count);
    }

    fn put_away(self) {
        self.learn(&self.dealt.get_untracked());
        self.dealt.set(Vec::new());
    }

    /// The same size whichever card is on top, and there until the player puts it away.
    pub fn tray(self) -> AnyView {
        let is_open = Memo::new(move |_| !self.dealt.read().is_empty());
        let has_several = Memo::new(move |_| self.dealt.read().len() > 1);
        // Each has a place of its own, so that its sketch starts from the beginning.
        let faces = move || {
            let top = self.top.get();
            let dealt = self.dealt.get().into_iter().enumerate();
            dealt
                .map(|(index, card)| (index == top).then(|| face(self.game, card)))
                .collect::<Vec<_>>()
        };
        let next = move || {
            let turn_over = move || self.turn_over();
            has_several
                .get()
                .then(|| icon_button(Icon::NEXT, "Next card", "quiet", true, turn_over))
        };
        live(move || {
            let close = || {
                icon_button(Icon::CLOSE, "Hide the cards", "quiet", true, move || self.put_away())
            };
            is_open.get().then(|| {
                view! {
                    <aside class="new-pieces" aria-label="New pieces">
                        {live(faces)}
                        {live(move || self.pips())}
                        {group("turning", vec![close(), live(next)])}
                    </aside>
                }
            })
        })
    }

    /// One for each card. That of the card on top fills up, and then turns it over.
    fn pips(self) -> AnyView {
        let top = self.top.get();
        let count = self.dealt.read().len();
        let pip = |index| {
            let class = if index == top { "on-top" } else { "" };
            let go_on = move |_| {
                if index + 1 < count {
                    self.turn_over();
                }
            };
            view! { <i class=class on:animationend=go_on></i> }.into_any()
        };
        group("card-pips", (0..count).filter(|_| count > 1).map(pip).collect())
    }

    /// The cards of this board with the new ones first, then those met before, then the backs
    /// of the rest.
    pub fn album(self) -> AnyView {
        let here = self.session.stage.cards.get_untracked();
        let is_here = |card: &Card| here.iter().any(|it| it.name == card.name);
        let mut all = (self.game.cards)();
        untrack(|| {
            all.sort_by_key(|card| (!is_here(card), self.is_known(card) == is_here(card)));
            self.learn(&here);
            let entry = |card: &'static Card| {
                if self.is_known(card) { face(self.game, card) } else { back() }
            };
            fixed_list("album", all.into_iter().map(entry))
        })
    }
}

fn storage_key(game: &GameEntry) -> String {
    format!("turnstone.cards.{}", game.id)
}

fn face(game: &GameEntry, card: &Card) -> AnyView {
    let class = if game.is_wordless() { "unseen" } else { "card-words" };
    view! {
        <div class="piece-card">
            {html_art(game.id, (card.sketch)())}
            <p class=class><strong>{card.name}</strong>" "{card.rule}</p>
        </div>
    }
    .into_any()
}

fn back() -> AnyView {
    view! { <div class="card-back" role="img" aria-label="Not met yet">{Icon::HELP.view()}</div> }
        .into_any()
}
