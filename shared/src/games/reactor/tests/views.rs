//! What a player is shown, and when.

use super::*;
use crate::core::json::json as wire;

/// Two plants alike on the surface, with different pipes, pressures and weak spots.
fn twins() -> [Play; 2] {
    let straight = (["5+", "5.", "5."], [(3, 0)].as_slice());
    let winding = (["+3.+", "+3.+", "5+"], [(1, 2)].as_slice());
    [straight, winding].map(|(fuel, weak)| {
        let wear =
            weak.iter().map(|(x, y)| json!({"x": x, "y": y, "carrier": "fuel", "integrity": 5}));
        let more = json!({"fuel": fuel, "wear": wear.collect::<Vec<_>>(), "required": {"fuel": 1}});
        Play::new(&["F...k", ".@T..", "....R"], more)
    })
}

fn sent(play: &Play) -> String {
    wire(&(Reactor::board(&play.level), play.view(), &play.events)).to_string()
}

#[test]
fn nothing_of_the_underground_is_sent_before_the_terminal() {
    let [mut one, mut other] = twins();
    assert_eq!(sent(&one), sent(&other));
    assert!(
        one.view().forecasts.iter().any(|it| it.kind == ForecastKind::Leak && it.cell.is_none())
    );
    assert_eq!(sent(one.walk(4, 0)), sent(other.walk(4, 0)));
    assert_eq!(sent(one.act(Action::Interact {})), sent(other.act(Action::Interact {})));
    assert_ne!(sent(one.walk(2, 1)), sent(other.walk(2, 1)));
}

#[test]
fn standing_on_a_terminal_shows_the_underground_and_using_it_keeps_it() {
    let [mut play, _] = twins();
    let view = play.walk(2, 1).view();
    assert_eq!((view.underground.unwrap().networks.fuel.len(), view.pulses), (5, 0));
    assert!(view.forecasts.iter().any(|it| it.kind == ForecastKind::Leak && it.cell.is_some()));
    assert_eq!(play.walk(1, 1).view().underground, None);
    let view = play.operate(2, 1).walk(1, 1).view();
    assert_eq!((view.underground.is_some(), view.pulses), (true, 1));
}

#[test]
fn the_client_predicts_every_walk_but_the_one_onto_a_terminal() {
    let [mut play, _] = twins();
    let board = Reactor::board(&play.level);
    let predict = |play: &Play, action| Reactor::predict(&board, &play.view(), &action);
    assert!(predict(&play, Action::Walk { x: 2, y: 1 }).is_none());
    assert!(predict(play.walk(2, 1), Action::Interact {}).is_none());
    let predicted = predict(&play, Action::Walk { x: 4, y: 2 }).unwrap().unwrap();
    assert_eq!(predicted.view, play.walk(4, 2).view());
    assert_eq!(predicted.events, play.events);
}

#[test]
fn a_view_does_not_grow_with_the_board() {
    let view = |more| wire(&Play::new(&["@R"], more).walk(1, 0).view()).to_string();
    let vast = json!({"tiles": vec!["64."; 64], "fuel": vec!["..62+"; 64]});
    assert_eq!(view(vast), view(json!({})));
}

#[test]
fn a_reading_is_the_nearest_tenth_in_the_true_band() {
    let critical = balance::CRITICAL.heat;
    let below = (critical * 10.0) as u8 - 1;
    for (heat, tenths) in [(1.26, 13), (1.24, 12), (0.001, 1), (critical - 0.01, below)] {
        let play = Play::new(&[".@R"], json!({"hazards": [{"x": 0, "y": 0, "heat": heat}]}));
        assert_eq!(play.view().surface, [Patch(0, 0, [0, 0, 0, tenths])]);
        assert_eq!(play.view().surface[0].band(Quantity::Heat), Quantity::Heat.band(heat));
    }
}
