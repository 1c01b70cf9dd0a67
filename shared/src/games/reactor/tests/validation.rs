//! Each error and warning, with where it points.

use super::*;

const ROOM: [&str; 3] = ["@...R", ".....", "..#.."];

#[track_caller]
fn assert_error(rows: &[&str], more: Value, path: &str, words: &str) {
    let errors = load(&sketch(rows, more)).err().expect("the level is refused");
    let [error] = &errors[..] else { panic!("expected one error: {errors:#?}") };
    assert!(error.message.contains(words), "{error}");
    assert_eq!(error.path.as_deref(), Some(path));
}

fn warns(rows: &[&str], more: Value, words: &str) -> bool {
    load(&sketch(rows, more)).unwrap().warnings.iter().any(|it| it.message.contains(words))
}

#[test]
fn layers_must_be_rectangles_of_one_size() {
    assert_error(&ROOM, json!({"tiles": []}), "/tiles", "from 1 to 64 rows");
    assert_error(&ROOM, json!({"tiles": vec!["5."; 65]}), "/tiles", "not 65");
    assert_error(&ROOM, json!({"tiles": ["5#"]}), "/tiles", "no floor");
    assert_error(&ROOM, json!({"tiles": ["5.", "4."]}), "/tiles/1", "4 cells long");
    assert_error(&ROOM, json!({"tiles": ["5.", "65."]}), "/tiles/1", "at most 64");
    assert_error(&ROOM, json!({"tiles": ["5.", "4.x"]}), "/tiles/1", "`x` means nothing");
    assert_error(&ROOM, json!({"fuel": ["5."]}), "/fuel", "has 1 rows");
    assert_error(&ROOM, json!({"coolant": ["5.", "6.", "5."]}), "/coolant/1", "6 cells long");
}

#[test]
fn things_must_stand_on_a_floor() {
    let wall = json!({"x": 2, "y": 2});
    let outside = json!({"x": -1, "y": 0});
    assert_error(&ROOM, json!({"robot": wall}), "/robot", "in a wall");
    assert_error(&ROOM, json!({"robot": outside}), "/robot", "off the board");
    assert_error(&ROOM, json!({"hazards": [wall]}), "/hazards/0", "in a wall");
    assert_error(&ROOM, json!({"terminals": [wall]}), "/terminals/0", "in a wall");
    assert_error(&ROOM, json!({"terminals": [{"x": 4, "y": 0}]}), "/terminals/0", "share a cell");
}

#[test]
fn required_data_must_be_there_and_in_range() {
    assert_error(&["..R"], json!({}), "/robot", "needs `robot`");
    assert_error(&["@.."], json!({}), "/reactors", "at least one");
    assert_error(&["@FR"], json!({}), "/sources/0", "no fuel network");
    assert_error(&["@KR"], json!({"required": {"fuel": 1}}), "/required/fuel", "more fuel");
    assert_error(&ROOM, json!({"required": {"fuel": -1}}), "/required/fuel", "from 0");
    let hazard = |heat| json!({"x": 1, "y": 1, "heat": heat});
    assert_error(&ROOM, json!({"hazards": [hazard(11)]}), "/hazards/0/heat", "from 0 to 10");
    assert_error(&ROOM, json!({"hazards": [hazard(1), hazard(2)]}), "/hazards/1", "twice");
    let wear = json!([{"x": 0, "y": 0, "carrier": "fuel", "integrity": 5}]);
    assert_error(&ROOM, json!({"wear": wear}), "/wear/0", "No fuel network");
}

#[test]
fn a_door_needs_exactly_one_pair_of_opposite_walls() {
    for rows in [["@#R", ".D.", "..."], ["@#R", "#D#", ".#."], ["@#R", "#D.", "..."]] {
        assert_error(&rows, json!({}), "/doors/0", "opposite sides");
    }
}

#[test]
fn a_leak_needs_its_kind_of_access() {
    let cases = [
        ("fuel", (2, 2), None, "under a floor"),
        ("coolant", (1, 1), Some("north"), "no `face`"),
        ("electricity", (1, 1), None, "in a wall"),
        ("electricity", (2, 2), Some("south"), "the side that it faces"),
    ];
    for (carrier, (x, y), face, words) in cases {
        let leaks = json!([{"x": x, "y": y, "carrier": carrier, "face": face}]);
        assert_error(
            &ROOM,
            json!({carrier: ["5+", "5+", "5+"], "leaks": leaks}),
            "/leaks/0",
            words,
        );
    }
    let leak = json!([{"x": 0, "y": 0, "carrier": "fuel", "repaired": true}]);
    let wear = json!([{"x": 0, "y": 0, "carrier": "fuel", "integrity": 5}]);
    let more = json!({"fuel": ["++"], "leaks": leak, "wear": wear});
    assert_error(&["@R"], more, "/leaks/0", "full integrity");
}

#[test]
fn a_valve_needs_coolant_and_outlets_on_the_floor() {
    let valve = |coolant, outlets| json!({"coolant": [coolant, "5.", "5."], "sprinklers": [{"x": 1, "y": 0, "outlets": outlets}]});
    let floor = json!({"x": 1, "y": 1});
    let wall = json!({"x": 2, "y": 2});
    assert_error(&ROOM, valve("5.", json!([floor])), "/sprinklers/0", "no coolant network");
    assert_error(&ROOM, valve("5+", json!([])), "/sprinklers/0", "at least one outlet");
    assert_error(&ROOM, valve("5+", json!([wall])), "/sprinklers/0/outlets/0", "in a wall");
    assert_error(&ROOM, valve("5+", json!([floor, floor])), "/sprinklers/0/outlets/1", "twice");
}

#[test]
fn a_junction_needs_one_network_and_one_way_in() {
    let tee = ["5+", "..+..", "..+.."];
    let check = |top, fuel: [&str; 3], coolant: &[&str], mode: u8, words| {
        let junctions = json!([{"x": 2, "y": 0, "mode": mode}]);
        let more = json!({"fuel": fuel, "coolant": coolant, "junctions": junctions});
        assert_error(&[top, "@....", "....R"], more, "/junctions/0", words);
    };
    check(".....", ["5."; 3], &[], 0, "not 0");
    check("F....", tee, &tee, 0, "not 2");
    check("F....", ["5+", "5.", "5."], &[], 0, "2 meet here");
    check("F....", ["5+", "..+.+", "..3+"], &[], 0, "loops");
    check(".....", tee, &[], 0, "no branch leads to a source");
    check("F...f", tee, &[], 0, "equally near");
    check("F..f.", tee, &[], 0, "more than one branch");
    let cross = json!({"fuel": [".+.", "3+", ".+."], "junctions": [{"x": 1, "y": 1, "mode": 4}]});
    assert_error(&["@.R", "F..", "..."], cross, "/junctions/0", "from 0 to 3");
}

#[test]
fn every_error_is_reported_at_once() {
    let more =
        json!({"robot": {"x": 9, "y": 9}, "required": {"fuel": 1}, "doors": [{"x": 1, "y": 1}]});
    assert_eq!(load(&sketch(&ROOM, more)).err().unwrap().len(), 3);
}

#[test]
fn a_sound_level_has_no_warnings() {
    assert_eq!(load(&sketch(&["FK@R"], json!({"fuel": ["4+"]}))).unwrap().warnings, []);
}

#[test]
fn networks_and_consumers_are_warned_about() {
    let fuel = |row| json!({"fuel": [row]});
    assert!(warns(&["F.K@R"], fuel("+.+.."), "not required"));
    assert!(warns(&["FK#@R"], fuel("++3."), "not required"));
    assert!(warns(&["F..@R"], fuel("+.+.."), "No source can reach"));
    assert!(!warns(&["f..@R"], fuel("3+.."), "No source can reach"));
    let required = json!({"fuel": ["++.."], "required": {"fuel": 1}});
    assert!(warns(&["fK@R"], required.clone(), "starts starved of fuel"));
    assert!(warns(&["fK@R"], required.clone(), "not ready"));
    assert!(!warns(&["FK@R"], required, "starts starved"));
}

#[test]
fn remedies_valves_and_hazards_are_warned_about() {
    let fire = |x| json!([{"x": x, "y": 0, "heat": balance::CAUTION.heat}]);
    let supply =
        |remedy| json!({"supplies": [{"x": 1, "y": 0, "remedy": remedy}], "hazards": fire(0)});
    assert!(warns(&["..@R"], supply("fuel"), "unused"));
    assert!(warns(&["..#@R"], supply("heat"), "unused"));
    assert!(!warns(&["..@R"], supply("heat"), "unused"));

    let valve = |outlet| {
        let sprinklers = json!([{"x": 3, "y": 0, "outlets": [{"x": outlet, "y": 0}]}]);
        json!({"coolant": ["..++4."], "sprinklers": sprinklers, "hazards": fire(0)})
    };
    assert!(warns(&[".#C...@R"], valve(5), "No fuel, heat or charge"));
    assert!(!warns(&[".#C...@R"], valve(0), "No fuel, heat or charge"));
    assert!(warns(&[".#C...@R"], valve(5), "no remedy"));
    assert!(!warns(&[".#C...@R"], valve(0), "no remedy"));
    assert!(!warns(&["..@R"], json!({"hazards": fire(0)}), "no remedy"));
}

#[test]
fn a_hazard_with_a_supply_or_a_remedy_in_hand_is_not_said_to_have_none() {
    let fire = json!([{"x": 0, "y": 0, "heat": balance::FATAL_HEAT}]);
    for row in [".#@.R", "k.@.R"] {
        let supply = |remedy, depleted| {
            let supplies = json!([{"x": 3, "y": 0, "remedy": remedy, "depleted": depleted}]);
            json!({"hazards": fire, "supplies": supplies})
        };
        assert!(warns(&[row], json!({"hazards": fire}), "no remedy"), "{row}");
        assert!(warns(&[row], supply("fuel", false), "no remedy"), "{row}");
        assert!(warns(&[row], supply("heat", true), "no remedy"), "{row}");
        assert!(!warns(&[row], supply("heat", false), "no remedy"), "{row}");
        assert!(!warns(&[row], json!({"hazards": fire, "inventory": {"heat": 1}}), "no remedy"));
    }
    assert!(!warns(&["kD@.R"], json!({"hazards": fire}), "no remedy"));
}

#[test]
fn a_reactor_out_of_reach_is_warned_about() {
    assert!(warns(&["@#R"], json!({}), "no route to this reactor"));
}

#[test]
fn a_level_may_not_start_lost_unless_it_is_stored_already() {
    let heat = |heat: f32| json!({"hazards": [{"x": 1, "y": 0, "heat": heat}]});
    assert_error(&["@R"], heat(balance::MELTDOWN_HEAT), "/hazards", "lost before the first move");
    assert!(load(&sketch(&["@R"], heat(balance::MELTDOWN_HEAT - 0.1))).is_ok());

    let draft = serde_json::from_value(sketch(&["@R"], heat(balance::MELTDOWN_HEAT))).unwrap();
    let mut findings = Findings::default();
    assert!(Reactor::check(&draft, &mut findings).is_some() && !findings.has_errors());
}
