//! Turns keys, clicks and swipes into moves.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{Action, Direction, Grid, Position, Refusal};

use super::overlays::Forecast;
use super::ray::stretch;
use super::{position, speech, turn};
use crate::kit::{Controller, Key, LiveGame, Point, Pointer, Press};

/// The keys for each of [`Direction::ALL`]. Z undoes, so the lower diagonals are X and C.
const KEYS: [[&str; 3]; 8] = [
    ["arrowup", "w", "8"],
    ["pageup", "e", "9"],
    ["arrowright", "d", "6"],
    ["pagedown", "c", "3"],
    ["arrowdown", "s", "2"],
    ["end", "x", "1"],
    ["arrowleft", "a", "4"],
    ["home", "q", "7"],
];

/// In units of the plane. A shorter drag is a change of mind.
const SHORTEST_SWIPE: f64 = 24.0;
/// The cosine of the widest angle between a swipe and the edge that it picks, about 37 degrees.
const SWIPE_ALIGNMENT: f64 = 0.8;

#[derive(Clone, Copy)]
pub struct Input {
    game: LiveGame<Grid>,
    /// A swipe drags the cursor over cells that have nothing to do with its move.
    is_swiping: RwSignal<bool>,
}

impl Input {
    pub fn new(game: LiveGame<Grid>) -> Self {
        Self { game, is_swiping: RwSignal::new(false) }
    }

    /// The move that pressing the cursor's cell would make.
    pub fn previewed(self) -> Option<Direction> {
        self.direction_to(self.game.cursor().filter(|_| !self.is_swiping.get())?)
    }

    /// The move that sets off toward a cell or, failing that, one that is carried there.
    fn direction_to(self, cell: Cell) -> Option<Direction> {
        let level = self.game.board();
        let frame = self.game.frame_now();
        let position = self.position();
        let straight = Direction::between(self.player_cell(), cell);
        let reaches = |way: &Direction| {
            let forecast = Forecast::of(&level, &frame.view, *way);
            forecast.is_some_and(|forecast| forecast.cells[1..].contains(&cell))
        };
        let ways: Vec<_> = position.exits(&level).filter(|_| cell != self.player_cell()).collect();
        let is_straight = |way: &Direction| Some(*way) == straight;
        let carried = || ways.iter().copied().filter(reaches);
        carried()
            .find(is_straight)
            .or_else(|| carried().next())
            .or_else(|| ways.iter().copied().find(is_straight))
    }

    fn go(self, direction: Option<Direction>) {
        if !self.game.can_act_now() {
            return;
        }
        match direction {
            Some(direction) if self.game.act(Action::Move { direction }) => {
                self.game.reveal(self.player_cell())
            }
            Some(_) => {}
            None => self.game.refuse(Refusal::NoPath.to_string()),
        }
    }

    fn position(self) -> Position {
        position(&self.game.board(), &self.game.frame_now().view)
    }

    fn player_cell(self) -> Cell {
        self.game.board()[self.position().player].cell
    }
}

impl Controller for Input {
    fn press(&self, Press { cell, is_preview, .. }: Press) {
        self.is_swiping.set(false);
        if !is_preview && cell != self.player_cell() {
            self.go(self.direction_to(cell));
        }
    }

    fn describe(&self, cell: Cell) -> String {
        speech::describe(&self.game.board(), &self.position(), cell)
    }

    fn key(&self, key: &Key) -> bool {
        let is_looking = self.game.cursor_now().is_some()
            && self.game.pointer.get_untracked() == Pointer::Keyboard;
        let Some(index) = KEYS.iter().position(|names| names.contains(&key.name.as_str())) else {
            return false;
        };
        if is_looking && key.arrow().is_some() {
            return false;
        }
        // Each move is a decision, so a held key makes only one.
        if !key.is_repeat {
            self.game.point_at(None, Pointer::Keyboard);
            self.go(Some(Direction::ALL[index]));
        }
        true
    }

    /// A board that is zoomed in needs its drags for panning, except those from the player.
    fn grab(&self, from: Point, pointer: Pointer) -> bool {
        let is_on_player = from.cell() == self.player_cell();
        let is_swipe = pointer == Pointer::Touch && self.game.camera.is_fitted();
        self.is_swiping.set(is_swipe && !is_on_player);
        is_swipe || is_on_player
    }

    fn release(&self, from: Point, to: Point) {
        self.is_swiping.set(false);
        let length = from.distance(to);
        if length < SHORTEST_SWIPE {
            return;
        }
        let alignment = |way: Direction| {
            let (dx, dy) = way.step();
            ((to.x - from.x) * f64::from(dx) + (to.y - from.y) * f64::from(dy))
                / length
                / stretch(way)
        };
        let level = self.game.board();
        let position = self.position();
        let nearest = position.exits(&level).max_by(|&a, &b| alignment(a).total_cmp(&alignment(b)));
        self.go(nearest.filter(|&way| alignment(way) >= SWIPE_ALIGNMENT));
    }

    fn ignores_input(&self) -> bool {
        turn::is_sliding(&self.game.frame_now().events, self.game.beat())
    }

    fn home(&self) -> Option<Cell> {
        Some(self.player_cell())
    }
}
