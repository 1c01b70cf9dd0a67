//! `turnstone play --observe`

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use turnstone_server::services::catalog::shipped;
use turnstone_shared::core::game::Setup;
use turnstone_shared::core::json::parse;
use turnstone_shared::core::random::Random;

use super::play::{lines, play};
use super::{Scratch, turnstone};
use crate::support::{assert_has, go, repository, shell};

const HALL: &str = "tests/levels/grid/grid-hall.json";
const ROUNDS: &str = "tests/levels/ctf/ctf-rounds.json";

fn observe(level: &str, actions: &[Value], options: &[&str]) -> Value {
    play(level, lines(actions), &[&["--observe"], options].concat())
}

#[test]
fn the_flag_adds_the_opening_and_more_fields_and_without_it_there_are_none() {
    let actions = [go("N"), go("E"), go("E")];
    let observed = observe(HALL, &actions, &[]);
    let opening = json!({"game": "grid", "seat": 0, "status": "playing", "events": []});
    assert_has(&observed[0], opening);
    assert_eq!(observed[0]["legal"], json!([go("E"), go("S")]));
    assert!(observed[1]["reason"].is_string());
    for field in ["board", "view", "legal"] {
        assert_eq!(observed[1][field], observed[0][field]);
    }
    assert_eq!(observed[2]["events"][0]["kind"], "moved");
    assert_has(&observed[3], json!({"status": "won", "legal": [], "board": observed[0]["board"]}));

    let bare =
        |line: usize| json!({"status": observed[line]["status"], "view": observed[line]["view"]});
    let expected = json!([{"refused": observed[1]["refused"]}, bare(2), bare(3)]);
    assert_eq!(play(HALL, lines(&actions), &[]), expected);
}

/// Each line is read before the next action is sent, and the opening before the first.
#[test]
fn the_example_plays_through_pipes() {
    let mut game = turnstone(&[&"play", &repository(ROUNDS), &"--observe", &"--actions", &"-"]);
    let mut game = game.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut bot = Command::new("python3")
        .arg(repository("examples/bot.py"))
        .env("TURNSTONE_GAME_NUMBER", "1")
        .stdin(Stdio::piped())
        .stdout(game.stdin.take().unwrap())
        .spawn()
        .unwrap();
    let mut last = Value::Null;
    for line in BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap) {
        last = serde_json::from_str(&line).unwrap();
        writeln!(bot.stdin.as_mut().unwrap(), "{line}").unwrap();
    }
    assert!(bot.wait().unwrap().success() && game.wait().unwrap().success());
    assert_has(&last, json!({"legal": []}));
}

#[test]
fn an_observation_is_the_same_whatever_is_hidden() {
    let scratch = Scratch::new();
    let step = [json!({"type": "move", "x": 1, "y": 0})];
    let with_mine_at = |x: u8, y: u8| {
        let level = json!({"game": "mines", "fixedMines": [{"x": x, "y": y}]});
        observe(scratch.file("level.json", level.to_string()).to_str().unwrap(), &step, &[])
    };
    let far = with_mine_at(4, 3);
    assert_eq!(far[1]["status"], "playing");
    assert_eq!(with_mine_at(3, 4), far);
    assert_ne!(with_mine_at(2, 0), far);

    let red_after = |steps: Value| {
        observe(ROUNDS, &[json!({"type": "plan", "steps": steps})], &["--hot-seat"])[1].take()
    };
    let blue = observe(ROUNDS, &[], &[])[0].take();
    let red = red_after(json!([]));
    assert_has(&red, json!({"seat": 1, "status": "playing"}));
    assert_eq!(red_after(json!([blue["parts"]["lists"][0]["groups"][0][0]])), red);
}

#[test]
fn a_line_has_the_events_of_the_bots_answer_too() {
    let wait = json!({"type": "plan", "steps": []});
    let answered = observe(ROUNDS, &[wait.clone(), shell("resign")], &[]);
    let both = observe(ROUNDS, &[wait.clone(), wait], &["--hot-seat"]);
    let kinds = |line: &Value| {
        line["events"].as_array().unwrap().iter().map(|it| it["kind"].clone()).collect::<Vec<_>>()
    };
    assert!(kinds(&both[2]).len() >= 2, "{}", both[2]["events"]);
    assert_eq!(kinds(&answered[1]), kinds(&both[2]));
    assert_has(&answered[2], json!({"status": "lost", "events": []}));
}

#[test]
fn moves_that_are_too_many_to_list_come_only_as_parts() {
    let opening = observe("tests/cases/charges-volleys.json", &[], &[])[0].take();
    let lists =
        json!([{"field": "place", "most": 3}, {"field": "retime", "most": 0, "groups": []}]);
    assert_has(&opening, json!({"legal": null, "parts": {"type": "turn", "lists": lists}}));
    assert_eq!(opening["parts"]["lists"][0]["groups"].as_array().unwrap().len(), 22);
}

/// Along each level's proof, or else at random. What is listed or built is accepted, and the
/// proof's move is among them.
#[test]
fn legal_moves_and_their_parts_agree_with_the_rules_on_shipped_levels() {
    let mut random = Random::from_seed("legal");
    let mut forms = BTreeSet::new();
    for shipped in shipped::campaigns().unwrap().iter().flat_map(|campaign| &campaign.levels) {
        let mut run = shipped.level.start(&Setup::default());
        let mut proof = shipped.proof.iter().flat_map(|proof| proof.actions());
        for _ in 0..4 {
            let Some(seat) = run.to_move() else { break };
            let legal = json!(run.legal(seat));
            let listed = legal["legal"].as_array();
            forms.insert((shipped.level.game().id, listed.is_some(), legal["parts"].is_object()));
            let mut samples = Vec::new();
            for _ in 0..4 {
                samples.extend(listed.and_then(|moves| random.pick(moves)).cloned());
                samples.extend(legal.get("parts").map(|parts| build(parts, &mut random)));
            }
            for action in &samples {
                let outcome = run.duplicate().apply(seat, action);
                assert!(outcome.is_ok(), "{}: {action}: {outcome:?}", shipped.id);
            }
            let next = proof.next().map_or(samples[0].clone(), |action| parse(action).unwrap());
            let before = run.duplicate();
            run.apply(seat, &next).unwrap();
            let leads_there = |action: &Value| {
                let mut twin = before.duplicate();
                twin.apply(seat, action).is_ok() && twin.digest() == run.digest()
            };
            let is_listed = |moves: &Vec<_>| moves.contains(&next) || moves.iter().any(leads_there);
            assert!(listed.is_none_or(is_listed), "{}: {next}", shipped.id);
        }
    }
    for form in [("charges", true, true), ("ctf", false, true), ("ctf", true, false)] {
        assert!(forms.contains(&form), "{forms:?}");
    }
}

fn build(parts: &Value, random: &mut Random) -> Value {
    let mut action = json!({"type": parts["type"]});
    for list in parts["lists"].as_array().unwrap() {
        let mut groups = list["groups"].as_array().unwrap().clone();
        random.shuffle(&mut groups);
        let taken = &groups[..list["most"].as_u64().unwrap() as usize];
        let items = taken.iter().map(|group| random.pick(group.as_array().unwrap()).cloned());
        action[list["field"].as_str().unwrap()] = items.collect();
    }
    action
}
