//! Who may do what.

use serde_json::json;

use crate::support::{Server, assert_has, files_in, go, test_campaigns};

#[tokio::test]
async fn the_cookie_is_secure_behind_https() {
    let url = "https://play.test".parse().ok();
    let server = Server::start_with(&[], |config| config.public_url = url).await;
    let reply = server.visitor().post("/guests", json!({})).await;
    assert!(reply.header("set-cookie").contains("; Secure"));
}

#[tokio::test]
async fn tokens_are_not_stored() {
    let server = Server::start().await;
    let guest = server.visitor().post("/guests", json!({})).await.created();
    let files =
        files_in(server.data(), "").into_iter().flat_map(|file| std::fs::read(file).unwrap());
    let stored = String::from_utf8_lossy(&files.collect::<Vec<_>>()).into_owned();
    assert!(stored.contains(guest["id"].as_str().unwrap()));
    assert!(!stored.contains(guest["token"].as_str().unwrap()));
}

#[tokio::test]
async fn every_route_asks_for_a_token_unless_it_is_documented_as_open() {
    let server = Server::start().await;
    let document = server.visitor().get("/openapi.json").await.ok();
    let mut open = Vec::new();
    for (path, operations) in document["paths"].as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            let uri = path.replace("{id}", "grid-hall").replace("{code}", "x");
            for client in [server.visitor(), server.visitor().with_token("unknown")] {
                let reply = client.send(&method.to_uppercase(), &uri, "").await;
                if operation["security"].is_null() {
                    reply.problem(401, "unauthenticated");
                    assert_eq!(reply.header("www-authenticate"), "Bearer");
                } else {
                    assert_ne!(reply.status, 401, "{path}: {reply:?}");
                    open.push(path.trim_start_matches("/api/v1"));
                }
            }
        }
    }
    open.dedup();
    let expected = "/broadcasts/{id} /broadcasts/{id}/events /collections/{id} /dailies/{id} \
                    /games /games/{id}/schema /groups/{code} /guests /levels /levels/{id} /levels/{id}/file \
                    /levels/{id}/leaderboard /levels/{id}/turnout /lobby /offline/levels \
                    /pack-playtests/{code} /packs \
                    /players/{id}/profile /recover /sign-in /training/{game} /whoami";
    assert_eq!(open.join(" "), expected);
    let nobody = json!({"player": null, "joinCodeNeeded": false, "publicUrl": null});
    assert_has(&server.visitor().get("/whoami").await.ok(), nobody);
}

#[tokio::test]
async fn a_stranger_cannot_tell_a_session_from_none() {
    let mut server = Server::start().await;
    let table = server.guest().await.open("grid-hall").await;
    let stranger = server.guest().await;
    for _cached_then_not in 0..2 {
        for id in [&table.id, "nothing"] {
            let session = format!("/sessions/{id}");
            let post = async |path, body| stranger.post(&format!("{session}/{path}"), body).await;
            let replies = [
                stranger.get(&session).await,
                stranger.get(&format!("{session}/events")).await,
                stranger.get(&format!("/replays/{id}")).await,
                post("actions", json!({"seq": 0, "action": go("E")})).await,
                post("hints", json!({"seq": 0, "step": "move"})).await,
                post("claim", json!({})).await,
                post("rematch", json!({})).await,
            ];
            for reply in replies {
                assert_eq!(reply.problem(404, "not_found"), "There is no such session.");
            }
        }
        server.restart().await;
    }
    assert_eq!(table.session().await, table.opening);
    assert_has(&stranger.get("/me/sessions").await.ok(), json!({"items": []}));
}

#[tokio::test]
async fn a_write_from_another_site_is_refused() {
    let url = "https://play.test".parse().ok();
    let server = Server::start_with(test_campaigns(), |config| config.public_url = url).await;
    let player = server.guest().await;
    let open_from = async |origin| {
        player.with_header("origin", origin).post("/sessions", json!({"level": "grid-hall"})).await
    };
    for foreign in ["http://other.test", "http://games.test:81", "http://play.test", "null", ""] {
        open_from(foreign).await.problem(403, "foreign_origin");
    }
    assert_eq!(player.progress().await, json!([]));
    for own in ["http://games.test", "https://play.test"] {
        open_from(own).await.created();
    }
}

#[tokio::test]
async fn a_refusal_behind_a_proxy_names_the_option_that_mends_it() {
    let server = Server::start().await;
    let browser = server.visitor().with_header("origin", "https://play.test");
    let detail = browser.post("/guests", json!({})).await.problem(403, "foreign_origin");
    assert!(detail.contains("`--public-url`"), "{detail}");
}

#[tokio::test]
async fn a_rate_limit_says_when_to_return_and_spares_other_players() {
    let server = Server::start_with(&[], |config| config.rate_limits = true).await;
    let eager = server.guest().await;
    let other = server.guest().await;
    let request = json!({"level": "nothing"});
    let mut allowed = 0;
    let refused = loop {
        let reply = eager.post("/sessions", request.clone()).await;
        if reply.status != 404 || allowed == 1000 {
            break reply;
        }
        allowed += 1;
    };
    assert!(allowed >= 120);
    assert!(refused.problem(429, "rate_limited").contains("new sessions"));
    other.post("/sessions", request.clone()).await.problem(404, "not_found");

    server.pass_seconds(refused.header("retry-after").parse().unwrap());
    eager.post("/sessions", request).await.problem(404, "not_found");
}

#[tokio::test]
async fn rate_limits_can_be_switched_off() {
    let server = Server::start_with(&[], |config| config.rate_limits = false).await;
    let eager = server.guest().await;
    for _ in 0..300 {
        eager.post("/sessions", json!({"level": "nothing"})).await.problem(404, "not_found");
    }
}
