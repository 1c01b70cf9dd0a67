use std::ops::ControlFlow;

use proptest::collection::vec;
use proptest::prelude::*;

use super::toy::{Map, Toy};
use super::*;

fn shortest(map: &Map, budget: Budget) -> Answer<usize> {
    solve::<Toy>(map, &(0, 0), Aim::Shortest, budget, &mut unwatched)
}

fn plain_turns(map: &Map, from: u32) -> Option<u32> {
    let answer = plain::solve::<Toy>(map, &(from, 0), Budget::default(), &mut unwatched);
    answer.solution().map(|solution| solution.turns)
}

fn claim(answer: &Answer<usize>) -> Option<(u32, bool)> {
    answer.solution().map(|solution| (solution.turns, solution.optimal))
}

/// A road of free steps to a dead end, which A* must walk before it can trust the costly short cut
/// that the guide takes at once.
fn long_detour() -> Map {
    let mut map = Map::new(2001, &[(0, 2000, 5), (2000, 2001, 5)]);
    map.roads.extend((0..1000).map(|place| (place, place + 1, 0)));
    map
}

prop_compose! {
    /// Bounds are random shares of the truth, so they are admissible but seldom consistent.
    fn maps()(roads in vec((0..12u32, 0..12u32, 0..4u32), 0..40), shares in vec(0..=4u32, 12), guided: bool) -> Map {
        let map = Map::new(11, &roads);
        let bound = |(place, share)| plain_turns(&map, place).unwrap_or(9) * share / 4;
        Map { bounds: (0..).zip(shares).map(bound).collect(), guided, ..map }
    }
}

proptest! {
    #[test]
    fn it_agrees_with_plain_search(map in maps()) {
        let answer = shortest(&map, Budget::default());
        match plain_turns(&map, 0) {
            Some(turns) => prop_assert_eq!(claim(&answer), Some((turns, true))),
            None => prop_assert_eq!(answer, Answer::Unsolvable),
        }
    }

    #[test]
    fn no_budget_makes_it_claim_too_much(map in maps(), nodes in 0..60u64, bytes in 0..1500usize) {
        let truth = plain_turns(&map, 0);
        match shortest(&map, Budget { nodes, bytes }) {
            Answer::Solved(found) if found.optimal => prop_assert_eq!(Some(found.turns), truth),
            Answer::Solved(found) => prop_assert!(truth.is_some_and(|truth| truth <= found.turns)),
            Answer::Unsolvable => prop_assert_eq!(truth, None),
            Answer::Unknown(reason) => prop_assert!(matches!(reason, Inconclusive::Nodes | Inconclusive::Memory)),
        }
    }
}

#[test]
fn each_limit_is_named() {
    let map = long_detour();
    let roomy = Budget::default();
    assert_eq!(
        shortest(&map, Budget { nodes: 100, ..roomy }),
        Answer::Unknown(Inconclusive::Nodes)
    );
    assert_eq!(
        shortest(&map, Budget { bytes: 2000, ..roomy }),
        Answer::Unknown(Inconclusive::Memory)
    );
    let stopped =
        solve::<Toy>(&map, &(0, 0), Aim::Shortest, roomy, &mut |_| ControlFlow::Break(()));
    assert_eq!(stopped, Answer::Unknown(Inconclusive::Stopped));
}

#[test]
fn a_guide_finds_a_win_where_the_proof_is_out_of_reach() {
    let map = Map { guided: true, ..long_detour() };
    let roomy = Budget::default();
    assert_eq!(claim(&shortest(&map, Budget { nodes: 100, ..roomy })), Some((10, false)));
    assert_eq!(claim(&shortest(&map, Budget { bytes: 2000, ..roomy })), Some((10, false)));
    assert_eq!(claim(&shortest(&map, roomy)), Some((10, true)));
}

#[test]
fn a_model_that_leaves_out_moves_proves_nothing() {
    let partial = |roads| Map { partial: true, ..Map::new(2, roads) };
    assert_eq!(claim(&shortest(&partial(&[(0, 2, 1)]), Budget::default())), Some((1, false)));
    let stuck = shortest(&partial(&[(0, 1, 1)]), Budget::default());
    assert_eq!(stuck, Answer::Unknown(Inconclusive::Incomplete));
}

#[test]
fn a_win_that_the_rules_deny_is_not_reported() {
    let map = Map { false_goal: Some(1), ..Map::new(2, &[(0, 1, 1)]) };
    assert_eq!(shortest(&map, Budget::default()), Answer::Unknown(Inconclusive::Unconfirmed));
}

#[test]
fn turns_are_counted_from_the_given_position() {
    let map = Map::new(2, &[(0, 1, 3), (1, 2, 4)]);
    let from = |state| solve::<Toy>(&map, &state, Aim::Shortest, Budget::default(), &mut unwatched);
    assert_eq!(
        from((1, 3)),
        Answer::Solved(Solution { turns: 4, optimal: true, moves: vec![vec![1]] })
    );
    assert_eq!(claim(&from((2, 7))), Some((0, true)));
}
