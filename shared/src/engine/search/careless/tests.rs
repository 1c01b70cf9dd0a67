use std::ops::ControlFlow;

use super::super::toy::{Map, Toy};
use super::super::unwatched;
use super::*;

fn tried(map: &Map, par: u32) -> Trial {
    trial::<Toy>(map, par, "test", &mut unwatched).unwrap()
}

#[test]
fn a_try_has_three_times_par_and_no_less_than_its_players_floor() {
    let allowances = |par| CarelessPlayer::ALL.map(|player| player.allowance(par));
    assert_eq!([5, 14, 34].map(allowances), [[40, 100], [42, 100], [102, 102]]);
}

#[test]
fn a_level_resists_up_to_one_win_in_ten_for_each_player() {
    let tally = |wins| Tally { tries: 200, wins, turns: 0 };
    let resists =
        |greedy, other| Trial { greedy: tally(greedy), wandering: tally(other) }.resists();
    assert_eq!([resists(20, 20), resists(21, 0), resists(0, 21)], [true, false, false]);
    assert_eq!([0, 1, 20, 21, 200].map(|wins| tally(wins).percent()), [0, 1, 10, 11, 100]);
}

#[test]
fn a_corridor_falls_every_time() {
    let Trial { greedy, wandering } = tried(&Map::new(2, &[(0, 1, 1), (1, 2, 1)]), 2);
    assert_eq!([greedy, wandering], [Tally { tries: 200, wins: 200, turns: 400 }; 2]);
}

#[test]
fn greed_takes_every_bait_and_wandering_takes_each_half_the_time() {
    assert_eq!(tried(&Map::baited(1), 2).greedy, Tally { tries: 200, wins: 0, turns: 8000 });
    assert!((80..120).contains(&tried(&Map::baited(1), 2).wandering.wins));
    assert!(!tried(&Map::baited(2), 3).resists());
    assert!(tried(&Map::baited(5), 6).resists());
}

#[test]
fn only_a_close_call_gets_more_tries() {
    let tries = |baits| tried(&Map::baited(baits), baits + 1).wandering.tries;
    assert_eq!([1, 3, 12].map(tries), [200, 1000, 200]);
}

#[test]
fn ties_are_broken_at_random_and_alike_in_every_trial() {
    let map = Map { bounds: Vec::new(), ..Map::baited(1) };
    assert!((80..120).contains(&tried(&map, 2).greedy.wins));
    assert_eq!(tried(&map, 2), tried(&map, 2));
}

#[test]
fn greed_prefers_a_new_place_to_a_near_one() {
    let map = Map::new(3, &[(0, 1, 1), (1, 0, 1), (1, 2, 1), (2, 3, 1)]);
    assert_eq!(tried(&Map { bounds: vec![0, 1, 2], ..map }, 3).greedy.turns, 3 * 200);
}

#[test]
fn only_a_player_that_won_has_a_win_to_show() {
    let win = |player| careless_win::<Toy>(&Map::baited(1), player, 2, &mut unwatched);
    assert_eq!(CarelessPlayer::ALL.map(win), [None, Some(vec![vec![0], vec![1]])]);
}

#[test]
fn the_watcher_can_stop_a_trial() {
    let map = Map::new(9, &[(0, 1, 1), (1, 0, 1)]);
    assert_eq!(trial::<Toy>(&map, 2, "test", &mut |_| ControlFlow::Break(())), None);
}
