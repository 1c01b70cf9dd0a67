//! Walking, remedies, safety, readiness and the order of a pulse.

use std::sync::Arc;

use super::balance::*;
use super::*;
use crate::core::command::{Command, ShellAction};
use crate::core::run::Run;

const REPAIR: Action = Action::Repair { carrier: Carrier::Fuel };
const NEUTRALIZE: Action = Action::Neutralize { carrier: Carrier::Fuel };

#[test]
fn refusals_name_their_cause() {
    let mut play = Play::new(&["@RT#."], json!({}));
    let refusals = [
        (Action::Move { direction: Side::North }, Refusal::NoWay),
        (Action::Walk { x: 3, y: 0 }, Refusal::NoWay),
        (Action::Walk { x: 4, y: 0 }, Refusal::NoWay),
        (Action::Interact {}, Refusal::NothingToUse),
        (REPAIR, Refusal::NoLeak),
        (NEUTRALIZE, Refusal::NoRemedy),
        (Action::Shield {}, Refusal::NoRemedy),
        (Action::Activate {}, Refusal::NoReactor),
    ];
    for (action, refusal) in refusals {
        assert_eq!(play.refusal(action), Some(refusal), "{action:?}");
    }
    assert_eq!(play.operate(2, 0).refusal(Action::Interact {}), Some(Refusal::AlreadyLinked));
    let mut stocked = Play::new(&["@R"], json!({"inventory": {"fuel": 1}}));
    assert_eq!(stocked.refusal(NEUTRALIZE), Some(Refusal::NothingToNeutralize));
}

#[test]
fn a_player_cannot_wait_but_a_tool_can_advance_and_undo_it() {
    for wait in ["wait", "step", "pulse"] {
        assert!(Command::<Action>::read(&json!({"type": wait})).is_err());
    }
    let play = Play::new(&["..@R"], json!({"hazards": [{"x": 0, "y": 0, "heat": 4}]}));
    let mut stepped = play.clone();
    let mut pulsed = play.clone();
    let mut run = Run::<Reactor>::new(Arc::new(play.level), &Setup::default());
    run.advance(Advance::Pulse).unwrap();
    run.advance(Advance::Step).unwrap();
    run.apply(Seat::FIRST, &Command::Shell(ShellAction::Undo)).unwrap();
    assert_eq!(run.state(), &pulsed.pulse().state);
    for _ in 0..STEPS_PER_PULSE {
        stepped.step();
    }
    assert_eq!(stepped.state.plant.surface, pulsed.state.plant.surface);
    assert_eq!((stepped.state.pulses, pulsed.state.pulses), (0, 1));
}

#[test]
fn a_supply_gives_one_item_unless_the_robot_is_full() {
    let supplies = json!([{"x": 1, "y": 0, "remedy": "heat"}, {"x": 2, "y": 0, "remedy": "heat"}]);
    let more = json!({"supplies": supplies, "inventory": {"heat": INVENTORY_CAPACITY - 1}});
    let mut play = Play::new(&["@..R"], more);
    assert_eq!(play.operate(1, 0).state.robot.inventory.heat, INVENTORY_CAPACITY);
    assert_eq!(play.refusal(Action::Interact {}), Some(Refusal::SupplyDepleted));
    assert_eq!(play.walk(2, 0).refusal(Action::Interact {}), Some(Refusal::InventoryFull));
}

fn leaking(hazards: Value) -> Play {
    let more = json!({
        "fuel": ["3+3."], "hazards": hazards, "inventory": {"fuel": 1},
        "leaks": [{"x": 2, "y": 0, "carrier": "fuel"}],
        "wear": [{"x": 2, "y": 0, "carrier": "fuel", "integrity": 1}],
    });
    Play::new(&["F#@.#R"], more)
}

#[test]
fn a_repair_stops_the_leak_restores_the_pipe_and_leaves_the_spill() {
    let mut play = leaking(json!([{"x": 2, "y": 0, "fuel": 1}]));
    assert_eq!(play.walk(3, 0).refusal(REPAIR), Some(Refusal::NoLeak));
    let pipe = play.walk(2, 0).act(REPAIR).pipe(Carrier::Fuel, 2, 0);
    assert_eq!((pipe.integrity, pipe.leaking), (MAX_INTEGRITY, false));
    assert_eq!(play.pulse().floor(2, 0).fuel, 1.0);
    assert!(play.view().leaks[0].repaired);
    assert_eq!(play.refusal(REPAIR), Some(Refusal::NoLeak));
}

#[test]
fn a_cable_is_repaired_only_from_its_face() {
    let leaks = json!([{"x": 1, "y": 0, "carrier": "electricity", "face": "west"}]);
    let mut play =
        Play::new(&[".#@", "..R"], json!({"electricity": [".+.", "3."], "leaks": leaks}));
    let repair = Action::Repair { carrier: Carrier::Electricity };
    assert_eq!(play.refusal(repair), Some(Refusal::NoLeak));
    assert!(play.walk(0, 0).act(repair).view().leaks[0].repaired);
}

#[test]
fn a_neutralizer_clears_one_element_and_keeps_it_out_for_a_while() {
    let mut play = leaking(json!([
        {"x": 2, "y": 0, "fuel": MAX_VALUE, "heat": 1, "electricity": 1},
        {"x": 3, "y": 0, "fuel": MAX_VALUE},
    ]));
    play.act(NEUTRALIZE);
    for _ in 1..BLOCK_PULSES {
        assert_eq!(play.view().blocks.len(), 1);
        play.pulse();
    }
    assert_eq!(play.floor(2, 0), Hazards { heat: 1.0, electricity: 1.0, ..Hazards::NONE });
    assert_eq!((play.view().blocks.len(), play.state.robot.inventory.fuel), (0, 0));
    assert!(!play.view().leaks[0].repaired);
    assert!(play.step().floor(2, 0).fuel > 0.0);
}

#[test]
fn a_block_lets_other_elements_in() {
    let more = json!({
        "blocks": [{"x": 1, "y": 0, "carrier": "fuel", "pulses": 1}],
        "hazards": [{"x": 0, "y": 0, "electricity": 4, "heat": 4, "water": 4}],
    });
    let entered = Play::new(&["..#@R"], more).step().floor(1, 0);
    assert!(entered.electricity > 0.0 && entered.heat > 0.0 && entered.water > 0.0);
}

#[test]
fn the_robot_is_judged_after_a_pulse_and_a_shield_stops_only_heat() {
    let wet = WET + STEPS * AMBIENT_EVAPORATION + 0.01;
    let cases = [
        (json!({"fuel": FATAL_FUEL}), Some(Cause::Fuel)),
        (json!({"electricity": FATAL_ELECTRICITY}), Some(Cause::Electricity)),
        (json!({"electricity": FATAL_WET_ELECTRICITY, "water": wet}), Some(Cause::LiveWater)),
        (json!({"heat": FATAL_HEAT}), Some(Cause::Heat)),
        (json!({"heat": FATAL_HEAT - 0.1, "electricity": FATAL_ELECTRICITY - 0.1}), None),
        (json!({"water": MAX_VALUE}), None),
    ];
    for (mut hazard, cause) in cases {
        (hazard["x"], hazard["y"]) = (json!(0), json!(0));
        let mut play = Play::new(&[".D@R"], json!({"hazards": [hazard], "inventory": {"heat": 1}}));
        assert_eq!(play.walk(0, 0).status(), Status::Playing);
        assert_eq!(play.view().peril_to(&play.state.robot), cause);
        assert_eq!(play.clone().pulse().cause(), cause);
        assert_eq!(play.act(Action::Shield {}).cause(), cause.filter(|&it| it != Cause::Heat));
    }
}

#[test]
fn immunity_runs_down_by_one_for_each_move_and_each_pulse() {
    let more = json!({"hazards": [{"x": 0, "y": 0, "heat": MAX_VALUE}], "inventory": {"heat": 1}});
    let mut play = Play::new(&[".D@R"], more);
    assert_eq!(play.act(Action::Shield {}).state.robot.immunity, SHIELD_CHARGE - 1);
    assert_eq!(play.walk(0, 0).state.robot.immunity, SHIELD_CHARGE - 3);
    for _ in 3..SHIELD_CHARGE {
        assert_eq!(play.pulse().status(), Status::Playing);
    }
    assert_eq!(play.floor(0, 0).heat, MAX_VALUE);
    let loss = Loss { cell: Cell::new(0, 0), cause: Cause::Heat };
    assert_eq!(play.pulse().events.last(), Some(&Event::Lost(loss)));
}

#[test]
fn a_reactor_needs_its_consumers_and_every_network_beneath_it() {
    let more = json!({"fuel": ["3+3."], "coolant": ["4.++"], "required": {"fuel": 2}});
    let mut play = Play::new(&["FKk@Rc"], more);
    assert_eq!(play.operate(2, 0).prop(4, 0), Prop::Reactor { fed: false, ready: false });
    assert_eq!(play.walk(4, 0).refusal(Action::Activate {}), Some(Refusal::NotReady));
    assert_eq!(
        play.operate(5, 0).events,
        [
            Event::Used {
                x: 5,
                y: 0,
                prop: Prop::Source { carrier: Carrier::Coolant, enabled: true }
            },
            Event::Ready { x: 4, y: 0 },
        ]
    );
    assert_eq!(play.operate(1, 0).prop(4, 0), Prop::Reactor { fed: true, ready: false });
    assert_eq!(play.operate(1, 0).walk(4, 0).act(Action::Activate {}).status(), Status::Won);
    assert_eq!((play.view().condition, Reactor::turns(&play.state)), (Condition::Won, 5));
}

/// Two reactors, the first beside a hot cell.
fn overheating(heat: f32, beside: f32) -> Play {
    let hazards = json!([{"x": 0, "y": 0, "heat": beside}, {"x": 1, "y": 0, "heat": heat}]);
    Play::new(&[".RD@R"], json!({"hazards": hazards}))
}

#[test]
fn the_hottest_reactor_decides_a_meltdown() {
    assert_eq!(overheating(MELTDOWN_HEAT - 0.1, 4.0).pulse().status(), Status::Playing);
    let view = overheating(MELTDOWN_HEAT - 0.1, MAX_VALUE).pulse().view();
    assert_eq!(view.loss, Some(Loss { cell: Cell::new(1, 0), cause: Cause::Meltdown }));
    assert_eq!(view.condition, Condition::Lost);
}

#[test]
fn an_activation_stands_whatever_its_pulse_brings() {
    let mut play = overheating(MELTDOWN_HEAT - 0.1, MAX_VALUE);
    assert_eq!(play.walk(1, 0).act(Action::Activate {}).status(), Status::Won);
    assert!(play.floor(1, 0).heat >= MELTDOWN_HEAT);
}

#[test]
fn a_level_is_stable_until_something_is_missing_or_hot() {
    let condition = |row, heat: f32| {
        let hazards = json!([{"x": 4, "y": 0, "heat": heat}]);
        let more = json!({"fuel": ["++3."], "required": {"fuel": 1}, "hazards": hazards});
        Play::new(&[row], more).view().condition
    };
    assert_eq!(condition("FK@DR", 0.0), Condition::Stable);
    assert_eq!(condition("fK@DR", 0.0), Condition::Caution);
    assert_eq!(condition("Fk@DR", 0.0), Condition::Caution);
    assert_eq!(condition("FK@DR", CAUTION.heat), Condition::Caution);
    assert_eq!(condition("FK@DR", NEAR_MELTDOWN_HEAT), Condition::Critical);
}
