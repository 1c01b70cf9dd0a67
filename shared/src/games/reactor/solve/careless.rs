//! Reactor Maintenance to a player who switches everything on and repairs every leak, nearest first.

use super::{Node, Search};
use crate::core::cell::Cell;
use crate::core::random::Random;
use crate::engine::search::{Habit, Lookahead, Model, Preview, Previewed};
use crate::games::reactor::level::Layout;
use crate::games::reactor::state::{Outcome, Plant};
use crate::games::reactor::{Action, Level, Prop, Reactor, State, pulse, rules};

impl Previewed for Reactor {
    // A pulse costs as much as a hundred moves of the other puzzles, and positions seldom repeat.
    const TRIES: u32 = 50;
    const CENSUS_NODES: u64 = 1_500;

    fn lookahead(level: &Level) -> impl Lookahead<Self> {
        Rounds { layout: &level.layout }
    }
}

/// A walk and then one lengthy action. Sites and leaks are given by their places in the lists.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Chore {
    Use { site: usize },
    Repair { leak: usize },
    Neutralize { leak: usize },
    Shield,
}

struct Rounds<'a> {
    layout: &'a Layout,
}

impl Rounds<'_> {
    /// The walk and the action. `None` if the robot cannot get there.
    fn plan(&self, Node { plant, robot }: &Node, chore: Chore) -> Option<(Vec<Cell>, Action)> {
        let floor = &self.layout.floor;
        let access = |leak: usize| floor.cells()[plant.leaks[leak].access];
        let carrier = |leak: usize| plant.leaks[leak].carrier;
        let (cell, action) = match chore {
            Chore::Use { site } if matches!(plant.props[site], Prop::Reactor { .. }) => {
                (self.layout.sites[site].cell, Action::Activate {})
            }
            Chore::Use { site } => (self.layout.sites[site].cell, Action::Interact {}),
            Chore::Repair { leak } => (access(leak), Action::Repair { carrier: carrier(leak) }),
            Chore::Neutralize { leak } => {
                (access(leak), Action::Neutralize { carrier: carrier(leak) })
            }
            Chore::Shield => (robot.cell, Action::Shield {}),
        };
        Some((floor.path(robot.cell, cell)?, action))
    }
}

fn uses(plant: &Plant, is_wanted: fn(Prop) -> bool) -> impl Iterator<Item = Chore> {
    let sites = (0..plant.props.len()).filter(move |&site| is_wanted(plant.props[site]));
    sites.map(|site| Chore::Use { site })
}

fn open_leaks(plant: &Plant) -> impl Iterator<Item = usize> {
    (0..plant.leaks.len()).filter(|&leak| !plant.leaks[leak].repaired)
}

fn is_ready(prop: Prop) -> bool {
    matches!(prop, Prop::Reactor { ready: true, .. })
}

impl Lookahead<Reactor> for Rounds<'_> {
    type Position = Node;
    type Move = Chore;

    const HABITS: &'static [Habit] = &[Habit::NearFirst];

    fn position(&mut self, state: &State) -> Node {
        Node { plant: Plant::clone(&state.plant), robot: state.robot }
    }

    fn aims(&mut self, Node { plant, .. }: &Node) -> Vec<Chore> {
        let repairs = open_leaks(plant).map(|leak| Chore::Repair { leak });
        uses(plant, |prop| is_ready(prop) || prop.is_off()).chain(repairs).collect()
    }

    /// Nobody overlooks a reactor that is ready, so it is half of the draws.
    fn any_move(&mut self, Node { plant, .. }: &Node, random: &mut Random) -> Option<Chore> {
        if let Some(activation) = uses(plant, is_ready).next().filter(|_| random.chance(50)) {
            return Some(activation);
        }
        let treatments =
            open_leaks(plant).flat_map(|leak| [Chore::Repair { leak }, Chore::Neutralize { leak }]);
        let all: Vec<_> = uses(plant, |_| true).chain(treatments).chain([Chore::Shield]).collect();
        random.pick(&all).copied()
    }

    fn preview(&mut self, from: &Node, &chore: &Chore) -> Preview<Node> {
        let Some((path, action)) = self.plan(from, chore) else { return Preview::Unsafe };
        let cell = path.last().copied().unwrap_or(from.robot.cell);
        let mut after =
            Node { plant: from.plant.clone(), robot: from.robot.moved(cell, path.len()) };
        if rules::intervene(self.layout, &mut after.plant, &mut after.robot, action).is_err() {
            return Preview::Unsafe;
        }
        pulse::run(self.layout, &mut after.plant, Some(&mut after.robot), |_| {});
        match after.plant.ending {
            None => Preview::Safe(after),
            Some(Outcome::Won) => Preview::Wins,
            Some(Outcome::Lost(_)) => Preview::Unsafe,
        }
    }

    /// One chore looks as good as another, so only the walk decides.
    fn distance(&mut self, _: &Node) -> u32 {
        0
    }

    fn walk(&mut self, from: &Node, &chore: &Chore) -> u32 {
        self.plan(from, chore).map_or(0, |(path, _)| path.len() as u32)
    }

    fn actions(&mut self, from: &Node, &chore: &Chore) -> Vec<Action> {
        let Some((path, action)) = self.plan(from, chore) else { return Vec::new() };
        path.last().copied().map(Action::walk).into_iter().chain([action]).collect()
    }

    fn heap_bytes(position: &Node) -> usize {
        <Search as Model>::heap_bytes(position)
    }
}
