//! Turns clicks, taps and keys into actions.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{Action, Layer, Reactor, Remedy, Side, View};

use super::underground::Focus;
use super::{inspector, offers};
use crate::kit::{Controller, Key, LiveGame, Pointer, Press};

#[derive(Clone, Copy)]
pub struct Input {
    pub game: LiveGame<Reactor>,
    floor: StoredValue<Arc<Layer>>,
    focus: RwSignal<Focus>,
    /// The last hinted move, with the pulse that it is for. It outlasts the walk to its place.
    hint: RwSignal<Option<(u32, Cell, Action)>>,
}

impl Input {
    pub fn new(game: LiveGame<Reactor>) -> Self {
        let floor = StoredValue::new(Arc::new(game.board().floor()));
        let input =
            Self { game, floor, focus: RwSignal::new(Focus::All), hint: RwSignal::new(None) };
        Effect::watch(
            move || game.hinted_actions(),
            move |hinted, _, _| input.remember(hinted),
            false,
        );
        input
    }

    fn remember(self, hinted: &[Action]) {
        let view = self.view();
        match *hinted {
            [Action::Walk { x, y }, action] => {
                self.hint.set(Some((view.pulses, Cell::new(x, y), action)))
            }
            [action] => self.hint.set(Some((view.pulses, view.robot.cell, action))),
            _ if self.hint.get_untracked().is_some_and(|it| it.0 != view.pulses) => {
                self.hint.set(None)
            }
            _ => {}
        }
    }

    /// What a hint says to do where the robot stands.
    pub fn hinted_here(self) -> Option<Action> {
        let (pulses, cell, action) = self.hint.get()?;
        let view = &self.game.frame().view;
        ((pulses, cell) == (view.pulses, view.robot.cell)).then_some(action)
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

    pub fn act(self, action: Action) {
        if self.game.can_act_now() {
            self.game.act(action);
        }
    }

    /// Brings the cursor to a cell, as a first tap would.
    pub fn point_at(self, cell: Cell) {
        self.game.point_at(Some(cell), Pointer::Touch);
        self.game.reveal(cell);
    }

    fn view(self) -> Arc<View> {
        Arc::clone(&self.game.frame_now().view)
    }

    /// Does the first thing on offer here that is `wanted`.
    fn work(self, wanted: fn(Action) -> bool) {
        let board = self.game.board();
        let view = self.view();
        match offers::here(&board, &view).into_iter().find(|&(action, _)| wanted(action)) {
            Some((action, _)) => self.act(action),
            None if self.game.can_act_now() => self.game.refuse(offers::why_not(&board, &view)),
            None => {}
        }
    }

    /// Puts the cursor away, so that the inspector follows the robot.
    fn step(self, direction: Side, key: &Key) {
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
        if is_preview {
            return;
        }
        if cell == self.view().robot.cell {
            self.work(|_| true);
        } else if self.floor().contains(cell) {
            self.act(Action::walk(cell));
        } else if let Some(leak) = self.view().leaks.iter().find(|leak| leak.cell == cell) {
            self.act(Action::walk(leak.access));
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
            (" ", _) => self.work(|_| true),
            ("f", _) => self.work(|action| matches!(action, Action::Repair { .. })),
            ("l", _) => self.next_layer(),
            _ => return false,
        }
        true
    }

    fn home(&self) -> Option<Cell> {
        Some(self.view().robot.cell)
    }
}
