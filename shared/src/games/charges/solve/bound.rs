//! How soon a position could be won, at the very best.

use std::ops::ControlFlow::{Break, Continue};

use super::site::{Spot, Targets};
use super::turn::{Charge, Turn, TurnResult};
use crate::engine::search::Flow;
use crate::games::charges::Timer;

/// What one look ahead may cost before it gives up and assumes that there is a win. Trying a plan
/// costs the square of the number of guards, since each may be in another's way.
const MOST_EFFORT: usize = 1 << 15;

impl Turn<'_> {
    /// The bound of [`Turn::before`].
    pub fn fewest_turns(&mut self) -> Option<u32> {
        let turns = self.turns_to_place()?;
        // With several bombs a turn, the search itself tries the finishing plans first.
        let is_ruled_out = turns == 1 && self.bombs_per_turn() == 1 && !self.might_win_now();
        Some(turns + u32::from(is_ruled_out))
    }

    /// The turns that it takes just to place enough bombs, and at least one.
    pub fn turns_to_place(&mut self) -> Option<u32> {
        let left = self.spared_by(self.before.bombs.iter().copied());
        let needed = self.cover.blasts(&self.site, &left)?;
        let is_affordable = self.before.bombs_left.is_none_or(|left| left >= needed);
        is_affordable.then(|| needed.div_ceil(self.bombs_per_turn()).max(1))
    }

    pub fn bombs_per_turn(&self) -> u32 {
        self.site.board.max_per_turn.min(self.site.board.max_active)
    }

    pub fn spared_by(&self, origins: impl Iterator<Item = Spot>) -> Targets {
        let mut spared = Targets(self.before.standing.0[..].into());
        origins.for_each(|origin| spared.remove_all(&self.site.victims[usize::from(origin)]));
        spared
    }

    /// Plays only the plans that destroy every target. They are few, and ruling them out spares the
    /// search its widest layer.
    fn might_win_now(&mut self) -> bool {
        self.begin();
        let mut tries = MOST_EFFORT / self.before.guards.len().max(2).pow(2);
        self.each_firing(0, &mut |turn: &mut Self| turn.try_to_finish(&mut tries)).is_break()
    }

    /// Breaks if the plan so far can be made to win, or if that takes too long to tell.
    fn try_to_finish(&mut self, tries: &mut usize) -> Flow {
        spend(tries)?;
        let explosions = self.charges.iter().filter(|charge| charge.explodes());
        let Some(target) = self.spared_by(explosions.map(|charge| charge.spot)).first() else {
            // Any bombs to spare can still draw guards out of harm's way.
            let lures = if self.room() > 0 { self.placements() } else { Vec::new() };
            return self.each_volley(&lures, &mut |turn: &mut Self| {
                if turn.play() == TurnResult::Won { Break(()) } else { spend(tries) }
            });
        };
        let choices = if self.room() > 0 { self.site.firing_spots[target].len() } else { 0 };
        for choice in 0..choices {
            let spot = self.site.firing_spots[target][choice];
            if self.is_free(spot) {
                let charge = Charge { spot, timer: Timer::Red };
                self.with_charge(charge, |turn| turn.try_to_finish(tries))?;
            }
        }
        Continue(())
    }
}

fn spend(tries: &mut usize) -> Flow {
    *tries = tries.saturating_sub(1);
    if *tries == 0 { Break(()) } else { Continue(()) }
}
