//! The fuzzers' checks, which the main build would otherwise never compile. When a fuzzer finds a
//! fault, its input becomes a test here.

#[path = "../fuzz/src/checks.rs"]
mod checks;

use std::fs;

use crate::support::{files_in, repository};

fn read(path: &str) -> Vec<u8> {
    fs::read(repository(path)).unwrap()
}

#[test]
fn the_checks_get_to_the_end_of_a_sound_input() {
    let level = read("tests/levels/grid/grid-hall.json");
    let proof = read("tests/levels/grid/grid-hall.proof.jsonl");
    let replay = &files_in(&repository("tests/stored/grid-1"), ".replay.json")[0];
    assert!(checks::level(&level));
    let pack = [
        &b"{format: 'turnstone-pack-1', name: 'A', levels: [{draft: true, level:"[..],
        &level,
        b"}]}",
    ];
    assert!(checks::pack(&pack.concat()));
    assert!(checks::actions(&[level, proof].join(&0)));
    assert!(checks::replay(&fs::read(replay).unwrap()));
}

#[test]
fn every_shipped_level_reads_back_the_same_from_its_download() {
    for game in turnstone_shared::games::all() {
        for file in files_in(&repository(&format!("levels/{}", game.info().id)), ".json") {
            assert!(checks::level(&fs::read(&file).unwrap()), "{file:?}");
        }
    }
}
