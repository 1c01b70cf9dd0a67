//! What the shipped levels claim.

use std::ops::ControlFlow;

use super::*;
use crate::conformance::Shipped;
use crate::engine::search::{self, Aim, Budget, HintStep, SearchProgress, unwatched};

fn shipped(name: &str) -> (Play, Vec<Action>) {
    let Shipped { level, proof, .. } = Shipped::<Reactor>::named(&format!("reactor-{name}"));
    (Play::of(Level::clone(&level)), proof)
}

fn par(proof: &[Action]) -> u32 {
    proof.iter().filter(|action| !action.is_quick()).count() as u32
}

/// The fewest pulses that win, if no more than `most` do.
fn shortest_within(level: &Level, most: u32) -> Option<u32> {
    let mut at_least = 0;
    let mut watcher = |progress: &SearchProgress| {
        at_least = progress.at_least;
        if at_least > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let start = rules::start(level);
    match search::solve::<Reactor>(level, &start, Aim::Shortest, Budget::default(), &mut watcher) {
        search::Answer::Solved(win) if win.optimal => Some(win.turns).filter(|&it| it <= most),
        search::Answer::Unsolvable => None,
        _ if at_least > most => None,
        unsettled => panic!("{unsettled:?}"),
    }
}

#[test]
fn each_has_a_briefing_and_a_par_that_is_the_shortest() {
    for Shipped { id, level, proof, .. } in Shipped::<Reactor>::all() {
        assert_eq!(level.briefing.len(), 2, "{id}");
        assert_eq!(shortest_within(&level, par(&proof)), Some(par(&proof)), "{id}");
    }
}

#[test]
fn only_the_terminal_tells_the_all_seeing_eye_from_a_twin_in_which_its_proof_loses() {
    let (mut play, proof) = shipped("all-seeing-eye");
    let mut draft = Reactor::normalise(&play.level);
    let rewired =
        ["11.", "5.3+3.", "..+4.++..", "..+4.+3.", "..+..5+.", "..+8.", "..+8.", "..4+5.", "11."];
    draft.fuel = rewired.map(str::to_owned).into();
    let mut twin = Play::of(load(&json!(draft)).unwrap().level);
    assert_eq!(Reactor::board(&twin.level), Reactor::board(&play.level));
    assert_eq!(twin.view(), play.view());
    assert_eq!(shortest_within(&twin.level, par(&proof)), Some(par(&proof)));

    let mut misled = twin.clone();
    let is_lost = proof.iter().any(|&it| misled.act(it).cause() == Some(Cause::Meltdown));
    assert!(is_lost);
    assert_ne!(twin.walk(1, 6).view(), play.walk(1, 6).view());
}

#[test]
fn in_borrowed_water_the_sprinkler_and_the_consumer_cannot_both_be_served() {
    let (mut play, proof) = shipped("borrowed-water");
    let valve = Cell::new(2, 3);
    let consumer = Cell::new(9, 5);
    assert!(!play.pipe(Carrier::Coolant, valve.x, valve.y).is_flowing());
    assert_eq!(play.service(consumer.x, consumer.y).coolant, Service::Supplied);
    for &action in &proof[..proof.len() - 1] {
        play.act(action);
    }
    assert_eq!(play.view().condition, Condition::Ready);
    assert!(play.view().forecasts.iter().any(|it| it.kind == ForecastKind::PressureDrop { valve }));
    play.operate(valve.x, valve.y);
    assert_eq!(play.service(consumer.x, consumer.y).coolant, Service::Starved);
}

#[test]
fn following_hints_wins_at_par() {
    let (mut play, proof) = shipped("under-pressure");
    let mut line = Vec::new();
    while play.status() == Status::Playing {
        let hint = search::hint::<Reactor>(
            &play.level,
            &line,
            HintStep::Move,
            Budget::HINT,
            &mut unwatched,
        );
        let hint = hint.unwrap();
        line.extend(
            hint.actions.iter().map(|it| serde_json::from_str::<Action>(it.get()).unwrap()),
        );
        for &action in &line[line.len() - hint.actions.len()..] {
            play.act(action);
        }
        assert_eq!(hint.cells, [play.state.robot.cell]);
    }
    assert_eq!((play.status(), play.state.pulses), (Status::Won, par(&proof)));
}

#[test]
fn a_hint_knows_when_a_fire_can_no_longer_be_stopped() {
    let level = shipped("last-shift").0.level;
    let wasted = [Action::Walk { x: 6, y: 3 }, Action::Interact {}];
    let line = [&wasted[..], &[Action::Walk { x: 4, y: 3 }, Action::Interact {}]].concat();
    let hint =
        search::hint::<Reactor>(&level, &line, HintStep::Outlook, Budget::HINT, &mut unwatched);
    let hint = hint.unwrap();
    assert_eq!(hint.outlook, search::Outlook::Lost);
    assert!(hint.undo.is_some());
}
