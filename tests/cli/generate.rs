use std::fs;
use std::process::Command;

use super::{Scratch, exits, turnstone};

const SMALL: &str = "--game grid --size 4x3 --needs slides --par 5-8 --effort 1";

fn generate(options: &str) -> Command {
    let mut command = turnstone(&[&"generate"]);
    command.args(options.split(' '));
    command
}

#[test]
fn a_level_goes_to_standard_output_and_its_summary_is_true() {
    let printed = exits(0, generate(&format!("{SMALL} --seed oak")));
    let scratch = Scratch::new();
    let solved = exits(0, turnstone(&[&"solve", &scratch.file("made.json", &printed.out)])).out;
    let par = solved.split(' ').nth(2).unwrap();
    assert!(
        printed.err.starts_with(&format!("seed oak: par {par}, difficulty ")),
        "{}",
        printed.err
    );
    assert!(printed.err.ends_with("; needs slides\n"), "{}", printed.err);
}

#[test]
fn a_batch_numbers_its_seeds_and_overwrites_nothing() {
    let scratch = Scratch::new();
    let batch = || {
        let mut command = generate(&format!("{SMALL} --seed oak --count 2 --out"));
        command.arg(scratch.path("batch"));
        command
    };
    assert_eq!(exits(0, batch()).out, "");
    let second = || fs::read_to_string(scratch.path("batch/grid-2.json")).unwrap();
    assert_eq!(second(), exits(0, generate(&format!("{SMALL} --seed oak-2"))).out);

    scratch.file("batch/grid-2.json", "shaped");
    assert!(exits(1, batch()).err.contains("exists already"));
    assert_eq!(second(), "shaped");
}

#[test]
fn a_bad_request_is_bad_usage_and_names_its_cause() {
    for (options, cause) in [
        ("--game mines", "There is no generator for `mines`. These have one: charges, grid."),
        ("--game grid --needs luck", "There is no mechanic `luck`. This game has: sight, "),
        ("--game grid --par 9-5", "The par range runs backward: 9 to 5."),
        ("--game grid --par 1-999", "The par range must lie within 2 to 60."),
        ("--game grid --par many", "expected a number or a range"),
        ("--game grid --size 40x4", "must each be from 3 to 9."),
        ("--game grid --difficulty 6", "a difficulty is a number from 1 to 5"),
        ("--game grid --count 2", "--out"),
    ] {
        let printed = exits(2, generate(options));
        assert!(printed.out.is_empty() && printed.err.contains(cause), "{}", printed.err);
    }
}

#[test]
fn a_request_that_is_not_met_prints_no_level() {
    let printed = exits(1, generate("--game grid --size 3 --needs traps --par 60 --effort 1"));
    assert!(
        printed.out.is_empty() && printed.err.contains("the nearest had par"),
        "{}",
        printed.err
    );
}
