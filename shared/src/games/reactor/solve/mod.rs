//! Searching over pulses. A move is a walk and then one lengthy action.

mod careless;
mod mechanics;
mod switch_bound;

use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;

use self::switch_bound::SwitchBound;
use super::elements::{Carrier, Hazards, Remedy};
use super::layer::Side;
use super::level::{Layout, Level};
use super::state::{Cause, Leak, Outcome, Pipe, Plant, Prop, Robot, State};
use super::systems::{readiness, safety, sprinklers};
use super::{Action, Reactor, pulse, rules};
use crate::core::cell::Cell;
use crate::core::digest::Encoder;
use crate::engine::search::{Flow, Mechanic, Model, Puzzle, Successors};

impl Puzzle for Reactor {
    const MECHANICS: &'static [Mechanic<Self>] = mechanics::ALL;
    const HAS_FREE_ACTIONS: bool = true;

    fn model(level: &Level, state: &State) -> impl Model<Action = Action> {
        let layout = &level.layout;
        let distances = layout.floor.distances(layout.floor.index_of(state.robot.cell), None);
        Search {
            layout,
            root: Node { plant: Plant::clone(&state.plant), robot: state.robot },
            reachable: distances.iter().map(Option::is_some).collect(),
            switch_bound: SwitchBound::new(layout, &state.plant),
        }
    }

    fn focus(_: &Level, state: &State, actions: &[Action]) -> Vec<Cell> {
        let walk = actions.iter().find_map(|&action| rules::destination(&state.robot, action));
        vec![walk.unwrap_or(state.robot.cell)]
    }

    fn actions(level: &Level, _: &State) -> impl Iterator<Item = Action> {
        let treatments = Carrier::ALL
            .into_iter()
            .flat_map(|carrier| [Action::Repair { carrier }, Action::Neutralize { carrier }]);
        let walks = level.layout.floor.cells().iter().copied().map(Action::walk);
        [Action::Activate {}, Action::Interact {}, Action::Shield {}]
            .into_iter()
            .chain(treatments)
            .chain(walks)
    }

    fn synonyms() -> Vec<Action> {
        Side::ALL.map(|direction| Action::Move { direction }).into()
    }

    fn encode_position(_: &Level, state: &State, encoder: &mut Encoder) {
        state.robot.encode(encoder);
        state.plant.encode(encoder);
    }
}

struct Search<'a> {
    layout: &'a Layout,
    root: Node,
    /// For each floor cell, whether the robot can get there. Nothing in a run changes it.
    reachable: Vec<bool>,
    switch_bound: SwitchBound,
}

/// With no shield running, it makes no difference where the robot stands, so it is put back on
/// the root's cell and such positions merge.
#[derive(Clone, PartialEq)]
struct Node {
    plant: Plant,
    robot: Robot,
}

// No value is ever NaN.
impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let mut encoder = Encoder::default();
        self.robot.encode(&mut encoder);
        self.plant.encode(&mut encoder);
        hasher.write(encoder.as_bytes());
    }
}

impl Search<'_> {
    /// The interventions that the robot can walk to.
    fn interventions(&self, Node { plant, robot }: &Node) -> Vec<(usize, Action)> {
        let mut found = rules::interventions(self.layout, plant, robot);
        found.retain(|&(floor, _)| self.reachable[floor]);
        found
    }

    /// A shield lasts longest when raised where the next action will be, so other cells are tried
    /// only if one of those is deadly even with it.
    fn shield_places(&self, node: &Node) -> Vec<usize> {
        let mut after = node.clone();
        sprinklers::close_all(&mut after.plant);
        pulse::run(self.layout, &mut after.plant, None, |_| {});
        let mut places: Vec<_> = self.interventions(&after).iter().map(|&(at, _)| at).collect();
        let is_deadly = |&floor: &usize| {
            safety::danger(&after.plant.surface[floor]).is_some_and(|cause| cause != Cause::Heat)
        };
        if places.iter().any(is_deadly) {
            places = (0..self.reachable.len()).filter(|&floor| self.reachable[floor]).collect();
        }
        places.sort_unstable();
        places.dedup();
        places
    }
}

impl Model for Search<'_> {
    type Action = Action;
    type Node = Node;

    fn root(&mut self) -> Node {
        self.root.clone()
    }

    fn expand(&mut self, node: &Node, next: &mut impl Successors<Self>) -> Flow {
        let floor = &self.layout.floor;
        let mut moves = self.interventions(node);
        if node.robot.inventory[Remedy::Heat] > 0 {
            moves.extend(self.shield_places(node).into_iter().map(|at| (at, Action::Shield {})));
        }
        let is_shielded = node.robot.immunity > 0;
        let steps = is_shielded.then(|| floor.distances(floor.index_of(node.robot.cell), None));
        let is_placed = is_shielded || *node == self.root;
        for (at, action) in moves {
            let cell = floor.cells()[at];
            let walked = steps.as_ref().and_then(|steps| steps[at]).unwrap_or(0) as usize;
            let mut child =
                Node { plant: node.plant.clone(), robot: node.robot.moved(cell, walked) };
            if rules::intervene(self.layout, &mut child.plant, &mut child.robot, action).is_err() {
                continue;
            }
            pulse::run(self.layout, &mut child.plant, Some(&mut child.robot), |_| {});
            if child.robot.immunity == 0 {
                child.robot.cell = self.root.robot.cell;
            }
            let actions = || {
                if is_placed && cell == node.robot.cell {
                    vec![action]
                } else {
                    vec![Action::walk(cell), action]
                }
            };
            match child.plant.ending {
                None => next.reach(&child, 1, actions)?,
                Some(Outcome::Won) => next.win(1, actions)?,
                Some(Outcome::Lost(_)) => next.discard()?,
            }
        }
        ControlFlow::Continue(())
    }

    /// The pulses that make a reactor ready if nothing is in the way, and one to activate it.
    fn bound(&mut self, Node { plant, .. }: &Node) -> Option<u32> {
        if readiness::ready(self.layout, plant).is_some() {
            return Some(1);
        }
        Some(self.switch_bound.fewest_switches(&plant.props)?.max(1) + 1)
    }

    /// Prefers progress at the switches, with few leaks open and a cool reactor.
    fn guide(&mut self, node: &Node, turns: u32) -> Option<u32> {
        let leaks = node.plant.leaks.iter().filter(|leak| !leak.repaired).count() as u32;
        let heat = readiness::hottest(self.layout, &node.plant).map_or(0.0, |(_, heat)| heat);
        Some(2 * turns + 3 * self.bound(node).unwrap_or(0) + 2 * leaks + heat as u32)
    }

    fn heap_bytes(Node { plant, .. }: &Node) -> usize {
        let pipes: usize = Carrier::ALL.into_iter().map(|it| plant.pipes[it].len()).sum();
        plant.surface.len() * size_of::<Hazards>()
            + pipes * size_of::<Pipe>()
            + plant.props.len() * size_of::<Prop>()
            + plant.leaks.len() * size_of::<Leak>()
    }
}
