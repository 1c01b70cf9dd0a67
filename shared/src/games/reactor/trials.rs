//! What each action would do, found by running its pulse on a copy.

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::elements::PerCarrier;
use super::level::Layout;
use super::state::{Cause, Loss, Plant, Prop, Robot, State};
use super::systems::safety;
use super::view::{LeakView, Patch, PipeView};
use super::{pulse, rules};
use crate::core::cell::Cell;

/// The most actions, times the cells of the board, that are tried for one view.
pub const MOST_TRIED_CELLS: usize = 32_768;

/// What the pulse of one action would destroy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Risk {
    /// Where the action is done.
    #[serde(flatten)]
    pub cell: Cell,
    pub action: Action,
    /// What would destroy an unshielded robot.
    pub danger: Option<Cause>,
    pub meltdown: bool,
}

/// What using a prop would change. Each list holds the new values of only what would differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PulsePreview {
    /// Where the prop stands.
    #[serde(flatten)]
    pub cell: Cell,
    pub props: Vec<(Cell, Prop)>,
    pub networks: PerCarrier<Vec<PipeView>>,
    pub bursts: Vec<LeakView>,
    pub surface: Vec<Patch>,
    pub meltdown: bool,
}

#[derive(Default)]
pub struct Trials {
    /// Only those that differ from the risk of a pulse in which nothing is altered.
    pub risks: Vec<Risk>,
    /// Empty unless the underground is in view.
    pub previews: Vec<PulsePreview>,
    /// Whether the plant is so large that only the robot's own cell was tried.
    pub is_local: bool,
}

impl Trials {
    pub fn of(layout: &Layout, state: &State, sees_below: bool) -> Self {
        let State { robot, plant, assessment, .. } = state;
        if plant.ending.is_some() {
            return Self::default();
        }
        let actions = rules::interventions(layout, plant, robot);
        let (width, height) = layout.size;
        let is_local = actions.len() * (width * height) as usize > MOST_TRIED_CELLS;
        let mut trials = Self { is_local, ..Self::default() };
        for (floor, action) in actions {
            let cell = layout.floor.cells()[floor];
            let site = layout.site_at(cell).filter(|_| action == Action::Interact {});
            let used = site.map(|site| plant.props[site]);
            let is_wanted = (!is_local || cell == robot.cell)
                && action != Action::Activate {}
                && (sees_below || !used.is_some_and(leaves_the_floor_alone));
            if !is_wanted {
                continue;
            }
            let Some(after) = after(layout, plant, Robot { cell, ..*robot }, action) else {
                continue;
            };
            let unaltered = Risk::unaltered(cell, action, &assessment.perils, assessment.melts());
            // To warn of a meltdown that a buried line would cause is to say where that line runs.
            let is_told = unaltered.meltdown || !used.is_some_and(steers_a_network);
            let meltdown = is_told && after.ending.is_some();
            let risk =
                Risk { danger: safety::danger(&after.surface[floor]), meltdown, ..unaltered };
            trials.risks.extend((risk != unaltered).then_some(risk));
            if sees_below && used.is_some() {
                trials.previews.push(PulsePreview::between(layout, cell, plant, &after));
            }
        }
        trials
    }
}

impl Risk {
    /// The risk of an action that has no effect of its own.
    pub fn unaltered(cell: Cell, action: Action, perils: &[Loss], meltdown: bool) -> Self {
        let danger = perils.iter().find(|peril| peril.cell == cell).map(|peril| peril.cause);
        Self { cell, action, danger, meltdown }
    }
}

impl PulsePreview {
    fn between(layout: &Layout, cell: Cell, now: &Plant, after: &Plant) -> Self {
        let cells = || layout.sites.iter().map(|site| site.cell);
        let props = |plant: &Plant| cells().zip(plant.props.iter().copied()).collect();
        let surface = |plant: &Plant| {
            let cells = layout.floor.cells().iter().zip(&plant.surface);
            cells.map(|(&cell, hazards)| Patch::of(cell, hazards)).collect()
        };
        let bursts = after.leaks[now.leaks.len()..].iter();
        Self {
            cell,
            props: changed(props(now), props(after)),
            networks: PerCarrier::from_fn(|carrier| {
                changed(PipeView::all(layout, now, carrier), PipeView::all(layout, after, carrier))
            }),
            bursts: bursts.map(|leak| LeakView::of(layout, leak)).collect(),
            surface: changed(surface(now), surface(after)),
            meltdown: after.ending.is_some(),
        }
    }
}

fn changed<T: PartialEq>(now: Vec<T>, after: Vec<T>) -> Vec<T> {
    let pairs = now.into_iter().zip(after);
    pairs.filter(|(now, after)| now != after).map(|(_, after)| after).collect()
}

/// The plant after an action and its pulse, in which the robot is not judged. `None` if refused.
fn after(layout: &Layout, plant: &Plant, mut robot: Robot, action: Action) -> Option<Plant> {
    let mut plant = plant.clone();
    rules::intervene(layout, &mut plant, &mut robot, action).ok()?;
    pulse::run(layout, &mut plant, None, |_| {});
    Some(plant)
}

fn leaves_the_floor_alone(prop: Prop) -> bool {
    matches!(prop, Prop::Consumer { .. } | Prop::Supply { .. } | Prop::Terminal)
}

fn steers_a_network(prop: Prop) -> bool {
    matches!(prop, Prop::Source { .. } | Prop::Junction { .. } | Prop::Sprinkler { .. })
}
