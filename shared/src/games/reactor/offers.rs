//! What a view offers the robot on a cell, and which of those actions would lose the level.
//!
//! Each function takes the robot as it would be there, since a shield runs down on the way.

use super::action::Action;
use super::balance;
use super::elements::Carrier;
use super::forecast::Forecast;
use super::state::{Cause, Prop, Robot};
use super::systems::safety;
use super::trials::{PulsePreview, Risk};
use super::view::{Board, View};
use crate::core::cell::Cell;

impl View {
    /// The use of the prop, and then the repairs.
    pub fn work_for(&self, board: &Board, robot: &Robot) -> Vec<Action> {
        let using = self.prop_at(board, robot.cell).and_then(|prop| match prop {
            Prop::Reactor { ready, .. } => ready.then_some(Action::Activate {}),
            Prop::Terminal if robot.linked => None,
            Prop::Supply { remedy, depleted }
                if depleted || robot.inventory[remedy] >= balance::INVENTORY_CAPACITY =>
            {
                None
            }
            _ => Some(Action::Interact {}),
        });
        let leaking = Carrier::ALL.into_iter().filter(|&it| self.leaks_on(robot.cell, it));
        using.into_iter().chain(leaking.map(|carrier| Action::Repair { carrier })).collect()
    }

    /// The remedies that can be spent.
    pub fn remedies_for(&self, robot: &Robot) -> Vec<Action> {
        let patch = self.patch_at(robot.cell);
        let treatable = Carrier::ALL.into_iter().filter(|&carrier| {
            robot.inventory[carrier.spill().remedy()] > 0
                && (patch.tenths(carrier.spill()) > 0 || self.leaks_on(robot.cell, carrier))
        });
        let shield = (robot.inventory.heat > 0).then_some(Action::Shield {});
        treatable.map(|carrier| Action::Neutralize { carrier }).chain(shield).collect()
    }

    /// How an action on offer would lose the level. All that this leaves out is a meltdown that
    /// would come of steering a network which is out of view.
    pub fn loss_from(&self, robot: &Robot, action: Action) -> Option<Cause> {
        if action == (Action::Activate {}) {
            return None;
        }
        let melts = self.forecasts.iter().any(Forecast::is_next_meltdown);
        let listed = self.risks.iter().find(|it| (it.cell, it.action) == (robot.cell, action));
        let unaltered = || Risk::unaltered(robot.cell, action, &self.perils, melts);
        let risk = listed.copied().unwrap_or_else(unaltered);
        let mut robot = *robot;
        if action == (Action::Shield {}) {
            robot.immunity = balance::SHIELD_CHARGE;
        }
        let preview = self.preview_at(robot.cell).filter(|_| action == Action::Interact {});
        let meltdown = risk.meltdown || preview.is_some_and(|preview| preview.meltdown);
        let hurt = risk.danger.filter(|&cause| safety::hurts(cause, &robot));
        hurt.or(meltdown.then_some(Cause::Meltdown))
    }

    /// What would destroy the robot whichever work it did on its cell, or in any pulse if there is
    /// no work.
    pub fn deadly_to(&self, board: &Board, robot: &Robot) -> Option<Cause> {
        let work = self.work_for(board, robot);
        let hurt =
            |&action: &Action| self.loss_from(robot, action).filter(|&it| it != Cause::Meltdown);
        let causes: Vec<_> = work.iter().map(hurt).collect::<Option<_>>()?;
        causes.first().copied().or_else(|| self.peril_to(robot))
    }

    /// What using the prop on a cell would change, if the underground is in view.
    pub fn preview_at(&self, cell: Cell) -> Option<&PulsePreview> {
        self.underground.as_ref()?.previews.iter().find(|preview| preview.cell == cell)
    }

    fn leaks_on(&self, cell: Cell, carrier: Carrier) -> bool {
        self.leaks.iter().any(|it| (it.access, it.carrier) == (cell, carrier) && !it.repaired)
    }
}
