//! Flow, junctions, consumers, sprinklers' pressure drop and structural integrity.

use super::balance::*;
use super::*;
use crate::core::simulation::Simulation;
use Carrier::{Coolant, Electricity, Fuel};

fn intensity_after(cells: u8) -> f32 {
    SOURCE_INTENSITY - f32::from(cells) * INTENSITY_FALLOFF
}

#[test]
fn flow_falls_off_along_adjacent_pipes_and_stops_at_a_gap() {
    let play = Play::new(&["F.#..", "@...R"], json!({"fuel": ["+++.+", "...+."]}));
    assert_near(play.pipe(Fuel, 0, 0).amount, SOURCE_AMOUNT);
    assert_near(play.pipe(Fuel, 2, 0).amount, SOURCE_AMOUNT - 2.0 * AMOUNT_FALLOFF);
    assert_near(play.pipe(Fuel, 2, 0).intensity, intensity_after(2));
    assert_eq!(play.pipe(Fuel, 3, 1), Pipe::NEW, "pipes do not join diagonally");
    assert_eq!(play.pipe(Fuel, 4, 0), Pipe::NEW);
}

#[test]
fn a_cell_takes_the_best_of_its_sources_and_networks_do_not_mix() {
    let mut play = Play::new(&["F.@R.f"], json!({"fuel": ["6+"], "coolant": ["6+"]}));
    assert_near(play.pipe(Fuel, 4, 0).intensity, intensity_after(4));
    assert_near(play.operate(5, 0).pipe(Fuel, 4, 0).intensity, intensity_after(1));
    assert_near(play.pipe(Fuel, 1, 0).intensity, intensity_after(1));
    assert_eq!(play.pipe(Coolant, 0, 0), Pipe::NEW);
    assert_eq!(play.operate(5, 0).operate(0, 0).pipe(Fuel, 1, 0), Pipe::NEW);
}

#[test]
fn a_junction_cycles_its_ratios_clockwise_from_the_inlet() {
    let two_way = ([".+.", "++.", ".+."], TWO_WAY_RATIOS, vec![(1, 0), (1, 2)]);
    let three_way = ([".+.", "+++", ".+."], THREE_WAY_RATIOS, vec![(1, 0), (2, 1), (1, 2)]);
    for (fuel, ratios, outlets) in [two_way, three_way] {
        let more = json!({"fuel": fuel, "junctions": [{"x": 1, "y": 1}]});
        let mut play = Play::new(&["@.R", "F..", "..."], more);
        for weights in ratios.iter().chain(&ratios[..1]) {
            for (&(x, y), &weight) in outlets.iter().zip(*weights) {
                let share = f32::from(weight) / f32::from(weights.iter().sum::<u8>());
                assert_near(play.pipe(Fuel, x, y).intensity, intensity_after(2) * share);
                let whole = SOURCE_AMOUNT - 2.0 * AMOUNT_FALLOFF;
                assert_near(play.pipe(Fuel, x, y).amount, whole * share);
            }
            play.operate(1, 1);
        }
    }
}

#[test]
fn a_consumer_too_far_from_its_source_starves() {
    let reach = ((SOURCE_INTENSITY - CONSUMER_INTENSITY) / INTENSITY_FALLOFF) as usize;
    let row = format!("F{}KK@R", ".".repeat(reach - 1));
    let mut play = Play::new(&[&row], json!({"fuel": ["+".repeat(row.len())]}));
    assert_eq!(play.pulse().service(reach as i32, 0).fuel, Service::Producing);
    assert_eq!(play.service(reach as i32 + 1, 0).fuel, Service::Starved);
}

#[test]
fn a_consumer_has_a_state_for_each_network_beneath_it() {
    let more = json!({"fuel": ["++...."], "coolant": [".++..."]});
    let mut play = Play::new(&["FKcK@R"], more);
    let states = |fuel, coolant| PerCarrier { fuel, coolant, electricity: Service::Unknown };
    assert_eq!(play.service(1, 0), states(Service::Supplied, Service::Starved));
    assert_eq!(play.pulse().service(1, 0), states(Service::Producing, Service::Starved));
    assert_eq!(play.operate(2, 0).service(1, 0), states(Service::Producing, Service::Producing));
    assert_eq!(play.service(3, 0), PerCarrier::default(), "it stands on no network");
    assert_eq!(play.operate(1, 0).service(1, 0), PerCarrier::default(), "it is switched off");
}

/// A valve at (6, 0) on a line from the pump to a consumer, watering a closed-off cell.
fn sprinkler_line(pump: char) -> Play {
    let valve = json!([{"x": 6, "y": 0, "outlets": [{"x": 12, "y": 0}]}]);
    let more = json!({"coolant": ["10+3."], "sprinklers": valve, "required": {"coolant": 1}});
    Play::new(&[&format!("{pump}@......K.R#.")], more)
}

#[test]
fn a_valve_waters_its_outlets_for_one_pulse() {
    let mut play = sprinkler_line('C');
    let watered = SPRINKLER_WATER - STEPS * AMBIENT_EVAPORATION;
    assert_near(play.operate(6, 0).floor(12, 0).water, watered);
    assert_near(play.pulse().floor(12, 0).water, watered - STEPS * AMBIENT_EVAPORATION);
}

#[test]
fn a_valve_that_no_coolant_reaches_gives_nothing() {
    assert_eq!(sprinkler_line('c').operate(6, 0).floor(12, 0), Hazards::NONE);
}

#[test]
fn a_discharge_drops_the_pressure_downstream_and_nearby_for_its_pulse() {
    let mut play = sprinkler_line('C');
    assert_eq!(play.pulse().view().condition, Condition::Ready);
    play.operate(6, 0);
    for x in 0..10_u8 {
        let drop =
            (PRESSURE_DROP - f32::from(6_u8.saturating_sub(x)) * PRESSURE_DROP_FADE).max(0.0);
        let expected = (intensity_after(x) - drop).max(0.0);
        assert_near(play.pipe(Coolant, x.into(), 0).intensity, expected);
    }
    assert_eq!(play.service(8, 0).coolant, Service::Starved);
    assert_eq!(play.view().condition, Condition::Caution);
    assert_eq!(play.pulse().view().condition, Condition::Ready);
}

fn worn(integrity: f32, x: usize) -> Play {
    let wear = json!([{"x": x, "y": 0, "carrier": "fuel", "integrity": integrity}]);
    Play::new(&[&format!("F{}@R", ".".repeat(30))], json!({"fuel": ["31+2."], "wear": wear}))
}

#[test]
fn only_a_damaged_pipe_under_high_pressure_wears() {
    let loss = (intensity_after(1) - HIGH_INTENSITY) * DAMAGE_SCALE;
    assert_near(worn(9.0, 1).pulse().pipe(Fuel, 1, 0).integrity, 9.0 - loss);
    assert_near(worn(MAX_INTEGRITY, 1).pulse().pipe(Fuel, 1, 0).integrity, MAX_INTEGRITY);
    assert!(intensity_after(30) < HIGH_INTENSITY);
    assert_near(worn(9.0, 30).pulse().pipe(Fuel, 30, 0).integrity, 9.0);
}

#[test]
fn a_pipe_at_the_threshold_leaks_in_the_same_pulse_and_then_keeps_its_integrity() {
    let mut play = worn(LEAK_INTEGRITY + 0.1, 1);
    assert_eq!(play.pulse().events[0], Event::Burst { x: 1, y: 0, carrier: Fuel });
    assert!(play.floor(1, 0).fuel > 0.0);
    let integrity = play.pipe(Fuel, 1, 0).integrity;
    assert_eq!(play.pulse().pipe(Fuel, 1, 0).integrity, integrity);
    assert_eq!(play.view().leaks.len(), 1);
    assert_near(play.pipe(Fuel, 2, 0).intensity, intensity_after(2));
    assert!(worn(LEAK_INTEGRITY, 30).pulse().pipe(Fuel, 30, 0).leaking, "any pressure will do");
    assert!(!worn(0.0, 1).operate(0, 0).pipe(Fuel, 1, 0).leaking, "but not none");
}

#[test]
fn a_burst_cable_faces_the_first_floor_from_north_round_to_west() {
    let cases = [
        (["..@R", "E#..", "...."], (1, 0)),
        ([".#@R", "E#..", "...."], (2, 1)),
        ([".#@R", "E##.", "...."], (1, 2)),
        ([".#@R", "E##.", ".#.."], (0, 1)),
    ];
    for (rows, (x, y)) in cases {
        let wear = json!([{"x": 1, "y": 1, "carrier": "electricity", "integrity": 0}]);
        let mut play = Play::new(&rows, json!({"electricity": ["4.", "++..", "4."], "wear": wear}));
        assert_eq!(play.pulse().events[0], Event::Burst { x, y, carrier: Electricity });
    }
}

#[test]
fn a_worn_pipe_with_no_access_stays_damaged_and_does_not_leak() {
    let cases = [("F#@R", "fuel", 1), ("E.@R", "electricity", 1), ("E###@R", "electricity", 2)];
    for (row, carrier, x) in cases {
        let wear = json!([{"x": x, "y": 0, "carrier": carrier, "integrity": 1}]);
        let mut play = Play::new(&[row], json!({carrier: ["+".repeat(row.len())], "wear": wear}));
        assert_eq!(play.pulse().view().leaks, []);
        assert_eq!(Reactor::export(&play.level, &play.state).wear[0].integrity, 0.0);
    }
}
