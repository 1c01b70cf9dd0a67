//! The fast search against the plain one, on small random levels.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::core::cell::Cell;
use crate::engine::search::{self, Aim, Answer, Budget, Puzzle, plain, unwatched};

const SIDE: i32 = 4;
const NODES: usize = (SIDE * SIDE) as usize;

fn edge_between(from: Cell, to: Cell) -> impl Strategy<Value = Option<EdgeDraft>> {
    use proptest::bool::weighted;
    let flags = (any::<bool>(), weighted(0.15), weighted(0.5), weighted(0.25), weighted(0.05));
    let gate = proptest::option::weighted(0.15, select(&[Gate::Open, Gate::Shut][..]));
    let edge = (flags, gate).prop_map(move |(flags, gate)| {
        let (flipped, directed, slippery, breakable, blocked) = flags;
        let (from, to) = if flipped { (to, from) } else { (from, to) };
        EdgeDraft {
            from: from.to_string(),
            to: to.to_string(),
            directed,
            slippery,
            breakable,
            blocked,
            gate,
        }
    });
    proptest::option::weighted(if from.manhattan(to) == 1 { 0.85 } else { 0.2 }, edge)
}

fn cells() -> Vec<Cell> {
    (0..SIDE * SIDE).map(|index| Cell::new(index % SIDE, index / SIDE)).collect()
}

fn edges() -> impl Strategy<Value = Vec<Option<EdgeDraft>>> {
    let ways = [Direction::E, Direction::SE, Direction::S, Direction::SW];
    let pairs =
        cells().into_iter().flat_map(|cell| ways.map(|way| (cell, cell.offset(way.step()))));
    let inside = pairs.filter(|(_, to)| cells().contains(to));
    inside.map(|(from, to)| edge_between(from, to)).collect::<Vec<_>>()
}

const ENEMY_KINDS: &[EnemyKind] =
    &[EnemyKind::Guard, EnemyKind::Guard, EnemyKind::Sentry, EnemyKind::Hound];

prop_compose! {
    fn enemies()(kind in select(ENEMY_KINDS), post in select(cells()), ways in vec(select(&Direction::ALL[..]), 1..4), vision in 0..3u16) -> EnemyDraft {
        let mut route = vec![post];
        for way in &ways[1..] {
            route.push(route[route.len() - 1].offset(way.step()));
        }
        let patrol = route.iter().filter(|_| route.len() > 1).map(Cell::to_string).collect();
        EnemyDraft { vision, patrol, ..EnemyDraft::new(post.to_string(), kind, ways[0]) }
    }
}

prop_compose! {
    /// Starts from a bare graph, and makes each random change that leaves the level valid.
    fn levels()(edges in edges(), kinds in vec((0..12u8, select(&Direction::ALL[..])), NODES), enemies in vec(enemies(), 0..8)) -> Level {
        let node = |cell: Cell| NodeDraft { id: cell.to_string(), x: cell.x, y: cell.y, kind: NodeKind::Normal, direction: None };
        let nodes = cells().into_iter().map(node).collect();
        let edges = edges.into_iter().flatten().collect();
        let mut draft = Draft { nodes, edges, enemies: Vec::new(), trapped_loses: true, setting: Default::default() };
        draft.nodes[0].kind = NodeKind::Start;
        draft.nodes[NODES - 2].kind = NodeKind::Goal;
        let mut attempt = |change: &dyn Fn(&mut Draft)| {
            let mut changed = draft.clone();
            change(&mut changed);
            if Level::try_from(changed.clone()).is_ok() {
                draft = changed;
            }
        };
        for enemy in enemies {
            attempt(&|draft| draft.enemies.push(enemy.clone()));
        }
        for (index, (roll, way)) in kinds.into_iter().enumerate() {
            let kind = match roll {
                0 => NodeKind::Trap,
                1 | 2 => NodeKind::Breakable,
                3..=5 => NodeKind::Redirector,
                6 | 7 => NodeKind::Lever,
                _ => continue,
            };
            attempt(&|draft| (draft.nodes[index].kind, draft.nodes[index].direction) = (kind, Some(way)));
        }
        Level::try_from(draft).unwrap()
    }
}

fn proven_turns(answer: Answer<Action>) -> Option<u32> {
    match answer {
        Answer::Solved(solution) if solution.optimal => Some(solution.turns),
        Answer::Unsolvable => None,
        unproven => panic!("{unproven:?}"),
    }
}

proptest! {
    #[test]
    fn it_agrees_with_plain_search_from_any_position(
        level in levels(),
        without in 0..3 * Grid::MECHANICS.len(),
        opening in vec(select(&Direction::ALL[..]), 0..8),
    ) {
        let level = Grid::MECHANICS.get(without).map_or(level.clone(), |it| (it.switch_off)(&level));
        let state = opening.into_iter().fold(start(&level), |state, direction| {
            let played = Grid::apply(&level, &state, Seat::FIRST, &Action::Move { direction });
            played.ok().map(|(next, _)| next).filter(|next| next.ending.is_none()).unwrap_or(state)
        });
        let fast = search::solve::<Grid>(&level, &state, Aim::Shortest, Budget::default(), &mut unwatched);
        let plain = plain::solve::<Grid>(&level, &state, Budget::default(), &mut unwatched);
        prop_assert_eq!(proven_turns(fast), proven_turns(plain));
    }
}
