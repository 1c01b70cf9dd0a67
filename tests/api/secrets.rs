//! What a contest keeps from its players until it is over.

use serde_json::{Value, json};
use turnstone_shared::engine::replay::Replay;

use super::{online_game, take_turn};
use crate::support::{Server, assert_has, shell};

#[tokio::test]
async fn a_drawn_seed_and_the_replay_are_withheld_until_the_end() {
    let server = Server::start().await;
    let mut table = server.guest().await.open("mines-seeded").await;
    let mut events = table.events("").await;
    let mut seen = vec![table.opening.clone(), events.contest().await];
    seen.push(take_turn(&server, &mut table).await);
    seen.extend([events.step().await, events.step().await, events.contest().await]);
    seen.extend([table.session().await, table.client.get("/me/sessions").await.ok()]);
    seen.push(table.replay().await.problem(409, "game_in_progress").into());

    let seed = table.play(shell("resign")).await["steps"][0]["ending"]["seed"].take();
    let replay = Replay::read(&table.replay().await.body).unwrap();
    assert_eq!(seed, replay.seed);
    assert_eq!(table.session().await["contest"]["ending"]["seed"], seed);

    let seen = Value::from(seen).to_string();
    let digests = replay.actions.iter().map(|entry| entry.digest.to_string());
    for secret in digests.chain([replay.seed.clone()]) {
        assert!(!seen.contains(&secret), "{secret} is in {seen}");
    }
}

#[tokio::test]
async fn a_level_with_fixed_mines_cannot_be_downloaded_or_seen_through() {
    let server = Server::start().await;
    let visitor = server.visitor();
    visitor.get("/levels/mines-fixed/file").await.problem(403, "secret_level");
    assert_eq!(visitor.get("/levels/mines-seeded/file").await.ok()["mines"], 5);

    let summary = visitor.get("/levels/mines-fixed").await.ok();
    assert_eq!(summary["secret"], true);
    let table = server.guest().await.open("mines-fixed").await;
    for shown in [summary, table.opening] {
        assert!(!shown.to_string().contains(r#"{"x":2,"y":0}"#), "{shown}");
    }
}

#[tokio::test]
async fn two_different_moves_in_fog_look_the_same_to_the_opponent() {
    let server = Server::start().await;
    let mut seen = Vec::new();
    for (unit, x, y) in [(0, 9, 5), (4, 2, 4)] {
        let (mut blue, red) = online_game(&server, "ctf-yard").await;
        let mut live = red.events("").await;
        blue.play(json!({"type": "move", "unit": unit, "x": x, "y": y})).await;
        let session = red.session().await;
        red.replay().await.problem(409, "game_in_progress");
        assert_has(&session, json!({"history": null, "view": {"moves": 1}}));
        let resumed = red.events("?after=0").await.step().await;
        seen.push(json!([live.step().await, resumed, session["view"], session["events"]]));
    }
    assert_eq!(seen[0], seen[1]);
}
