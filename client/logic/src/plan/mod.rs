//! What a player of Backyard CTF has set up for a simultaneous turn. A kid that is sent to a far
//! cell is planned for again each round, until it arrives or is tagged.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Action, Level, SeenUnit, Step, UnitId, View};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The age of the game in the round that it is for.
    moves: u32,
    /// Oldest first.
    legs: Vec<Leg>,
}

/// One kid's part of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    pub unit: UnitId,
    /// Where the kid will end this round: its own cell, if it stands still.
    pub step: Cell,
    pub goal: Cell,
}

impl Leg {
    /// `None` if the kid has no way to the goal.
    pub fn toward(level: &Level, view: &View, kid: &SeenUnit, goal: Cell) -> Option<Self> {
        let route = view.route(level, kid, goal)?;
        let step = route.first().copied().filter(|_| !kid.is_winded());
        Some(Self { unit: kid.id, step: step.unwrap_or(kid.cell()), goal })
    }
}

impl Plan {
    /// What is left of this plan in the round of a view.
    #[must_use]
    pub fn in_round(&self, level: &Level, view: &View) -> Self {
        if self.moves == view.moves {
            return self.clone();
        }
        let go_on = |leg: &Leg| {
            // Anywhere else the kid was tagged, or the plan was never played.
            let kid = view.unit(leg.unit).filter(|kid| kid.cell() == leg.step)?;
            Leg::toward(level, view, kid, leg.goal).filter(|_| leg.step != leg.goal)
        };
        let was_last_round = self.moves + 2 == view.moves;
        let legs = self.legs.iter().filter(|_| was_last_round).filter_map(go_on);
        Self { moves: view.moves, legs: legs.collect() }
    }

    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    pub fn leg_of(&self, unit: UnitId) -> Option<&Leg> {
        self.legs.iter().find(|leg| leg.unit == unit)
    }

    /// Whether a kid could step, and has not been told what to do.
    pub fn is_idle(&self, kid: &SeenUnit) -> bool {
        !kid.is_winded() && self.leg_of(kid.id).is_none()
    }

    /// Replaces whatever the kid was to do.
    pub fn set(&mut self, leg: Leg) {
        self.remove(leg.unit);
        self.legs.push(leg);
    }

    pub fn remove(&mut self, unit: UnitId) {
        self.legs.retain(|leg| leg.unit != unit);
    }

    pub fn action(&self) -> Action {
        Action::Plan { steps: self.legs.iter().map(|leg| Step::new(leg.unit, leg.step)).collect() }
    }
}
