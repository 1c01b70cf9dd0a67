//! Challenges in the lobby, and the pace of a game.

use serde_json::{Value, json};

use super::{challenge, take_turn};
use crate::support::people::text;
use crate::support::{Client, Server, assert_has, shell, test_level_file};

const DAY: u64 = 24 * 60 * 60;

async fn challenges(viewer: &Client) -> Value {
    viewer.get("/lobby").await.ok()["challenges"].take()
}

#[tokio::test]
async fn a_challenge_is_shown_to_others_and_seats_one_of_them() {
    let mut server = Server::start().await;
    let ada = server.member("Ada").await;
    let host = challenge(&ada, DAY).await;
    let private = ada.open_with("ctf-yard", json!({"mode": "online"})).await;
    server.restart().await;

    let player = json!({"name": "Ada", "side": "Blue", "rating": {"rating": 1500}});
    let shown =
        json!([{"id": host.id, "levelName": "Yard", "moveSeconds": DAY, "players": [player]}]);
    assert_has(&challenges(&server.visitor()).await, shown);
    assert_eq!(challenges(&ada).await, json!([]));

    let one = server.guest().await;
    let other = server.guest().await;
    one.post(&private.challenge(), json!({})).await.problem(404, "not_found");
    let accept = host.challenge();
    let replies = tokio::join!(one.post(&accept, json!({})), other.post(&accept, json!({})));
    let (guest, late) = if replies.0.status == 200 { (one, replies.1) } else { (other, replies.0) };
    late.problem(409, "challenge_closed");
    assert_has(
        &guest.accept(&host).await.opening,
        json!({"seat": 1, "contest": {"listedUntil": null}}),
    );
    assert_eq!(challenges(&server.visitor()).await, json!([]));
}

#[tokio::test]
async fn a_quick_challenge_is_open_only_while_its_host_would_hear_of_a_game() {
    let server = Server::start().await;
    let host = challenge(&server.guest().await, 30).await;
    let guest = server.guest().await;
    server.pass_seconds(61);
    assert_eq!(challenges(&guest).await, json!([]));
    guest.post(&host.challenge(), json!({})).await.problem(409, "challenge_closed");

    let _present = host.client.events("/me/games/events").await;
    assert_has(&challenges(&guest).await, json!([{"id": host.id}]));
    guest.accept(&host).await;
}

#[tokio::test]
async fn a_challenge_lapses_but_not_a_game_that_began_as_one() {
    let server = Server::start().await;
    let ada = server.guest().await;
    let lapsing = challenge(&ada, DAY).await;
    let taken = challenge(&ada, DAY).await;
    server.guest().await.accept(&taken).await;
    server.pass_seconds(7 * DAY - 60);
    assert_has(&challenges(&server.visitor()).await, json!([{"id": lapsing.id}]));

    server.pass_seconds(60);
    assert_eq!(challenges(&server.visitor()).await, json!([]));
    assert_has(&lapsing.session().await, json!({"closed": true, "contest": {"withdrawn": true}}));
    assert_eq!(taken.session().await["closed"], false);
}

#[tokio::test]
async fn withdrawing_never_loses_a_game_that_has_just_begun() {
    let server = Server::start().await;
    let ada = server.guest().await;
    let withdrawn = challenge(&ada, DAY).await;
    for _ in 0..2 {
        assert_eq!(withdrawn.post("withdraw", json!({})).await.ok()["contest"]["withdrawn"], true);
    }
    assert_eq!(challenges(&server.visitor()).await, json!([]));

    let begun = challenge(&ada, DAY).await;
    server.guest().await.accept(&begun).await;
    begun.post("withdraw", json!({})).await.problem(409, "already_started");
    assert_eq!(begun.session().await["status"], "playing");
}

#[tokio::test]
async fn the_challenges_of_suspended_and_deleted_players_leave_the_lobby() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let suspended = challenge(&server.guest().await, DAY).await;
    let deleted = challenge(&server.guest().await, DAY).await;
    let path = format!("/admin/players/{}", suspended.client.id().await);
    admin.patch(&path, json!({"suspended": true})).await.done();
    deleted.client.delete("/me", json!({})).await.done();

    assert_eq!(challenges(&admin).await, json!([]));
    admin.post(&suspended.challenge(), json!({})).await.problem(409, "challenge_closed");
    admin.post(&deleted.challenge(), json!({})).await.problem(404, "not_found");
}

#[tokio::test]
async fn a_player_has_five_challenges_at_most_however_fast_they_ask() {
    let server = Server::start().await;
    let ada = server.guest().await;
    let request = json!({"level": "ctf-yard", "options": {"mode": "online", "listed": true}});
    for _ in 0..4 {
        ada.post("/sessions", request.clone()).await.created();
    }
    let replies =
        tokio::join!(ada.post("/sessions", request.clone()), ada.post("/sessions", request));
    let late = if replies.0.status == 201 { replies.1 } else { replies.0 };
    assert!(late.problem(422, "too_many").contains('5'));
}

#[tokio::test]
async fn a_pace_or_a_listing_that_cannot_be_had_is_refused() {
    let server = Server::start().await;
    let ada = server.guest().await;
    let file = test_level_file("ctf/ctf-yard.json").unwrap();
    let draft = text(&ada.try_upload("ctf", file).await.created()["id"]);
    for (level, options, word) in [
        ("ctf-yard", json!({"mode": "online", "pace": 29}), "three days"),
        ("ctf-yard", json!({"mode": "online", "pace": 3 * DAY + 1}), "three days"),
        ("ctf-yard", json!({"mode": "bot", "pace": 60}), "online"),
        ("ctf-yard", json!({"mode": "hotSeat", "listed": true}), "online"),
        ("grid-hall", json!({"pace": 60}), "puzzle"),
        (&draft, json!({"mode": "online", "listed": true}), "published"),
    ] {
        let reply = ada.post("/sessions", json!({"level": level, "options": options})).await;
        assert!(reply.problem(422, "invalid_options").contains(word), "{options}");
    }
}

#[tokio::test]
async fn the_pace_says_when_a_win_can_be_claimed_and_carries_over_to_a_rematch() {
    let server = Server::start().await;
    for pace in [30, 3 * DAY] {
        let mut blue = challenge(&server.guest().await, pace).await;
        server.guest().await.accept(&blue).await;
        take_turn(&server, &mut blue).await;
        server.pass_seconds(pace - 20);
        blue.post("claim", json!({})).await.problem(409, "not_claimable");
        server.pass_seconds(20);
        assert_eq!(blue.post("claim", json!({})).await.ok()["status"], "won");
        let rematch = blue.post("rematch", json!({})).await.ok();
        assert_has(&rematch["contest"], json!({"pace": pace, "listedUntil": null}));
    }
}

#[tokio::test]
async fn a_restart_adds_an_hour_at_most_to_a_slow_move() {
    let mut server = Server::start().await;
    let blue = challenge(&server.guest().await, DAY).await;
    let red = server.guest().await.accept(&blue).await;
    server.pass_seconds(2 * DAY);
    server.restart().await;
    red.post("claim", json!({})).await.problem(409, "not_claimable");
    server.pass_seconds(3600);
    assert_eq!(red.post("claim", json!({})).await.ok()["status"], "won");
}

#[tokio::test]
async fn a_pace_takes_the_place_of_the_levels_clock() {
    let server = Server::start().await;
    let options = json!({"mode": "online", "pace": DAY});
    let mut blue = server.guest().await.open_with("ctf-timed", options).await;
    server.guest().await.join(&blue).await;
    server.pass_seconds(3600);
    assert_has(&blue.session().await, json!({"step": 0, "contest": {"deadline": null}}));
    assert_eq!(blue.play(shell("resign")).await["seq"], 1);
}
