//! The hard bot starts from the medium bot's plan, without its slips. Where the teams are close
//! enough to meet, it looks for better with alpha-beta, playing out the position that it imagines by
//! the real rules, deeper and deeper while its budget of nodes lasts.

use std::cmp::Reverse;

use super::evaluate::{self, MOVE};
use super::medium::{self, PlayStyle};
use super::tactics::{Belief, Mover, movers, tags};
use crate::core::random::Random;
use crate::games::ctf::action::UnitMove;
use crate::games::ctf::rules::ending;
use crate::games::ctf::rules::turn::resolve;
use crate::games::ctf::state::State;
use crate::games::ctf::{Team, UnitId};

/// The positions that one move may look at.
const NODES: u32 = 1000;
const DEEPEST: u32 = 9;
/// Only the steps that look best are followed: so many at the root, and so many below it.
const ROOT_BEAM: usize = 6;
const BEAM: usize = 3;
/// Enemies farther apart than this cannot meet within the depth searched.
const CONTACT: u32 = 4;
/// What a step must gain over the plan. Against perfect blocking no advance shows a gain, so
/// without this the bot would dither; and now and then it insists, to break a stand-off.
const LOYALTY: i32 = 12;
const INSISTENCE: i32 = 2 * MOVE;
/// What a tag is worth beyond the ground that it takes away.
const TAG_MADE: i32 = 2 * MOVE;
const TAG_SUFFERED: i32 = -5 * MOVE;
const INFINITE: i32 = 1_000_000;

pub fn choose(belief: &Belief, lane: i32, random: &mut Random) -> Option<UnitMove> {
    let plan = medium::choose(belief, PlayStyle::flawless(lane), random)?;
    let state = &belief.state;
    let team = belief.state.to_move();
    let mut enemies = belief.located(state, team.other());
    if !enemies.any(|(_, at)| movers(state).any(|own| own.cell.chebyshev(at) <= CONTACT)) {
        return Some(plan);
    }
    let loyalty = LOYALTY + if random.chance(10) { INSISTENCE } else { 0 };
    let rests = state.units[plan.index].is_winded();
    let is_plan = |step: UnitMove| step.index == plan.index && (rests || step.to == plan.to);
    let favour = |choice: &Choice| if is_plan(choice.step) { loyalty } else { 0 };

    let mut search = Search { belief, team, nodes_left: NODES };
    let mut choices = search.choices(&Node { state: state.clone(), tags: 0 });
    random.shuffle(&mut choices);
    choices.sort_by_key(|choice| Reverse(choice.value + 2 * favour(choice)));
    choices.truncate(ROOT_BEAM);
    // Odd depths end on the enemy's reply. A share of the first impression favours gains made now.
    for depth in (1..=DEEPEST).step_by(2) {
        let bonus = |choice: &Choice| favour(choice) + choice.value / 5;
        let Some(best) = search.best(&choices, depth, bonus) else { break };
        choices[..=best].rotate_right(1);
    }
    choices.first().map(|choice| choice.step)
}

struct Search<'a> {
    belief: &'a Belief<'a>,
    team: Team,
    nodes_left: u32,
}

struct Node {
    state: State,
    /// What the tags on the way here are worth to the bot.
    tags: i32,
}

/// A step, where it leads, and what that seems worth to the team that takes it.
struct Choice {
    step: UnitMove,
    node: Node,
    value: i32,
}

impl Search<'_> {
    /// The index of the best choice, or `None` if the nodes ran out first.
    fn best(
        &mut self,
        choices: &[Choice],
        depth: u32,
        bonus: impl Fn(&Choice) -> i32,
    ) -> Option<usize> {
        let mut best = 0;
        let mut alpha = -INFINITE;
        for (index, choice) in choices.iter().enumerate() {
            let bonus = bonus(choice);
            let value = bonus - self.value(&choice.node, depth, -INFINITE, bonus - alpha)?;
            if value > alpha {
                best = index;
                alpha = value;
            }
        }
        Some(best)
    }

    /// For the team that is to move.
    fn value(&mut self, node: &Node, depth: u32, mut alpha: i32, beta: i32) -> Option<i32> {
        if self.nodes_left == 0 {
            return None;
        }
        if self.is_over(node) {
            // The sooner a win and the later a loss, the better.
            let value = self.estimate(node);
            return Some(value + value.signum() * 10 * MOVE * depth.cast_signed());
        }
        let mut choices = self.choices(node);
        choices.sort_by_key(|choice| Reverse(choice.value));
        if depth == 1 || choices.is_empty() {
            return Some(choices.first().map_or_else(|| self.estimate(node), |best| best.value));
        }
        for choice in choices.iter().take(BEAM) {
            alpha = alpha.max(-self.value(&choice.node, depth - 1, -beta, -alpha)?);
            if alpha >= beta {
                break;
            }
        }
        Some(alpha)
    }

    fn choices(&mut self, node: &Node) -> Vec<Choice> {
        let level = self.belief.level;
        let mut choices = Vec::with_capacity(8 * node.state.units.len() / 2);
        for Mover { index, unit, cell } in movers(&node.state) {
            // Every move of a winded unit is the same rest.
            let distinct = if unit.is_winded() { 1 } else { usize::MAX };
            for to in level.steps(unit.id.team(), cell).take(distinct) {
                let step = UnitMove { index, to };
                let node = self.after(node, step);
                choices.push(Choice { step, value: -self.settled(&node), node });
            }
        }
        choices
    }

    /// The estimate for the team to move, which may first take a tag that is on offer.
    fn settled(&mut self, node: &Node) -> i32 {
        let mut best = self.estimate(node);
        if !self.is_over(node) {
            for (step, _) in tags(self.belief.level, &node.state) {
                let tagged = self.after(node, step);
                best = best.max(-self.estimate(&tagged));
            }
        }
        best
    }

    fn estimate(&self, Node { state, tags }: &Node) -> i32 {
        let lead = evaluate::lead(self.belief, state, self.team) + tags;
        if state.to_move() == self.team { lead } else { -lead }
    }

    fn is_over(&self, Node { state, .. }: &Node) -> bool {
        ending(self.belief.level, state.score, state.moves).is_some()
    }

    fn after(&mut self, node: &Node, step: UnitMove) -> Node {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        let worth = match self.tagger(&node.state, step) {
            Some(tagger) if tagger.team() == self.team => TAG_MADE,
            Some(_) => TAG_SUFFERED,
            None => 0,
        };
        let mut state = node.state.clone();
        resolve(self.belief.level, &mut state, Some(step), None);
        Node { state, tags: node.tags + worth }
    }

    /// Who wins the meeting that a step brings about, if it brings one about.
    fn tagger(&self, state: &State, UnitMove { index, to }: UnitMove) -> Option<UnitId> {
        let mover = Some(state.units[index]).filter(|unit| !unit.is_winded())?.id;
        let (met, _) = state.fielded(mover.team().other()).find(|&(_, cell)| cell == to)?;
        Some(if self.belief.level.prevails(mover, met.id, to) { mover } else { met.id })
    }
}
