use std::ops::ControlFlow;

use super::super::toy::{Map, Toy};
use super::super::{Tally, unwatched};
use super::*;

fn along(map: &Map, line: impl IntoIterator<Item = usize>) -> Option<Estimate> {
    estimate::<Toy>(map, &Vec::from_iter(line), Precision::Full, &mut unwatched)
}

fn baited(baits: u32) -> Estimate {
    along(&Map::baited(baits), 0..=baits as usize).unwrap()
}

#[test]
fn a_corridor_is_gentle_however_long() {
    let roads: Vec<_> = (0..20).map(|place| (place, place + 1, 1)).collect();
    let found = along(&Map::new(20, &roads), 0..20).unwrap();
    assert_eq!((found.effort, found.detours, found.wins_at_par), (10, 0, Some(1)));
    assert_eq!(found.census, Census { positions: 20, dead_ends: 0, is_complete: true });
    assert_eq!(found.rating.word(), "Gentle");
}

#[test]
fn each_bait_is_a_detour_a_dead_end_and_two_presses() {
    let found = baited(4);
    assert_eq!((found.par, found.detours, found.opens_with_detour), (5, 4, true));
    assert_eq!(found.census, Census { positions: 9, dead_ends: 4, is_complete: true });
    assert_eq!(found.effort, 10 * (5 + 2 * 4) / 5);
}

#[test]
fn wins_at_par_leave_out_slower_ways_and_count_twin_moves_once() {
    let diamond = [(0, 1, 1), (1, 3, 1), (3, 9, 1), (0, 2, 1), (2, 3, 1)];
    let others = [(0, 1, 1), (1, 2, 1), (3, 9, 1)];
    let map = Map::new(9, &[&diamond[..], &others].concat());
    assert_eq!(along(&map, 0..3).unwrap().wins_at_par, Some(2));
}

#[test]
fn a_census_that_is_cut_short_claims_no_dead_end_that_it_has_not_proven() {
    let mut watcher = unwatched;
    let mut meter = Meter::new(BUDGET, &mut watcher);
    let map = Map::baited(4);
    let census = Census::take(&mut Toy::model(&map, &(0, 0)), 4, &mut meter);
    assert_eq!(census, Ok(Census { positions: 5, dead_ends: 1, is_complete: false }));
}

#[test]
fn only_a_level_that_resists_is_medium_or_harder() {
    let hard = baited(12);
    assert!(hard.trial.resists() && hard.rating >= Rating::MEDIUM, "{hard:?}");
    let trial = Trial { greedy: Tally { wins: 21, ..hard.trial.greedy }, ..hard.trial };
    assert_eq!(Estimate { trial, ..hard }.rated().rating.to_string(), "2.9");
}

#[test]
fn idling_and_counting_cost_more_than_they_add() {
    let plain = Estimate { cycle: 8, ..baited(5) };
    let idling =
        Estimate { par: plain.par + 2, detours: plain.detours + 2, idle_turns: 2, ..plain };
    let counting = Estimate { cycle: 64, effort: 8 * plain.effort, ..plain };
    for chore in [idling, counting] {
        assert!(chore.points() < plain.points() && chore.appeal() < plain.appeal(), "{chore:?}");
    }
}

#[test]
fn there_is_no_estimate_without_a_win_or_after_a_stop() {
    let map = Map::new(9, &[(0, 1, 1), (1, 9, 1)]);
    assert_eq!(along(&map, [0]), None);
    assert_eq!(along(&map, [1]), None);
    let stop = &mut |_: &_| ControlFlow::Break(());
    assert_eq!(estimate::<Toy>(&map, &[0, 1], Precision::Full, stop), None);
}
