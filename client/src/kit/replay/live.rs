//! A board that shows each position of another's game as it arrives.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::api::Shot;
use turnstone_shared::core::game::Seat;
use turnstone_shared::core::json::Json;

use super::board::ShowShot;
use super::view::board_page;
use super::{NewReplayBoard, ReplayBoard};
use crate::kit::{Scene, Stage};

#[derive(Clone, Copy)]
pub struct OnlookersBoard {
    stage: Stage,
    game: StoredValue<Arc<dyn ShowShot>>,
}

impl OnlookersBoard {
    /// `None` if the position cannot be read.
    pub fn open(new_board: NewReplayBoard, board: &Json, shot: &Shot) -> Option<(Self, Scene)> {
        let ReplayBoard { stage, scene, game } = new_board(board, shot, Seat::FIRST).ok()?;
        Some((Self { stage, game: StoredValue::new(game) }, scene))
    }

    /// Animates the shot if it `follows` the one on show, and otherwise jumps to it.
    pub fn show(self, shot: &Shot, follows: bool) {
        _ = untrack(|| self.game.get_value().show_shot(shot, follows));
    }

    /// As [`ReplayPlayer::page`](super::ReplayPlayer::page).
    pub fn page(self, class: &str, header: Vec<AnyView>, scene: Scene, footer: AnyView) -> AnyView {
        board_page(self.stage, class, header, scene, footer)
    }
}
