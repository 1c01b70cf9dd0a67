//! Where a board is shown: its camera, cursor, animation and announcements.

mod animation;
mod camera;
mod keys;
mod overview;
mod pointer;
mod view;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::Seat;
use turnstone_shared::core::json::Json;

use self::animation::Animation;
pub use self::animation::Beat;
use self::camera::Camera;
use self::overview::Picture;
pub use self::view::stage_view;
use super::{Ambience, Area, Card, Controller, Point, Pointer, Scenery, sound};
use crate::browser::settings;

/// The part of a [`LiveGame`](super::LiveGame) that is the same for every game.
#[derive(Clone, Copy)]
pub struct Stage {
    pub camera: Camera,
    pub animation: Animation,
    pub seat: RwSignal<Seat>,
    pub can_act: RwSignal<bool>,
    /// Whether an online game's other seat is still empty.
    pub awaits_opponent: RwSignal<bool>,
    overview: StoredValue<Option<Picture>>,
    scenery: StoredValue<Option<Scenery>>,
    cursor: RwSignal<Option<Cell>>,
    /// What last moved the cursor.
    pub pointer: RwSignal<Pointer>,
    pub hinted_cells: RwSignal<Vec<Cell>>,
    pub hinted_actions: RwSignal<Vec<Json>>,
    /// Those of the pieces in sight.
    pub cards: RwSignal<Vec<&'static Card>>,
    pub announcement: RwSignal<String>,
    pub verdict: RwSignal<Option<String>>,
    pub refusal: RwSignal<Option<RefusalNotice>>,
}

/// The latest refusal.
#[derive(Clone)]
pub struct RefusalNotice {
    pub reason: String,
    is_odd: bool,
}

impl RefusalNotice {
    /// Alternates between two names for one animation, since a new name is what restarts it.
    pub fn class(&self) -> &'static str {
        if self.is_odd { "buzz" } else { "buzz-again" }
    }
}

impl Stage {
    pub fn new(area: Area, seat: Seat) -> Self {
        Self {
            camera: Camera::new(area),
            animation: Animation::new(),
            seat: RwSignal::new(seat),
            can_act: RwSignal::new(false),
            awaits_opponent: RwSignal::new(false),
            overview: StoredValue::new(None),
            scenery: StoredValue::new(None),
            cursor: RwSignal::new(None),
            pointer: RwSignal::new(Pointer::Mouse),
            hinted_cells: RwSignal::default(),
            hinted_actions: RwSignal::default(),
            cards: RwSignal::default(),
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
    pub fn change_seat(&self, seat: Seat) -> bool {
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

    /// Which of the frame's beats is playing, or `None` at rest. Beats can be skipped at any
    /// moment, so the picture at rest must not depend on them. The CSS variable `--beat` holds
    /// the present one's length.
    pub fn beat(&self) -> Option<usize> {
        self.animation.index()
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
        self.refusal.set(Some(RefusalNotice { reason, is_odd }));
    }

    /// Tells a screen reader.
    pub fn announce(&self, text: String) {
        self.announcement.set(text);
    }

    /// Lets a board of few cells fill more of a large screen. Call it while making the scene.
    pub fn fit_cells_up_to(&self, pixels: f64) {
        self.camera.fit_cells_up_to(pixels);
    }

    /// Shows a small picture of the whole board while it is zoomed in. Call it while making the scene.
    pub fn offer_overview(&self, picture: Picture) {
        self.overview.set_value(Some(picture));
    }

    /// Puts a setting's backdrop behind the page, and plays its sound. Call it while making the scene.
    pub fn take_place_in(&self, scenery: Scenery, ambience: Ambience) {
        self.scenery.set_value(Some(scenery));
        // For the cards, whose pieces should look as they do on the board.
        provide_context(scenery);
        ambience.play();
    }

    /// Pans a zoomed board just enough to show a cell.
    pub fn reveal(&self, cell: Cell) {
        self.camera.reveal(Point::centre_of(cell));
    }

    /// On a board whose cells are too small for a finger, zooms in on one.
    pub fn focus(&self, cell: Cell) {
        self.camera.focus(Point::centre_of(cell));
    }

    pub fn point_at(&self, cell: Option<Cell>, pointer: Pointer) {
        let cell = cell.filter(|cell| self.camera.area().contains(*cell));
        if self.cursor_now() != cell {
            self.cursor.set(cell);
        }
        if self.pointer.get_untracked() != pointer {
            self.pointer.set(pointer);
        }
    }

    /// Skips the animation for the sake of an input, unless the game wants it ignored.
    pub fn admit_input(&self, controller: &dyn Controller) -> bool {
        let admitted = !untrack(|| controller.ignores_input());
        if admitted {
            self.animation.skip();
        }
        admitted
    }
}
