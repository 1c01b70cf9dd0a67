//! Turns clicks, taps and keys into a chosen kid, and where it should go. What comes of that
//! depends on the level: a move at once, or a part of a plan.

mod order;
mod rounds;
mod selection;
mod turns;
mod unasked;

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Ctf, SeenUnit};

pub use self::rounds::Planner;
pub use self::selection::Selection;
pub use self::turns::Runner;
use super::speech;
use crate::kit::{Controller, Key, LiveGame, Point, Pointer, Press};

const STEP_KEYS: [(&str, (i32, i32)); 8] = [
    ("w", (0, -1)),
    ("a", (-1, 0)),
    ("s", (0, 1)),
    ("d", (1, 0)),
    ("q", (-1, -1)),
    ("e", (1, -1)),
    ("x", (-1, 1)),
    ("c", (1, 1)),
];

/// Cells are those of the rules, except in the [`Controller`], which is given the screen's.
#[derive(Clone, Copy)]
pub struct Input {
    game: LiveGame<Ctf>,
    pub selection: Selection,
    pub mode: Mode,
}

#[derive(Clone, Copy)]
pub enum Mode {
    Turns(Runner),
    Rounds(Planner),
}

impl Input {
    pub fn new(game: LiveGame<Ctf>) -> Self {
        let selection = Selection::new(game);
        let mode = if game.board().simultaneous {
            Mode::Rounds(Planner::new(game, selection))
        } else {
            Mode::Turns(Runner::new(game, selection))
        };
        Self { game, selection, mode }
    }

    /// The kid that is running unasked, and where to. Only where the teams take turns.
    pub fn run(self) -> Option<(SeenUnit, Cell)> {
        let Mode::Turns(runner) = self.mode else { return None };
        runner.run()
    }

    pub fn planner(self) -> Option<Planner> {
        let Mode::Rounds(planner) = self.mode else { return None };
        Some(planner)
    }

    /// A run ends whenever the player steps in.
    pub fn interrupt(self) {
        if let Mode::Turns(runner) = self.mode {
            runner.stop();
        }
    }

    /// Sends the chosen kid to a cell, near or far.
    fn send(self, goal: Cell) {
        match self.mode {
            Mode::Turns(runner) => runner.send(goal),
            Mode::Rounds(planner) => planner.send(goal),
        }
    }

    /// Sends the chosen kid home if it has the flag, and otherwise to fetch it.
    pub fn send_on_errand(self) {
        if let Some(goal) = self.selection.errand() {
            self.send(goal);
        }
    }

    fn step_by_key(self, offset: (i32, i32)) {
        let facing = self.selection.facing();
        let Some(kid) = self.selection.kid() else { return };
        let to = facing.turn(facing.turn(kid.cell()).offset(offset));
        self.interrupt();
        match self.game.board().refusal(kid.team, kid.cell(), to) {
            None => self.send(to),
            Some(refusal) => self.game.refuse(speech::refusal(refusal)),
        }
    }

    fn press_own_cell(self, kid: &SeenUnit, is_preview: bool) {
        match self.mode {
            Mode::Turns(runner) if kid.is_winded() && !is_preview => runner.run_or_stop(),
            Mode::Rounds(planner) if !planner.plan().is_idle(kid) => planner.forget(kid.id),
            _ => self.selection.choose(kid.id),
        }
    }

    fn press_free_cell(self, kid: &SeenUnit, cell: Cell, is_preview: bool) {
        let level = self.game.board();
        let is_step = level.refusal(kid.team, kid.cell(), cell).is_none();
        // The marks around the chosen kid have previewed its steps already. Only a risky one that
        // cannot be taken back needs a second tap.
        let is_previewed = is_step
            && (level.simultaneous || !self.selection.view().is_exposed(&level, kid.id, cell));
        match self.planner().and_then(|planner| planner.stopping_on(cell)) {
            Some(owner) => self.selection.choose(owner),
            None if is_previewed || !is_preview => self.send(cell),
            None => {}
        }
    }
}

impl Controller for Input {
    fn press(&self, Press { cell, is_preview, .. }: Press) {
        let cell = self.selection.facing().turn(cell);
        let Some(kid) = self.selection.kid() else { return };
        self.interrupt();
        let is_here = |friend: &SeenUnit| friend.cell() == cell;
        match self.selection.view().friends().filter(|friend| is_here(friend)).count() {
            0 => self.press_free_cell(&kid, cell, is_preview),
            1 if is_here(&kid) => self.press_own_cell(&kid, is_preview),
            _ => self.selection.choose_next(&is_here),
        }
    }

    fn describe(&self, cell: Cell) -> String {
        let cell = self.selection.facing().turn(cell);
        let steps = self.planner().map(Planner::steps).unwrap_or_default();
        speech::describe(&self.game.board(), &self.selection.view(), &steps, cell)
    }

    fn key(&self, key: &Key) -> bool {
        let step = STEP_KEYS.iter().find(|(name, _)| *name == key.name);
        match (key.name.as_str(), step, self.mode) {
            (_, Some(_), _) | ("n" | "f" | "v", ..) if key.is_repeat => {}
            (_, Some(&(_, offset)), _) => self.step_by_key(offset),
            ("n", ..) => {
                self.interrupt();
                self.selection.choose_next(&|_| true);
            }
            ("f", ..) => self.send_on_errand(),
            ("v", _, Mode::Rounds(planner)) => planner.stand_still(),
            (" ", _, Mode::Rounds(planner)) => planner.submit(),
            (" ", _, Mode::Turns(runner)) => runner.run_or_stop(),
            ("escape", ..) if self.run().is_some() => self.interrupt(),
            _ => return false,
        }
        true
    }

    fn clear(&self, cell: Cell) {
        match self.mode {
            Mode::Turns(runner) => runner.stop(),
            Mode::Rounds(planner) => planner.clear(self.selection.facing().turn(cell)),
        }
    }

    fn grab(&self, from: Point, _: Pointer) -> bool {
        let view = self.selection.view();
        let cell = self.selection.facing().turn(from.cell());
        let mut kids = self.selection.kid().into_iter().chain(view.friends().copied());
        let Some(kid) = kids.find(|kid| kid.cell() == cell) else { return false };
        self.interrupt();
        self.selection.set(kid.id);
        true
    }

    fn release(&self, _: Point, to: Point) {
        self.send(self.selection.facing().turn(to.cell()));
    }

    fn can_take_back(&self) -> bool {
        self.game.can_act() && self.planner().is_some_and(|it| !it.plan().legs().is_empty())
    }

    fn take_back(&self) {
        if let Some(planner) = self.planner() {
            planner.take_back();
        }
    }

    fn home(&self) -> Option<Cell> {
        self.selection.kid().map(|kid| self.selection.facing().turn(kid.cell()))
    }
}
