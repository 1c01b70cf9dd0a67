//! `turnstone simulate --players`

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use turnstone_server::services::catalog::shipped;
use turnstone_shared::core::game::{Seat, Setup, Status};
use turnstone_shared::core::json::parse;
use turnstone_shared::core::random::Random;
use turnstone_shared::engine::search::Learner;

use super::{Printed, Scratch, exits, turnstone, warehouse};
use crate::api::analytics::rows;
use crate::api::changes::Replica;
use crate::support::{Server, assert_has, json_lines, rows_by_table};

#[track_caller]
fn simulate(code: i32, options: &str, data: &Path) -> Printed {
    let mut command = turnstone(&[&"simulate", &"--data", &data]);
    command.args(options.split(' '));
    exits(code, command)
}

async fn site() -> Server {
    Server::start_with(shipped::campaigns().unwrap(), |_| {}).await
}

/// A report waits only a moment for the analytics, and these tests add much at once.
fn catch_up(server: &Server) {
    let scratch = Scratch::new();
    exits(0, turnstone(&[&"export", &"--data", &server.data(), &"--out", &scratch.path("")]));
}

#[tokio::test]
async fn a_population_comes_and_goes_and_is_never_taken_for_people() {
    let server = site().await;
    let analyst = server.admin().await;
    let before = rows_by_table(&server.data().join("turnstone.db"));
    let days = json_lines(&simulate(0, "--players 60 --days 6 --json", server.data()).out);
    let after = rows_by_table(&server.data().join("turnstone.db"));
    let grown: Vec<_> = after.keys().filter(|table| after[*table] != before[*table]).collect();
    assert_eq!(grown, ["log", "results", "seats", "session_changes", "sessions"]);
    exits(0, turnstone(&[&"verify", &"--data", &server.data()]));
    catch_up(&server);

    let by_day =
        "SELECT day, count(DISTINCT player), count(DISTINCT session) FROM attempts GROUP BY 1";
    let printed = days.iter().map(|day| json!([day["day"], day["players"], day["sessions"]]));
    assert_eq!(rows(&analyst, by_day).await, printed.collect::<Value>());
    let marks =
        "SELECT count(DISTINCT player), min(is_bot), count(*) - sum(player LIKE 'sim-simulate-%'),
                        count(DISTINCT skill), max(day) < date('now') FROM attempts";
    assert_eq!(rows(&analyst, marks).await, json!([[60, 1, 0, 3, 1]]));

    let retention = "WITH visits AS (
        SELECT DISTINCT player, julianday(day) - min(julianday(day)) OVER (PARTITION BY player) AS age
        FROM attempts WHERE player LIKE 'sim-%')
        SELECT age, count(*) FROM visits GROUP BY age";
    let retention = rows(&analyst, retention).await;
    let [first, next, last] = [0, 1, 5].map(|age| retention[age][1].as_u64().unwrap());
    assert!(first == 60 && next < 40 && 0 < last && last < next, "{retention}");

    let entered = "SELECT count(DISTINCT player) FROM attempts WHERE level = 'charges-first-spark'";
    let entered = rows(&analyst, entered).await[0][0].take();
    assert_ne!(entered, 0);
    for (filter, players) in [
        ("", &json!(0)),
        ("bots=only", &entered),
        ("bots=include", &entered),
        ("bots=include&from=2000-01-01", &entered),
    ] {
        let funnel = analyst.get(&format!("/games/charges/funnel?{filter}")).await.ok();
        assert_has(
            &funnel["items"][0],
            json!({"level": "charges-first-spark", "players": players}),
        );
    }
    let turnout = analyst.get("/levels/charges-first-spark/turnout").await.ok();
    assert_has(&turnout, json!({"players": 0, "attempts": 0}));
}

#[test]
fn the_seed_decides_every_row() {
    let scratch = Scratch::new();
    let tables = |name: &str, seed: &str| {
        let data = scratch.path(name);
        let levels = "grid-blind-side mines-classic ctf-small reactor-patchwork";
        let options = format!("{levels} --players 8 --days 3 --last-day 2024-03-01 --seed {seed}");
        assert!(simulate(0, &options, &data).out.starts_with("2024-02-28: players"));
        exits(0, turnstone(&[&"export", &"--format=csv", &"--data", &data, &"--out", &data]));
        ["attempts.csv", "actions.csv"].map(|name| fs::read_to_string(data.join(name)).unwrap())
    };
    let first = tables("one", "oak");
    assert!(first[0].lines().skip(1).all(|line| line.contains(",sim-oak-")));
    assert!(tables("two", "oak") == first);
    assert!(tables("three", "elm")[1] != first[1]);
}

#[tokio::test]
async fn removing_them_leaves_the_site_and_its_copies_as_they_were() {
    let server = site().await;
    let analyst = server.admin().await;
    let scratch = Scratch::new();
    let load = || warehouse::load(server.data(), &scratch.path(""));
    let mut copy = Replica::default();
    server.guest().await.open("grid-blind-side").await;
    simulate(0, "charges-decoy --games 1 --player hard", server.data());
    let state = async || {
        let listed = analyst.get("/analytics/levels?bots=include").await.ok();
        (
            listed,
            rows(&analyst, "SELECT * FROM levels").await,
            rows(&analyst, "SELECT * FROM attempts").await,
        )
    };
    load();
    let before = state().await;

    let options = "grid-blind-side mines-classic --players 6 --days 2";
    simulate(0, &format!("{options} --seed simulate-1"), server.data());
    simulate(0, options, server.data());
    assert!(simulate(1, options, server.data()).err.contains("of the seed `simulate` already"));
    load();
    copy.catch_up(&analyst).await;
    analyst.get("/replays/~3").await.ok();

    assert!(simulate(0, "--remove-players", server.data()).out.starts_with("removed "));
    assert!(load().iter().any(|line| line.ends_with(": removed")));
    copy.catch_up(&analyst).await;
    assert_eq!(state().await, before);
    analyst.get("/replays/~3").await.problem(404, "not_found");
    exits(0, turnstone(&[&"reindex", &"--data", &server.data()]));
    assert_eq!(load(), [""; 0]);
    exits(0, turnstone(&[&"verify", &"--data", &server.data()]));
    simulate(0, options, server.data());
}

#[test]
fn on_every_shipped_puzzle_a_learner_plays_by_the_rules_and_insight_wins() {
    let mut random = Random::from_seed("learners");
    let mut wins = [0; 3];
    let levels = shipped::campaigns().unwrap().iter().flat_map(|campaign| &campaign.levels);
    let puzzles: Vec<_> = levels.filter_map(|it| Some((it, it.proof.as_ref()?))).collect();
    for (shipped, proof) in &puzzles {
        let solver = shipped.level.solver().unwrap();
        for (insight, wins) in [30, 70, 100].into_iter().zip(&mut wins) {
            let mut learner = Learner { insight, haste: 10, known: 0 };
            let mut run = shipped.level.start(&Setup::default());
            for action in solver.sit(proof.actions(), &mut learner, 2, &mut random) {
                let outcome = run.apply(Seat::FIRST, &parse(&action).unwrap());
                assert!(outcome.is_ok(), "{}: {action}: {outcome:?}", shipped.id);
            }
            *wins += usize::from(run.status(Seat::FIRST) == Status::Won);
        }
    }
    assert!(0 < wins[0] && wins[0] < wins[1] && wins[1] < wins[2], "{wins:?}");
    assert_eq!(wins[2], puzzles.len());
}

#[test]
fn each_mistake_is_named_before_anything_is_stored() {
    let scratch = Scratch::new();
    for (options, code, fault) in [
        ("--players 0", 2, "1..=100000"),
        ("--players 5 --days 367", 2, "1..=366"),
        ("grid-blind-side --days 5", 2, "--players"),
        ("--players 5 --games 5", 2, "cannot be used with"),
        ("--players 5 --last-day 2999-01-01", 2, "to yesterday"),
        ("--players 5 --last-day 31/01/2026", 2, "YYYY-MM-DD"),
        ("--remove-players --seed oak", 2, "cannot be used with"),
        ("--players 5 level.json", 1, "level.json is not a shipped level's id"),
        ("--remove-players", 1, "no Turnstone database"),
    ] {
        let Printed { out, err } = simulate(code, options, &scratch.path("data"));
        assert!(out.is_empty() && err.contains(fault), "{options}: {err}");
    }
    assert!(!scratch.path("data").exists());
}
