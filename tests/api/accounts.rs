//! Names, passwords, merging, recovery and leaving.

use serde_json::{Value, json};

use super::analytics::rows;
use super::online_game;
use crate::cli::{exits, turnstone};
use crate::support::people::{PASSWORD, hall, text};
use crate::support::{Server, assert_has, files_in, go, shell, test_campaigns};

fn merging(name: &str) -> Value {
    json!({"name": name, "password": PASSWORD, "merge": true})
}

#[tokio::test]
async fn a_guest_takes_a_name_and_keeps_everything_on_any_device() {
    let server = Server::start().await;
    let guest = server.guest().await;
    let id = guest.id().await;
    guest.win("grid-hall").await;
    guest.register("Zoë <b>").await.created();
    let visitor =
        json!({"player": {"id": id, "name": "Zoë <b>"}, "standing": {"registered": true}});
    assert_has(&guest.get("/whoami").await.ok(), visitor);

    let reply = server.visitor().sign_in(" ZOE\u{308} <B>", PASSWORD).await;
    assert!(reply.header("set-cookie").contains("HttpOnly"));
    let laptop = server.signed_in(&reply.ok());
    assert_has(&laptop.progress().await, json!([{"level": "grid-hall", "best": 2}]));

    let reply = laptop.post("/sign-out", json!({})).await;
    assert!(reply.header("set-cookie").contains("Max-Age=0"));
    laptop.get("/me").await.problem(401, "unauthenticated");
    assert_eq!(guest.id().await, id);

    let stored = sqlx::query_scalar("SELECT password FROM accounts");
    let stored: String = stored.fetch_one(&mut server.database().await).await.unwrap();
    assert!(stored.starts_with("$argon2id$"));
}

#[tokio::test]
async fn a_name_is_taken_once_and_a_password_has_a_length() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let guest = server.guest().await;
    let before = guest.get("/me").await.ok();
    guest.register("ａｄａ\u{200b}").await.problem(409, "name_taken");
    guest.register("").await.problem(422, "invalid_text");
    let short = guest.post("/account", json!({"name": "Bea", "password": "1234567"})).await;
    assert!(short.problem(422, "invalid_text").contains("8 to 256"));
    assert_eq!(guest.get("/me").await.ok(), before);
    ada.register("Bea").await.problem(409, "already_registered");
}

#[tokio::test]
async fn merging_brings_along_all_that_is_the_guests() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let guest = server.guest().await;
    let level = guest.publish("By a guest").await;
    for player in [&ada, &guest] {
        player.put(&format!("/levels/{level}/like"), json!({})).await.done();
    }
    guest.post("/collections", json!({"name": "Kept"})).await.created();
    let mut table = guest.open("grid-hall").await;
    table.play(go("E")).await;

    guest.sign_in("Ada", PASSWORD).await.ok();
    guest
        .post("/sign-in", json!({"name": "Ada", "password": "wrong", "merge": true}))
        .await
        .problem(403, "wrong_password");
    assert_eq!(ada.progress().await, json!([]));

    guest.post("/sign-in", merging("Ada")).await.ok();
    guest.get("/me").await.problem(401, "unauthenticated");
    table.client = ada.clone();
    assert_eq!(table.play(go("E")).await["status"], "won");
    assert_eq!(ada.names("/drafts").await, ["By a guest"]);
    assert_eq!(ada.names("/collections").await, ["Kept"]);
    let credit = json!({"author": {"name": "Ada"}, "likes": 1});
    assert_has(&ada.get(&format!("/levels/{level}")).await.ok()["credit"], credit);
    assert_has(&ada.get("/me/data").await.ok()["player"]["unranked"], json!([{"level": level}]));

    let bea = server.member("Bea").await;
    bea.post("/sign-in", merging("Ada")).await.problem(409, "already_registered");
}

#[tokio::test]
async fn merging_with_ones_opponent_does_not_give_both_seats() {
    let server = Server::start().await;
    let (host, guest) = online_game(&server, "ctf-yard").await;
    host.client.register("Ada").await.created();
    assert_eq!(guest.session().await["contest"]["opponent"], "Ada");
    guest.client.post("/sign-in", merging("Ada")).await.ok();
    assert_has(&host.session().await, json!({"seat": 0, "contest": {"opponent": null}}));
}

#[tokio::test]
async fn a_new_password_signs_out_the_other_devices() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let laptop = server.signed_in(&server.visitor().sign_in("Ada", PASSWORD).await.ok());
    laptop.id().await;
    let change = |current| {
        ada.post("/account/password", json!({"current": current, "password": "café noir"}))
    };
    change("a guess").await.problem(403, "wrong_password");
    change(PASSWORD).await.done();

    ada.id().await;
    laptop.get("/me").await.problem(401, "unauthenticated");
    server.visitor().sign_in("Ada", PASSWORD).await.problem(403, "wrong_password");
    server.visitor().sign_in("Ada", "cafe\u{301} noir").await.ok();
}

#[tokio::test]
async fn a_recovery_code_works_once() {
    let server = Server::start().await;
    let ada = server.guest().await;
    let visitor = server.visitor();
    let first = text(&ada.register("Ada").await.created()["code"]);
    let renewed = ada.post("/account/recovery-code", json!({"password": PASSWORD})).await.ok();
    let code = text(&renewed["code"]).to_uppercase().replace('-', " ").replace('0', "O");
    let recover = |code: &str, password| {
        visitor.post("/recover", json!({"code": code, "password": password}))
    };

    recover(&first, "a new password").await.problem(403, "wrong_code");
    recover(&code, "short").await.problem(422, "invalid_text");
    let back = recover(&code, "a new password").await.ok();
    assert_eq!(server.signed_in(&back).get("/me").await.ok()["name"], "Ada");
    ada.get("/me").await.problem(401, "unauthenticated");
    recover(&code, "another password").await.problem(403, "wrong_code");
    visitor.sign_in("Ada", "a new password").await.ok();
    recover(&text(&back["recoveryCode"]), "another password").await.ok();
}

#[tokio::test]
async fn wrong_passwords_are_throttled_and_right_ones_are_not() {
    let server = Server::start().await;
    server.member("Ada").await;
    server.member("Bea").await;
    let visitor = server.visitor();
    for name in ["Nobody", "Ada"] {
        let guesses = (0..12).map(|_| visitor.sign_in(name, "a guess"));
        let replies = futures_util::future::join_all(guesses).await;
        let count = |status| replies.iter().filter(|reply| reply.status == status).count();
        assert_eq!((count(403), count(429)), (10, 2), "{name}");
    }
    visitor.sign_in("ADA", PASSWORD).await.problem(429, "rate_limited");
    for _ in 0..11 {
        visitor.sign_in("Bea", PASSWORD).await.ok();
    }
    server.pass_seconds(30);
    visitor.sign_in("Ada", PASSWORD).await.ok();
}

#[tokio::test]
async fn the_download_holds_the_players_own_data_and_no_secret() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let id = ada.publish("Quote \" and all").await;
    ada.upload("Second").await;
    ada.post("/collections", json!({"name": "Set", "levels": [id]})).await.created();
    ada.win("grid-hall").await;
    let mut contest = ada.open("ctf-yard").await;
    super::take_turn(&server, &mut contest).await;

    let reply = ada.get("/me/data").await;
    assert!(reply.header("content-disposition").starts_with("attachment"));
    let data = reply.ok();
    let expected = json!({
        "player": {"name": "Ada", "collections": [{"name": "Set", "levels": [id]}]},
        "levels": [
            {"draft": hall("Quote \" and all"), "published": {"game": "grid"}},
            {"name": "Second", "published": null},
        ],
        "sessions": [
            {"level": "grid-hall", "actions": [{"action": go("E")}, {"action": go("E")}]},
            {"level": "ctf-yard", "actions": [{"seat": 0}]},
        ],
    });
    assert_has(&data, expected);
    assert_eq!(data["progress"], ada.progress().await);
    assert!(!["argon2", "seed", "digest"].iter().any(|word| data.to_string().contains(word)));
}

#[tokio::test]
async fn deleting_erases_names_and_drafts_and_leaves_anonymous_games() {
    let server = Server::start().await;
    let (leaver, mut opponent) = online_game(&server, "ctf-yard").await;
    let leaver = leaver.client;
    leaver.register("Private Name").await.created();
    let tested = leaver.win(&leaver.upload("Private Draft").await).await;
    leaver.post(&format!("/replays/{tested}/sharing"), json!({"shared": true})).await.ok();
    leaver.post("/collections", json!({"name": "Private Set"})).await.created();
    let played = opponent.client.win(&leaver.publish("Given to all").await).await;

    leaver.delete("/me", json!({})).await.problem(403, "wrong_password");
    leaver.delete("/me", json!({"password": PASSWORD})).await.done();
    leaver.get("/me").await.problem(401, "unauthenticated");
    assert!(opponent.client.names("/levels?source=community").await.is_empty());
    opponent.client.get(&format!("/replays/{played}")).await.ok();
    opponent.client.get(&format!("/replays/{tested}")).await.problem(404, "not_found");
    assert_eq!(opponent.session().await["contest"]["opponent"], Value::Null);
    opponent.play(shell("resign")).await;

    let guest = server.guest().await;
    guest.delete("/me", json!({})).await.done();
    exits(0, turnstone(&[&"verify", &"--data", &server.data()]));
    server.app.close().await.unwrap();
    let file = std::fs::read(server.data().join("turnstone.db")).unwrap();
    assert!(!String::from_utf8_lossy(&file).to_lowercase().contains("private"));
}

#[tokio::test]
async fn no_file_of_a_running_server_keeps_a_deleted_players_name_or_pseudonym() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let leaver = server.member("Marigold").await;
    leaver.win("grid-hall").await;
    let pseudonym = text(&rows(&analyst, "SELECT player FROM attempts").await[0][0]);
    let traces = || {
        let files =
            files_in(server.data(), "").into_iter().flat_map(|it| std::fs::read(it).unwrap());
        let stored = String::from_utf8_lossy(&files.collect::<Vec<_>>()).to_lowercase();
        ["marigold", &pseudonym].map(|trace| stored.contains(trace))
    };
    assert_eq!(traces(), [true, true]);
    leaver.delete("/me", json!({"password": PASSWORD})).await.done();
    assert_eq!(traces(), [false, false]);
}

#[tokio::test]
async fn every_table_says_what_becomes_of_a_deleted_players_rows() {
    let server = Server::start().await;
    let silent = sqlx::query_scalar(
        "SELECT name FROM sqlite_schema, pragma_foreign_key_list(name)
         WHERE \"table\" = 'players' AND on_delete NOT IN ('CASCADE', 'SET NULL')",
    );
    let silent: Vec<String> = silent.fetch_all(&mut server.database().await).await.unwrap();
    assert_eq!(silent, [""; 0]);
}

#[tokio::test]
async fn a_join_code_closes_the_site() {
    let close = |config: &mut turnstone_server::platform::config::Config| {
        config.join_code = Some("Chess Club".into())
    };
    let server = Server::start_with(test_campaigns(), close).await;
    let stranger = server.visitor();
    assert_eq!(stranger.get("/whoami").await.ok()["joinCodeNeeded"], true);
    for path in ["/games", "/levels", "/levels/grid-hall/file", "/collections/any"] {
        stranger.get(path).await.problem(401, "join_code_needed");
    }
    stranger.post("/guests", json!({})).await.problem(401, "join_code_needed");
    stranger.post("/guests", json!({"joinCode": "go club"})).await.problem(403, "wrong_join_code");

    let joined = stranger.post("/guests", json!({"joinCode": "chess club "})).await.created();
    let member = server.signed_in(&joined);
    assert_eq!(member.names("/levels?game=grid").await, ["Hall"]);
    member.register("Ada").await.created();
    stranger.sign_in("Ada", PASSWORD).await.ok();
}
