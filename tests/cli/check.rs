use super::{Scratch, exits, turnstone};
use crate::support::{files_in, repository};

#[test]
fn every_shipped_level_passes() {
    let games = files_in(&repository("levels"), "").into_iter().filter(|folder| folder.is_dir());
    let levels: Vec<_> = games.flat_map(|game| files_in(&game, ".json")).collect();
    let mut command = turnstone(&[&"check"]);
    command.args(&levels);
    assert_eq!(exits(0, command).out.matches(": ok: ").count(), levels.len());
}

#[test]
fn every_problem_of_every_file_is_listed_with_its_place() {
    let scratch = Scratch::new();
    let bad = scratch.file(
        "bad.json",
        r######"{
  "nmae": "Slip",
  "tiles": [
    "#####",
    "#T?.#",
    "#####"
  ],
  "config": { "hearingRadius": -1 }
}"######,
    );
    let missing = scratch.path("missing.json");
    let good = repository("tests/levels/grid/grid-hall.json");
    let printed = exits(1, turnstone(&[&"check", &bad, &missing, &good]));
    for expected in [
        "bad.json: error: line 2: ",
        "bad.json: error: line 5",
        "bad.json: error: line 8: ",
        "missing.json: error: The file cannot be read",
        "grid-hall.json: ok: Hall (Silent Grid)",
    ] {
        assert!(printed.out.contains(expected), "{expected} is not in\n{}", printed.out);
    }
    assert_eq!(printed.err, "error: 2 of 3 levels did not pass\n");
}

#[test]
fn a_file_that_is_no_level_is_refused_by_cause() {
    let scratch = Scratch::new();
    for (contents, cause) in [
        (Vec::new(), "empty"),
        (b"\x89PNG\r\n".to_vec(), "UTF-8"),
        (b"[".repeat(100_000), "at most 64 deep"),
        (b" ".repeat((1 << 20) + 1), "at most 1 MiB"),
        (br#"{"game": "chess"}"#.to_vec(), "no game `chess`"),
    ] {
        let printed = exits(1, turnstone(&[&"check", &scratch.file("level.json", contents)]));
        assert!(printed.out.contains(cause), "{}", printed.out);
    }
}
