//! Games between two people.

use serde_json::json;

use super::{online_game, take_turn};
use crate::support::{Server, assert_has, shell};

#[tokio::test]
async fn an_invitation_seats_one_opponent() {
    let mut server = Server::start().await;
    let host = server.guest().await.open_with("ctf-yard", json!({"mode": "online"})).await;
    host.send(0, server.sensible_move(&host.id).await).await.problem(409, "awaiting_opponent");
    assert_has(
        &host.client.join(&host).await.opening,
        json!({"seat": 0, "contest": {"opponent": null}}),
    );
    server.restart().await;

    let mut events = host.events("").await;
    assert!(events.contest().await["invitation"].is_string());
    let one = server.guest().await;
    let other = server.guest().await;
    let accept = host.invitation();
    let replies = tokio::join!(one.post(&accept, json!({})), other.post(&accept, json!({})));
    let (guest, late) = if replies.0.status == 200 { (one, replies.1) } else { (other, replies.0) };
    late.problem(409, "invitation_closed");

    assert_has(&guest.join(&host).await.opening, json!({"id": host.id, "seat": 1}));
    let name = guest.get("/me").await.ok()["name"].take();
    assert_has(&events.contest().await, json!({"opponent": name, "invitation": null}));
    guest.post("/invitations/nothing", json!({})).await.problem(404, "not_found");
}

#[tokio::test]
async fn resigning_withdraws_an_invitation() {
    let server = Server::start().await;
    let mut host = server.guest().await.open_with("ctf-yard", json!({"mode": "online"})).await;
    host.play(shell("resign")).await;
    assert_eq!(host.session().await["contest"]["withdrawn"], true);
    assert_eq!(host.client.get("/me/sessions").await.ok()["items"][0]["withdrawn"], true);
    server
        .guest()
        .await
        .post(&host.invitation(), json!({}))
        .await
        .problem(409, "invitation_closed");
}

#[tokio::test]
async fn players_take_turns_each_with_their_own_seq() {
    let mut server = Server::start().await;
    let (mut blue, mut red) = online_game(&server, "ctf-yard").await;
    let opening_move = server.sensible_move(&blue.id).await;
    red.send(0, opening_move.clone()).await.problem(422, "not_your_turn");
    let first = blue.play(opening_move.clone()).await;
    server.restart().await;
    assert_eq!(take_turn(&server, &mut red).await["seq"], 1);
    assert_eq!(blue.send(0, opening_move).await.ok(), first);
    assert_has(&take_turn(&server, &mut blue).await, json!({"seq": 2, "view": {"moves": 3}}));
}

#[tokio::test]
async fn a_win_is_claimed_only_from_an_opponent_who_is_overdue() {
    let server = Server::start().await;
    let (mut blue, red) = online_game(&server, "ctf-yard").await;
    server.pass_seconds(200);
    take_turn(&server, &mut blue).await;
    server.pass_seconds(200);
    blue.post("claim", json!({})).await.problem(409, "not_claimable");

    server.config.clock.set(blue.session().await["contest"]["claimAt"].as_i64().unwrap());
    red.post("claim", json!({})).await.problem(409, "not_claimable");
    let won = json!({"status": "won", "closed": true, "seq": 1, "contest": {"ending": {"cause": "claimed"}}});
    assert_has(&blue.post("claim", json!({})).await.ok(), won);
    for (table, status) in [(blue, "won"), (red, "lost")] {
        assert_has(
            &table.client.get("/me/sessions").await.ok(),
            json!({"items": [{"status": status}]}),
        );
        assert_has(&table.client.progress().await, json!([{"won": status == "won"}]));
    }
}

#[tokio::test]
async fn time_that_the_server_was_down_is_not_absence() {
    let mut server = Server::start().await;
    let (_blue, red) = online_game(&server, "ctf-yard").await;
    server.pass_seconds(3600);
    server.restart().await;
    red.post("claim", json!({})).await.problem(409, "not_claimable");
    server.pass_seconds(300);
    assert_eq!(red.post("claim", json!({})).await.ok()["status"], "won");
    assert_has(&red.client.progress().await, json!([{"won": true}]));
}

#[tokio::test]
async fn a_rematch_swaps_sides_and_waits_for_both() {
    let mut server = Server::start().await;
    let (mut blue, red) = online_game(&server, "ctf-yard").await;
    blue.play(shell("resign")).await;
    let mut events = red.events("").await;
    assert_eq!(events.contest().await["rematch"], false);

    let offered = blue.post("rematch", json!({})).await.ok();
    assert_has(&offered, json!({"seat": 1, "contest": {"opponent": null, "claimAt": null}}));
    assert_eq!(events.contest().await["rematch"], true);
    server.restart().await;
    assert_eq!(blue.post("rematch", json!({})).await.ok()["id"], offered["id"]);

    let mut next = red.client.sit(red.post("rematch", json!({})).await.ok());
    assert_has(&next.opening, json!({"id": offered["id"], "seat": 0}));
    assert_eq!(take_turn(&server, &mut next).await["seq"], 1);
}

#[tokio::test]
async fn a_withdrawn_rematch_makes_way_for_another() {
    let mut server = Server::start().await;
    let (mut blue, red) = online_game(&server, "ctf-yard").await;
    blue.play(shell("resign")).await;
    assert_eq!(blue.session().await["contest"]["withdrawn"], false);
    assert_eq!(blue.client.get("/me/sessions").await.ok()["items"][0]["withdrawn"], false);

    let mut withdrawn = blue.client.sit(blue.post("rematch", json!({})).await.ok());
    let mut events = red.events("").await;
    assert_eq!(events.contest().await["rematch"], true);
    withdrawn.play(shell("resign")).await;
    assert_eq!(events.contest().await["rematch"], false);
    server.restart().await;

    let offered = red.post("rematch", json!({})).await.ok();
    assert_ne!(offered["id"], withdrawn.opening["id"]);
    let joined = blue.post("rematch", json!({})).await.ok();
    assert_has(&joined, json!({"id": offered["id"], "closed": false, "seat": 1}));
}

#[tokio::test]
async fn a_rematch_that_nobody_took_in_30_days_makes_way_too() {
    let server = Server::start().await;
    let (mut blue, red) = online_game(&server, "ctf-yard").await;
    blue.play(shell("resign")).await;
    let expired = blue.post("rematch", json!({})).await.ok();
    server.pass_seconds(31 * 24 * 3600);
    assert_ne!(red.post("rematch", json!({})).await.ok()["id"], expired["id"]);
}

#[tokio::test]
async fn a_stream_that_asks_for_pings_gets_one_with_no_id() {
    let server = Server::start().await;
    let (blue, _red) = online_game(&server, "ctf-yard").await;
    let mut events = blue.events("?pings=true").await;
    assert_eq!(events.next("ping").await, Some((None, json!({}))));
    assert_eq!(events.contest().await["toMove"], 0);
}
