//! A session says why its win would not be ranked.

use serde_json::{Value, json};

use crate::support::people::text;
use crate::support::{Server, go};

#[tokio::test]
async fn a_contest_is_ranked_only_against_a_bot_on_a_drawn_seed() {
    let server = Server::start().await;
    let player = server.guest().await;
    for (options, reason) in [
        (json!({}), Value::Null),
        (json!({"seed": "oak"}), json!("chosenSeed")),
        (json!({"mode": "hotSeat"}), json!("notAgainstBot")),
        (json!({"mode": "online"}), json!("notAgainstBot")),
    ] {
        assert_eq!(player.open_with("ctf-yard", options).await.opening["unranked"], reason);
    }
    assert_eq!(player.open("mines-seeded").await.opening["unranked"], "noLeaderboard");
}

#[tokio::test]
async fn a_test_a_fork_a_remix_and_a_spoiler_each_have_their_reason() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = author.publish("Hall").await;
    assert_eq!(author.open(&format!("{id}@draft")).await.opening["unranked"], "unpublished");

    let winner = server.guest().await;
    let replay = format!("/replays/{}", winner.win(&id).await);
    let fork = winner.post(&format!("{replay}/fork"), json!({"at": 1})).await.created();
    assert_eq!(fork["unranked"], "fork");

    let remixer = server.guest().await;
    remixer.post(&format!("/levels/{id}/remix"), json!({})).await.created();
    assert_eq!(remixer.open(&id).await.opening["unranked"], "remix");

    winner.post(&format!("{replay}/sharing"), json!({"shared": true})).await.ok();
    let watcher = server.guest().await;
    let mut table = watcher.open(&id).await;
    watcher.post(&format!("{replay}/film?spoil=true"), json!({})).await.ok();
    table.play_all([go("E"), go("E")]).await;
    assert_eq!(text(&table.session().await["unranked"]), "replay");
}
