//! A hint's move, drawn over everything else and put into words.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::charges::{Board, Bomb, Charges, View};

use super::plan::Plan;
use super::{pieces, speech};
use crate::kit::{LiveGame, path, place};

const BADGE: &str = "M0-46a46 46 0 1 0 .1 0z";
const CROSS: &str = "M-18-18l36 36M18-18l-36 36";
const HOURGLASS: &str = "M-19-26h38q0 17-19 26 19 9 19 26h-38q0-17 19-26-19-9-19-26z";

/// One thing left to do before the staged turn is the hinted one.
#[derive(Clone, Copy)]
enum Change {
    Lift(Cell),
    Place(Bomb),
    Retime(Bomb),
}

/// `None` unless a hint has reached its last step.
fn hinted_plan(game: LiveGame<Charges>) -> Option<Plan> {
    game.hinted_actions().first().map(|action| Plan::of(&game.board(), action))
}

/// Whatever the player has staged so far, these lead to the hinted turn.
fn changes(view: &View, staged: &Plan, hinted: &Plan) -> Vec<Change> {
    let unwanted = staged.new_bombs().filter(|&cell| !hinted.places(cell));
    let missing = |bomb: Bomb| match staged.timer_at(view, bomb.cell()) {
        None => Some(Change::Place(bomb)),
        Some(timer) => (timer != bomb.timer).then_some(Change::Retime(bomb)),
    };
    unwanted.map(Change::Lift).chain(hinted.bombs(view).into_iter().filter_map(missing)).collect()
}

/// Whether all that is left of the hinted move is to end the turn.
pub fn is_staged(game: LiveGame<Charges>, staged: &Plan) -> bool {
    hinted_plan(game).is_some_and(|hinted| changes(&game.frame().view, staged, &hinted).is_empty())
}

pub fn marks(game: LiveGame<Charges>, staged: &Plan) -> Vec<AnyView> {
    let Some(hinted) = hinted_plan(game) else { return Vec::new() };
    let view = &game.frame().view;
    let changes = changes(view, staged, &hinted);
    if changes.is_empty() && hinted.is_empty() {
        let guards = view.guards.iter().map(|guard| guard.cell());
        let bombs = view.bombs.iter().map(|bomb| bomb.cell());
        let wait = |cell| badge(cell, "hinted-wait", path("hinted-sign", HOURGLASS));
        return guards.chain(bombs).map(wait).collect();
    }
    let mark = |change| match change {
        Change::Lift(cell) => badge(cell, "hinted-lift hinted-part", path("hinted-sign", CROSS)),
        Change::Place(bomb) => pieces::bomb(bomb, "bomb hinted hinted-part"),
        Change::Retime(bomb) => {
            badge(bomb.cell(), "hinted-timer hinted-part", pieces::dial(bomb.timer))
        }
    };
    changes.into_iter().map(mark).collect()
}

/// It sits in a corner of the cell, so that the piece there stays in view.
fn badge(cell: Cell, class: &'static str, sign: AnyView) -> AnyView {
    place(cell, class, vec![path("hinted-disc", BADGE), sign])
}

/// Names each hinted move to a screen reader as it arrives.
pub fn announce_moves(game: LiveGame<Charges>, staged: impl Fn() -> Plan + 'static) {
    Effect::new(move || {
        if let Some(hinted) = hinted_plan(game) {
            let changes = changes(&game.frame_now().view, &untrack(&staged), &hinted);
            game.announce(in_words(&game.board(), &changes, hinted.is_empty()));
        }
    });
}

fn in_words(board: &Board, changes: &[Change], is_wait: bool) -> String {
    let at = |cell| speech::position(board, cell).to_lowercase();
    let sentence = |&change: &Change| match change {
        Change::Lift(cell) => format!("Lift the bomb at {}. ", at(cell)),
        Change::Place(bomb) => {
            format!("Place a {} bomb at {}. ", pieces::colour(bomb.timer), at(bomb.cell()))
        }
        Change::Retime(bomb) => {
            format!("Turn the bomb at {} {}. ", at(bomb.cell()), pieces::colour(bomb.timer))
        }
    };
    let ending = if is_wait { "Wait: end the turn with no new bomb." } else { "End the turn." };
    changes.iter().map(sentence).collect::<String>() + ending
}
