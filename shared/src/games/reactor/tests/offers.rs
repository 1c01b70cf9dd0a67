//! The actions on offer, their deadly marks and their previews, held against the rules.

use super::*;
use crate::conformance::Shipped;
use crate::engine::search::Puzzle;

/// Tries every action on every cell that the robot can reach, and returns how many of them lose.
pub fn assert_marks_are_true(play: &Play) -> usize {
    let board = Reactor::board(&play.level);
    let from_afar = play.view();
    let actions = Reactor::actions(&play.level, &play.state);
    let lengthy: Vec<_> = actions.filter(|action| !action.is_quick()).collect();
    let mut losses = 0;
    for &cell in play.level.layout.floor.cells() {
        let mut there = play.clone();
        if there.attempt(Action::walk(cell)).is_err() {
            continue;
        }
        let robot = there.state.robot;
        // A walk that the page cannot predict is asked of the server.
        let predicted = from_afar.walked(&board, Action::walk(cell));
        let view = predicted.map_or_else(|| there.view(), |walked| walked.unwrap().0);
        let offered = [view.work_for(&board, &robot), view.remedies_for(&robot)].concat();
        for &action in &lengthy {
            let mut after = there.clone();
            let is_allowed = after.attempt(action).is_ok();
            assert_eq!(offered.contains(&action), is_allowed, "{action:?} at {cell}");
            let loss = match after.state.plant.ending {
                Some(Outcome::Lost(loss)) => Some(loss.cause),
                _ => None,
            };
            let is_secret = loss == Some(Cause::Meltdown) && would_tell(&board, &view, action);
            if is_allowed {
                let expected = loss.filter(|_| !is_secret);
                assert_eq!(view.loss_from(&robot, action), expected, "{action:?} at {cell}");
            }
            losses += usize::from(loss.is_some());
        }
    }
    losses
}

/// Whether a meltdown after this action would be news of a network that is out of view.
fn would_tell(board: &Board, view: &View, action: Action) -> bool {
    let steers = matches!(
        view.prop_at(board, view.robot.cell),
        Some(Prop::Source { .. } | Prop::Junction { .. } | Prop::Sprinkler { .. })
    );
    let is_foretold = view.forecasts.iter().any(Forecast::is_next_meltdown);
    steers && action == Action::Interact {} && view.underground.is_none() && !is_foretold
}

fn shipped(id: &str) -> Play {
    Play::of(Level::clone(&Shipped::<Reactor>::named(id).level))
}

fn mark(play: &Play) -> Option<Cause> {
    play.view().loss_from(&play.state.robot, Action::Interact {})
}

#[test]
fn along_every_proof_an_action_is_marked_deadly_exactly_when_it_kills() {
    let mut losses = 0;
    for Shipped { level, proof, .. } in Shipped::<Reactor>::all() {
        let mut play = Play::of(Level::clone(&level));
        for action in proof {
            if !action.is_quick() {
                losses += assert_marks_are_true(&play);
            }
            play.act(action);
        }
    }
    assert!(losses > 100, "only {losses} actions lose");
}

#[test]
fn a_door_is_judged_by_what_using_it_does() {
    let mut play = shipped("reactor-fire-doors");
    play.operate(1, 6).walk(1, 2);
    let board = Reactor::board(&play.level);
    let hatching = |play: &Play| play.view().deadly_to(&board, &play.state.robot);
    assert_eq!(play.view().peril_to(&play.state.robot), Some(Cause::Heat));
    assert_eq!((mark(&play), hatching(&play)), (None, None));
    assert_eq!(play.act(Action::Interact {}).cause(), None);
    assert_eq!(play.view().peril_to(&play.state.robot), None);
    assert_eq!((mark(&play), hatching(&play)), (Some(Cause::Heat), Some(Cause::Heat)));
    assert_eq!(play.act(Action::Interact {}).cause(), Some(Cause::Heat));
}

#[test]
fn a_meltdown_by_a_buried_line_is_marked_only_with_the_underground_in_view() {
    let mut play = shipped("reactor-all-seeing-eye");
    assert_eq!(mark(play.walk(2, 2)), None);
    assert_eq!(play.view().risks, []);
    assert_eq!(mark(play.operate(1, 6).walk(2, 2)), Some(Cause::Meltdown));
    assert_eq!(mark(play.walk(5, 1)), None);
}

#[test]
fn a_preview_is_what_the_pulse_then_changes() {
    for Shipped { id, level, .. } in Shipped::<Reactor>::all() {
        let mut play = Play::of(Level::clone(&level));
        play.state.robot.linked = true;
        let board = Reactor::board(&level);
        let now = play.view();
        let below = now.underground.as_ref().unwrap();
        assert!(!below.previews.is_empty(), "{id}");
        for preview in &below.previews {
            // A prop behind a closed door has a preview too.
            let mut there = play.clone();
            there.state.robot.cell = preview.cell;
            let after = there.act(Action::Interact {}).view();
            for &cell in level.layout.floor.cells() {
                let patch = preview.surface.iter().find(|it| it.cell() == cell).copied();
                assert_eq!(patch.unwrap_or(now.patch_at(cell)), after.patch_at(cell), "{id}");
                let prop = preview.props.iter().find(|it| it.0 == cell).map(|it| it.1);
                assert_eq!(prop.or(now.prop_at(&board, cell)), after.prop_at(&board, cell), "{id}");
            }
            for carrier in Carrier::ALL {
                let mut changed = after.underground.as_ref().unwrap().networks[carrier].clone();
                changed.retain(|pipe| !below.networks[carrier].contains(pipe));
                assert_eq!(preview.networks[carrier], changed, "{id}");
            }
            assert_eq!(preview.bursts, after.leaks[now.leaks.len()..], "{id}");
        }
    }
}

#[test]
fn a_winning_activation_is_never_deadly() {
    let more = json!({"hazards": [{"x": 2, "y": 0, "electricity": 9}]});
    let mut play = Play::new(&["@DR"], more);
    let board = Reactor::board(&play.level);
    let view = play.walk(2, 0).view();
    assert_eq!(view.peril_to(&view.robot), Some(Cause::Electricity));
    assert_eq!((view.deadly_to(&board, &view.robot), view.condition), (None, Condition::Ready));
    assert_eq!(play.act(Action::Activate {}).status(), Status::Won);
}

#[test]
fn a_sound_plant_is_critical_while_the_robot_stands_in_danger() {
    let hazards = json!([{"x": 0, "y": 0, "electricity": 9}]);
    let more = json!({"hazards": hazards, "fuel": ["..++.."], "required": {"fuel": 1}});
    let mut play = Play::new(&[".DFK@R"], more);
    let board = Reactor::board(&play.level);
    for (x, condition) in [(0, Condition::Critical), (4, Condition::Stable)] {
        let (predicted, _) = play.view().walked(&board, Action::Walk { x, y: 0 }).unwrap().unwrap();
        assert_eq!(predicted, play.walk(x, 0).view());
        assert_eq!(predicted.condition, condition);
    }
}

#[test]
fn on_a_vast_plant_only_the_cell_underfoot_is_tried() {
    let consumers: Vec<_> = (3..20).map(|x| json!({"x": x, "y": 0})).collect();
    let more = json!({"tiles": vec!["64."; 64], "consumers": consumers});
    let mut play = Play::new(&["@TR"], more);
    let board = Reactor::board(&play.level);
    let view = play.operate(1, 0).walk(3, 0).view();
    assert!(view.tried_here_only);
    assert_eq!(view.underground.as_ref().unwrap().previews.len(), 1);
    assert!(view.walked(&board, Action::Walk { x: 4, y: 0 }).is_none());
    let (predicted, _) = view.walked(&board, Action::Walk { x: 3, y: 1 }).unwrap().unwrap();
    assert_eq!(predicted, play.walk(3, 1).view());
}
