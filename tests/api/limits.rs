//! The limits of `docs/limits.md`, at their edges.

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use crate::support::{Server, test_campaigns};

type LevelOfSize = fn(usize) -> Value;

/// A corridor of Silent Grid, with guards on its last nodes who look away from the player.
fn corridor(nodes: usize, guards: usize) -> Value {
    let kind = |x| ["start", "goal"].get(x).unwrap_or(&"normal");
    let node = |x: usize| json!({"id": x, "x": x, "y": 0, "type": kind(x)});
    let guard = |x| json!({"node": x, "facing": "E"});
    json!({
        "game": "grid",
        "nodes": (0..nodes).map(node).collect::<Value>(),
        "edges": [{"from": 0, "to": 1}],
        "enemies": (nodes - guards..nodes).map(guard).collect::<Value>(),
    })
}

#[tokio::test]
async fn a_level_at_a_limit_is_taken_and_one_past_it_is_told_the_limit() {
    let server = Server::start().await;
    let author = server.guest().await;
    let cases: [(usize, LevelOfSize); 5] = [
        (4096, |nodes| corridor(nodes, 0)),
        (256, |guards| corridor(300, guards)),
        (64, |side| json!({"game": "mines", "width": side, "height": 64})),
        (64, |side| json!({"game": "mines", "width": 64, "height": side})),
        (80, |letters| json!({"game": "mines", "name": "é".repeat(letters)})),
    ];
    for (limit, level) in cases {
        let upload = async |file: Value| {
            author.try_upload(file["game"].as_str().unwrap(), file.to_string()).await
        };
        upload(level(limit)).await.created();
        let detail = upload(level(limit + 1)).await.problem(422, "invalid_level");
        assert!(detail.replace(',', "").contains(&limit.to_string()), "{detail}");
    }
}

#[tokio::test]
async fn a_text_or_a_file_at_a_limit_is_read_and_one_past_it_is_not() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let reports = format!("/levels/{}/reports", admin.publish("Hall").await);
    let note = async |letters| {
        admin.post(&reports, json!({"reason": "other", "note": "é".repeat(letters)})).await
    };
    note(500).await.done();
    assert!(note(501).await.problem(422, "invalid_text").contains("500"));

    let register = async |name: usize, password: usize| {
        let account = json!({"name": "é".repeat(name), "password": "é".repeat(password)});
        server.guest().await.post("/account", account).await
    };
    assert!(register(81, 256).await.problem(422, "invalid_text").contains("80"));
    assert!(register(80, 257).await.problem(422, "invalid_text").contains("256"));
    register(80, 256).await.created();

    let watch = async |bytes| admin.send("POST", "/api/v1/films", " ".repeat(bytes)).await;
    watch(4 << 20).await.problem(422, "invalid_replay");
    assert!(watch((4 << 20) + 1).await.problem(413, "replay_too_large").contains("4 MiB"));
}

#[tokio::test]
async fn a_player_keeps_only_so_many_levels_and_queries() {
    let server = Server::start().await;
    let admin = server.admin().await;
    for (most, path, body) in [
        (1000, "/drafts", json!({"game": "grid", "text": ""})),
        (200, "/analytics/queries", json!({"name": "One", "sql": "SELECT 1"})),
    ] {
        // All at once, so that a count taken before the write would let too many through.
        let requests = (0..most + 9).map(|_| admin.post(path, body.clone()));
        let replies: Vec<_> = stream::iter(requests).buffer_unordered(64).collect().await;
        let refusals: Vec<_> = replies.iter().filter(|reply| reply.status != 201).collect();
        assert_eq!(refusals.len(), 9, "{path}");
        assert!(refusals[0].problem(422, "too_many").contains(&most.to_string()));
    }
}

#[tokio::test]
async fn each_rate_limit_allows_its_burst_and_then_names_itself() {
    for (burst, path, body, name) in [
        (1000, "/invitations/none", json!({}), "requests from this player"),
        (299, "/guests", json!({}), "new guests"),
        (120, "/sessions/none/rematch", json!({}), "new sessions"),
        (30, "/sessions/none/hints", json!({"seq": 0, "step": "move"}), "hints"),
        (300, "/levels/none/playtests", json!({}), "new levels"),
        (30, "/account", json!({"name": "Ada", "password": ""}), "account changes"),
    ] {
        let server = Server::start_with(test_campaigns(), |config| config.rate_limits = true).await;
        let player = server.guest().await;
        let mut allowed = 0;
        let refusal = loop {
            let reply = player.post(path, body.clone()).await;
            if reply.status == 429 || allowed > 100 * burst {
                break reply;
            }
            allowed += 1;
        };
        assert!(refusal.problem(429, "rate_limited").contains(name), "{path}");
        assert!(allowed >= burst, "{path} allowed {allowed}");
    }
}
