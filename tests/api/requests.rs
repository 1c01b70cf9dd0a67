//! Bad requests, each of which gets a problem document that names the cause.

use std::convert::Infallible;

use axum::body::Body;
use futures_util::{StreamExt, stream};
use serde_json::json;

use crate::support::Server;

#[tokio::test]
async fn a_bad_body_is_refused_and_changes_nothing() {
    let server = Server::start().await;
    let player = server.guest().await;
    let nested = |depth| format!(r#"{{"level": {}{}}}"#, "[".repeat(depth), "]".repeat(depth));
    let deepest = nested(63);
    let too_deep = nested(64);
    let large = " ".repeat(64 * 1024 + 1);
    let cases: [(&[u8], _, _, _); 11] = [
        (b"{\"level\": ", 400, "malformed_json", "line 1"),
        (b"[\"grid-hall\"]", 400, "malformed_json", "object"),
        (b"{\"level\": \"\xff\"}", 400, "malformed_json", "column"),
        (b"", 422, "invalid_request", "missing field `level`"),
        (b"{\"level\": 3}", 422, "invalid_request", "level: invalid type"),
        (b"{\"level\": \"grid-hall\", \"seed\": \"x\"}", 422, "invalid_request", "`seed`"),
        (b"{\"level\": \"'; DROP TABLE log; --\"}", 404, "not_found", "level"),
        (br#"{"level": "ctf-yard", "options": [null, null]}"#, 422, "invalid_request", "an object"),
        (deepest.as_bytes(), 422, "invalid_request", "level"),
        (too_deep.as_bytes(), 400, "too_deep", "64"),
        (large.as_bytes(), 413, "body_too_large", "64 KiB"),
    ];
    for (body, status, code, cause) in cases {
        let detail =
            player.send("POST", "/api/v1/sessions", body.to_vec()).await.problem(status, code);
        assert!(detail.contains(cause), "{detail}");
    }
    assert_eq!(player.progress().await, json!([]));
}

#[tokio::test]
async fn a_body_that_stalls_is_given_up_on() {
    let server = Server::start().await;
    let player = server.guest().await;
    let chunks = stream::iter([Ok::<_, Infallible>(r#"{"level": "grid-hall"}"#)]);
    let body = Body::from_stream(chunks.chain(stream::pending()));
    player.send("POST", "/api/v1/sessions", body).await.problem(408, "slow_body");
    assert_eq!(player.progress().await, json!([]));
}

#[tokio::test]
async fn a_body_may_be_absent_or_begin_with_a_byte_order_mark() {
    let server = Server::start().await;
    for body in ["", "\u{feff}{}\r\n"] {
        server.visitor().send("POST", "/api/v1/guests", body).await.created();
    }
}

#[tokio::test]
async fn a_seq_is_a_whole_number() {
    let server = Server::start().await;
    let table = server.guest().await.open("grid-hall").await;
    for seq in [json!(-1), json!(0.5), json!("0"), json!(null), json!(1_u64 << 32)] {
        let reply = table.post("actions", json!({"seq": seq, "action": {"type": "restart"}})).await;
        assert!(reply.problem(422, "invalid_request").contains("seq"));
    }
}

#[tokio::test]
async fn a_wrong_address_or_method_is_a_problem_too() {
    let server = Server::start().await;
    let player = server.guest().await;
    for uri in ["/api", "/api/v1/nothing", "/api/v2/games", "/favicon.ico", "/assets/old.wasm"] {
        player.send("GET", uri, "").await.problem(404, "not_found");
    }
    player.send("POST", "/play", "").await.problem(404, "not_found");
    player.get("/sessions/%ff").await.problem(400, "malformed_url");
    for uri in ["/api/v1/games", "/healthz"] {
        let reply = player.send("DELETE", uri, "").await;
        reply.problem(405, "method_not_allowed");
        assert_eq!(reply.header("allow"), "GET,HEAD");
    }
}

#[tokio::test]
async fn large_json_is_compressed_for_those_who_accept_it() {
    let server = Server::start().await;
    let visitor = server.visitor();
    let accepting = visitor.with_header("accept-encoding", "br, gzip");
    // The second is large enough to be a job.
    for path in ["/levels", "/openapi.json"] {
        let [plain, compressed] = [visitor.get(path).await, accepting.get(path).await];
        assert_eq!([plain.header("vary"), compressed.header("vary")], ["accept-encoding"; 2]);
        assert_eq!(
            [plain.header("content-encoding"), compressed.header("content-encoding")],
            ["", "gzip"]
        );
        assert!(2 * compressed.body.len() < plain.body.len());
        let unpacked = std::io::read_to_string(flate2::read::GzDecoder::new(&*compressed.body));
        assert_eq!(unpacked.unwrap(), plain.body);
    }
    assert_eq!(accepting.get("/whoami").await.header("content-encoding"), "");
    let refusing = visitor.with_header("accept-encoding", "gzip;q=0");
    assert_eq!(refusing.get("/levels").await.header("content-encoding"), "");
}
