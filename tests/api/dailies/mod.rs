//! Making dailies, and the days that they belong to.

mod first_tries;
mod secrets;

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use turnstone_server::services::catalog::shipped;

use crate::support::people::text;
use crate::support::{Client, Server, assert_has, go, shell, test_campaigns, test_level_file};

/// Noon on 6 March 2028.
const NOON: i64 = 1_835_956_800_000;
const DAY_SECONDS: u64 = 24 * 60 * 60;

const HALL: &str = "daily-grid-2028-03-06";
const FIELD: &str = "daily-mines-2028-03-06";

async fn at_noon() -> Server {
    Server::start_with(test_campaigns(), |config| config.clock.set(NOON)).await
}

async fn with_dailies() -> Server {
    let server = at_noon().await;
    server.app.prepare_dailies().await.unwrap();
    server
}

async fn pass_days(server: &Server, days: u64) {
    server.pass_seconds(days * DAY_SECONDS);
    server.app.prepare_dailies().await.unwrap();
}

async fn today(client: &Client) -> Value {
    client.get("/dailies/today").await.ok()
}

async fn stored_seeds(server: &Server) -> Vec<(String, String)> {
    let seeds = sqlx::query_as("SELECT day, seed FROM dailies WHERE game = 'mines' ORDER BY day");
    seeds.fetch_all(&mut server.database().await).await.unwrap()
}

#[tokio::test]
async fn today_and_tomorrow_are_made_once_and_differ_between_sites() {
    let mut server = at_noon().await;
    assert_has(&today(&server.visitor()).await, json!({"items": [], "pending": false}));
    server.app.prepare_dailies().await.unwrap();
    let items = json!([
        {"level": {"id": HALL, "name": "Silent Grid, 6 March", "par": 2, "secret": true}, "own": null},
        {"level": {"id": FIELD, "par": null, "secret": true}},
    ]);
    let expected = json!({"day": "2028-03-06", "name": "Monday 6 March 2028", "items": items});
    assert_has(&today(&server.visitor()).await, expected);

    let seeds = stored_seeds(&server).await;
    assert_eq!([&seeds[0].0, &seeds[1].0], ["2028-03-06", "2028-03-07"]);
    server.restart().await;
    server.app.prepare_dailies().await.unwrap();
    assert_eq!(stored_seeds(&server).await, seeds);
    assert_ne!(seeds[0].1, seeds[1].1);
    assert_ne!(stored_seeds(&with_dailies().await).await[0], seeds[0]);
}

#[tokio::test]
async fn a_stored_daily_keeps_its_board_when_the_daily_moves_to_one_with_clues() {
    let mut server = with_dailies().await;
    let before = server.guest().await.open(FIELD).await.opening;
    let files = |path: &str| match path {
        "mines/campaign.toml" => Some("[[chapter]]\nname = 'New'\nlevels = [{ id = 'mines-new' }]"),
        "mines/daily.toml" => Some("source = 'campaign'\nlevels = ['mines-new']"),
        "mines/mines-new.json" => Some(r#"{"game": "mines", "clues": true, "moonset": 9}"#),
        _ => test_level_file(path),
    };
    server.restart_with(&shipped::read_campaigns(&files).unwrap()).await;
    pass_days(&server, 2).await;

    let player = server.guest().await;
    let mut stored = player.open(FIELD).await;
    assert_eq!(stored.opening["board"], before["board"]);
    assert_eq!(stored.opening["view"], before["view"]);
    let replies = secrets::cross(&server, &mut stored).await;
    assert_eq!(replies.last().unwrap()["status"], "won");
    assert_eq!(player.open("daily-mines-2028-03-08").await.opening["board"]["clues"], true);
}

#[tokio::test]
async fn the_keeper_stays_a_day_ahead() {
    let server = at_noon().await;
    let keeper = tokio::spawn(Arc::clone(&server.app).keep_dailies());
    for made in [2, 3] {
        let waiting = async {
            while stored_seeds(&server).await.len() < made {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        tokio::time::timeout(Duration::from_mins(1), waiting).await.unwrap();
        assert_has(&today(&server.visitor()).await, json!({"items": [{}, {}], "pending": false}));
        server.pass_seconds(DAY_SECONDS);
    }
    keeper.abort();
}

#[tokio::test]
async fn tomorrows_look_like_nothing_by_every_route() {
    let server = with_dailies().await;
    let admin = server.admin().await;
    let document = admin.get("/openapi.json").await.ok();
    let answers = async |day: &str| {
        let level = format!("daily-grid-{day}");
        let mut answers = Vec::new();
        for (path, operations) in document["paths"].as_object().unwrap() {
            let id = if path.contains("dailies") { day } else { &level };
            for method in operations.as_object().unwrap().keys().filter(|_| path.contains("{id}")) {
                let reply = admin.send(&method.to_uppercase(), &path.replace("{id}", id), "").await;
                answers.push((path, reply.status, reply.body));
            }
        }
        let collection = json!({"name": "Soon", "levels": [level]});
        admin.post("/collections", collection).await.problem(404, "not_found");
        admin.post("/sessions", json!({"level": level})).await.problem(404, "not_found");
        answers
    };
    assert_eq!(answers("2028-03-07").await, answers("2028-03-09").await);
    for list in ["/levels", "/games", "/dailies/today", "/analytics/levels"] {
        assert!(!admin.get(list).await.ok().to_string().contains("03-07"), "{list}");
    }
    admin.get("/dailies/7-March").await.problem(400, "malformed_url");

    server.config.clock.set(NOON + 12 * 3_600_000);
    assert_has(&today(&admin).await, json!({"day": "2028-03-07", "items": [{}, {}]}));
    admin.open("daily-grid-2028-03-07").await;
}

#[tokio::test]
async fn a_streak_counts_days_won_and_outlasts_days_without_dailies() {
    let mut server = with_dailies().await;
    let player = server.guest().await;
    let win_today =
        async || player.win(&text(&today(&player).await["items"][0]["level"]["id"])).await;
    let streak = async || today(&player).await["streak"].take();
    player.open(HALL).await.play_all([go("S"), shell("restart"), go("E"), go("E")]).await;
    pass_days(&server, 1).await;
    assert_eq!(streak().await, json!({"current": 1, "longest": 1}));
    win_today().await;
    pass_days(&server, 1).await;
    win_today().await;
    let share =
        "Turnstone daily 2028-03-08, Silent Grid\nWon first try in 2 turns (par 2)\nStreak: 3 days";
    assert_eq!(today(&player).await["items"][0]["own"]["share"], share);

    // The 9th was made ahead, and then the server was off until the 13th.
    server.pass_seconds(DAY_SECONDS);
    win_today().await;
    server.restart().await;
    pass_days(&server, 4).await;
    win_today().await;
    assert_eq!(streak().await, json!({"current": 5, "longest": 5}));
    player.get("/dailies/2028-03-11").await.problem(404, "not_found");

    pass_days(&server, 2).await;
    player.win("daily-grid-2028-03-14").await;
    assert_eq!(streak().await, json!({"current": 0, "longest": 5}));
    let nearby = json!([{"day": "2028-03-06"}, {}, {}, {}, {"day": "2028-03-13", "won": true},
                        {"won": false}, {"day": "2028-03-15"}]);
    let past = player.get("/dailies/2028-03-13").await.ok();
    assert_has(&past, json!({"secondsLeft": null, "nearby": nearby}));
}

#[tokio::test]
async fn a_session_says_when_its_try_is_no_longer_ranked() {
    let server = with_dailies().await;
    let mut winner = server.guest().await.open(HALL).await;
    winner.play_all([go("E"), go("E")]).await;
    assert_eq!(winner.session().await["unranked"], Value::Null);

    let mut retrying = server.guest().await.open(HALL).await;
    retrying.play(go("E")).await;
    assert_eq!(retrying.session().await["unranked"], Value::Null);
    retrying.play(shell("restart")).await;
    assert_eq!(retrying.session().await["unranked"], "firstTryOver");

    let mut hinted = server.guest().await.open(HALL).await;
    hinted.hint("outlook").await.ok();
    hinted.play_all([go("E"), go("E")]).await;
    assert_eq!(hinted.session().await["unranked"], "hint");

    pass_days(&server, 1).await;
    assert_eq!(server.guest().await.open(HALL).await.opening["unranked"], "dayOver");
    assert_eq!(winner.session().await["unranked"], Value::Null);
    winner.play(shell("undo")).await;
    assert_eq!(winner.session().await["unranked"], "dayOver");
}
