//! Outside programs in the seats of `turnstone simulate`.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::{Printed, Scratch, exits, turnstone};
use crate::support::{assert_has, go, json_lines, repository};

const HALL: &str = "tests/levels/grid/grid-hall.json";
const EXAMPLE: &str = "python3 examples/bot.py";

fn simulate(options: &str, program: &str) -> Command {
    let mut command = turnstone(&[&"simulate", &"--program", &program]);
    command.args(options.split(' ')).current_dir(repository(""));
    command
}

/// Without a time limit in `options`, no machine is slow enough to meet it.
fn results(options: &str, program: &str) -> (Vec<Value>, String) {
    let mut command = simulate(options, program);
    command.arg("--json");
    if !options.contains("--move-seconds") {
        command.args(["--move-seconds", "60"]);
    }
    let Printed { out, err } = exits(0, command);
    (json_lines(&out), err)
}

#[test]
fn the_example_plays_every_game_with_no_refusal() {
    let puzzles = "charges-decoy tests/cases/charges-volleys.json grid-blind-side reactor-patchwork --games 2";
    let contests = "mines-classic ctf-small ctf-pond --games 2 --opponent easy";
    let all = [puzzles, contests].map(|options| results(options, EXAMPLE).0).concat();
    assert_eq!(all.len(), 7);
    for result in &all {
        let player = &result["player"];
        assert_has(player, json!({"program": EXAMPLE, "difficulty": null, "refusals": 0}));
        assert_eq!((&player["forfeits"], &result["games"]), (&json!({}), &json!(2)));
        assert!(result["meanTurns"].as_f64().unwrap() >= 1.0, "{result}");
    }
}

#[test]
fn two_programs_can_meet() {
    let options = "mines-classic tests/levels/ctf/ctf-rounds.json --games 2 --move-seconds 60";
    let mut command = simulate(options, EXAMPLE);
    command.args(["--opponent-program", EXAMPLE]);
    let out = exits(0, command).out;
    assert!(out.starts_with(&format!("mines-classic: `{EXAMPLE}` against `{EXAMPLE}`\n")), "{out}");
    assert_eq!(out.matches("; refusals 0; forfeits none\n").count(), 4, "{out}");
}

#[test]
fn a_program_is_told_what_play_prints_and_may_try_again_after_a_refusal() {
    let scratch = Scratch::new();
    let actions = [go("N"), go("E"), go("E")];
    let script = scratch.file("actions", super::play::lines(&actions));
    let heard = scratch.path("heard");
    let program = format!("cat '{}'; cat >'{}'", script.display(), heard.display());
    let (results, _) = results(&format!("{HALL} --games 1"), &program);
    assert_has(&results[0], json!({"won": 1, "meanTurns": 2.0, "player": {"refusals": 1}}));
    let printed = super::play::play(HALL, super::play::lines(&actions), &["--observe"]);
    assert_eq!(json!(json_lines(&fs::read_to_string(heard).unwrap())), printed);
}

#[test]
fn a_program_that_misbehaves_forfeits_and_is_told_why() {
    let restarts = r#"while read -r _; do echo '{"type": "restart"}'; done"#;
    for (program, seconds, fault, detail) in [
        ("sleep 600", 0.2, "timedOut", "did not read and answer within 0.2 s"),
        ("yes chatter >&2", 0.5, "timedOut", "did not read and answer"),
        ("echo oops >&2; exit 3", 60.0, "exited", "oops\nin game 1 of"),
        ("kill -KILL $$", 60.0, "exited", "ended before the game did (signal: 9"),
        ("cat /dev/zero", 60.0, "flooded", "wrote over 64 KiB"),
        ("yes ''", 60.0, "flooded", "wrote over 64 KiB"),
        ("yes nonsense", 60.0, "refused", "refused 10 times in a row"),
        ("cat", 60.0, "refused", "This is not an action"),
        (restarts, 60.0, "endless", "still playing after 2000 actions"),
    ] {
        let (results, err) =
            results(&format!("{HALL} --games 1 --move-seconds {seconds}"), program);
        assert_has(&results[0], json!({"lost": 1, "player": {"forfeits": {fault: 1}}}));
        assert!(err.contains(detail) && err.len() < 17 << 10, "{program}: {err}");
    }
}

#[test]
fn a_series_ends_after_five_forfeits_and_a_command_that_cannot_run_is_an_error() {
    let (results, err) = results("ctf-small --opponent easy", "true");
    assert_has(&results[0], json!({"games": 5, "lost": 5, "endings": {"resigned": 5}}));
    assert!(err.contains("the series ends after 5 forfeits in a row"), "{err}");

    let Printed { out, err } = exits(1, simulate(HALL, "./no-such-bot"));
    assert!(out.is_empty() && err.contains("cannot run the program"), "{err}");
    for usage in ["--data data", "--player easy", "--move-seconds 0", "--opponent-program true"] {
        exits(2, simulate(&format!("{HALL} {usage}"), "true"));
    }
}

/// The program leaves a child that holds a pipe open, so the pipe ends only when that child does.
#[test]
fn whatever_a_program_started_ends_with_its_game_or_with_the_command() {
    let win = format!("echo '{0}'; echo '{0}'; cat >/dev/null", go("E"));
    for (then, is_interrupted) in [(win.as_str(), false), ("cat /dev/zero", false), ("wait", true)]
    {
        let scratch = Scratch::new();
        let pipe = scratch.path("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let program = format!(
            "exec 3>'{}'; (sleep 60; echo survived >&3) & echo begun >&3; {then}",
            pipe.display()
        );
        let mut command = simulate(&format!("{HALL} --games 1 --move-seconds 600"), &program);
        let mut simulation = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let mut pipe = BufReader::new(fs::File::open(pipe).unwrap());
        let mut heard = String::new();
        pipe.read_line(&mut heard).unwrap();
        if is_interrupted {
            kill_process(Pid::from_child(&simulation), Signal::INT).unwrap();
        }
        pipe.read_to_string(&mut heard).unwrap();
        assert_eq!(heard, "begun\n", "{then}");
        assert_eq!(simulation.wait().unwrap().success(), !is_interrupted);
    }
}
