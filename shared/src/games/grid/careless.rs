//! Silent Grid to a player who looks at the arrows and at the way to the flag, and at nothing else.

use super::{
    Action, Direction, Enemy, EnemyKind, Grid, Level, NodeId, NodeKind, Outcome, Position, State,
    rules,
};
use crate::core::cell::Cell;
use crate::engine::search::{Habit, Lookahead, Preview, Previewed};

/// A longer cycle counts as this long.
const LONGEST_CYCLE: u32 = 1_000;

impl Previewed for Grid {
    fn lookahead(level: &Level) -> impl Lookahead<Self> {
        let goals = level.nodes.iter().filter(|node| node.kind == NodeKind::Goal);
        let goals = goals.map(|node| node.cell).collect();
        Glance { level, goals, steps: Vec::new(), reached: Vec::new() }
    }

    /// Moves that come back after two or four turns in which only time has passed, and any third
    /// move between two nodes. Stepping aside to pull a lever or to lure a hound is not idle.
    fn idle_turns(level: &Level, states: &[State]) -> u32 {
        let stops: Vec<_> = states.iter().map(|it| timeless(level, &it.position)).collect();
        let is_idle = |&turn: &usize| match &stops[..=turn] {
            [.., before, _, now] | [.., before, _, _, _, now] if before == now => true,
            [.., a, b, c, d] => a.player == c.player && b.player == d.player,
            _ => false,
        };
        (0..stops.len()).filter(is_idle).count() as u32
    }

    fn cycle(level: &Level) -> u32 {
        let fits_all = |turns: &u32| level.enemies.iter().all(|it| turns.is_multiple_of(beat(it)));
        (1..LONGEST_CYCLE).find(fits_all).unwrap_or(LONGEST_CYCLE)
    }
}

/// The position without what changes by itself: where patrols are, and where enemies look.
fn timeless(level: &Level, position: &Position) -> Position {
    let mut position = position.clone();
    for (pose, enemy) in position.enemies.iter_mut().zip(&level.enemies) {
        pose.facing = enemy.facing;
        pose.backward = false;
        if !enemy.patrol.is_empty() {
            pose.node = enemy.node;
        }
    }
    position
}

/// The turns after which an enemy that nothing hinders is back as it began.
fn beat(enemy: &Enemy) -> u32 {
    match enemy.patrol.len() as u32 {
        _ if enemy.kind == EnemyKind::Sentry => 4,
        0 | 1 => 1,
        stops if enemy.loops => stops,
        stops => 2 * (stops - 1),
    }
}

struct Glance<'a> {
    level: &'a Level,
    goals: Vec<Cell>,
    /// By node, the steps to it from the player.
    steps: Vec<Option<u32>>,
    /// The nodes that have steps, nearest first.
    reached: Vec<NodeId>,
}

impl Glance<'_> {
    /// Follows the edges that are usable now, round traps and along redirectors, as if there were
    /// no enemies and no ice.
    fn trace_paths(&mut self, position: &Position) {
        let Self { level, steps, reached, .. } = self;
        steps.clear();
        steps.resize(level.nodes.len(), None);
        steps[position.player.index()] = Some(0);
        reached.clear();
        reached.push(position.player);
        let mut next = 0;
        while let Some(&node) = reached.get(next) {
            let ways = Direction::ALL.into_iter();
            let ways = ways.filter(|&way| level[node].redirect.is_none_or(|only| only == way));
            for link in ways.filter_map(|way| position.exit(level, node, way)) {
                if steps[link.to.index()].is_none() && level[link.to].kind != NodeKind::Trap {
                    steps[link.to.index()] = steps[node.index()].map(|steps| steps + 1);
                    reached.push(link.to);
                }
            }
            next += 1;
        }
    }
}

impl Lookahead<Grid> for Glance<'_> {
    type Position = Position;
    type Move = Direction;

    const HABITS: &'static [Habit] =
        &[Habit::NewFirst, Habit::NearFirst, Habit::Beeline, Habit::Erratic];

    fn position(&mut self, state: &State) -> Position {
        state.position.clone()
    }

    fn aims(&mut self, from: &Position) -> Vec<Direction> {
        from.exits(self.level).collect()
    }

    fn preview(&mut self, from: &Position, &direction: &Direction) -> Preview<Position> {
        let mut after = from.clone();
        match rules::play(self.level, &mut after, direction, drop) {
            Ok(None) => Preview::Safe(after),
            Ok(Some(Outcome::Won)) => Preview::Wins,
            Ok(Some(Outcome::Lost { .. })) | Err(_) => Preview::Unsafe,
        }
    }

    fn distance(&mut self, position: &Position) -> u32 {
        self.trace_paths(position);
        let goal = self.reached.iter().find(|&&node| self.level[node].kind == NodeKind::Goal);
        let steps = goal.and_then(|goal| self.steps[goal.index()]);
        steps.unwrap_or_else(|| self.level.nodes.len() as u32 + self.beeline(position))
    }

    fn beeline(&self, position: &Position) -> u32 {
        let here = self.level[position.player].cell;
        self.goals.iter().map(|&goal| here.manhattan(goal)).min().unwrap_or(0)
    }

    fn place(&self, position: &Position) -> Option<usize> {
        Some(position.player.index())
    }

    fn actions(&mut self, _: &Position, &direction: &Direction) -> Vec<Action> {
        vec![Action::Move { direction }]
    }
}
