//! What a game is given to draw from and to act through.

use std::ops::Deref;
use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::api::Json;
use turnstone_shared::cell::Cell;
use turnstone_shared::game::{Game, Seat};
use turnstone_shared::mirror::parse;

use super::camera::Camera;
use super::playback::Playback;
use super::{Area, Controller, Frame, GameUi, Point, Pointer, sound};
use crate::settings;

/// A game on a page. Its getters are reactive unless their names end in `_now`.
pub struct Table<G: GameUi> {
    board: StoredValue<Arc<G::Board>>,
    frame: RwSignal<Arc<Frame<G>>>,
    act: StoredValue<Act<G>>,
    surface: Surface,
}

type Act<G> = Arc<dyn Fn(<G as Game>::Action) -> bool + Send + Sync>;

impl<G: GameUi> Clone for Table<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: GameUi> Copy for Table<G> {}

impl<G: GameUi> Deref for Table<G> {
    type Target = Surface;

    fn deref(&self) -> &Surface {
        &self.surface
    }
}

impl<G: GameUi> Table<G> {
    /// A table to look at. See [`Table::act_through`] for one to play at.
    pub(crate) fn new(board: Arc<G::Board>, frame: Frame<G>, surface: Surface) -> Self {
        let act = StoredValue::new(Arc::new(|_| false) as Act<G>);
        surface.verdict.set(G::verdict(&frame, surface.seat_now()));
        Self { board: StoredValue::new(board), frame: RwSignal::new(Arc::new(frame)), act, surface }
    }

    pub(crate) fn act_through(&self, act: impl Fn(G::Action) -> bool + Send + Sync + 'static) {
        self.act.set_value(Arc::new(act));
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

    pub(crate) fn show(&self, frame: Frame<G>) {
        let seat = self.seat_now();
        self.announce(G::narrate(&frame, seat));
        self.verdict.set(G::verdict(&frame, seat));
        self.hinted_cells.set(Vec::new());
        self.hinted_actions.set(Vec::new());
        self.playback.play(if frame.events.is_empty() {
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

/// The part of a [`Table`] that is the same for every game.
#[derive(Clone, Copy)]
pub struct Surface {
    pub(crate) camera: Camera,
    pub(crate) playback: Playback,
    pub(crate) seat: RwSignal<Seat>,
    pub(crate) can_act: RwSignal<bool>,
    cursor: RwSignal<Option<Cell>>,
    /// What last moved the cursor.
    pub(crate) pointer: RwSignal<Pointer>,
    pub(crate) hinted_cells: RwSignal<Vec<Cell>>,
    pub(crate) hinted_actions: RwSignal<Vec<Json>>,
    pub(crate) announcement: RwSignal<String>,
    pub(crate) verdict: RwSignal<Option<String>>,
    pub(crate) refusal: RwSignal<Option<Buzz>>,
}

/// The latest refusal.
#[derive(Clone)]
pub(crate) struct Buzz {
    pub reason: String,
    is_odd: bool,
}

impl Buzz {
    /// Alternates between two names for one animation, since a new name is what restarts it.
    pub fn class(&self) -> &'static str {
        if self.is_odd { "buzz" } else { "buzz-again" }
    }
}

impl Surface {
    pub(crate) fn new(area: Area, seat: Seat) -> Self {
        Self {
            camera: Camera::new(area),
            playback: Playback::new(),
            seat: RwSignal::new(seat),
            can_act: RwSignal::new(false),
            cursor: RwSignal::new(None),
            pointer: RwSignal::new(Pointer::Mouse),
            hinted_cells: RwSignal::default(),
            hinted_actions: RwSignal::default(),
            announcement: RwSignal::default(),
            verdict: RwSignal::new(None),
            refusal: RwSignal::new(None),
        }
    }

    /// Whose view is on show.
    pub fn seat(&self) -> Seat {
        self.seat.get()
    }

    pub fn seat_now(&self) -> Seat {
        self.seat.get_untracked()
    }

    /// Returns whether it is another seat. The cursor would tell where the last one was looking.
    pub(crate) fn change_seat(&self, seat: Seat) -> bool {
        let is_another = self.seat_now() != seat;
        if is_another {
            self.seat.set(seat);
            self.cursor.set(None);
        }
        is_another
    }

    /// Whether the game is on, it is this player's move, and no answer is awaited.
    pub fn can_act(&self) -> bool {
        self.can_act.get()
    }

    pub fn can_act_now(&self) -> bool {
        self.can_act.get_untracked()
    }

    /// Which of [`GameUi::beats`] is playing, or `None` at rest. Beats can be skipped at any
    /// moment, so the picture at rest must not depend on them. The CSS variable `--beat` holds
    /// the present one's length.
    pub fn beat(&self) -> Option<usize> {
        self.playback.index()
    }

    /// The cell under the mouse, the keyboard cursor or the last tap: the one to preview.
    pub fn cursor(&self) -> Option<Cell> {
        self.cursor.get()
    }

    pub fn cursor_now(&self) -> Option<Cell> {
        self.cursor.get_untracked()
    }

    /// Whether sounds should be drawn.
    pub fn shows_ripples(&self) -> bool {
        settings::watch().ripples
    }

    /// Says no: the board shakes and buzzes, and the reason is announced.
    pub fn refuse(&self, reason: impl Into<String>) {
        let reason = reason.into();
        sound::play(sound::BUZZ);
        self.announce(reason.clone());
        let is_odd = self.refusal.get_untracked().is_none_or(|last| !last.is_odd);
        self.refusal.set(Some(Buzz { reason, is_odd }));
    }

    /// Tells a screen reader.
    pub fn announce(&self, text: String) {
        self.announcement.set(text);
    }

    /// Lets a board of few cells fill more of a large screen. Call it while making the scene.
    pub fn fit_cells_up_to(&self, pixels: f64) {
        self.camera.fit_cells_up_to(pixels);
    }

    /// Pans a zoomed board just enough to show a cell.
    pub fn reveal(&self, cell: Cell) {
        self.camera.reveal(Point::centre_of(cell));
    }

    /// On a board whose cells are too small for a finger, zooms in on one.
    pub fn focus(&self, cell: Cell) {
        self.camera.focus(Point::centre_of(cell));
    }

    pub(crate) fn point_at(&self, cell: Option<Cell>, pointer: Pointer) {
        let cell = cell.filter(|cell| self.camera.area().contains(*cell));
        if self.cursor_now() != cell {
            self.cursor.set(cell);
        }
        if self.pointer.get_untracked() != pointer {
            self.pointer.set(pointer);
        }
    }

    /// Skips the animation for the sake of an input, unless the game wants it ignored.
    pub(crate) fn admit_input(&self, controller: &dyn Controller) -> bool {
        let admitted = !untrack(|| controller.is_deaf());
        if admitted {
            self.playback.skip();
        }
        admitted
    }
}
