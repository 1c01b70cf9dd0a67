//! Each kind of forecast. That they all come true is among the properties.

use super::balance::*;
use super::*;

fn foretold(play: &Play, kind: ForecastKind) -> Vec<(u8, Cell)> {
    let forecasts = play.state.assessment.forecasts.iter().filter(|it| it.kind == kind);
    forecasts.map(|it| (it.pulse, it.cell.unwrap())).collect()
}

#[test]
fn a_meltdown_is_foretold_to_the_pulse_and_makes_the_level_critical() {
    let smouldering = CAUTION.heat - 1.5 * STEPS * WARM;
    let hazards = json!([{"x": 0, "y": 0, "fuel": CRITICAL.fuel - 0.1, "heat": smouldering}]);
    let more = json!({"hazards": hazards, "fuel": ["+.."]});
    let mut play = Play::new(&["RD@"], more);
    assert_eq!(
        foretold(&play, ForecastKind::Loss { cause: Cause::Meltdown }),
        [(2, Cell::new(0, 0))]
    );
    assert_eq!(play.view().condition, Condition::Critical);
    assert_eq!(play.pulse().cause(), None);
    assert_eq!(play.pulse().cause(), Some(Cause::Meltdown));
    assert_eq!(play.view().forecasts, []);
}

#[test]
fn readiness_is_foretold_until_it_comes() {
    let mut play = Play::new(&["FK@R"], json!({"fuel": ["++.."], "required": {"fuel": 1}}));
    assert_eq!(foretold(&play, ForecastKind::Ready), [(1, Cell::new(3, 0))]);
    assert_eq!(foretold(play.pulse(), ForecastKind::Ready), []);
}

#[test]
fn only_a_required_carrier_is_foretold_as_starved() {
    let more = json!({"fuel": ["+.."], "coolant": ["+.."], "required": {"fuel": 1}});
    let play = Play::new(&["K@R"], more);
    assert_eq!(
        foretold(&play, ForecastKind::Starved { carrier: Carrier::Fuel }),
        [(1, Cell::new(0, 0))]
    );
    assert_eq!(foretold(&play, ForecastKind::Starved { carrier: Carrier::Coolant }), []);
}

#[test]
fn a_growing_hazard_is_foretold_for_each_band_that_it_enters() {
    let leaks = json!([{"x": 0, "y": 0, "carrier": "fuel"}]);
    let play = Play::new(&[".#F@R"], json!({"fuel": ["3+.."], "leaks": leaks}));
    let spilt = (SOURCE_AMOUNT - 2.0 * AMOUNT_FALLOFF) * LEAK_SHARE.fuel;
    for (band, threshold) in [(Band::Caution, CAUTION.fuel), (Band::Critical, CRITICAL.fuel)] {
        let expected = [((threshold / spilt).ceil() as u8, Cell::new(0, 0))];
        assert_eq!(
            foretold(&play, ForecastKind::Hazard { quantity: Quantity::Fuel, band }),
            expected
        );
    }
}

#[test]
fn charge_that_will_reach_water_is_foretold() {
    let play = |water: f32| {
        let hazards = json!([{"x": 0, "y": 0, "electricity": 9}, {"x": 1, "y": 0, "water": water}]);
        Play::new(&["..#@R"], json!({"hazards": hazards}))
    };
    assert_eq!(foretold(&play(1.5), ForecastKind::LiveWater), [(1, Cell::new(1, 0))]);
    assert_eq!(foretold(&play(0.0), ForecastKind::LiveWater), []);
}

#[test]
fn a_valve_is_foretold_to_starve_what_lies_downstream() {
    let play = |row, valve| {
        let sprinklers = json!([{"x": valve, "y": 0, "outlets": [{"x": 0, "y": 0}]}]);
        let play = Play::new(&[row], json!({"coolant": ["12+."], "sprinklers": sprinklers}));
        foretold(&play, ForecastKind::PressureDrop { valve: Cell::new(valve, 0) })
    };
    assert_eq!(play("C@.K........R", 2), [(1, Cell::new(3, 0))]);
    assert_eq!(play("C@.........R.", 2), [(1, Cell::new(11, 0))]);
    assert_eq!(play("C@.K........R", 11), []);
}

#[test]
fn a_burst_is_foretold_within_the_horizon() {
    let loss = (SOURCE_INTENSITY - 12.0 * INTENSITY_FALLOFF - HIGH_INTENSITY) * DAMAGE_SCALE;
    let play = |pulses: u8| {
        let integrity = LEAK_INTEGRITY + (f32::from(pulses) - 0.5) * loss;
        let wear = json!([{"x": 12, "y": 0, "carrier": "fuel", "integrity": integrity}]);
        Play::new(&["F@R.........."], json!({"fuel": ["13+"], "wear": wear}))
    };
    let last = FORECAST_HORIZON;
    assert_eq!(foretold(&play(last), ForecastKind::Leak), [(last, Cell::new(12, 0))]);
    assert_eq!(foretold(&play(last + 1), ForecastKind::Leak), []);
}
