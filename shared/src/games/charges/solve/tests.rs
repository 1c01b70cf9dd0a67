use std::collections::HashSet;
use std::ops::ControlFlow::Continue;

use proptest::prelude::*;
use serde_json::Value;

use super::model::ChargesModel;
use super::node::{Node, Position};
use crate::conformance::Shipped;
use crate::core::game::Status;
use crate::core::random::Random;
use crate::engine::search::{
    self, Aim, Answer, Budget, Flow, Model, Puzzle, Successors, plain, unwatched,
};
use crate::games::charges::rules::play_turn;
use crate::games::charges::tests::{level, random_extended_level, random_level, seeded, without};
use crate::games::charges::{Action, Charges, Level, Order, View};

const OPTIMA: &str = include_str!("../../../../../tests/cases/charges-optimal.jsonl");

fn solve(level: &Level, view: &View, budget: Budget) -> Answer<Action> {
    search::solve::<Charges>(level, view, Aim::Shortest, budget, &mut unwatched)
}

/// The fewest turns or `None` for no win, where either is proven.
fn proven(answer: &Answer<Action>) -> Option<Option<u32>> {
    match answer {
        Answer::Solved(solution) => solution.optimal.then_some(Some(solution.turns)),
        Answer::Unsolvable => Some(None),
        Answer::Unknown(_) => None,
    }
}

fn any_level(random: &mut Random) -> Level {
    if random.chance(50) { random_level(random) } else { random_extended_level(random) }
}

/// A small random level, now and then with a mechanic off, a few harmless turns into a game.
fn random_position(seed: u64) -> (Level, View) {
    let mut random = Random::from_seed(&seed.to_string());
    let mut level = any_level(&mut random);
    if let Some(mechanic) = Charges::MECHANICS.get(random.below(3 * Charges::MECHANICS.len())) {
        level = (mechanic.switch_off)(&level);
    }
    let mut view = level.start.clone();
    for _ in 0..random.below(6) {
        let actions: Vec<_> = Charges::actions(&level, &view).collect();
        let (next, _) = play_turn(&level.board, &view, random.pick(&actions).unwrap()).unwrap();
        if level.board.status(&next) == Status::Playing {
            view = next;
        }
    }
    (level, view)
}

/// The moves of one expansion. A win has no node.
#[derive(Default)]
struct Listed(Vec<(Option<Node>, Action)>);

impl Successors<ChargesModel<'_>> for Listed {
    fn reach(&mut self, node: &Node, _: u32, actions: impl FnOnce() -> Vec<Action>) -> Flow {
        self.0.push((Some(node.clone()), actions().remove(0)));
        Continue(())
    }

    fn win(&mut self, _: u32, actions: impl FnOnce() -> Vec<Action>) -> Flow {
        self.0.push((None, actions().remove(0)));
        Continue(())
    }

    fn discard(&mut self) -> Flow {
        Continue(())
    }
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn the_model_has_the_same_successors_as_the_rules(seed: u64) {
        let (level, view) = random_position(seed);
        let mut model = ChargesModel::new(&level.board, &view);
        let root = model.root();
        let mut listed = Listed::default();
        let _ = model.expand(&root, &mut listed);
        let bound = model.bound(&root);
        let site = &model.turn.site;
        // Where the rules go, had `refund` fewer bombs been spent. `None` for a loss.
        let by_rules = |action: &Action, refund| {
            let (next, _) = play_turn(&level.board, &view, action).unwrap();
            let mut position = Position::new(site, &next);
            let mut node = Node::default();
            position.bombs_left = position.bombs_left.map(|left| left + refund);
            position.pack(site, &mut node);
            let status = level.board.status(&next);
            (status != Status::Lost).then_some((status == Status::Playing).then_some(node))
        };
        for (node, action) in &listed.0 {
            prop_assert_eq!(by_rules(action, 0), Some(node.clone()), "{:?}", action);
        }
        let reached: HashSet<_> = listed.0.into_iter().map(|(node, _)| node).collect();
        for action in Charges::actions(&level, &view) {
            let mut ends = (0..=level.board.max_per_turn).map(|refund| by_rules(&action, refund));
            let is_covered = ends.any(|end| end.is_none_or(|end| reached.contains(&end)));
            prop_assert!(is_covered, "{:?} is left out", action);
        }
        prop_assert!(!reached.contains(&None) || bound == Some(1));
    }
}

#[test]
fn the_search_agrees_with_plain_search_on_random_positions() {
    let budget = Budget { nodes: 10_000, ..Budget::default() };
    let mut answers = Vec::new();
    for seed in 0..300 {
        let (level, view) = random_position(seed);
        let Some(expected) =
            proven(&plain::solve::<Charges>(&level, &view, budget, &mut unwatched))
        else {
            continue;
        };
        assert_eq!(proven(&solve(&level, &view, Budget::default())), Some(expected), "seed {seed}");
        answers.push(expected);
    }
    for kind in [None, Some(1), Some(2), Some(3), Some(4)] {
        assert!(answers.contains(&kind), "no sample has the answer {kind:?}");
    }
}

#[test]
fn the_search_finds_every_recorded_optimum() {
    for line in OPTIMA.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let level = level(&case["level"].to_string());
        let expected = serde_json::from_value(case["turns"].clone()).unwrap();
        let answer = solve(&level, &level.start, Budget::default());
        assert_eq!(proven(&answer), Some(expected), "{}", case["name"]);
    }
}

/// Says that only the first moves are wanted.
#[derive(Default)]
struct Hurried {
    first: Listed,
    promised: Option<u32>,
}

impl Successors<ChargesModel<'_>> for Hurried {
    fn reach(&mut self, node: &Node, turns: u32, actions: impl FnOnce() -> Vec<Action>) -> Flow {
        self.first.reach(node, turns, actions)
    }

    fn win(&mut self, turns: u32, actions: impl FnOnce() -> Vec<Action>) -> Flow {
        self.first.win(turns, actions)
    }

    fn discard(&mut self) -> Flow {
        Continue(())
    }

    fn wants(&mut self, turns: u32) -> bool {
        self.promised = Some(turns);
        false
    }
}

#[test]
fn no_move_that_is_put_off_wins_sooner_than_was_promised() {
    let mut put_off = 0;
    for seed in 0..400 {
        let (level, view) = random_position(seed);
        let mut model = ChargesModel::new(&level.board, &view);
        let root = model.root();
        let mut hurried = Hurried::default();
        let _ = model.expand(&root, &mut hurried);
        let Hurried { first: Listed(first), promised: Some(promised) } = hurried else { continue };
        let mut all = Listed::default();
        let _ = model.expand(&root, &mut all);
        assert_eq!(all.0[..first.len()], first, "seed {seed}");
        for (node, action) in &all.0[first.len()..] {
            let soonest = node.as_ref().map_or(Some(0), |node| model.bound(node));
            assert!(soonest.is_none_or(|turns| 1 + turns >= promised), "seed {seed}: {action:?}");
            put_off += 1;
        }
    }
    assert!(put_off > 1_000);
}

#[test]
fn the_bound_counts_blasts_where_every_pair_of_targets_could_share_one() {
    let level = level(r#"{"tiles": ["T..", ".T.", "..T"]}"#);
    let mut model = ChargesModel::new(&level.board, &level.start);
    assert_eq!(model.turn.turns_to_place(), Some(2));
}

#[test]
fn a_large_open_room_with_two_bombs_a_turn_is_proven_within_a_hints_budget() {
    let level = level(include_str!("../../../../benches/open/open-24-timers.json"));
    let answer = solve(&level, &level.start, Budget::HINT);
    assert!(proven(&answer).flatten().is_some(), "{answer:?}");
}

#[test]
fn a_target_that_no_blast_reaches_is_unsolvable_at_once() {
    let level = level(r#"{"tiles": ["9.#T", "9.#", "G8."], "bombs": {"timersAllowed": true}}"#);
    assert_eq!(
        solve(&level, &level.start, Budget { nodes: 0, ..Budget::default() }),
        Answer::Unsolvable
    );
}

#[test]
fn a_level_with_countless_moves_stops_at_its_budget() {
    let level = level(
        r#"{"guards": [{"x": 39, "y": 40}, {"x": 41, "y": 40}, {"x": 40, "y": 39}, {"x": 40, "y": 41}],
            "targets": [{"x": 40, "y": 40}, {"x": 50, "y": 60}],
            "bombs": {"timersAllowed": true, "maxActive": 256, "maxPerTurn": 256}}"#,
    );
    let budget = Budget { nodes: 5_000, ..Budget::default() };
    let mut tried = 0;
    // The watcher ends a search that overruns, so that the test fails and does not hang.
    let mut watcher = |progress: &search::SearchProgress| {
        tried = progress.nodes;
        if tried > budget.nodes { Flow::Break(()) } else { Flow::Continue(()) }
    };
    let answer =
        search::solve::<Charges>(&level, &level.start, Aim::Shortest, budget, &mut watcher);
    assert_eq!(answer, Answer::Unknown(search::Inconclusive::Nodes));
    assert_eq!(tried, budget.nodes);
}

#[test]
fn a_solution_retimes_a_bomb_only_to_some_purpose() {
    let level = Shipped::<Charges>::named("charges-countdown").level;
    let mut view = level.start.clone();
    for action in solve(&level, &view, Budget::default()).solution().unwrap().actions() {
        let Action::Turn { retime, .. } = action;
        let changes =
            |order: &Order| order.timer != Some(view.bomb_at(order.cell()).unwrap().timer);
        assert!(retime.iter().all(changes), "{action:?}");
        view = play_turn(&level.board, &view, action).unwrap().0;
    }
}

#[test]
fn a_hint_points_at_the_move_among_other_tiles() {
    for Shipped { id, level, proof, .. } in Shipped::<Charges>::all() {
        let Action::Turn { place, .. } = &proof[0];
        let cells = Charges::focus(&level, &level.start, &proof[..1]);
        assert!(cells.contains(&place[0].cell()) && cells.len() >= 3, "{id}: {cells:?}");
        let mut guards: Vec<_> = level.start.guards.iter().map(|guard| guard.cell()).collect();
        guards.sort_unstable();
        assert_eq!(Charges::focus(&level, &level.start, &[Action::WAIT]), guards, "{id}");
    }
}

#[test]
fn each_mechanic_can_change_the_answer() {
    for mechanic in Charges::MECHANICS {
        let par = |level: &Level| {
            proven(&solve(level, &level.start, Budget { nodes: 20_000, ..Budget::default() }))
        };
        let matters = (0..20_000).any(|seed| {
            let level = any_level(&mut Random::from_seed(&seed.to_string()));
            let altered = without(mechanic.name, &level);
            altered != level && par(&level).zip(par(&altered)).is_some_and(|(on, off)| on != off)
        });
        assert!(matters, "{}", mechanic.name);
    }
}
