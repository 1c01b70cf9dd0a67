use std::ffi::OsStr;

use serde_json::{Value, json};
use turnstone_server::services::catalog::shipped;

use super::{Scratch, exits, turnstone};
use crate::support::{Server, assert_has, json_lines};

/// The results of `simulate --json`, less the answer times, which no two runs share.
fn simulate(options: &str, more: &[&dyn AsRef<OsStr>]) -> Vec<Value> {
    let mut command = turnstone(&[&"simulate", &"--json"]);
    command.args(options.split(' ')).args(more);
    let mut results = json_lines(&exits(0, command).out);
    for result in &mut results {
        for bot in ["player", "opponent"] {
            let Some(bot) = result[bot].as_object_mut() else { continue };
            let [mean, worst] = ["meanAnswerMs", "worstAnswerMs"]
                .map(|key| bot.remove(key).unwrap().as_f64().unwrap());
            assert!(0.0 < mean && mean <= worst);
        }
    }
    results
}

#[test]
fn bots_finish_a_level_of_every_game() {
    for campaign in shipped::campaigns().unwrap() {
        let level = &campaign.levels[0].id;
        let opponent = if campaign.game.contest().is_some() { " --opponent easy" } else { "" };
        let results = simulate(&format!("{level} --games 4 --player medium{opponent}"), &[]);
        let [result] = &results[..] else { panic!("{results:?}") };
        assert_has(result, json!({"level": level, "games": 4, "player": {"difficulty": "medium"}}));
        assert!(result["won"].as_u64().unwrap() > 0, "{result}");
        let [low, value, high] =
            ["low", "value", "high"].map(|key| result["winRate"][key].as_f64().unwrap());
        assert!(low < value && value <= high, "{result}");
    }
}

#[test]
fn the_seed_decides_the_results() {
    let series = |seed| simulate(&format!("mines-classic --games 20 --seed {seed}"), &[]);
    let first = series("one");
    let opponents: Vec<_> = first.iter().map(|result| &result["opponent"]["difficulty"]).collect();
    assert_eq!(opponents, ["easy", "medium", "hard"]);
    assert_eq!(series("one"), first);
    assert_ne!(series("two"), first);
}

#[test]
fn a_bot_comes_out_even_against_itself_because_sides_are_swapped() {
    let results = simulate("ctf-small --games 6 --player medium --opponent medium", &[]);
    assert_eq!(results[0]["score"]["value"], 0.5);
    assert_eq!(results[0]["player"]["points"], results[0]["opponent"]["points"]);
}

#[test]
fn a_level_file_is_reported_in_words() {
    let scratch = Scratch::new();
    let level =
        scratch.file("lawn.json", r#"{"game": "mines", "width": 3, "height": 2, "mines": 0}"#);
    let command = turnstone(&[&"simulate", &level, &"--games", &"20", &"--opponent", &"easy"]);
    let out = exits(0, command).out;
    assert!(out.contains("lawn.json: hard against easy\n"), "{out}");
    assert!(out.contains("20: 20 won, 0 drawn, 0 lost\n"), "{out}");
    assert!(out.contains("100.0% (95% interval 83.9 to 100.0)\n"), "{out}");
}

#[tokio::test]
async fn games_are_stored_beside_a_running_server_with_bots_in_every_seat() {
    let server = Server::start_with(shipped::campaigns().unwrap(), |_| {}).await;
    let player = server.guest().await;
    let options = "mines-classic charges-decoy --games 2 --player easy --data";
    assert_eq!(simulate(options, &[&server.data()]).len(), 3 + 1);

    let counts: (i64, i64, i64, i64) = sqlx::query_as(
        "SELECT (SELECT count(*) FROM sessions WHERE closed_at IS NOT NULL),
                (SELECT count(*) FROM seats WHERE bot IS NOT NULL),
                (SELECT count(*) FROM seats WHERE bot IS NULL),
                (SELECT count(*) FROM log WHERE actor <> 'bot')",
    )
    .fetch_one(&mut server.database().await)
    .await
    .unwrap();
    assert_eq!(counts, (6 + 2, 2 * 6 + 2, 0, 0));
    assert!(
        exits(0, turnstone(&[&"verify", &"--data", &server.data()])).out.contains("8 sessions")
    );
    assert_eq!(player.open("mines-classic").await.opening["status"], "playing");
}

#[test]
fn each_mistake_is_named_before_any_game_is_played() {
    let scratch = Scratch::new();
    scratch.file("good.json", r#"{"game": "mines"}"#);
    scratch.file("bad.json", r#"{"game": "mines", "mines": 99}"#);
    for (options, code, fault) in [
        (
            "mines-classic mines-clasic",
            1,
            "mines-clasic is neither a shipped level's id nor a file",
        ),
        ("bad.json", 1, "At most 25 mines fit"),
        ("mines-classic --games 1 --data good.json", 1, "cannot use good.json as the data folder"),
        ("good.json --data data", 2, "only games of shipped levels"),
        ("charges-decoy --opponent easy", 2, "a puzzle has no --opponent"),
        ("mines-classic --player brutal", 2, "the difficulties are easy, medium and hard"),
        ("mines-classic --games 0", 2, "--games"),
    ] {
        let mut command = turnstone(&[&"simulate"]);
        command.args(options.split(' ')).current_dir(scratch.path(""));
        let printed = exits(code, command);
        assert!(
            printed.out.is_empty() && printed.err.contains(fault),
            "{options}: {}",
            printed.err
        );
    }
    assert!(!scratch.path("data").exists());
}
