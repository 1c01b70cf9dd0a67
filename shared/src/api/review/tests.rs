use std::cell::Cell;

use serde_json::{Value, json};

use super::*;
use crate::core::game::Status;

/// Two ways round a square, a walled short cut across it, and a dead end.
const SQUARE: &str = r#"{
  "nodes": [
    {"id": "a", "x": 0, "y": 0, "type": "start"}, {"id": "b", "x": 1, "y": 0},
    {"id": "c", "x": 0, "y": 1}, {"id": "d", "x": 1, "y": 1, "type": "goal"},
    {"id": "e", "x": -1, "y": 0}
  ],
  "edges": [
    {"from": "a", "to": "b"}, {"from": "a", "to": "c"}, {"from": "a", "to": "e"},
    {"from": "b", "to": "d"}, {"from": "c", "to": "d"}, {"from": "a", "to": "d", "blocked": true}
  ]
}"#;

/// The last report before `Done`, on a clock that gains `tick` milliseconds whenever it is read.
fn answer(game: &str, text: &str, task: Task, tick: u64) -> Option<Reply> {
    let now = Cell::new(0);
    let mut reports = Vec::new();
    let job = Job { game: game.to_owned(), text: text.to_owned(), task };
    run(&job, &|| now.replace(now.get() + tick), &mut |report| reports.push(report));
    assert!(matches!(reports.pop(), Some(Reply::Done)));
    reports.pop()
}

fn checked(game: &str, text: &str) -> CheckResult {
    let Some(Reply::Checked(checked)) = answer(game, text, Task::Check, 0) else { panic!() };
    checked
}

fn studied(game: &str, text: &str, tick: u64) -> Study {
    let task = Task::Study { seconds: 1 };
    let Some(Reply::Studied(study)) = answer(game, text, task, tick) else { panic!() };
    study
}

fn importance_of(study: &Study, mechanic: &str) -> Option<Importance> {
    study.mechanics.iter().find(|it| it.name == mechanic).map(|it| it.importance)
}

fn step(direction: &str) -> Value {
    json!({ "type": "move", "direction": direction })
}

#[test]
fn a_draft_that_breaks_the_rules_is_still_read_whole() {
    let CheckResult { salvage, errors, .. } = checked("charges", "Empty room\n#..#\n");
    assert_eq!(salvage.file, json!({ "name": "Empty room", "tiles": ["#..#"] }));
    assert!(salvage.is_whole);
    assert!(errors[0].message.contains("needs a target"));
}

#[test]
fn a_draft_that_lost_something_in_reading_says_so() {
    let misspelt = checked("charges", r#"{"tiles": ["T."], "gaurds": []}"#).salvage;
    assert_eq!((misspelt.file, misspelt.is_whole), (json!({ "tiles": ["T."] }), false));
    let broken = checked("charges", r#"{"tiles": ["#).salvage;
    assert_eq!((broken.file, broken.is_whole), (Value::Null, false));
    assert!(!checked("charges", r#"{"game": "mines"}"#).salvage.is_whole);
}

#[test]
fn a_puzzle_gets_its_par_its_openings_and_the_roles_of_its_mechanics() {
    let study = studied("grid", SQUARE, 0);
    assert!(matches!(study.solvability, Some(Solvability::Solved { turns: 2, optimal: true, .. })));
    assert_eq!(importance_of(&study, "walls"), Some(Importance::Obstacle(1)));
    assert_eq!(importance_of(&study, "slides"), Some(Importance::Idle));
    let line = |first, second| vec![vec![step(first)], vec![step(second)]];
    assert_eq!(study.openings, Some(vec![line("E", "S"), line("S", "E")]));
    assert!(study.has_every_opening);
}

#[test]
fn a_puzzle_that_falls_comes_with_the_careless_wins() {
    let study = studied("grid", SQUARE, 0);
    assert!(!study.estimate.unwrap().trial.resists());
    let wins = study.careless_wins.iter().map(|(player, line)| (player.to_string(), line.len()));
    assert_eq!(Vec::from_iter(wins), [("greedy".to_owned(), 2), ("wandering".to_owned(), 2)]);
}

#[test]
fn a_mechanic_that_every_win_uses_is_essential() {
    let study =
        studied("charges", include_str!("../../../../levels/charges/charges-decoy.json"), 0);
    assert_eq!(importance_of(&study, "hearing"), Some(Importance::Essential));
}

#[test]
fn a_puzzle_without_a_win_is_unsolvable() {
    assert_eq!(studied("charges", "#T#.#", 0).solvability, Some(Solvability::Unsolvable));
}

#[test]
fn a_draft_with_errors_is_not_studied() {
    assert!(answer("charges", "#..#", Task::Study { seconds: 1 }, 0).is_none());
}

#[test]
fn bots_play_a_contest_until_the_time_is_up() {
    let study = studied("mines", r#"{"width": 3, "height": 3, "moonset": 6}"#, 10);
    assert_eq!(study.bot_games.len(), 3);
    for BotGames { games, wins, .. } in study.bot_games {
        assert!((1..100).contains(&games));
        assert_eq!(wins[0] + wins[1], games);
    }
}

#[test]
fn a_preview_ends_at_the_first_action_that_the_rules_refuse() {
    let task = Task::Preview(vec![step("E"), step("S"), step("W")]);
    let Some(Reply::Previewed(preview)) = answer("grid", SQUARE, task, 0) else { panic!() };
    let statuses: Vec<_> = preview.shots.iter().map(|shot| shot.status).collect();
    assert_eq!(statuses, [Status::Playing, Status::Playing, Status::Won]);
}

#[test]
fn reading_gives_the_normal_form_or_else_what_there_is() {
    let read = |text: &str| match answer("grid", text, Task::Read, 0) {
        Some(Reply::Read(reading)) => reading,
        other => panic!("{other:?}"),
    };
    let whole = read(SQUARE);
    assert!(whole.is_valid);
    assert_eq!(whole.file["edges"][0]["slippery"], false);
    let goalless = read(&SQUARE.replace("goal", "trap"));
    assert!(!goalless.is_valid);
    assert_eq!(goalless.file["nodes"][3]["type"], "trap");
    assert!(!read("{ oops").is_valid);
}

#[test]
fn solving_finds_par_and_studies_nothing_else() {
    let Some(Reply::Studied(study)) = answer("grid", SQUARE, Task::Solve { seconds: 1 }, 0) else {
        panic!()
    };
    assert!(matches!(study.solvability, Some(Solvability::Solved { turns: 2, optimal: true, .. })));
    assert_eq!((study.estimate, study.openings), (None, None));
}
