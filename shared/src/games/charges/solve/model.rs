//! Joins positions, plans and bounds into what the search asks for.

use super::node::{Node, Position};
use super::site::Site;
use super::turn::{Turn, TurnResult};
use crate::engine::search::{Flow, Model, Successors};
use crate::games::charges::{Action, Board, View};

/// In the guide's eyes, a standing target is as bad as this many turns spent.
const TURNS_PER_TARGET: u32 = 6;

pub(super) struct ChargesModel<'a> {
    pub turn: Turn<'a>,
    root: Node,
}

impl<'a> ChargesModel<'a> {
    pub fn new(board: &'a Board, view: &View) -> Self {
        let site = Site::new(board, view);
        let mut position = Position::new(&site, view);
        let mut root = Node::default();
        position.pack(&site, &mut root);
        Self { turn: Turn::new(site, position), root }
    }
}

impl Model for ChargesModel<'_> {
    type Action = Action;
    type Node = Node;

    fn root(&mut self) -> Node {
        self.root.clone()
    }

    fn expand(&mut self, node: &Node, next: &mut impl Successors<Self>) -> Flow {
        self.turn.before.unpack(node);
        let mut reached = Node::default();
        let has_volleys = self.turn.bombs_per_turn() > 1;
        let Some(turns) = has_volleys.then(|| self.turn.turns_to_place()).flatten() else {
            return self.turn.each_plan(&mut |turn: &mut Turn| offer(turn, &mut reached, next));
        };
        self.turn.each_brisk_plan(turns, &mut |turn, is_brisk| {
            if is_brisk { offer(turn, &mut reached, next) } else { next.discard() }
        })?;
        if !next.wants(turns + 1) {
            return Flow::Continue(());
        }
        self.turn.each_plan(&mut |turn: &mut Turn| {
            if turn.is_brisk(turns) { Flow::Continue(()) } else { offer(turn, &mut reached, next) }
        })
    }

    fn bound(&mut self, node: &Node) -> Option<u32> {
        self.turn.before.unpack(node);
        self.turn.fewest_turns()
    }

    /// Bombs left lying about multiply the positions, so each counts against a node too.
    fn guide(&mut self, node: &Node, turns: u32) -> Option<u32> {
        let position = &mut self.turn.before;
        position.unpack(node);
        Some(turns + TURNS_PER_TARGET * position.standing.len() + 2 * position.bombs.len() as u32)
    }

    fn heap_bytes(node: &Node) -> usize {
        node.heap_bytes()
    }

    fn cache_bytes(&self) -> usize {
        self.turn.route_cache.bytes() + self.turn.cover.bytes()
    }
}

/// Plays the plan, and tells `next` where it leads. `reached` is space to work in.
fn offer<'a>(
    turn: &mut Turn,
    reached: &mut Node,
    next: &mut impl Successors<ChargesModel<'a>>,
) -> Flow {
    match turn.play() {
        TurnResult::Won => next.win(1, || vec![turn.action()]),
        TurnResult::Lost => next.discard(),
        TurnResult::Open => {
            turn.after.pack(&turn.site, reached);
            next.reach(reached, 1, || vec![turn.action()])
        }
    }
}
