//! The pace of the turns that are played without the player being asked.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use turnstone_shared::games::ctf::Ctf;

use crate::kit::LiveGame;
use crate::ui::is_any_dialog_open;

/// The wait before a move that the player did not ask for just now. After a hand-over it is long
/// enough to take in the board and step in.
const PAUSE: Duration = Duration::from_millis(60);
const LONG_PAUSE: Duration = Duration::from_millis(1100);

/// Calls `carry_on` shortly after each turn comes round, to play those that need no decision.
pub(super) fn on_each_turn(game: LiveGame<Ctf>, carry_on: Arc<dyn Fn() + Send + Sync>) {
    let timer = StoredValue::new(None::<TimeoutHandle>);
    let stop_timer = move || timer.try_get_value().flatten().map_or((), |timer| timer.clear());
    let last_played = StoredValue::new(None);
    Effect::new(move || {
        stop_timer();
        let view = &game.frame().view;
        if is_any_dialog_open() {
            // The player needs as long to take the board in again as after a hand-over.
            last_played.set_value(None);
        } else if game.can_act() && game.beat().is_none() {
            let is_handed_over = last_played.get_value() != Some(view.team);
            let is_slow = is_handed_over || view.friends().next().is_none();
            last_played.set_value(Some(view.team));
            let pause = if is_slow { LONG_PAUSE } else { PAUSE };
            let carry_on = Arc::clone(&carry_on);
            timer.set_value(set_timeout_with_handle(move || untrack(|| carry_on()), pause).ok());
        }
    });
    on_cleanup(stop_timer);
}
