//! With several bombs a turn, a large room has hundreds of thousands of plans. Few of them are
//! *brisk*: aimed well enough that the level could still be won as soon as its bound says. Those
//! are listed directly, so that the search need not look at the others until they have failed.

use std::ops::ControlFlow::Continue;

use super::moves::PlanVisitor;
use super::turn::{Charge, Turn};
use crate::engine::search::Flow;

impl<'a> Turn<'a> {
    /// Visits, with `true`, each plan of [`Turn::each_plan`] that could win within `turns`. Each
    /// false start is visited with `false`, so that it counts against the search's budget.
    pub fn each_brisk_plan(
        &mut self,
        turns: u32,
        visit: &mut impl FnMut(&mut Self, bool) -> Flow,
    ) -> Flow {
        self.begin();
        let (shots, lures): (Vec<_>, Vec<_>) = self.placements().into_iter().partition(|charge| {
            let victims = &self.site.victims[usize::from(charge.spot)];
            is_in_time(charge, turns) && self.before.standing.meets(victims)
        });
        self.each_firing(0, &mut |turn: &mut Self| {
            turn.each_aim(&shots, &mut |turn: &mut Self| {
                if turn.is_brisk(turns) {
                    turn.each_volley(&lures, &mut |turn: &mut Self| visit(turn, true))
                } else {
                    visit(turn, false)
                }
            })
        })
    }

    /// Whether later turns can place enough bombs for the targets that this plan leaves.
    pub fn is_brisk(&mut self, turns: u32) -> bool {
        let in_time = self.charges.iter().filter(|charge| is_in_time(charge, turns));
        let left = self.spared_by(in_time.map(|charge| charge.spot));
        let most = (turns - 1) * self.bombs_per_turn();
        self.cover.blasts(&self.site, &left).is_some_and(|needed| needed <= most)
    }

    /// Each choice of `shots` that there is room for.
    fn each_aim(&mut self, shots: &[Charge], visit: &mut impl PlanVisitor<'a>) -> Flow {
        visit(self)?;
        let choices = if self.room() > 0 { shots } else { &[] };
        for (index, &shot) in choices.iter().enumerate() {
            if self.is_free(shot.spot) {
                self.with_charge(shot, |turn| turn.each_aim(&shots[index + 1..], visit))?;
            }
        }
        Continue(())
    }
}

/// Whether a bomb can explode within `turns`. Any can be turned red in the next turn.
fn is_in_time(charge: &Charge, turns: u32) -> bool {
    turns > 1 || charge.explodes()
}
