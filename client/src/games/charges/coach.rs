//! Shows a newcomer what to do, without words: the targets pulse, and a hand makes the next gesture.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::Status;
use turnstone_shared::games::charges::{Board, Charges, Timer, View};

use super::input::Input;
use super::plan::Plan;
use super::{overlays, pieces};
use crate::kit::{LiveGame, Pointer, path, place};

/// How long a player may hesitate before the hand appears.
const PATIENCE_MILLIS: u32 = 2_500;
/// Nobody looks for a gesture that they do not know of, so the timer's is shown sooner.
const TIMER_PATIENCE_MILLIS: u32 = 800;
/// Each costs a turn of the rules.
const MOST_TILES_TRIED: usize = 24;
const MOST_BEACONS: usize = 8;

const RING: &str = "M0-46a46 46 0 1 0 .1 0z";
/// Its fingertip is at the origin.
const HAND: &str = "M-9 6a9 9 0 0 1 18 0v22a7 7 0 0 1 14 2a7 7 0 0 1 14 3a7 7 0 0 1 14 3v16q0 13-8 23H3q-6-9-25-29a8 8 0 0 1 13-9z";
const KNUCKLES: &str = "M9 28v12M23 30v11M37 33v9";

#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    Place,
    Retime(Cell),
    EndTurn,
}

#[derive(Clone, Copy)]
pub struct Coach {
    game: LiveGame<Charges>,
    input: Input,
    shown: RwSignal<Option<Gesture>>,
}

impl Coach {
    pub fn new(game: LiveGame<Charges>, input: Input) -> Self {
        let coach = Self { game, input, shown: RwSignal::new(None) };
        // The effect holds its timer, so whatever the player does starts the wait again.
        Effect::new(move |_: Option<Option<Timeout>>| {
            coach.shown.set(None);
            let gesture = coach.next_gesture()?;
            let is_timer = matches!(gesture, Gesture::Retime(_));
            let patience = if is_timer { TIMER_PATIENCE_MILLIS } else { PATIENCE_MILLIS };
            Some(Timeout::new(patience, move || _ = coach.shown.try_set(Some(gesture))))
        });
        coach
    }

    fn next_gesture(self) -> Option<Gesture> {
        let Self { game, input, .. } = self;
        if !game.can_act() || game.beat().is_some() || !game.hinted_cells.read().is_empty() {
            return None;
        }
        let plan = input.plan();
        let bomb = plan.bombs(&game.frame().view).pop().filter(|_| game.board().timers_allowed);
        match bomb {
            _ if !game.hinted_actions().is_empty() => None,
            Some(bomb) if !input.lessons.timing.is_learnt() => Some(Gesture::Retime(bomb.cell())),
            _ if input.lessons.bombing.is_learnt() => None,
            _ if plan.is_empty() => Some(Gesture::Place),
            _ => Some(Gesture::EndTurn),
        }
    }

    /// Rings that spread from the targets as a level opens, and go on until a newcomer's first bomb.
    pub fn beacons(self) -> Vec<AnyView> {
        let is_new = !self.input.lessons.bombing.is_learnt();
        let view = &self.game.frame().view;
        let is_due = self.game.can_act() && self.input.plan().is_empty() && view.turn == 0;
        let class = if is_new { "beacon lasting" } else { "beacon" };
        let targets = view.targets.iter().take(if is_due { MOST_BEACONS } else { 0 });
        targets.map(|&cell| place(cell, class, vec![path("", RING), path("", RING)])).collect()
    }

    pub fn on_board(self) -> Vec<AnyView> {
        match self.shown.get() {
            Some(Gesture::Place) => self.placing().unwrap_or_default(),
            Some(Gesture::Retime(cell)) => vec![self.retiming(cell)],
            Some(Gesture::EndTurn) | None => Vec::new(),
        }
    }

    pub fn on_end_turn(self) -> Option<AnyView> {
        (self.shown.get() == Some(Gesture::EndTurn)).then(|| {
            view! { <svg class="coach-button" viewBox="-30 -10 90 92" aria-hidden="true">{hand()}</svg> }
                .into_any()
        })
    }

    /// A finger that has previewed a tile is shown the second tap there.
    fn placing(self) -> Option<Vec<AnyView>> {
        let board = self.game.board();
        let view = &self.game.frame().view;
        let tapped = (self.game.pointer.get() == Pointer::Touch).then(|| self.game.cursor());
        if let Some(cell) = tapped.flatten().filter(|&cell| board.is_free(view, cell)) {
            return Some(vec![place(cell, "coach placing", vec![path("tap", RING), hand()])]);
        }
        let cell = harmless_tile(&board, view)?;
        let bomb = path("shown-bomb", "M0-30a32 32 0 1 0 .1 0zM21-21l8-8q4-9 12-7");
        let reach = overlays::cross(&board, cell, &board.blast(view, cell));
        let mut shapes = vec![place(cell, "coach placing", vec![bomb, path("tap", RING), hand()])];
        if board.visual_overlays {
            shapes.insert(0, path("shown-reach", reach));
        }
        Some(shapes)
    }

    /// A bubble over the bomb goes through the colours that the taps would give it.
    fn retiming(self, cell: Cell) -> AnyView {
        let timer = self.input.plan().timer_at(&self.game.frame().view, cell);
        let timers =
            std::iter::successors(timer, |timer| Some(timer.next())).take(Timer::ALL.len());
        let dials = view! { <g class="dials">{timers.map(pieces::dial).collect::<Vec<_>>()}</g> };
        let bubble = path(
            "bubble",
            "M-92-112h184q16 0 16 16v34q0 16-16 16H12L0-33l-12-13h-80q-16 0-16-16v-34q0-16 16-16z",
        );
        let arrows = path("then", "M-40-87l8 8-8 8M32-87l8 8-8 8");
        let shapes = vec![bubble, arrows, dials.into_any(), path("tap", RING), hand()];
        place(cell, "coach retiming", shapes)
    }
}

fn hand() -> AnyView {
    view! { <g class="hand">{[path("", HAND), path("", KNUCKLES)]}</g> }.into_any()
}

/// Near a target, where a bomb neither wins nor loses: the hand teaches the gesture, not the answer.
fn harmless_tile(board: &Board, view: &View) -> Option<Cell> {
    let target = *view.targets.first()?;
    let mut free: Vec<_> = board.bounds.cells().filter(|&cell| board.is_free(view, cell)).collect();
    let is_harmless = |cell| {
        let plan = Plan::default().with_bomb(board, view, cell).ok()?;
        let after = plan.outcome(board, view).ok()??;
        Some(after.status == Status::Playing && after.view.targets == view.targets)
    };
    for _ in 0..MOST_TILES_TRIED {
        let nearest = (0..free.len()).min_by_key(|&index| free[index].manhattan(target))?;
        let cell = free.remove(nearest);
        if is_harmless(cell) == Some(true) {
            return Some(cell);
        }
    }
    None
}
