//! Silent Charges to a player who moves a bomb about until the preview shows a hit and no harm.

use smallvec::{SmallVec, smallvec};

use super::node::{Node, Position};
use super::site::{Site, Spot, Targets};
use super::turn::{Charge, Turn, TurnResult};
use crate::core::random::Random;
use crate::engine::search::{Greed, Habit, Lookahead, Preview, Previewed};
use crate::games::charges::{Action, Charges, Level, Timer, View};

/// One random plan in this many places no bomb.
const PLANS_PER_WAIT: usize = 16;

impl Previewed for Charges {
    // A position has as many moves as the board has tiles.
    const CENSUS_NODES: u64 = 300_000;

    fn lookahead(level: &Level) -> impl Lookahead<Self> {
        let site = Site::new(&level.board, &level.start);
        let start = Position::new(&site, &level.start);
        Planner { turn: Turn::new(site, start.clone()), begun: None, unpacked: start }
    }

    /// Turns in which no bomb is placed and none explodes.
    fn idle_turns(_: &Level, states: &[View]) -> u32 {
        let bombs = |view: &View| (view.placed, view.bombs.len());
        states.windows(2).filter(|turn| bombs(&turn[0]) == bombs(&turn[1])).count() as u32
    }
}

/// Places a bomb, or retimes the one that is there.
type Order = (Spot, Timer);

/// An old bomb that it does not name stays green.
type Plan = SmallVec<[Order; 4]>;

struct Planner<'a> {
    turn: Turn<'a>,
    /// The position that `turn` is set up for.
    begun: Option<Node>,
    /// For reading a position without setting `turn` up for it.
    unpacked: Position,
}

impl Planner<'_> {
    fn begin(&mut self, from: &Node) {
        if self.begun.as_ref() != Some(from) {
            self.turn.before.unpack(from);
            self.turn.begin();
            self.begun = Some(from.clone());
        }
        self.turn.charges.truncate(self.turn.before.bombs.len());
        self.turn.charges.iter_mut().for_each(|charge| charge.timer = Timer::Green);
    }

    /// Returns whether the plan is allowed.
    fn stage(&mut self, from: &Node, plan: &Plan) -> bool {
        self.begin(from);
        let turn = &mut self.turn;
        for &(spot, timer) in plan {
            if let Some(old) = turn.before.bombs.iter().position(|&bomb| bomb == spot) {
                turn.charges[old].timer = timer;
            } else if turn.room() > 0 && turn.is_free(spot) {
                turn.charges.push(Charge { spot, timer });
            } else {
                return false;
            }
        }
        true
    }

    /// Each single order that the position which was begun allows.
    fn orders(&self) -> Vec<Order> {
        let turn = &self.turn;
        let mut orders: Vec<_> = turn.before.bombs.iter().map(|&it| (it, Timer::Red)).collect();
        for &spot in turn.site.floor.iter().filter(|&&spot| turn.room() > 0 && turn.is_free(spot)) {
            orders.push((spot, Timer::Red));
            orders.extend(turn.site.board.timers_allowed.then_some((spot, Timer::Green)));
        }
        orders
    }

    /// Of these targets, those that an order would leave standing.
    fn spared(&self, targets: &Targets, (spot, timer): Order) -> Targets {
        match timer {
            Timer::Red => targets.without(&self.turn.site.victims[usize::from(spot)]),
            Timer::Yellow | Timer::Green => targets.clone(),
        }
    }

    /// Those of the orders that set off a bomb in line with a standing target.
    fn shots(&self, orders: &[Order]) -> Vec<Order> {
        let standing = &self.turn.before.standing;
        orders.iter().copied().filter(|&order| self.spared(standing, order) != *standing).collect()
    }

    /// A shot with each of these orders that the turn has room for beside it.
    fn pairs(&self, shot: Order, others: &[Order]) -> impl Iterator<Item = Plan> {
        let is_new = |(spot, _): Order| !self.turn.before.bombs.contains(&spot);
        let has_room = self.turn.room() > usize::from(is_new(shot));
        let fitting = others.iter().filter(move |&&it| it.0 != shot.0 && (has_room || !is_new(it)));
        fitting.map(move |&other| smallvec![shot, other])
    }
}

impl Lookahead<Charges> for Planner<'_> {
    type Position = Node;
    type Move = Plan;

    const GREED: Greed = Greed::Progress;
    const HABITS: &'static [Habit] = &[Habit::NearFirst, Habit::Indifferent];
    const WANDERER_SEEKS_WINS: bool = true;

    fn position(&mut self, view: &View) -> Node {
        let mut node = Node::default();
        Position::new(&self.turn.site, view).pack(&self.turn.site, &mut node);
        node
    }

    /// Each shot, and each pair of orders that would leave no target standing.
    fn aims(&mut self, from: &Node) -> Vec<Plan> {
        self.begin(from);
        let orders = self.orders();
        let shots = self.shots(&orders);
        let mut plans: Vec<Plan> = shots.iter().map(|&shot| smallvec![shot]).collect();
        for &shot in &shots {
            let left = self.spared(&self.turn.before.standing, shot);
            let seconds = if left.is_empty() { &orders } else { &shots };
            let finishes = |plan: &Plan| self.spared(&left, plan[1]).is_empty();
            plans.extend(self.pairs(shot, seconds).filter(finishes));
        }
        plans
    }

    /// Each shot with a second bomb, which may draw a guard out of its way.
    fn further_aims(&mut self, from: &Node) -> Vec<Plan> {
        self.begin(from);
        let orders = self.orders();
        self.shots(&orders).into_iter().flat_map(|shot| self.pairs(shot, &orders)).collect()
    }

    fn any_move(&mut self, from: &Node, random: &mut Random) -> Option<Plan> {
        self.unpacked.unpack(from);
        let Position { bombs, bombs_left, .. } = &self.unpacked;
        let Site { board, floor, .. } = &self.turn.site;
        let timers: &[_] = if board.timers_allowed { &Timer::ALL } else { &[Timer::Red] };
        let room = board.room_for_bombs(bombs.len(), *bombs_left);
        let waits = room == 0 || random.below(PLANS_PER_WAIT) == 0;
        let placed = if waits { 0 } else { 1 + random.below(room) };
        let mut plan = Plan::new();
        for &spot in bombs {
            plan.push((spot, *random.pick(timers)?));
        }
        for _ in 0..placed {
            plan.push((*random.pick(floor)?, *random.pick(timers)?));
        }
        Some(plan)
    }

    fn preview(&mut self, from: &Node, plan: &Plan) -> Preview<Node> {
        if !self.stage(from, plan) {
            return Preview::Unsafe;
        }
        match self.turn.play() {
            TurnResult::Won => Preview::Wins,
            TurnResult::Lost => Preview::Unsafe,
            TurnResult::Open => {
                let mut after = Node::default();
                self.turn.after.pack(&self.turn.site, &mut after);
                Preview::Safe(after)
            }
        }
    }

    fn distance(&mut self, position: &Node) -> u32 {
        self.unpacked.unpack(position);
        self.unpacked.standing.len()
    }

    fn actions(&mut self, from: &Node, plan: &Plan) -> Vec<Action> {
        self.stage(from, plan).then(|| self.turn.action()).into_iter().collect()
    }

    fn heap_bytes(position: &Node) -> usize {
        position.heap_bytes()
    }
}
