//! Silent Charges to a player who moves a bomb about until the preview shows a hit and no harm.

use smallvec::{SmallVec, smallvec};

use super::node::{Node, Position};
use super::site::{Site, Spot};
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

    /// Whether it sets off a bomb in line with a standing target.
    fn is_shot(&self, (spot, timer): Order) -> bool {
        let standing = &self.turn.before.standing;
        let victims = &self.turn.site.victims[usize::from(spot)];
        timer == Timer::Red && standing.without(victims) != *standing
    }
}

impl Lookahead<Charges> for Planner<'_> {
    type Position = Node;
    type Move = Plan;

    const GREED: Greed = Greed::Progress;
    const HABITS: &'static [Habit] = &[Habit::NearFirst, Habit::Indifferent];

    fn position(&mut self, view: &View) -> Node {
        let mut node = Node::default();
        Position::new(&self.turn.site, view).pack(&self.turn.site, &mut node);
        node
    }

    fn aims(&mut self, from: &Node) -> Vec<Plan> {
        self.begin(from);
        let shots = self.orders().into_iter().filter(|&order| self.is_shot(order));
        shots.map(|shot| smallvec![shot]).collect()
    }

    /// Each shot with a second bomb, which may draw a guard out of its way.
    fn further_aims(&mut self, from: &Node) -> Vec<Plan> {
        self.begin(from);
        let orders = self.orders();
        let is_new = |(spot, _): Order| !self.turn.before.bombs.contains(&spot);
        let mut plans = Vec::new();
        for &shot in orders.iter().filter(|&&order| self.is_shot(order)) {
            let has_room = self.turn.room() > usize::from(is_new(shot));
            let lures = orders.iter().filter(|&&it| it.0 != shot.0 && (has_room || !is_new(it)));
            plans.extend(lures.map(|&lure| smallvec![shot, lure]));
        }
        plans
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
