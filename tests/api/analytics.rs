//! The rows that analytics derives from the log.

use serde_json::{Value, json};
use turnstone_shared::core::random::Random;

use super::{online_game, take_turn};
use crate::cli::{exits, turnstone};
use crate::support::people::{hall, text};
use crate::support::{Client, Server, go, shell};

pub async fn rows(analyst: &Client, sql: &str) -> Value {
    analyst.post("/analytics/query", json!({"sql": sql})).await.ok()["rows"].take()
}

/// The code of a link to a new level.
pub async fn playtest(server: &Server, game: &str, level: &str) -> String {
    let author = server.guest().await;
    let id = text(&author.try_upload(game, level).await.created()["id"]);
    text(&author.post(&format!("/levels/{id}/playtests"), json!({})).await.created()["code"])
}

async fn everything(analyst: &Client) -> Vec<Value> {
    let mut tables = Vec::new();
    for table in ["levels", "sessions", "attempts", "actions", "events", "pack_levels"] {
        tables.push(rows(analyst, &format!("SELECT * FROM {table}")).await);
    }
    tables.push(analyst.get("/levels/grid-hall/report").await.ok());
    tables
}

#[tokio::test]
async fn a_log_is_divided_into_attempts() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let player = server.guest().await;
    let mut table = player.open("grid-hall").await;
    table.play_all([go("S"), shell("undo"), go("E"), shell("restart")]).await;
    table.hint("outlook").await.ok();
    server.pass_seconds(3600);
    table.play_all([go("E"), go("E"), shell("restart"), go("E")]).await;
    player.open("grid-hall").await;

    let attempts =
        "SELECT outcome, cause, turns, hints, first_action, last_action, x, y FROM attempts";
    let expected = json!([
        ["lost", "seen", 1, 0, 1, 1, 0, 1],
        ["restarted", null, 1, 0, 2, 3, 1, 0],
        ["won", null, 2, 1, 5, 6, 2, 0],
        ["abandoned", null, 1, 0, 8, 8, 1, 0],
        ["abandoned", null, 0, 0, 1, 0, null, null],
    ]);
    assert_eq!(rows(&analyst, attempts).await, expected);
    assert_eq!(
        rows(&analyst, "SELECT think_ms FROM actions WHERE number = 5").await,
        json!([[60_000]])
    );
    let losses = "SELECT number, x, y, cause FROM events WHERE kind = 'lost'";
    assert_eq!(rows(&analyst, losses).await, json!([[1, 0, 1, "seen"]]));
}

#[tokio::test]
async fn following_step_by_step_and_rebuilding_give_the_same_rows() {
    let mut server = Server::start().await;
    let analyst = server.admin().await;
    let player = server.guest().await;
    let mut table = player.open("grid-hall").await;
    for action in [go("E"), shell("undo"), go("S"), shell("restart"), go("E"), go("E")] {
        table.play(action).await;
        rows(&analyst, "SELECT 1").await;
        server.restart().await;
    }
    let followed = everything(&analyst).await;
    assert_eq!(followed[3].as_array().unwrap().len(), 6);

    exits(0, turnstone(&[&"reindex", &"--data", &server.data()]));
    assert_eq!(everything(&analyst).await, followed);
}

/// Random logs are rich in undos of wins and losses, whose attempt is known only afterwards.
#[tokio::test]
async fn going_on_from_memory_gives_the_rows_of_a_rebuild() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let actions =
        [go("E"), go("E"), go("S"), shell("undo"), shell("undo"), shell("redo"), shell("restart")];
    let mut random = Random::from_seed("attempts");
    for _ in 0..4 {
        let mut table = server.guest().await.open("grid-hall").await;
        for _ in 0..80 {
            let action = random.pick(&actions).unwrap().clone();
            table.seq += u64::from(table.send(table.seq, action).await.status == 200);
            match random.below(8) {
                0 => _ = table.hint("outlook").await,
                1..4 => _ = analyst.get("/analytics/levels").await.ok(),
                _ => {}
            }
        }
    }
    let followed = everything(&analyst).await;
    let strays = "SELECT count(*) FROM actions a LEFT JOIN events e USING (session, number)
        WHERE e.attempt <> a.attempt OR a.attempt <> (
            SELECT max(attempt) FROM attempts WHERE session = a.session AND first_action <= number)";
    assert_eq!(rows(&analyst, strays).await, json!([[0]]));

    exits(0, turnstone(&[&"reindex", &"--data", &server.data()]));
    assert_eq!(everything(&analyst).await, followed);
}

#[tokio::test]
async fn drafts_secrets_and_names_stay_out() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let author = server.member("Marigold").await;
    author.win(&author.upload("Private").await).await;
    let (mut blue, mut red) = online_game(&server, "ctf-yard").await;
    take_turn(&server, &mut blue).await;
    assert_eq!(rows(&analyst, "SELECT count(*) FROM sessions").await, json!([[0]]));
    analyst.get("/replays/~1").await.problem(404, "not_found");

    red.play(shell("resign")).await;
    let sides =
        rows(&analyst, "SELECT side, mode, outcome, cause FROM attempts ORDER BY seat").await;
    assert_eq!(
        sides,
        json!([["Blue", "online", "won", "resigned"], ["Red", "online", "lost", "resigned"]])
    );

    let session = author.win("grid-hall").await;
    let all = json!(everything(&analyst).await).to_string();
    for private in ["Marigold", "Private", &author.id().await, &session] {
        assert!(!all.contains(private), "{private}");
    }
}

#[tokio::test]
async fn a_deleted_player_loses_their_pseudonym() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let player = server.guest().await;
    player.win("grid-hall").await;
    let counts = "SELECT count(*), count(player) FROM attempts";
    assert_eq!(rows(&analyst, counts).await, json!([[1, 1]]));
    player.delete("/me", json!({})).await.done();
    assert_eq!(rows(&analyst, counts).await, json!([[1, 0]]));
}

#[tokio::test]
async fn the_manual_describes_every_column() {
    let server = Server::start().await;
    let manual = std::fs::read_to_string(crate::support::repository("docs/analytics.md")).unwrap();
    let workbook = server.admin().await.get("/analytics/workbook").await.ok();
    for table in workbook["tables"].as_array().unwrap() {
        let section =
            manual.split(&format!("### {}\n", table["name"].as_str().unwrap())).nth(1).unwrap();
        for column in table["columns"].as_array().unwrap() {
            let name = format!("`{}`", column["name"].as_str().unwrap());
            assert!(section.split("\n#").next().unwrap().contains(&name), "{name}");
        }
    }
}

#[tokio::test]
async fn a_guards_step_is_not_the_players_move() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let level = r#"{"bounds": {"x": 0, "y": 0, "w": 10, "h": 1}, "tiles": ["7.G.T"]}"#;
    let link = playtest(&server, "charges", level).await;
    let turns = [json!({"type": "turn", "place": [{"x": 1, "y": 0}]}), json!({"type": "turn"})];
    server.guest().await.open(&link).await.play_all(turns).await;
    assert_eq!(rows(&analyst, "SELECT x FROM actions ORDER BY number").await, json!([[1], [null]]));
    assert_eq!(rows(&analyst, "SELECT x FROM attempts").await, json!([[1]]));
}

#[tokio::test]
async fn an_expired_contest_is_abandoned_and_a_withdrawn_invitation_is_no_attempt() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let player = server.guest().await;
    player.open_with("ctf-yard", json!({"mode": "online"})).await.play(shell("resign")).await;
    player.open("mines-seeded").await;
    server.pass_seconds(31 * 24 * 60 * 60);
    server.app.sweep().await;
    let attempts = rows(&analyst, "SELECT game, outcome FROM attempts ORDER BY session").await;
    assert_eq!(attempts, json!([["mines", "abandoned"]]));
}

#[tokio::test]
async fn a_par_an_estimate_and_a_careless_win_rate_come_with_a_later_proof() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let author = server.guest().await;
    let id = author.upload("Hall").await;
    let link = author.post(&format!("/levels/{id}/playtests"), json!({})).await.created();
    server.guest().await.win(&text(&link["code"])).await;
    let figures = "SELECT estimate, careless_win_rate, rating FROM levels";
    assert_eq!(rows(&analyst, "SELECT par FROM levels").await, json!([[null]]));
    assert_eq!(rows(&analyst, figures).await, json!([[null, null, null]]));
    let proof = json!({"solution": [go("E"), go("E")]});
    author.post(&format!("/levels/{id}/publish"), proof).await.ok();
    assert_eq!(rows(&analyst, "SELECT par FROM levels").await, json!([[2]]));
    assert_eq!(rows(&analyst, figures).await, json!([[1.0, 1.0, null]]));
}

#[tokio::test]
async fn a_puzzle_of_training_shows_its_rating_and_none_of_its_moves() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let miss = async || {
        let player = server.guest().await;
        let opening = player.post("/training/grid/next", json!({})).await.created();
        player.sit(opening).play(shell("resign")).await;
        rows(&analyst, "SELECT sum(rating), count(estimate) = count(*) FROM levels").await[0].take()
    };
    let first = miss().await;
    assert_eq!(first[1], 1);
    assert!(miss().await[0].as_i64() > first[0].as_i64());
    assert_eq!(rows(&analyst, "SELECT count(*) FROM actions").await, json!([[0]]));
}

#[tokio::test]
async fn only_what_a_stranger_can_see_of_a_pack_is_listed() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let author = server.member("Ada").await;
    let draft = author.upload("Unfinished").await;
    let public = author.publish("Finished").await;
    author.save(&public, &hall("Secret title")).await;
    author.post(&format!("/levels/{public}/playtests"), json!({})).await.created();
    let pack = author.pack("Halls", &[&draft, &public]).await;
    let listed = "SELECT pack_name, place, name FROM pack_levels WHERE pack_name = 'Halls'";
    assert_eq!(rows(&analyst, listed).await, json!([]));
    author.put(&format!("{pack}/listing"), json!({"listed": true})).await.done();
    assert_eq!(rows(&analyst, listed).await, json!([["Halls", 1, "Finished"]]));
    author.put(&format!("{pack}/listing"), json!({"listed": false})).await.done();
    assert_eq!(rows(&analyst, listed).await, json!([]));
}

#[tokio::test]
async fn an_event_keeps_every_field() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let level = r#"{"bounds": {"x": 0, "y": 0, "w": 12, "h": 1}, "tiles": ["G.......G..T"]}"#;
    let link = playtest(&server, "charges", level).await;
    let turns = [json!({"type": "turn", "place": [{"x": 9, "y": 0}]})];
    let step = server.guest().await.open(&link).await.play_all(turns).await;
    let events = rows(&analyst, "SELECT json_group_array(json(event)) FROM events").await;
    assert_eq!(text(&events[0][0]).parse::<Value>().unwrap(), step["events"]);
    let guards = rows(&analyst, "SELECT count(event ->> 'guard') > 0 FROM events").await;
    assert_eq!(guards, json!([[1]]));
}
