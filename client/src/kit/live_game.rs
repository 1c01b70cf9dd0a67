//! What a game is given to draw from and to act through.

use std::ops::Deref;
use std::sync::Arc;

use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use turnstone_shared::core::game::Game;
use turnstone_shared::core::json::parse;

use super::cards::cards_in;
use super::staged::StagedSlot;
use super::{Frame, GameUi, Pointer, Stage};

/// A game on a page. Its getters are reactive unless their names end in `_now`.
pub struct LiveGame<G: GameUi> {
    board: StoredValue<Arc<G::Board>>,
    frame: RwSignal<Arc<Frame<G>>>,
    act: StoredValue<Act<G>>,
    /// `None` outside a session.
    staged: StoredValue<Option<StagedSlot>>,
    stage: Stage,
}

type Act<G> = Arc<dyn Fn(<G as Game>::Action) -> bool + Send + Sync>;

impl<G: GameUi> Clone for LiveGame<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: GameUi> Copy for LiveGame<G> {}

impl<G: GameUi> Deref for LiveGame<G> {
    type Target = Stage;

    fn deref(&self) -> &Stage {
        &self.stage
    }
}

impl<G: GameUi> LiveGame<G> {
    /// A game to look at. See [`LiveGame::act_through`] for one to play.
    pub(super) fn new(board: Arc<G::Board>, frame: Frame<G>, stage: Stage) -> Self {
        let act = StoredValue::new(Arc::new(|_| false) as Act<G>);
        stage.verdict.set(G::verdict(&frame, stage.seat_now()));
        stage.cards.set(cards_in::<G>(&board, &frame.view));
        let frame = RwSignal::new(Arc::new(frame));
        Self { board: StoredValue::new(board), frame, act, staged: StoredValue::new(None), stage }
    }

    pub(super) fn act_through(&self, act: impl Fn(G::Action) -> bool + Send + Sync + 'static) {
        self.act.set_value(Arc::new(act));
    }

    pub(super) fn keep_staged_in(&self, slot: StagedSlot) {
        self.staged.set_value(Some(slot));
    }

    /// A signal for what the player has set up but not played, which survives a reload unless the
    /// game has moved on. Its default means nothing. Call it once, while making the scene.
    pub fn staged<T>(&self) -> RwSignal<T>
    where
        T: Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        let staged = RwSignal::default();
        if let Some(slot) = self.staged.get_value() {
            slot.keep(staged);
        }
        staged
    }

    /// As [`LiveGame::staged`], for the player's own notes, which last from move to move. `None`
    /// outside a session.
    pub fn notes<T>(&self) -> Option<RwSignal<T>>
    where
        T: Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        let notes = RwSignal::default();
        self.staged.get_value()?.for_notes().keep(notes);
        Some(notes)
    }

    pub fn board(&self) -> Arc<G::Board> {
        self.board.get_value()
    }

    /// The latest frame. It changes as its first beat starts.
    pub fn frame(&self) -> Arc<Frame<G>> {
        self.frame.get()
    }

    pub fn frame_now(&self) -> Arc<Frame<G>> {
        self.frame.get_untracked()
    }

    /// The move that a hint suggests, if one does. It may take several actions.
    pub fn hinted_actions(&self) -> Vec<G::Action> {
        self.hinted_actions
            .with(|actions| actions.iter().filter_map(|action| parse(action).ok()).collect())
    }

    /// Plays an action, and returns whether it was taken. A refusal buzzes by itself.
    pub fn act(&self, action: G::Action) -> bool {
        self.act.get_value()(action)
    }

    pub(super) fn show(&self, frame: Frame<G>) {
        let seat = self.seat_now();
        self.announce(G::narrate(&frame, seat));
        self.verdict.set(G::verdict(&frame, seat));
        self.cards.set(cards_in::<G>(&self.board(), &frame.view));
        self.hinted_cells.set(Vec::new());
        self.hinted_actions.set(Vec::new());
        self.animation.play(if frame.events.is_empty() {
            Vec::new()
        } else {
            G::beats(&frame, seat)
        });
        if self.pointer.get_untracked() == Pointer::Touch {
            self.point_at(None, Pointer::Touch);
        }
        self.frame.set(Arc::new(frame));
    }
}
