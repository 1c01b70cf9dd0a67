//! The replay player, which shows both stored replays and the editor's previews.
//!
//! A position is numbered by how many actions led to it, and a shot is a position with its events.

mod board;
mod live;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use turnstone_shared::api::Shot;
use turnstone_shared::core::game::Seat;
use turnstone_shared::core::json::Json;

use self::board::ShowShot;
pub use self::board::{NewReplayBoard, ReplayBoard};
pub use self::live::OnlookersBoard;
pub use self::view::ButtonStyle;
use super::{Scene, Stage};
use crate::browser::settings;

/// What there is to play.
pub struct Recording<'a> {
    pub board: &'a Json,
    pub seat: Seat,
    /// The shots at hand, by position. [`ReplayPlayer::add_shots`] can supply the rest later.
    pub shots: BTreeMap<u32, Shot>,
    /// For each action, whether it is part of the final line rather than taken back.
    pub kept: Vec<bool>,
    /// From one move coming to rest until the next, at normal speed.
    pub pause_millis: u32,
}

/// Its getters are reactive.
#[derive(Clone, Copy)]
pub struct ReplayPlayer {
    /// Whether stepping passes over whatever was taken back.
    pub skips_undone: RwSignal<bool>,
    stage: Stage,
    shots: RwSignal<BTreeMap<u32, Shot>>,
    kept: StoredValue<Vec<bool>>,
    position: RwSignal<u32>,
    /// The position on the board, which lags while its shot is missing.
    shown: RwSignal<u32>,
    is_playing: RwSignal<bool>,
}

impl ReplayPlayer {
    /// Opens paused at `position`. `None` if its shot is missing or cannot be read.
    pub fn open(
        new_board: NewReplayBoard,
        recording: Recording,
        position: u32,
    ) -> Option<(Self, Scene)> {
        let Recording { board, seat, shots, kept, pause_millis } = recording;
        let ReplayBoard { stage, scene, game } =
            new_board(board, shots.get(&position)?, seat).ok()?;
        let player = Self {
            skips_undone: RwSignal::new(false),
            stage,
            shots: RwSignal::new(shots),
            kept: StoredValue::new(kept),
            position: RwSignal::new(position),
            shown: RwSignal::new(position),
            is_playing: RwSignal::new(false),
        };
        player.keep_board_current(game);
        player.advance_while_playing(pause_millis);
        Some((player, scene))
    }

    pub fn position(self) -> u32 {
        self.position.get()
    }

    pub fn last_position(self) -> u32 {
        self.kept.read_value().len() as u32
    }

    pub fn next_position(self) -> Option<u32> {
        self.positions_after(self.position()).next()
    }

    /// Those that playing would stop at.
    pub fn positions_after(self, position: u32) -> impl Iterator<Item = u32> {
        (position + 1..=self.last_position()).filter(move |&later| self.stops_at(later))
    }

    /// Whether the board has caught up with the position.
    pub fn is_up_to_date(self) -> bool {
        self.shown.get() == self.position()
    }

    pub fn stage(self) -> Stage {
        self.stage
    }

    pub fn previous_position(self) -> Option<u32> {
        (0..self.position()).rfind(|&position| self.stops_at(position))
    }

    /// The present position, for as long as the player has no shot of it.
    pub fn missing_position(self) -> Option<u32> {
        Some(self.position()).filter(|position| !self.shots.read().contains_key(position))
    }

    /// Takes the shots of the positions from `first` on. The page may have gone meanwhile.
    pub fn add_shots(self, first: u32, shots: Vec<Shot>) {
        self.shots.try_update(|known| known.extend((first..).zip(shots)));
    }

    /// Pauses, and moves if there is a position to go to.
    pub fn go_to(self, position: Option<u32>) {
        self.is_playing.set(false);
        if let Some(position) = position {
            self.position.set(position.min(self.last_position()));
        }
    }

    /// At the end, playing starts again from the beginning.
    pub fn play_or_pause(self) {
        if untrack(|| self.next_position()).is_none() {
            self.position.set(0);
        }
        self.is_playing.update(|is_playing| *is_playing ^= true);
    }

    fn stops_at(self, position: u32) -> bool {
        position == 0 || !self.skips_undone.get() || self.kept.read_value()[position as usize - 1]
    }

    fn keep_board_current(self, game: Arc<dyn ShowShot>) {
        Effect::new(move || {
            let position = self.position();
            let shown = self.shown.get_untracked();
            if let Some(shot) = self.shots.read().get(&position).filter(|_| position != shown) {
                let follows = untrack(|| self.previous_position()) == Some(shown);
                _ = untrack(|| game.show_shot(shot, follows));
                self.shown.set(position);
            }
        });
    }

    /// The effect holds its timer, and dropping a timer cancels it.
    fn advance_while_playing(self, pause_millis: u32) {
        Effect::new(move |_: Option<Option<Timeout>>| {
            if !self.is_playing.get() {
                return None;
            }
            let Some(next) = self.next_position() else {
                self.is_playing.set(false);
                return None;
            };
            let is_at_rest = self.stage.beat().is_none() && self.is_up_to_date();
            let pause = settings::current().speed.stretch(pause_millis);
            is_at_rest.then(|| Timeout::new(pause, move || _ = self.position.try_set(next)))
        });
    }
}
