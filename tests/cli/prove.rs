use std::fs;

use super::{Scratch, exits, turnstone, utf16};
use crate::support::repository;

const PROOF: &str = "grid/grid-blind-side.proof.jsonl";
const RATINGS: &str = "grid/difficulty.toml";

fn shipped(path: &str) -> String {
    fs::read_to_string(repository(&format!("levels/{path}"))).unwrap()
}

/// A levels folder with one level, which claims to teach this mechanic.
fn folder(teaches: &str, proof: Option<&[u8]>) -> Scratch {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("grid")).unwrap();
    let listing = format!(r#"{{ id = "grid-blind-side", teaches = ["{teaches}"] }}"#);
    scratch
        .file("grid/campaign.toml", format!("[[chapter]]\nname = \"One\"\nlevels = [{listing}]"));
    scratch.file("grid/grid-blind-side.json", shipped("grid/grid-blind-side.json"));
    scratch.file(RATINGS, shipped(RATINGS));
    if let Some(proof) = proof {
        scratch.file(PROOF, proof);
    }
    scratch
}

#[track_caller]
fn prove(code: i32, folder: &Scratch, options: &[&str]) -> String {
    let mut command = turnstone(&[&"prove", &folder.path("")]);
    command.args(options);
    exits(code, command).out
}

#[test]
fn every_shipped_charges_and_grid_level_is_proven() {
    for game in ["charges", "grid"] {
        let printed = exits(0, turnstone(&[&"prove", &"--game", &game, &"--strict"]));
        let levels = shipped(&format!("{game}/campaign.toml")).matches("id = ").count();
        let summary = format!("\n{levels} proven, 0 unsettled, 0 failed\n");
        assert!(printed.err.ends_with(&summary), "{}", printed.err);
    }
}

#[test]
fn a_proof_is_read_however_it_was_saved() {
    let out = prove(0, &folder("sight", Some(&utf16(&shipped(PROOF)))), &[]);
    let measures = "falls (greedy 100%, wandering 92%), effort 1, positions 9, dead ends 0, \
                    wins at par 1";
    let findings = format!("par 7; difficulty 1.1; {measures}; without sight 3 turns");
    assert_eq!(out, format!("proven    grid-blind-side: {findings}\n"));
}

#[test]
fn a_bad_proof_fails_until_it_is_written() {
    let proof = shipped(PROOF);
    let step = |way| format!("{{\"type\":\"move\",\"direction\":\"{way}\"}}\n");
    let detour = step("S") + &step("N") + &proof;
    for (bad, fault) in [
        (None, "it has no proof"),
        (Some(step("E")), "its proof does not win"),
        (Some(step("N")), "line 1 of its proof: There is no usable path that way."),
        (Some(detour), "its proof takes 9 turns, but the solver wins in 7"),
    ] {
        let folder = folder("sight", bad.as_deref().map(str::as_bytes));
        assert_eq!(prove(1, &folder, &[]), format!("FAILED    grid-blind-side: {fault}\n"));
        assert!(prove(0, &folder, &["--write"]).contains("par 7, proof written"));
        assert_eq!(fs::read_to_string(folder.path(PROOF)).unwrap(), proof);
    }
}

#[test]
fn a_missing_or_stale_difficulty_fails_until_it_is_written() {
    for (ratings, listed) in [("", "none"), ("grid-blind-side = 4\ngrid-gone = 2", "4.0")] {
        let folder = folder("sight", Some(shipped(PROOF).as_bytes()));
        folder.file(RATINGS, ratings);
        let out = prove(1, &folder, &[]);
        assert!(out.contains(&format!("difficulty 1.1, but {RATINGS} has {listed}")), "{out}");
        prove(0, &folder, &["--write"]);
        let written = fs::read_to_string(folder.path(RATINGS)).unwrap();
        assert_eq!(Vec::from_iter(written.lines().skip(1)), [r#""grid-blind-side" = 1.1"#]);
        prove(0, &folder, &[]);
    }
}

#[test]
fn a_level_must_need_what_it_teaches() {
    let out = |teaches| prove(1, &folder(teaches, Some(shipped(PROOF).as_bytes())), &[]);
    assert!(
        out("slides").contains("without slides 7 turns as well, so the level does not need it")
    );
    assert!(out("juggling").contains("it teaches `juggling`, which is not a mechanic"));
}

#[test]
fn a_search_that_cannot_finish_settles_nothing() {
    let folder = folder("sight", Some(shipped(PROOF).as_bytes()));
    let out = prove(0, &folder, &["--nodes", "1"]);
    assert!(out.starts_with("unsettled grid-blind-side: par 7, not proven shortest"), "{out}");
    assert_eq!(prove(1, &folder, &["--nodes", "1", "--strict"]), out);
}

#[test]
fn proving_nothing_is_not_a_pass() {
    assert_eq!(prove(1, &Scratch::new(), &[]), "");
    exits(1, turnstone(&[&"prove", &"--level", &"grid-no-such-level"]));
}
