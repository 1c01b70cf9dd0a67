//! Turns clicks, taps and keys into actions.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{Action, Layer, Prop, Reactor, Remedy, Robot, Side, View};

use super::underground::Focus;
use super::{inspector, offers};
use crate::kit::{Controller, Key, LiveGame, Pointer, Press};

#[derive(Clone, Copy)]
pub struct Input {
    pub game: LiveGame<Reactor>,
    floor: StoredValue<Arc<Layer>>,
    focus: RwSignal<Focus>,
    shows_numbers: RwSignal<bool>,
    hint: RwSignal<Option<HintedMove>>,
    /// The floor cell that a first tap chose.
    aim: RwSignal<Option<Cell>>,
    errand: RwSignal<Option<Errand>>,
}

/// An action that is to follow the walk to its cell.
#[derive(Clone, Copy)]
struct Errand {
    pulses: u32,
    cell: Cell,
    action: Action,
}

/// The last hinted move. It outlasts the walk to its place.
#[derive(Clone, Copy)]
struct HintedMove {
    pulses: u32,
    /// The robot as it should arrive.
    robot: Robot,
    action: Action,
}

impl Input {
    pub fn new(game: LiveGame<Reactor>) -> Self {
        let floor = StoredValue::new(Arc::new(game.board().floor()));
        let input = Self {
            game,
            floor,
            focus: RwSignal::new(Focus::All),
            shows_numbers: RwSignal::new(false),
            hint: RwSignal::new(None),
            aim: RwSignal::new(None),
            errand: RwSignal::new(None),
        };
        Effect::new(move || input.finish_errand());
        Effect::watch(
            move || game.hinted_actions(),
            move |hinted, _, _| input.remember(hinted),
            false,
        );
        input
    }

    fn remember(self, hinted: &[Action]) {
        let view = self.view();
        let (cell, action) = match *hinted {
            [Action::Walk { x, y }, action] => (Cell::new(x, y), action),
            [action] => (view.robot.cell, action),
            _ => {
                if self.hint.get_untracked().is_some_and(|hint| hint.pulses != view.pulses) {
                    self.hint.set(None);
                }
                return;
            }
        };
        let Some(robot) = self.arriving(&view, cell) else { return };
        self.hint.set(Some(HintedMove { pulses: view.pulses, robot, action }));
        let name = offers::name(&self.game.board(), &view, cell, action);
        self.game.announce(format!("The move is at {}, {}: {name}.", cell.x, cell.y));
    }

    /// Where a hint says to act, and how. A detour that wastes a shield spoils it.
    pub fn hinted(self) -> Option<(Cell, Action)> {
        let HintedMove { pulses, robot, action } = self.hint.get()?;
        let view = &self.game.frame().view;
        let holds = pulses == view.pulses && self.arriving(view, robot.cell) == Some(robot);
        holds.then_some((robot.cell, action))
    }

    /// What a hint says to do on the cell that the buttons are about.
    pub fn hinted_here(self) -> Option<Action> {
        let (cell, action) = self.hinted()?;
        (cell == self.worker().cell).then_some(action)
    }

    /// The cell of a first tap, until the cursor leaves it.
    pub fn aimed(self) -> Option<Cell> {
        let is_pointed_at = self.game.pointer.get() == Pointer::Touch;
        let cursor = self.game.cursor().filter(|_| is_pointed_at)?;
        self.aim.get().filter(|&aim| self.access_to(cursor) == Some(aim))
    }

    /// The robot as it would be on the cell that the buttons are about: the aimed one, or its own.
    /// On a plant so large that the view judges only its own, no deadly action could be marked.
    pub fn worker(self) -> Robot {
        let view = &self.game.frame().view;
        let aimed = self.aimed().filter(|_| !view.tried_here_only);
        aimed.and_then(|cell| self.arriving(view, cell)).unwrap_or(view.robot)
    }

    /// What a second tap on the aimed cell would do. Standing on a terminal is what it is for, so
    /// the robot only walks there.
    pub fn second_tap(self) -> Option<Action> {
        let cell = self.aimed()?;
        let board = self.game.board();
        let view = &self.game.frame().view;
        let worker = self.worker();
        let is_away = cell != view.robot.cell;
        let is_lookout = is_away && view.prop_at(&board, cell) == Some(Prop::Terminal);
        let work = view.work_for(&board, &worker).first().copied();
        work.filter(|_| worker.cell == cell && !is_lookout).or(is_away.then(|| Action::walk(cell)))
    }

    /// Does an action on the cell that the buttons are about, after walking there if need be.
    pub fn order(self, action: Action) {
        let view = self.view();
        let worker = untrack(|| self.worker());
        let cell = worker.cell;
        let is_remedy = matches!(action, Action::Neutralize { .. });
        if action.is_quick() || cell == view.robot.cell {
            self.act(action);
        } else if is_remedy && !view.remedies_for(&worker).contains(&action) {
            self.game.refuse("There is none of that to neutralize there.");
        } else if self.game.can_act_now() && self.game.act(Action::walk(cell)) {
            self.errand.set(Some(Errand { pulses: view.pulses, cell, action }));
        }
    }

    /// An errand is dropped if anything came between, such as an undo.
    fn finish_errand(self) {
        let Some(Errand { pulses, cell, action }) = self.errand.get() else { return };
        if self.game.can_act() && self.game.beat().is_none() {
            self.errand.set(None);
            let view = self.view();
            if (view.pulses, view.robot.cell) == (pulses, cell) {
                untrack(|| self.act(action));
            }
        }
    }

    /// The floor cell from which the robot works on a cell.
    fn access_to(self, cell: Cell) -> Option<Cell> {
        let leak = || self.view().leaks.iter().find(|leak| leak.cell == cell).map(|it| it.access);
        self.floor().contains(cell).then_some(cell).or_else(leak)
    }

    pub fn shows_numbers(self) -> bool {
        self.shows_numbers.get()
    }

    /// The choice of layers goes with the numbers, so it is put back when they are hidden.
    pub fn switch_numbers(self) {
        self.shows_numbers.update(|shows| *shows ^= true);
        if !self.shows_numbers.get_untracked() {
            self.set_focus(Focus::All);
        }
    }

    fn arriving(self, view: &View, cell: Cell) -> Option<Robot> {
        view.robot.arriving(&self.floor(), cell)
    }

    /// The cell that the inspector and the preview are about.
    pub fn inspected(self) -> Cell {
        self.game.cursor().unwrap_or(self.game.frame().view.robot.cell)
    }

    pub fn floor(self) -> Arc<Layer> {
        self.floor.get_value()
    }

    /// The chosen layer, while there are layers to choose from.
    pub fn focus(self) -> Focus {
        if self.game.frame().view.underground.is_some() { self.focus.get() } else { Focus::Surface }
    }

    pub fn set_focus(self, focus: Focus) {
        self.focus.set(focus);
    }

    fn act(self, action: Action) {
        if self.game.can_act_now() {
            self.game.act(action);
        }
    }

    /// Brings the cursor to a cell, to inspect it.
    pub fn point_at(self, cell: Cell) {
        self.aim.set(None);
        self.game.point_at(Some(cell), Pointer::Touch);
        self.game.reveal(cell);
    }

    fn view(self) -> Arc<View> {
        Arc::clone(&self.game.frame_now().view)
    }

    /// Does the first work on offer here.
    fn work(self) {
        let board = self.game.board();
        let view = self.view();
        let first = view.work_for(&board, &view.robot).first().copied();
        self.act_or_refuse(first, offers::why_not(&board, &view));
    }

    fn repair(self) {
        let view = self.view();
        let mut work = view.work_for(&self.game.board(), &view.robot).into_iter();
        let repair = work.find(|action| matches!(action, Action::Repair { .. }));
        self.act_or_refuse(repair, "There is no leak to repair here.");
    }

    fn act_or_refuse(self, action: Option<Action>, reason: &str) {
        match action {
            Some(action) => self.act(action),
            None if self.game.can_act_now() => self.game.refuse(reason),
            None => {}
        }
    }

    /// Puts the cursor away, so that the inspector follows the robot.
    fn step(self, on_screen: Side, key: &Key) {
        let step =
            self.game.camera.orientation_now().step_on_plane(Cell::ORTHOGONAL[on_screen as usize]);
        let mut sides = Side::ALL.into_iter();
        let direction =
            sides.find(|&it| Cell::ORTHOGONAL[it as usize] == step).unwrap_or(on_screen);
        let to = direction.of(self.view().robot.cell);
        self.game.point_at(None, Pointer::Keyboard);
        if !key.is_repeat || self.floor().contains(to) {
            self.act(Action::Move { direction });
            self.game.reveal(to);
        }
    }

    fn next_layer(self) {
        if self.view().underground.is_none() {
            return self.game.refuse("Only a terminal shows the layers.");
        }
        let from_present = Focus::CHOICES.iter().cycle();
        let present = self.focus.get_untracked();
        if let Some(&(focus, name)) = from_present.skip_while(|it| it.0 != present).nth(1) {
            self.set_focus(focus);
            self.game.announce(format!("Layer: {name}."));
        }
    }
}

impl Controller for Input {
    fn press(&self, Press { cell, is_preview, .. }: Press) {
        let access = self.access_to(cell);
        if is_preview {
            return self.aim.set(access);
        }
        match (untrack(|| self.second_tap()), access) {
            (Some(action), _) => self.order(action),
            _ if cell == self.view().robot.cell => self.work(),
            (None, Some(access)) => self.act(Action::walk(access)),
            (None, None) => {}
        }
    }

    fn describe(&self, cell: Cell) -> String {
        inspector::describe(&self.game.board(), &self.floor(), &self.view(), cell)
    }

    fn key(&self, key: &Key) -> bool {
        let among = |names: [&str; 4]| names.iter().position(|name| *name == key.name);
        let has_cursor = self.game.cursor_now().is_some()
            && self.game.pointer.get_untracked() == Pointer::Keyboard;
        let arrow = among(["arrowup", "arrowright", "arrowdown", "arrowleft"]);
        if let Some(side) = arrow.filter(|_| !has_cursor).or(among(["w", "d", "s", "a"])) {
            self.step(Side::ALL[side], key);
            return true;
        }
        match (key.name.as_str(), among(["1", "2", "3", "4"])) {
            _ if key.is_repeat => return false,
            (_, Some(remedy)) => self.act(offers::spending(Remedy::ALL[remedy])),
            (" ", _) => self.work(),
            ("f", _) => self.repair(),
            ("n", _) => self.switch_numbers(),
            ("l", _) => self.next_layer(),
            _ => return false,
        }
        true
    }

    fn home(&self) -> Option<Cell> {
        Some(self.view().robot.cell)
    }
}
