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
        let needed = self.fewest_new_bombs()?;
        if self.before.bombs_left.is_some_and(|left| left < needed) {
            return None;
        }
        let board = self.site.board;
        let turns = needed.div_ceil(board.max_per_turn.min(board.max_active));
        Some(match turns {
            0 | 1 if self.might_win_now() => 1,
            _ => turns.max(2),
        })
    }

    /// Counts targets that no bomb on the board reaches, and of which no two can share a blast.
    pub fn fewest_new_bombs(&self) -> Option<u32> {
        let mut left = self.spared_by(self.before.bombs.iter().copied());
        let mut needed = 0;
        while let Some(target) = left.first() {
            if self.site.firing_spots[target].is_empty() {
                return None;
            }
            left.remove_all(&self.site.companions[target]);
            needed += 1;
        }
        Some(needed)
    }

    fn spared_by(&self, origins: impl Iterator<Item = Spot>) -> Targets {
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
