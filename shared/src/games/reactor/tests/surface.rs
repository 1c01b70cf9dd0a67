//! Leaks, the pair table, mitigation, evaporation, conduction and doors.

use super::balance::*;
use super::systems::pair_table::verb;
use super::*;

/// A row of floor cells with these hazards, walled off from the robot and the reactor.
fn corridor(row: &str, cells: &[Hazards]) -> Play {
    let hazards = cells.iter().enumerate().map(|(x, on)| {
        json!({"x": x, "y": 0, "fuel": on.fuel, "water": on.water,
               "electricity": on.electricity, "heat": on.heat})
    });
    Play::new(&[&format!("{row}#@R")], json!({"hazards": hazards.collect::<Vec<_>>()}))
}

fn after_a_step(cell: Hazards) -> Hazards {
    corridor(".", &[cell]).step().floor(0, 0)
}

fn only(quantity: Quantity, value: f32) -> Hazards {
    Hazards::from_fn(|it| if it == quantity { value } else { 0.0 })
}

#[test]
fn the_pair_table_is_this_triangle_and_its_mirror() {
    let triangle = [
        "Hold Flow Flow Hold Dilute Dilute Hold Warm Ignite Hold Warm Ignite",
        "Hold Flow Dilute Dilute Dilute Warm Ignite Ignite Warm Ignite Ignite",
        "Hold Dilute Dilute Dilute Ignite Ignite Ignite Ignite Ignite Ignite",
        "Hold Flow Flow Hold Conduct Conduct Hold Quench Quench",
        "Hold Flow Conduct Conduct Conduct Quench Quench Quench",
        "Hold Conduct Conduct Conduct Quench Quench Quench",
        "Hold Flow Flow Hold Hold Hold",
        "Hold Flow Hold Hold Hold",
        "Hold Hold Hold Hold",
        "Hold Flow Flow",
        "Hold Flow",
        "Hold",
    ];
    let bands = [Band::Safe, Band::Caution, Band::Critical];
    let axis: Vec<_> = Quantity::ALL.iter().flat_map(|&it| bands.map(|band| (it, band))).collect();
    for (row, verbs) in triangle.into_iter().enumerate() {
        assert_eq!(verbs.split(' ').count(), axis.len() - row);
        for (&column, expected) in axis[row..].iter().zip(verbs.split(' ')) {
            assert_eq!(format!("{:?}", verb(axis[row], column)), expected);
            assert_eq!(verb(column, axis[row]), verb(axis[row], column));
        }
    }
}

#[test]
fn the_balance_cannot_drain_a_cell_below_nothing() {
    let fastest = Quantity::ALL.map(|it| FLOW[it]).into_iter().fold(0.0, f32::max);
    assert!(4.0 * fastest.max(FLOW.electricity * CONDUCTION) < 1.0);
}

#[test]
fn each_leak_spills_its_share_on_its_own_floor_cell() {
    let amount = SOURCE_AMOUNT - 2.0 * AMOUNT_FALLOFF;
    let leak = |row, carrier: &str, x, face: Option<&str>| {
        let leaks = json!([{"x": x, "y": 0, "carrier": carrier, "face": face}]);
        Play::new(&[row], json!({carrier: ["3+3."], "leaks": leaks})).step().clone()
    };
    assert_near(leak("F#.#@R", "fuel", 2, None).floor(2, 0).fuel, amount * LEAK_SHARE.fuel / STEPS);
    let water = amount * LEAK_SHARE.coolant / STEPS - AMBIENT_EVAPORATION;
    assert_near(leak("C#.#@R", "coolant", 2, None).floor(2, 0).water, water);
    let cable = leak("E#.#@R", "electricity", 1, Some("west"));
    let voltage = SOURCE_INTENSITY - INTENSITY_FALLOFF;
    assert_near(cable.floor(0, 0).electricity, voltage * LEAK_SHARE.electricity / STEPS);
    assert_eq!(cable.floor(2, 0), Hazards::NONE);
    assert_eq!(leak("f#.#@R", "fuel", 2, None).floor(2, 0), Hazards::NONE);
}

#[test]
fn a_quantity_flows_between_bands_and_holds_within_one() {
    for quantity in [Quantity::Fuel, Quantity::Electricity, Quantity::Heat] {
        let high = CRITICAL[quantity];
        let mut play = corridor("..", &[only(quantity, high)]);
        assert_near(play.step().floor(1, 0)[quantity], high * FLOW[quantity]);
        assert_near(play.floor(0, 0)[quantity], high * (1.0 - FLOW[quantity]));
        let level = [only(quantity, high), only(quantity, MAX_VALUE)];
        assert_eq!(corridor("..", &level).step().floor(0, 0), level[0]);
    }
}

#[test]
fn fuel_smoulders_or_ignites_by_its_band_and_burns_no_more_than_there_is() {
    for spark in [Quantity::Heat, Quantity::Electricity] {
        let with = |fuel, level| Hazards { fuel, ..only(spark, level) };
        let gained = |cell: Hazards| after_a_step(cell).heat - cell.heat;
        assert_near(gained(with(CAUTION.fuel / 2.0, CAUTION[spark] / 2.0)), 0.0);
        assert_near(gained(with(CAUTION.fuel, CAUTION[spark] / 2.0)), WARM);
        assert_near(gained(with(CAUTION.fuel, CAUTION[spark])), IGNITE_FUEL * IGNITE_HEAT);
        let left = after_a_step(with(CAUTION.fuel, CAUTION[spark])).fuel;
        assert_near(left, CAUTION.fuel - IGNITE_FUEL);
        assert_near(gained(with(0.1, CRITICAL[spark])), 0.1 * IGNITE_HEAT);
        assert_near(gained(with(0.0, CRITICAL[spark])), 0.0);
        assert_near(gained(with(MAX_VALUE, 0.0)), 0.0);
    }
    let twice = Hazards { fuel: 0.1, water: 0.0, ..CRITICAL };
    assert_near(after_a_step(twice).heat, CRITICAL.heat + 0.1 * IGNITE_HEAT);
}

#[test]
fn water_washes_fuel_away_before_it_can_ignite() {
    let soaked = after_a_step(Hazards { fuel: DILUTE, heat: 0.0, ..CRITICAL });
    assert_eq!((soaked.fuel, soaked.heat), (0.0, 0.0));
    let puddle = Hazards { fuel: CAUTION.fuel, ..only(Quantity::Water, CAUTION.water) };
    assert_near(after_a_step(puddle).fuel, CAUTION.fuel - DILUTE);
}

#[test]
fn water_quenches_heat_and_cools_further_as_it_evaporates() {
    let after = after_a_step(Hazards { heat: 6.0, ..only(Quantity::Water, 3.0) });
    let evaporated = AMBIENT_EVAPORATION + (6.0 - QUENCH) * HEAT_EVAPORATION;
    assert_near(after.water, 3.0 - evaporated);
    assert_near(after.heat, 6.0 - QUENCH - evaporated * EVAPORATION_COOLING);
}

#[test]
fn cold_water_dries_slowly_and_never_past_nothing() {
    assert_near(after_a_step(only(Quantity::Water, 1.0)).water, 1.0 - AMBIENT_EVAPORATION);
    assert_eq!(after_a_step(only(Quantity::Water, AMBIENT_EVAPORATION / 2.0)), Hazards::NONE);
}

#[test]
fn electricity_spreads_faster_between_wet_cells() {
    let spread = |here, there| {
        let charged = Hazards { water: here, ..only(Quantity::Electricity, 6.0) };
        corridor("..", &[charged, only(Quantity::Water, there)]).step().floor(1, 0).electricity
    };
    assert_near(spread(0.0, 0.0), 6.0 * FLOW.electricity);
    assert_near(spread(1.0, 0.0), 6.0 * FLOW.electricity);
    assert_near(spread(1.0, 1.0), 6.0 * FLOW.electricity * CONDUCTION);
}

#[test]
fn a_closed_door_stops_every_quantity_both_ways_and_an_open_one_none() {
    for quantity in Quantity::ALL {
        let full = only(quantity, MAX_VALUE);
        assert_eq!(corridor(".D.", &[full]).pulse().floor(1, 0), Hazards::NONE);
        assert_eq!(corridor(".D.", &[Hazards::NONE, full]).pulse().floor(2, 0), Hazards::NONE);
        assert!(corridor(".d.", &[full]).pulse().floor(1, 0)[quantity] > 0.0);
    }
    let heat = json!({"hazards": [{"x": 0, "y": 0, "heat": MAX_VALUE}]});
    let mut shaft = Play::new(&[".", "D", "@", "R"], heat);
    assert_eq!(shaft.pulse().floor(0, 1), Hazards::NONE);
    assert!(shaft.walk(0, 0).operate(0, 1).floor(0, 1).heat > 0.0, "the robot passes either way");
}
