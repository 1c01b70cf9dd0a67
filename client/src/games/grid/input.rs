//! Turns keys, clicks and swipes into moves.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{Action, Direction, Grid, Position, Refusal};

use super::forecast::Forecast;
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
/// A drag that ends so near the middle of a stone means that stone, and not just that way.
const STONE_REACH: f64 = 34.0;

#[derive(Clone, Copy)]
pub struct Input {
    game: LiveGame<Grid>,
    drag: RwSignal<Option<Drag>>,
}

#[derive(Clone, Copy)]
struct Drag {
    from: Point,
    to: Point,
}

impl Input {
    pub fn new(game: LiveGame<Grid>) -> Self {
        Self { game, drag: RwSignal::new(None) }
    }

    /// The move that letting go of the drag would make or, without one, pressing the cursor's cell.
    /// Each is chosen by the same function that commits it.
    pub fn previewed(self) -> Option<Direction> {
        match self.drag.get() {
            Some(drag) => self.direction_of(drag),
            None => self.direction_to(self.game.cursor()?),
        }
    }

    /// The agent goes to the stone that it is dropped on. Any other drag is a swipe.
    fn direction_of(self, drag: Drag) -> Option<Direction> {
        if self.is_withdrawn(drag) {
            return None;
        }
        let target = drag.to.cell();
        let is_dropped =
            self.carries_agent(drag) && drag.to.distance(Point::centre_of(target)) <= STONE_REACH;
        is_dropped.then(|| self.direction_to(target)).flatten().or_else(|| self.swiped(drag))
    }

    fn carries_agent(self, drag: Drag) -> bool {
        drag.from.cell() == self.player_cell()
    }

    /// Whether it is too short to mean anything, or puts the agent back.
    fn is_withdrawn(self, drag: Drag) -> bool {
        let home = Point::centre_of(self.player_cell());
        drag.from.distance(drag.to) < SHORTEST_SWIPE
            || (self.carries_agent(drag) && drag.to.distance(home) < SHORTEST_SWIPE)
    }

    fn swiped(self, Drag { from, to }: Drag) -> Option<Direction> {
        let alignment = |way: Direction| {
            let (dx, dy) = way.step();
            ((to.x - from.x) * f64::from(dx) + (to.y - from.y) * f64::from(dy))
                / from.distance(to)
                / stretch(way)
        };
        let level = self.game.board();
        let position = self.position();
        let nearest = position.exits(&level).max_by(|&a, &b| alignment(a).total_cmp(&alignment(b)));
        nearest.filter(|&way| alignment(way) >= SWIPE_ALIGNMENT)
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
        self.drag.set(None);
        if !is_preview && cell != self.player_cell() {
            self.go(self.direction_to(cell));
        }
    }

    fn describe(&self, cell: Cell) -> String {
        let level = self.game.board();
        let place = speech::describe(&level, &self.position(), cell);
        // Only the cursor's cell has a preview; a hint names other cells.
        let offered = self.direction_to(cell).filter(|_| self.game.cursor_now() == Some(cell));
        match offered.and_then(|way| Forecast::of(&level, &self.game.frame_now().view, way)) {
            Some(forecast) => format!("{place} {}", speech::foretell(&forecast)),
            None => place,
        }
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
        let drag = Drag { from, to: from };
        let is_swipe = pointer == Pointer::Touch && self.game.camera.is_fitted();
        let is_taken = is_swipe || self.carries_agent(drag);
        self.drag.set(is_taken.then_some(drag));
        is_taken
    }

    fn drag(&self, to: Point) {
        self.drag.update(|drag| *drag = drag.map(|drag| Drag { to, ..drag }));
    }

    fn release(&self, from: Point, to: Point) {
        let drag = Drag { from, to };
        self.drag.set(None);
        if !self.is_withdrawn(drag) {
            self.go(self.direction_of(drag));
        }
    }

    fn abandon(&self) {
        self.drag.set(None);
    }

    fn ignores_input(&self) -> bool {
        turn::is_sliding(&self.game.frame_now().events, self.game.beat())
    }

    fn home(&self) -> Option<Cell> {
        Some(self.player_cell())
    }
}
