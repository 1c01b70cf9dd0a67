//! The search over pulses, held against plain search over the real rules.

use super::*;
use crate::core::random::Random;
use crate::engine::search::{self, Aim, Answer, Budget, plain, unwatched};

/// A corridor that smoulders until it melts down, so that every search of it ends.
fn doomed(seed: u32) -> Level {
    let mut random = Random::from_seed(&seed.to_string());
    let mut row = ['f', 'k', 'K', 'c', '.', '.'];
    random.shuffle(&mut row);
    let at = |tile| row.iter().position(|&it| it == tile).unwrap();
    let quantity = *random.pick(&["heat", "heat", "electricity", "fuel"]).unwrap();
    let mut hazards = vec![json!({"x": 8, "y": 0, "fuel": 1, "heat": 2.1})];
    hazards.extend((0..random.below(4)).map(|x| json!({"x": x, "y": 0, quantity: 7})));
    let more = json!({
        "fuel": ["6+3."], "coolant": [format!("{}+{}", ".".repeat(at('c')), ".".repeat(8 - at('c')))],
        "required": {"fuel": 1 + random.below(2)},
        "inventory": {quantity: random.below(2)},
        "leaks": [{"x": at('.'), "y": 0, "carrier": "fuel", "repaired": random.chance(50)}],
        "hazards": hazards,
    });
    Play::new(&[&format!("{}@DR", String::from_iter(row))], more).level
}

#[test]
fn it_agrees_with_plain_search_on_small_levels() {
    let verdict = |answer: Answer<Action>| match answer {
        Answer::Solved(win) if win.optimal => Some(win.turns),
        Answer::Unsolvable => None,
        unsettled => panic!("{unsettled:?}"),
    };
    let mut pars = std::collections::BTreeSet::new();
    for seed in 0..24 {
        let level = doomed(seed);
        let start = rules::start(&level);
        let budget = Budget::default();
        let par = verdict(plain::solve::<Reactor>(&level, &start, budget, &mut unwatched));
        let fast = search::solve::<Reactor>(&level, &start, Aim::Shortest, budget, &mut unwatched);
        assert_eq!(verdict(fast), par, "seed {seed}");
        pars.insert(par);
    }
    assert!(pars.len() >= 3, "the sample is too alike: {pars:?}");
}
